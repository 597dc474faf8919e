//! A stand-in for the critic, which catches the one false claim that the tour makes.

use sotto_testkit::{Block, Kind, Reply, Request};

use super::strings;

pub fn answer(request: &Request) -> Option<Reply> {
    let claim = strings::false_claim();
    let holds = |words: &str| {
        let mut blocks = request.messages().into_iter().flat_map(|message| message.blocks);
        blocks.any(|block| matches!(block, Block::Text(text) if text.contains(words)))
    };
    if request.kind() != Kind::Side || request.tools().contains(&"bash") || !holds(claim.as_str()) {
        return None;
    }
    let text = if holds("<report") {
        format!("reason: {}\nruling: stands", strings::review_comment())
    } else if holds("<claim") {
        let (title, comment) = (strings::review_title(), strings::review_comment());
        format!(
            "evidence: e1 \"cost += PRICES[name] * count\"\nreason: {title}\noutcome: defect\n\
             ### [blocker] {title}\nanchor: {claim}\ncomment: {comment}"
        )
    } else {
        format!("## suspects\n- suspect: basket.py: {claim} | block: b1 | bearing: high | falsify: read it\n")
    };
    Some(text.as_str().into())
}
