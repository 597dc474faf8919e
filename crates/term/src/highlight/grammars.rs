//! Finds grammars, and bounds the memory that they hold.

use std::sync::{Arc, Mutex, PoisonError};

use syntect::parsing::{ParseState, SyntaxReference, SyntaxSet};

/// A set keeps every regex that it has compiled, about 1 MiB a language, and cannot let go of just some. So once
/// the languages in use weigh more than this, a fresh set takes over, at a cost of 5 to 30 ms for each.
const MAX_WEIGHT: usize = 5;

/// Common fence tokens that are neither a grammar's name nor one of its extensions.
const ALIASES: &[(&str, &[&str])] = &[
    ("sh", &["shell", "console"]),
    ("tsx", &["jsx"]),
    ("js", &["node"]),
    ("json", &["json5"]),
    ("cs", &["csharp"]),
    ("go", &["golang"]),
    ("ps1", &["pwsh"]),
    ("sql", &["mysql", "postgresql", "sqlite"]),
];

static SHARED: Mutex<Grammars> = Mutex::new(Grammars::new());

/// A parser at the start of a file, with the set that it belongs to.
pub fn parser(language_or_path: &str) -> Option<(Arc<SyntaxSet>, ParseState)> {
    if matches!(language_or_path, "" | "text" | "txt" | "plaintext") {
        return None;
    }
    SHARED.lock().unwrap_or_else(PoisonError::into_inner).parser(language_or_path)
}

struct Grammars {
    set: Option<Arc<SyntaxSet>>,
    used: Vec<String>,
}

impl Grammars {
    const fn new() -> Self {
        Self { set: None, used: Vec::new() }
    }

    fn parser(&mut self, language_or_path: &str) -> Option<(Arc<SyntaxSet>, ParseState)> {
        let set = Arc::clone(self.set.get_or_insert_with(|| Arc::new(two_face::syntax::extra_newlines())));
        let syntax = find(&set, language_or_path)?;
        if !self.used.contains(&syntax.name) {
            if self.used.iter().chain([&syntax.name]).map(|name| weight(name)).sum::<usize>() > MAX_WEIGHT {
                *self = Self::new();
                return self.parser(language_or_path);
            }
            self.used.push(syntax.name.clone());
        }
        let state = ParseState::new(syntax);
        Some((set, state))
    }
}

/// Roughly what a grammar takes once compiled, in ordinary languages.
fn weight(grammar: &str) -> usize {
    match grammar {
        "TypeScript" | "TypeScriptReact" => 4,
        "C++" | "C#" => 2,
        "JSON" | "TOML" | "YAML" | "Diff" => 0,
        _ => 1,
    }
}

fn find<'a>(set: &'a SyntaxSet, language_or_path: &str) -> Option<&'a SyntaxReference> {
    let name = language_or_path.rsplit(['/', '\\']).next()?.to_ascii_lowercase();
    let by_token = |token: &str| {
        let alias = ALIASES.iter().find(|(_, others)| others.contains(&token));
        set.find_syntax_by_token(alias.map_or(token, |(known, _)| known))
    };
    by_token(&name).or_else(|| by_token(name.rsplit_once('.')?.1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_extensions_and_paths_name_a_grammar() {
        let set = two_face::syntax::extra_newlines();
        let name = |query| find(&set, query).map(|syntax| syntax.name.as_str());
        for query in ["rust", "Rust", "rs", "my dir/v1.2/主.rs", r"C:\src\a.RS"] {
            assert_eq!(name(query), Some("Rust"), "{query}");
        }
        assert_eq!(name("app/Dockerfile"), Some("Dockerfile"));
        assert_eq!(name("tsx"), Some("TypeScriptReact"));
        assert_eq!(name("no-such-language"), None);
        assert!(ALIASES.iter().all(|(_, others)| name(others[0]).is_some()));
    }

    #[test]
    fn a_set_is_shared_until_it_holds_too_many_languages() {
        let mut grammars = Grammars::new();
        let mut set_for = |language| Arc::downgrade(&grammars.parser(language).unwrap().0);
        let first = set_for("ts");
        assert!(["sh", "json", "ts"].into_iter().all(|language| set_for(language).ptr_eq(&first)));
        set_for("go");
        assert!(first.upgrade().is_none());
    }
}
