//! What must hold for any input to each of Sotto's own parsers. `cargo xtask fuzz` looks for one that breaks it.

mod targets {
    pub mod escapes;
    pub mod frames;
    pub mod input;
    pub mod literals;
    pub mod markdown;
    pub mod replies;
    pub mod secrets;
}

pub const TARGETS: [(&str, Target); 7] = [
    ("escapes", targets::escapes::TARGET),
    ("frames", targets::frames::TARGET),
    ("input", targets::input::TARGET),
    ("literals", targets::literals::TARGET),
    ("markdown", targets::markdown::TARGET),
    ("replies", targets::replies::TARGET),
    ("secrets", targets::secrets::TARGET),
];

pub struct Target {
    /// Panics if a property does not hold.
    pub check: fn(&[u8]),
    pub seeds: &'static [&'static str],
    /// Pieces that mean something to the parser, with `¦` between them.
    pub words: &'static str,
}

/// The input as text. What stands between two vertical tabs is repeated, so that a short input reaches what only a
/// long line does.
fn text(input: &[u8]) -> String {
    let is_repeated = |index: usize, part: &str| index % 2 == 1 && index < 8 && part.len() <= 16;
    let parts = String::from_utf8_lossy(input);
    let parts = parts.split('\x0b').enumerate();
    parts.map(|(index, part)| part.repeat(if is_repeated(index, part) { 100 } else { 1 })).collect()
}

/// Sizes to cut an input into, the same each time for that input.
fn sizes(input: &[u8]) -> impl Iterator<Item = usize> + use<> {
    let mut random = fastrand::Rng::with_seed(input.len() as u64);
    std::iter::repeat_with(move || if random.u8(..8) == 0 { random.usize(1..700) } else { random.usize(1..6) })
}

/// Whether a terminal would only show `text`. Stated apart from the filter, so as not to share a mistake with it.
fn is_inert(text: &str) -> bool {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    !text.contains(|c: char| reorders(c) || c.is_control() && c != '\n' && c != '\t')
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_target_passes_its_seeds() {
        for (_, target) in super::TARGETS {
            target.seeds.iter().for_each(|seed| (target.check)(seed.as_bytes()));
        }
    }
}
