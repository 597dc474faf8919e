//! Terminal building blocks that know nothing of DSH.

pub mod composer;
pub mod diff;
pub mod highlight;
pub mod input;
pub mod line;
pub mod markdown;
pub mod sanitize;
pub mod screen;
pub mod theme;
pub mod tty;
pub mod wrap;

pub use anstyle::Style;
pub use line::{Line, Span};
pub use theme::Theme;

#[cfg(test)]
fn property_config() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
