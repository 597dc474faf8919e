//! How well a text, or an entry's whole path, matches the words of a query.

use frizbee::{Config, Matcher, Matching, Pattern};

use super::walk::Entry;

pub struct Scorer {
    matcher: Matcher,
    /// How many more matches may be scattered. After that a text must hold each word unbroken.
    scattered: usize,
}

impl Scorer {
    pub fn new(words: &[&str], scattered: usize) -> Self {
        Self { matcher: matcher(words), scattered }
    }

    pub fn score(&mut self, text: &str) -> Option<u16> {
        let score = self.matcher.match_one(text, 0)?.score;
        if self.scattered == 1 {
            self.matcher.set_config(Config::default().matching(Matching::Substring));
        }
        self.scattered = self.scattered.saturating_sub(1);
        Some(score)
    }
}

/// Gives what a [`Scorer`] would for each path. An unbroken word mostly matches a path by its folder alone or not at
/// all, and such a score is worked out once for the folder.
pub struct PathScorer<'a> {
    first: Scorer,
    words: Vec<Word<'a>>,
    path: String,
}

struct Word<'a> {
    whole: Matcher,
    /// What a name must hold for the word to end in it.
    ending: Option<Matcher>,
    shared: Option<(&'a str, Option<u16>)>,
}

impl<'a> PathScorer<'a> {
    pub fn new(words: &[&str], scattered: usize) -> Self {
        let literal = |text: &str, matching| Matcher::new(text, &Config::default().matching(matching));
        let word = |word: &&str| {
            let ending = match word.rsplit_once('/') {
                Some((_, "")) => None,
                Some((_, end)) => Some(literal(end, Matching::Prefix)),
                None => Some(literal(word, Matching::Substring)),
            };
            Word { whole: literal(word, Matching::Substring), ending, shared: None }
        };
        Self { first: Scorer::new(words, scattered), words: words.iter().map(word).collect(), path: String::new() }
    }

    pub fn score(&mut self, Entry { parent, name, .. }: Entry<'a>) -> Option<u16> {
        let Self { first, words, path } = self;
        path.clear();
        if first.scattered > 0 {
            return first.score(joined(path, parent, name));
        }
        words.iter_mut().try_fold(0_u16, |sum, Word { whole, ending, shared }| {
            let mut of_path = || Some(whole.match_one(joined(path, parent, name), 0)?.score);
            let score = if ending.as_mut().is_some_and(|ending| ending.match_one(name, 0).is_some()) {
                of_path()
            } else {
                shared.take_if(|(folder, _)| *folder != parent);
                shared.get_or_insert_with(|| (parent, of_path())).1
            };
            Some(sum.saturating_add(score?))
        })
    }
}

/// Fills `path` only when it is first needed.
fn joined<'a>(path: &'a mut String, parent: &str, name: &str) -> &'a str {
    if path.is_empty() {
        path.push_str(parent);
        path.push_str(name);
    }
    path
}

pub fn matcher(words: &[&str]) -> Matcher {
    Matcher::from_patterns(&words.iter().copied().map(Pattern::from).collect::<Vec<_>>(), &Config::default())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Of so few characters that words often match, in a name, in a folder and across a slash.
    fn text(parts: &'static [&str], most: usize) -> impl Strategy<Value = String> {
        prop::collection::vec(select(parts), 1..=most).prop_map(|parts| parts.concat())
    }

    proptest! {
        #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_shared_score_is_the_one_that_the_path_has_alone(
            folders in prop::collection::vec(
                (text(&["a/", "b/", "a", "A", "é", "_"], 4), prop::collection::vec(text(&["a", "b", "A", "É", "_"], 3), 1..6)),
                1..8,
            ),
            words in prop::collection::vec(text(&["a", "a", "b", "/", "/", "A", "é"], 3), 1..3),
            scattered in 1..4_usize,
        ) {
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            let folders: Vec<_> = folders.into_iter().map(|(folder, names)| (folder + "/", names)).collect();
            let (mut sharing, mut alone) = (PathScorer::new(&words, scattered), Scorer::new(&words, scattered));
            for (parent, names) in &folders {
                for name in names {
                    let score = sharing.score(Entry { parent, name, is_folder: false });
                    prop_assert_eq!(score, alone.score(&format!("{parent}{name}")), "{}{}", parent, name);
                }
            }
        }
    }
}
