//! Small things done to text by several features.

use sha2::{Digest, Sha256};

/// At most `chars` characters, the last of which says if there were more.
pub fn clip(text: &str, chars: usize) -> String {
    let text = text.trim();
    match text.chars().nth(chars) {
        Some(_) => text.chars().take(chars.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// The last `chars` characters at most.
pub fn tail(text: &str, chars: usize) -> &str {
    &text[text.char_indices().rev().take(chars).last().map_or(text.len(), |(at, _)| at)..]
}

/// The first `chars` characters at most.
pub fn head(text: &str, chars: usize) -> &str {
    &text[..text.char_indices().nth(chars).map_or(text.len(), |(at, _)| at)]
}

pub fn sha256(content: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(content))
}

#[cfg(test)]
pub fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, cases: 128, ..Config::default() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_cut_keeps_to_its_length(text in "\\PC{0,20}", chars in 1..12_usize) {
            for cut in [&clip(&text, chars), head(&text, chars), tail(&text, chars)] {
                prop_assert!(cut.chars().count() <= chars);
            }
        }
    }
}
