//! Syntax colours. Grammars load when first needed.

mod grammars;

use std::sync::{Arc, LazyLock};

use anstyle::Style;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::{Line, Theme};

/// Longer lines are data or minified code, on which some grammars take seconds.
const MAX_LINE_BYTES: usize = 1000;

type Role = fn(&Theme) -> Style;

/// The first match counts.
static ROLES: LazyLock<Vec<(Scope, Role)>> = LazyLock::new(|| {
    let roles: [(_, Role); _] = [
        ("keyword.operator.word keyword.operator.new keyword.operator.expression", |theme| theme.syntax.keyword),
        ("keyword.operator meta.interpolation meta.template.expression", |_| Style::new()),
        ("comment meta.diff.header", |theme| theme.muted),
        ("constant entity.name.tag meta.mapping.key support.type meta.diff.range", |theme| theme.syntax.constant),
        ("string markup.raw.inline", |theme| theme.syntax.string),
        ("markup.inserted", |theme| theme.added),
        ("markup.deleted", |theme| theme.removed),
        ("keyword storage", |theme| theme.syntax.keyword),
        ("entity.name", |theme| theme.syntax.name),
        ("markup.heading markup.bold", |theme| theme.strong),
    ];
    let scopes = |names: &'static str| names.split(' ').filter_map(|name| Scope::new(name).ok());
    roles.into_iter().flat_map(|(names, role)| scopes(names).map(move |scope| (scope, role))).collect()
});

/// Colours the lines of one file or block, in order.
#[derive(Clone)]
pub struct Highlighter {
    parser: Option<Parser>,
}

impl Highlighter {
    /// Takes a fence's token, an extension or a path. An unknown language stays plain.
    pub fn new(language_or_path: &str) -> Self {
        let parser = grammars::parser(language_or_path);
        Self {
            parser: parser.map(|(set, state)| Parser {
                set,
                state,
                scopes: ScopeStack::new(),
                theme: Box::new(Theme::PALETTE),
            }),
        }
    }

    /// Takes its colours from `theme` instead of the terminal's own.
    #[must_use]
    pub fn themed(mut self, theme: &Theme) -> Self {
        if let Some(parser) = &mut self.parser {
            *parser.theme = *theme;
        }
        self
    }

    /// `text` is already sanitised and has no line break. It comes back unchanged but for its styles.
    pub fn line(&mut self, text: &str) -> Line {
        let parser = self.parser.as_mut().filter(|_| text.len() <= MAX_LINE_BYTES);
        parser.and_then(|parser| parser.line(text)).unwrap_or_else(|| Line::plain(text))
    }
}

#[derive(Clone)]
struct Parser {
    set: Arc<SyntaxSet>,
    state: ParseState,
    scopes: ScopeStack,
    theme: Box<Theme>,
}

impl Parser {
    fn line(&mut self, text: &str) -> Option<Line> {
        let mut line = Line::default();
        let mut start = 0;
        for (offset, change) in self.state.parse_line(&format!("{text}\n"), &self.set).ok()? {
            let end = offset.min(text.len());
            if end > start {
                line.push(&text[start..end], self.style());
                start = end;
            }
            self.scopes.apply(&change).ok()?;
        }
        Some(line.with(&text[start..], self.style()))
    }

    /// The innermost scope that has a style decides.
    fn style(&self) -> Style {
        let styled = |&scope| ROLES.iter().find(|(prefix, _)| prefix.is_prefix_of(scope));
        self.scopes.as_slice().iter().rev().find_map(styled).map_or_else(Style::new, |(_, role)| role(&self.theme))
    }
}

#[cfg(test)]
mod tests {
    use anstyle::AnsiColor;

    use super::*;

    #[test]
    fn keywords_and_strings_are_coloured_and_the_rest_is_not() {
        let expected = Line::plain("\t")
            .with("let", AnsiColor::Magenta.on_default())
            .with(" name = ", Style::new())
            .with("\"名\"", AnsiColor::Green.on_default())
            .with(";", Style::new());
        assert_eq!(Highlighter::new("rust").line("\tlet name = \"名\";"), expected);
    }

    #[test]
    fn state_carries_over_lines_and_a_clone_has_its_own() {
        let mut highlighter = Highlighter::new("c");
        highlighter.line("/* open");
        highlighter.clone().line("*/");
        assert_eq!(highlighter.line("return"), Line::styled("return", Style::new().dimmed()));
    }

    #[test]
    fn unknown_languages_and_very_long_lines_stay_plain() {
        assert_eq!(Highlighter::new("no-such-language").line("let a = 1;"), Line::plain("let a = 1;"));
        let long = "let a = 1;".repeat(200);
        assert_eq!(Highlighter::new("js").line(&long), Line::plain(long));
    }
}
