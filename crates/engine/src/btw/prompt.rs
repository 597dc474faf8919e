//! The one message that follows the conversation.

use std::fmt::Write;

use sotto_protocol::btw::BtwExchange;

const INSTRUCTION: &str = "The user has a side question about the conversation so far. It is not a new task, and the \
work will go on without your answer. Do not use tools, and do not offer to act. Answer briefly and in the language of \
the question. Say what happened here only from what is above; if that does not show it, say so.";

/// Past this, the oldest exchanges are left out. The longest answer fits.
const EARLIER_BYTES: usize = 256 << 10;
const MAX_OPEN_CALLS: usize = 8;
/// A call may hold a whole file.
const ARGUMENT_BYTES: usize = 16 << 10;

pub struct OpenCall {
    pub tool: String,
    pub arguments: String,
    pub awaits_approval: bool,
}

/// What changes least comes first, so that the provider's cache also serves a follow-up's earlier exchanges.
pub fn write(earlier: &[BtwExchange], open: &[OpenCall], question: &str) -> String {
    let mut prompt = format!("{INSTRUCTION}\n\n");
    let mut bytes = 0;
    let fits = |exchange: &&BtwExchange| {
        bytes += exchange.question.len() + exchange.answer.len() + "<earlier_question><your_answer>".len() * 2;
        bytes <= EARLIER_BYTES
    };
    let kept = earlier.iter().rev().take_while(fits).count();
    for BtwExchange { question, answer } in &earlier[earlier.len() - kept..] {
        let _ = write!(
            prompt,
            "<earlier_question>\n{question}\n</earlier_question>\n<your_answer>\n{answer}\n</your_answer>\n\n"
        );
    }
    for OpenCall { tool, arguments, awaits_approval } in open.iter().take(MAX_OPEN_CALLS) {
        let state = if *awaits_approval { "is waiting for the user's approval" } else { "has not finished" };
        let shown = &arguments[..arguments.floor_char_boundary(ARGUMENT_BYTES)];
        let cut = if shown.len() < arguments.len() { "\n(The rest is not shown. Say so if it matters.)" } else { "" };
        let _ = write!(prompt, "Right now this call of `{tool}` {state}:\n{shown}{cut}\n\n");
    }
    prompt + "<question>\n" + question + "\n</question>"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_thread_keeps_its_newest_exchanges_in_order() {
        let exchange = |n| BtwExchange { question: format!("q{n}?"), answer: "答".repeat(EARLIER_BYTES / 8) };
        let prompt = write(&[1, 2, 3].map(exchange), &[], "q4?");
        let [first, second, third, last] = ["q1?", "q2?", "q3?", "q4?"].map(|question| prompt.find(question));
        assert!(first.is_none() && second.is_some() && second < third && third < last);
    }

    #[test]
    fn a_call_that_is_cut_says_so() {
        let call = |arguments| [OpenCall { tool: "write".into(), arguments, awaits_approval: true }];
        assert!(!write(&[], &call("{}".into()), "safe?").contains("not shown"));
        let prompt = write(&[], &call("字".repeat(ARGUMENT_BYTES)), "safe?");
        assert!(prompt.contains("not shown") && prompt.len() < 2 * ARGUMENT_BYTES);
    }
}
