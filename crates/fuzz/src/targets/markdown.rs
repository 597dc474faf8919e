//! Streamed Markdown renders the same however it arrives, and steers no terminal.

use sotto_term::Theme;
use sotto_term::markdown::{Stream, render};

use crate::{Target, is_inert};

pub const TARGET: Target = Target {
    check,
    seeds: &[
        "# Title\n\nSome **bold**, `code` and [a link](http://a.b \"t\").\n\n**注意：**正文\n---\n",
        "1. one\n   - [x] two\n\n     > three\n   ```\n\tcode\n   ```\n\n    indented\n",
        "|a|中文|\n|-:|:-:|\n|`1|2`|![i](u)|\n\x0b|c|d|\n\x0b",
        "> *a \x0bword 中 \x0b b* <b>&#27;</b>\\\nnext  \nline",
    ],
    words: "\n¦\r\n¦\n\n¦    ¦\t¦- ¦1. ¦> ¦# ¦[x] ¦```¦~~~¦---¦===¦|¦|-|:-|\n¦**¦__¦`¦~~¦![¦](¦)¦\\¦<br>¦<http://a>¦&#10;¦\
        &#27;¦&#x202e;¦中文¦：¦👩‍💻¦\u{301}¦\u{fe0f}¦\u{200b}¦\u{3000}¦\u{2028}¦\x1b[31m¦\x1b]¦\x0b",
};

fn check(input: &[u8]) {
    let (source, width) = (crate::text(input), input.len() % 61);
    let theme = if input.len().is_multiple_of(2) { &Theme::PALETTE } else { &Theme::COLOURLESS };
    let (mut stream, mut lines, mut rest) = (Stream::new(width, theme), Vec::new(), source.as_str());
    for (index, size) in crate::sizes(input).enumerate() {
        let (piece, later) = rest.split_at(rest.ceil_char_boundary(size));
        lines.extend(stream.push(piece));
        rest = later;
        if index.is_power_of_two() || rest.is_empty() {
            for row in stream.tail(5) {
                assert!(row.width() <= width.max(2) && is_inert(&row.text()), "{row:?} in {width} columns");
            }
        }
        if rest.is_empty() {
            break;
        }
    }
    lines.extend(stream.finish());
    assert_eq!(lines, render(&source, width, theme));
    assert!(lines.iter().map(|line| line.text()).all(|line| is_inert(&line) && !line.contains('\n')), "{lines:?}");
}
