mod model;
mod terminal;
mod world;
