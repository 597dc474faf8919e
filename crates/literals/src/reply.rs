//! Strips what a model puts around the text that it was asked for.

use crate::blocks::{self, fence};
use crate::inline::quote::PAIRS;
use crate::text::{BOM, regex};

/// `reply` without outer white space, or a label, `<draft>` tags, quotation marks or a fence that `draft` lacks.
pub fn unwrap_reply<'a>(draft: &str, reply: &'a str) -> &'a str {
    let mut reply = trim(draft, reply);
    // Wrappers nest in any order, but each is removed once.
    let mut wrappers: Vec<Strip> = vec![label, tags, wrapping_fence, quotation_marks];
    let bare_draft = draft.trim_start_matches(BOM).trim();
    while let Some((index, inside)) =
        wrappers.iter().enumerate().find_map(|(index, strip)| Some((index, strip(bare_draft, reply)?)))
    {
        wrappers.remove(index);
        reply = trim(draft, inside);
    }
    reply
}

/// Takes the draft and the reply, and gives what is inside the wrapper if the model added one.
type Strip = for<'a> fn(&str, &'a str) -> Option<&'a str>;

/// Trims `reply`, but not the indent of a block that it opens with.
fn trim<'a>(draft: &str, reply: &'a str) -> &'a str {
    let reply = reply.trim_start_matches(BOM).trim_end();
    let content = reply.trim_start();
    let indented = &reply[reply[..reply.len() - content.len()].rfind('\n').map_or(0, |at| at + 1)..];
    let opens_block = || {
        let first_line = indented.lines().next().unwrap_or_default().trim_end();
        blocks::find(draft).into_iter().any(|block| draft[block.range].starts_with(first_line))
    };
    if indented.len() > content.len() && opens_block() { indented } else { content }
}

fn label<'a>(draft: &str, reply: &'a str) -> Option<&'a str> {
    let found = regex!(
        r"^(?:\#+\ |\*\*)?(?:
            (?i: (?:(?:sure|certainly|okay|ok|of\ course)[,.!]\s+)? (?:here(?:\ is|['’]s)\ )?
                 (?:(?:the|your|a|an|my)\ )?
                 (?<english> rewrit(?:ten|e) | revis(?:ed|ion) | improved | polished | clearer | corrected
                   | optimi[sz]ed )
                 (?:\ (?:draft|text|version|prompt|request|message|question))? (?:\ of\ (?:the|your)\ [a-z]+)? )
          | (?:好的[，,。！]\s*)? (?:以下是|下面是|这是)? (?:为[你您])? (?<chinese> 改写 | 重写 | 润色 | 优化后 | 修改后 )
            后?的? (?:草稿|文本|版本|内容|结果|提示词|请求|问题)? (?:如下)?
        )(?: (?:\*\*)?[:：](?:\*\*)?\ * | (?:\*\*)?\r?\n )"
    )
    .captures(reply)?;
    // A draft that talks about rewriting may well start this way itself.
    let keyword = found.name("english").or(found.name("chinese"))?.as_str().to_lowercase();
    let opens_with_it =
        |text: &str| text.split([':', '：', '\n']).next().is_some_and(|start| start.to_lowercase().contains(&keyword));
    Some(&reply[found[0].len()..]).filter(|rest| !opens_with_it(draft) || opens_with_it(rest.trim_start()))
}

fn tags<'a>(draft: &str, reply: &'a str) -> Option<&'a str> {
    let is_added = |tag| reply.matches(tag).count() > draft.matches(tag).count();
    let opened = reply.strip_prefix("<draft>").filter(|_| is_added("<draft>"));
    opened.unwrap_or(reply).strip_suffix("</draft>").filter(|_| is_added("</draft>")).or(opened)
}

fn wrapping_fence<'a>(draft: &str, reply: &'a str) -> Option<&'a str> {
    let (first_line, rest) = reply.split_once('\n')?;
    let (0, mark) = fence::opening(first_line)? else { return None };
    let inside = rest.strip_suffix(mark).filter(|inside| inside.ends_with('\n'))?;
    let body = |text: &str, fence: &fence::Fence| text[fence.body.clone()].trim().replace("\r\n", "\n");
    let own = fence::find(draft);
    let first = body(reply, fence::find(reply).first()?);
    let is_moved = own.iter().any(|fence| body(draft, fence) == first);
    let is_edited =
        draft.ends_with(mark) && draft.lines().next() == Some(first_line.trim_end()) && !inside.starts_with(&mark[..3]);
    (!is_moved && !is_edited).then_some(inside)
}

fn quotation_marks<'a>(draft: &str, reply: &'a str) -> Option<&'a str> {
    let &(open, close) = PAIRS.iter().find(|(open, _)| reply.starts_with(open))?;
    let inside = reply[open.len()..].strip_suffix(close)?;
    let is_added = if PAIRS.iter().any(|pair| draft.starts_with(pair.0) && draft.ends_with(pair.1)) {
        draft.ends_with(close) && inside.starts_with(open) && inside.ends_with(close)
    } else if let Some((first, _)) = inside.split_once(close) {
        // In `"a" became "b"` the first mark closes a quotation; in `"Rename "a""` the second opens one.
        let word_follows = inside[first.len() + close.len()..].starts_with(|c: char| c.is_ascii_alphanumeric());
        let opens_another = if open == close {
            word_follows || first.is_empty() || first.ends_with(' ') || !draft.contains(first)
        } else {
            first.contains(open)
        };
        opens_another && !draft.contains(&format!("{open}{first}{close}"))
    } else {
        true
    };
    is_added.then_some(inside)
}
