mod check;
mod find;
mod fold;
mod properties;
mod reply;
