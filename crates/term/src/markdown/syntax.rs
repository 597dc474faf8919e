//! Recognises the markers with which a line starts.

/// What is left of a line, and the column at which it starts.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a str,
    column: usize,
}

pub struct ListMarker<'a> {
    /// Such as `12.`; a bullet has none.
    pub number: Option<&'a str>,
    pub done: Option<bool>,
    /// Columns before the marker.
    pub offset: usize,
    /// Columns before the item's content.
    pub indent: usize,
}

#[derive(Clone, Copy)]
pub struct Fence {
    mark: char,
    length: usize,
    pub indent: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        Self { rest: line, column: 0 }
    }

    pub fn text(self) -> &'a str {
        self.rest.trim_start_matches([' ', '\t'])
    }

    pub fn indent(mut self) -> usize {
        self.skip_indent(usize::MAX)
    }

    /// Skips white space up to `columns`, and returns how many that took. A tab goes whole.
    pub fn skip_indent(&mut self, columns: usize) -> usize {
        let start = self.column;
        while self.column - start < columns {
            self.column = match self.rest.bytes().next() {
                Some(b' ') => self.column + 1,
                Some(b'\t') => (self.column + 1).next_multiple_of(4),
                _ => break,
            };
            self.rest = &self.rest[1..];
        }
        self.column - start
    }

    pub fn take_quote(&mut self) -> bool {
        let quoted = self.text().starts_with('>');
        if quoted {
            self.skip_marker(1);
            if self.rest.starts_with(' ') {
                self.skip_indent(1);
            }
        }
        quoted
    }

    pub fn take_list_marker(&mut self) -> Option<ListMarker<'a>> {
        let text = self.text();
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let number = match (digits, text.as_bytes().get(digits)?) {
            (0, b'-' | b'*' | b'+') if !is_rule(text) => None,
            (1..=9, b'.' | b')') => Some(&text[..=digits]),
            _ => return None,
        };
        if !starts_with_gap(&text[digits + 1..]) {
            return None;
        }
        let offset = self.indent();
        self.skip_marker(digits + 1);
        let indent = offset + digits + 1 + self.skip_indent(4).max(1);
        let done = match self.rest.split_at_checked(3) {
            Some((mark @ ("[ ]" | "[x]" | "[X]"), after)) if starts_with_gap(after) => {
                self.skip_marker(3);
                self.skip_indent(1);
                Some(mark != "[ ]")
            }
            _ => None,
        };
        Some(ListMarker { number, done, offset, indent })
    }

    fn skip_marker(&mut self, length: usize) {
        self.skip_indent(usize::MAX);
        self.rest = &self.rest[length..];
        self.column += length;
    }
}

impl Fence {
    /// The fence that this line opens, and its language.
    pub fn opening(line: Cursor<'_>) -> Option<(Self, &str)> {
        let text = line.text();
        let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
        let info = text.trim_start_matches(mark);
        let fence = Self { mark, length: text.len() - info.len(), indent: line.indent() };
        (fence.length >= 3 && !info.contains(mark)).then(|| (fence, info.trim()))
    }

    pub fn is_closed_by(self, line: Cursor) -> bool {
        Self::opening(line).is_some_and(|(other, info)| {
            info.is_empty() && other.mark == self.mark && other.length >= self.length && other.indent < self.indent + 4
        })
    }
}

/// The level and text of a `#` heading.
pub fn heading(text: &str) -> Option<(usize, &str)> {
    let title = text.trim_start_matches('#');
    let level = text.len() - title.len();
    let unclosed = title.trim_end().trim_end_matches('#');
    let kept = if unclosed.ends_with([' ', '\t']) && title.trim_end().ends_with('#') { unclosed } else { title };
    ((1..=6).contains(&level) && starts_with_gap(title)).then(|| (level, kept.trim_start()))
}

/// The level of the heading that this line underlines.
pub fn underline(text: &str) -> Option<usize> {
    let text = text.trim_end();
    ['=', '-'].iter().position(|&mark| text.len() >= 3 && text.chars().all(|c| c == mark)).map(|index| index + 1)
}

pub fn is_rule(text: &str) -> bool {
    let marks = || text.chars().filter(|c| !c.is_whitespace());
    ['-', '*', '_'].iter().any(|&mark| marks().all(|c| c == mark)) && marks().count() >= 3
}

/// Whether the start of a line is too short to tell which block it begins.
pub fn is_undecided(start: &str) -> bool {
    let marks = start.trim_start_matches([' ', '\t', '>']);
    marks.chars().all(|c| " \t-=*+_`~#|:[]".contains(c))
}

fn starts_with_gap(text: &str) -> bool {
    text.is_empty() || text.starts_with([' ', '\t'])
}
