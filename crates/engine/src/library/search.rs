//! Finding a substring in any case. It is a plain scan: SQLite's trigram index cannot find the two characters that
//! most Chinese words have.

use memchr::memmem::Finder;
use sotto_protocol::library::SearchHit;
use sotto_protocol::transcript::EntryId;

const CHARS_BEFORE: usize = 60;
const CHARS_AFTER: usize = 160;

pub struct Searcher {
    finder: Finder<'static>,
    cased: Cased,
    folded: Vec<u8>,
}

/// Which of a query's letters have a case. Text is folded no further than they need, since that is most of the work.
enum Cased {
    None,
    Ascii,
    Wide,
}

impl Searcher {
    /// None if there is nothing to look for.
    pub fn new(query: &str) -> Option<Self> {
        let query = fold(&one_line(query));
        let cased = match query.chars().filter(|c| c.is_lowercase()).max() {
            None => Cased::None,
            Some(letter) if letter.is_ascii() => Cased::Ascii,
            Some(_) => Cased::Wide,
        };
        (!query.is_empty()).then(|| Self { finder: Finder::new(&query).into_owned(), cased, folded: Vec::new() })
    }

    pub fn is_in(&mut self, text: &[u8]) -> bool {
        self.find(text).is_some()
    }

    fn find(&mut self, text: &[u8]) -> Option<usize> {
        match self.cased {
            Cased::None => return self.finder.find(text),
            Cased::Ascii => {
                text.clone_into(&mut self.folded);
                self.folded.make_ascii_lowercase();
            }
            Cased::Wide => self.folded = fold(&String::from_utf8_lossy(text)).into_bytes(),
        }
        self.finder.find(&self.folded)
    }

    /// The text around its first match.
    pub fn hit(&mut self, text: &str, entry: Option<EntryId>) -> Option<SearchHit> {
        let length = self.finder.needle().len();
        let at = self.find(text.as_bytes())?;
        let start = text[..at].char_indices().nth_back(CHARS_BEFORE - 1).map_or(0, |(start, _)| start);
        let after = text[at + length..].char_indices().nth(CHARS_AFTER);
        let end = after.map_or(text.len(), |(after, _)| at + length + after);
        let ellipsis = |cut| if cut { "…" } else { "" };
        let snippet = [ellipsis(start > 0), &text[start..end], ellipsis(end < text.len())].concat();
        let matches = self.finder.find_iter(fold(&snippet).as_bytes()).map(|at| (at, at + length)).collect();
        Some(SearchHit { entry, snippet, matches })
    }
}

/// Text and queries both pass through here, so a phrase is found across a line break.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Lower case with every character at its old offset. The few letters that would change their length stay as they are.
fn fold(text: &str) -> String {
    let lower = |c: char| match c {
        'ς' => 'σ',
        _ => c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c),
    };
    text.chars().map(lower).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(query: &str, text: &str) -> Vec<String> {
        let mut searcher = Searcher::new(query).unwrap();
        let hit = searcher.hit(text, None);
        assert_eq!(searcher.is_in(text.as_bytes()), hit.is_some());
        hit.iter().flat_map(|hit| hit.matches.iter().map(|(start, end)| hit.snippet[*start..*end].to_owned())).collect()
    }

    #[test]
    fn substrings_are_found_in_any_case_and_script() {
        assert_eq!(marked("缓存", "说说缓存策略"), ["缓存"]);
        assert_eq!(marked("zEb", "İİ Zebra, ZEBU"), ["Zeb", "ZEB"]);
        assert_eq!(marked("ПРИВЕТ", "Привет"), ["Привет"]);
        assert_eq!(marked("ΟΔΟΣ", "οδος"), ["οδος"]);
        assert_eq!(marked(" a\u{3000}\r\nb ", "A B"), ["A B"]);
        assert!(marked("100%", "1000").is_empty());
        assert!(Searcher::new(" \n").is_none());
    }

    #[test]
    fn a_snippet_is_cut_around_the_match() {
        let text = format!("{}缓存{}", "前".repeat(500), "后".repeat(500));
        let snippet = Searcher::new("缓存").unwrap().hit(&text, None).unwrap().snippet;
        assert_eq!(snippet, format!("…{}缓存{}…", "前".repeat(CHARS_BEFORE), "后".repeat(CHARS_AFTER)));
    }
}
