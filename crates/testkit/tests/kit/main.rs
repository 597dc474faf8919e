mod model;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod world;
