//! Finds a query in rows as they are shown, where wrapping may have broken it.

use std::ops::Range;

use sotto_protocol::reading::Needle;
use sotto_term::{Line, Style, line};

/// What wrapping puts before a row.
const MARGIN: [char; 2] = [' ', '│'];

/// For each match, the bytes that it takes of each row that it touches.
pub fn find(rows: &[Line], needle: &Needle) -> Vec<Vec<(usize, Range<usize>)>> {
    let mut cells = Vec::new();
    for (row, text) in rows.iter().map(Line::text).enumerate() {
        for (at, c) in text.char_indices().skip_while(|(_, c)| MARGIN.contains(c)) {
            let bytes = at..at + c.len_utf8();
            cells.extend(Needle::fold(&text[bytes.clone()]).map(|c| (c, row, bytes.clone())));
        }
    }
    let (mut found, mut start) = (Vec::new(), 0);
    while start < cells.len() {
        let mut end = start;
        let is_match = needle.as_str().chars().all(|wanted| {
            let at_break = end > start && cells.get(end).is_some_and(|cell| cell.1 != cells[end - 1].1);
            let is_same = cells.get(end).is_some_and(|cell| cell.0 == wanted);
            end += usize::from(is_same);
            is_same || wanted == ' ' && at_break
        });
        if is_match && end > start {
            let by_row = cells[start..end].chunk_by(|a, b| a.1 == b.1);
            found.push(by_row.map(|run| (run[0].1, run[0].2.start..run[run.len() - 1].2.end)).collect());
            start = end;
        } else {
            start += 1;
        }
    }
    found
}

/// Paints `style` over some bytes of a row.
pub fn emphasise(row: &mut Line, bytes: &Range<usize>, style: Style) {
    let mut offset = 0;
    for span in std::mem::take(&mut row.spans) {
        let [start, end] = [bytes.start, bytes.end].map(|at| at.saturating_sub(offset).min(span.text.len()));
        row.push(&span.text[..start], span.style);
        row.push(&span.text[start..end], line::overlay(span.style, style));
        row.push(&span.text[end..], span.style);
        offset += span.text.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_may_go_on_in_the_next_row() {
        let rows = ["  │ Cache 缓", "  │ 存 cache", "  │ hit İ"].map(Line::plain);
        let found = |query| find(&rows, &Needle::new(query));
        assert_eq!(found("缓存"), [[(0, 12..15), (1, 6..9)]]);
        assert_eq!(found("CACHE hit"), [[(1, 10..15), (2, 6..9)]]);
        assert_eq!((found("cache").len(), found("İ").len(), found("cach e").len()), (2, 1, 0));
    }
}
