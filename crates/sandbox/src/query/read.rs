//! A page of one file.

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Refusal, fitting};
use crate::{Holder, Snapshot};

const MAX_LINES: usize = 2_000;

#[derive(Deserialize)]
pub struct Arguments {
    file_path: String,
    offset: Option<usize>,
    limit: Option<usize>,
}

pub fn run(snapshot: &Snapshot, arguments: Arguments, holder: Option<&Holder>) -> Result<Answer, Refusal> {
    let file = snapshot.file(&arguments.file_path).ok_or_else(Refusal::not_available)?;
    let text = snapshot.text_of(file);
    let total = text.lines().count();
    let (offset, limit) = (arguments.offset.unwrap_or(1), arguments.limit.unwrap_or(MAX_LINES).min(MAX_LINES));
    if limit == 0 || !(1..=total.max(1)).contains(&offset) {
        return Err(Refusal::bad_arguments(format!("offset and limit count from 1, and the file has {total} lines.")));
    }
    let wanted: Vec<_> = text.split_inclusive('\n').skip(offset - 1).take(limit).collect();
    let count = fitting(wanted.iter().map(|&line| line.into()));
    if count == 0 && total > 0 {
        return Err(Refusal::too_long(&file.path, offset));
    }
    let last = offset + count - 1;
    let receipts = holder.map(|holder| holder.give_source(snapshot, &file.path, offset..=last)).unwrap_or_default();
    let result = json!({
        "file_path": file.path,
        "offset": offset,
        "total_lines": total,
        "content": wanted[..count].concat(),
        "next_offset": (last < total).then_some(last + 1),
        "truncated": count < wanted.len(),
        "masked": file.is_masked,
    });
    let is_covered = receipts.last().and_then(|receipt| receipt.end_line).unwrap_or(0) == last;
    Ok(Answer { result, receipts, is_covered })
}
