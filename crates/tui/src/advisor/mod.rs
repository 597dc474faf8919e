//! The inside of the advisor's card.

mod strings;

use sotto_i18n::Text;
use sotto_protocol::advisor::{Advice, AdviceItem, AdviceTier, ModelUsage};
use sotto_term::{Line, wrap};
pub use strings::advisor as name;

use crate::style::{PLAIN, THEME, dotted, indent, inert, marked};

/// An answer that departs from the format has parts that no field holds, so its text is shown instead.
pub fn is_regular(advice: &Advice) -> bool {
    !advice.items.is_empty() && advice.issues.is_empty()
}

/// Folded, an item is its title and the start of its framing.
pub fn items(items: &[AdviceItem], is_folded: bool, width: usize) -> Vec<Line> {
    let inner = width.saturating_sub(2);
    let mut lines = Vec::new();
    for (number, item) in (1..).zip(items) {
        let tier = match item.tier {
            AdviceTier::High => Line::styled(strings::established(), THEME.success),
            AdviceTier::Mid => Line::styled(strings::depends(), THEME.accent),
            AdviceTier::Low => Line::styled(strings::speculative(), THEME.muted),
        };
        let title = inert(&item.title, if is_folded { PLAIN } else { THEME.strong });
        lines.extend(marked(&number.to_string(), THEME.muted, &dotted([title, tier]), width));
        if is_folded {
            lines.push(indent(wrap::truncate(&inert(&item.framing, THEME.muted), inner)));
            continue;
        }
        let fields = [
            (Text::default(), &item.framing),
            (strings::pitfalls(), &item.pitfalls),
            (strings::verify(), &item.verification_target),
        ];
        for (label, text) in fields.into_iter().filter(|(_, text)| !text.is_empty()) {
            let field = Line::styled(label, THEME.muted).join(inert(text, PLAIN));
            lines.extend(wrap::wrap(&field, inner).into_iter().map(indent));
        }
    }
    lines
}

pub fn answered_by(usage: Option<&ModelUsage>) -> Text {
    match usage {
        None => strings::not_recorded(),
        Some(ModelUsage { requested, used }) if used.is_empty() => strings::unconfirmed(requested),
        Some(usage) => Text::verbatim(usage.used.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")),
    }
}
