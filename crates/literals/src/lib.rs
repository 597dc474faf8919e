//! Guards a rewritten draft: code, paths, numbers and the like must come through byte for byte.
//!
//! A rewrite goes through four steps. [`Folded`] hides long blocks from the model, [`unwrap_reply`] strips what the
//! model put around its reply, [`Folded::unfold`] brings the blocks back and [`check`] compares the result with the
//! draft.
//!
//! ```
//! let draft = "为啥cargo test要跑90秒？";
//! assert!(sotto_literals::check(draft, "为什么 `cargo test` 要运行 90 秒？").is_ok());
//! assert_eq!(sotto_literals::check(draft, "为什么测试要运行 90 秒？").unwrap_err().missing, ["cargo test"]);
//! ```
//!
//! Most literals are not marked up, so they are found by their shape. Where a shape could be either, it counts as
//! prose: protecting prose would refuse good rewrites.

mod blocks;
mod check;
mod fold;
mod inline;
mod reply;
mod text;

use std::ops::Range;

pub use check::{Changes, check, lost, normalise};
pub use fold::Folded;
pub use reply::unwrap_reply;

/// The protected spans of `text`, in order and not overlapping.
pub fn find(text: &str) -> Vec<Literal> {
    let mut literals = Vec::new();
    let mut prose_start = 0;
    for block in blocks::find(text) {
        literals.extend(inline::find(text, prose_start..block.range.start));
        prose_start = block.range.end;
        literals.push(block);
    }
    literals.extend(inline::find(text, prose_start..text.len()));
    literals
}

/// A span that a rewrite must keep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Literal {
    /// Byte offsets, including any fences, backticks or quotation marks.
    pub range: Range<usize>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A fenced code block.
    Fenced,
    /// Whole lines without a fence: code, a log, a traceback, a diff or a block quote.
    Block,
    /// Code in backticks.
    Code,
    Command,
    Path,
    /// A name or a small expression: `user_id`, `os.getcwd()`, `--force`, `$HOME`, `debug=true`.
    Identifier,
    /// A number with its sign and unit, a version, a date or a time.
    Number,
    Url,
    /// An error message within a sentence.
    Error,
    Quote,
}
