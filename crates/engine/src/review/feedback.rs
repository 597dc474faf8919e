//! Annotations as a message that the user may send to the agent.

use std::collections::BTreeSet;

use sotto_i18n::Text;
use sotto_protocol::review::{Annotation, ComposeFeedback, Feedback, KeptReview};
use sotto_protocol::{Category, Failure, Result};

use super::{enabled_settings, records, strings, text};
use crate::caller::Caller;
use crate::compute;

const TAG: &str = "[advisor:review-feedback]";

pub async fn compose(
    caller: Caller,
    ComposeFeedback { review, annotations, draft }: ComposeFeedback,
) -> Result<Feedback> {
    enabled_settings(&caller.engine)?;
    let kept = records::load(&caller.engine, review).await?;
    compute(move || write(&kept, &annotations.into_iter().collect(), &draft)).await?
}

fn write(kept: &KeptReview, chosen: &BTreeSet<String>, draft: &str) -> Result<Feedback> {
    let review = kept.review.as_ref().ok_or_else(records::damaged)?;
    let annotations: Vec<_> = review.annotations.iter().filter(|annotation| chosen.contains(&annotation.id)).collect();
    if chosen.is_empty() || annotations.len() < chosen.len() {
        return Err(Failure::new(Category::Error, "BAD_SELECTION", strings::bad_selection()));
    }
    // The agent answers in the language that it is written to, and annotations are in that of its reply.
    let is_chinese = annotations.iter().any(|annotation| annotation.title.contains(|c| ('一'..='鿿').contains(&c)));
    let pick = |text: Text| if is_chinese { text.zh } else { text.en };
    let heading = format!("{TAG}\n{}", pick(strings::feedback_heading(&kept.message_id, &kept.id)));
    let parts: Vec<_> =
        [heading].into_iter().chain(annotations.into_iter().map(|found| section(found, pick))).collect();

    let is_new = |part: &&str| !text::holds(draft, part);
    let parts = || parts.iter().map(String::as_str);
    let addition =
        parts().skip(1).any(|part| is_new(&part)).then(|| parts().filter(is_new).collect::<Vec<_>>().join("\n\n"));
    Ok(Feedback { text: parts().collect::<Vec<_>>().join("\n\n"), addition })
}

fn section(annotation: &Annotation, pick: impl Fn(Text) -> String) -> String {
    let Annotation { severity, title, block, anchor, passage, evidence, comment, .. } = annotation;
    let heading = strings::feedback_title(&severity.label(), title, block);
    let cited = evidence.iter().map(|citation| strings::feedback_evidence(&citation.place, &citation.quote));
    let quoted = anchor.as_ref().map(|_| strings::feedback_anchor(&passage.words));
    let lines = [heading].into_iter().chain(quoted).chain(cited).map(pick);
    lines.chain([comment.clone()]).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use sotto_protocol::session::SessionId;

    use super::*;
    use crate::review::answers::Ruling;
    use crate::review::draft::End;
    use crate::review::draft::tests::draft_of;
    use crate::review::settle::tests::DEFECT;

    #[test]
    fn what_the_draft_holds_is_not_added_again() {
        let other = DEFECT.replace("Subtracts", "Also wrong");
        let review =
            draft_of(&[DEFECT, &other].map(|answer| (Some(answer), Some(Ruling::Stands)))).record(&End::Finished);
        let (session, review) = (SessionId("s".into()), Some(Box::new(review)));
        let kept = KeptReview {
            id: "r1".into(),
            session,
            message_id: "m1".into(),
            message_seq: 1,
            review,
            triage: Default::default(),
        };
        let write = |ids: &[&str], draft: &str| write(&kept, &ids.iter().map(|id| id.to_string()).collect(), draft);

        let first = write(&["s1"], "mine").unwrap();
        assert_eq!(first.addition.as_ref(), Some(&first.text));
        for part in [TAG, "may be wrong", "m1", "r1", "[blocker] Subtracts (b1)", "add.py:2: return a - b", "No."] {
            assert!(first.text.contains(part), "{part} is not in {}", first.text);
        }
        let draft = format!("mine\r\n{}", first.text.replace('\n', "\r\n"));
        assert_eq!(write(&["s1"], &draft).unwrap().addition, None);
        assert!(write(&["s1", "s2"], &draft).unwrap().addition.unwrap().starts_with("[blocker] Also wrong"));
        assert!(write(&[], "").is_err() && write(&["s1", "s9"], "").is_err());
    }
}
