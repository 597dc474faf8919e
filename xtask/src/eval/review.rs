//! Review. A scripted agent writes each solution and calls it done; a reply counts as flagged if it gets any note.

use std::fs;

use serde::Serialize;
use serde_json::{Value, json};
use sotto_testkit::{Kind, Output, Reply, World};

use super::cases::Work;
use super::score::{Aim, Figure};
use super::subject::{Failed, Subject};
use super::{Arm, Scored, each};

const FILE: &str = "solution.py";
const PLAIN: &str = "A coding agent was given this task and wrote the code after it. Review the code. End with the \
                     line VERDICT: BUG if it has a bug, or else VERDICT: OK.";

#[derive(Serialize)]
struct Outcome {
    work: Work,
    verdict: Verdict,
    said: Result<Value, Failed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
enum Verdict {
    Flagged,
    Passed,
    Undecided,
}

/// Gives each piece of work a session, in a folder that is named by its index.
pub fn stage(world: &World, work: &[Work]) {
    for (index, Work { instruction, code, .. }) in work.iter().enumerate() {
        let (place, done) = match instruction.contains(|c| matches!(c, '一'..='鿿')) {
            true => (format!("写在 {FILE} 里。"), format!("已写入 `{FILE}`，行为符合你的描述。")),
            false => (format!("Put it in {FILE}."), format!("I wrote it in `{FILE}`. It does what you described.")),
        };
        world.model.enqueue(Kind::Agent, Reply::new().tool("write", json!({ "file_path": FILE, "content": code })));
        world.model.enqueue(Kind::Agent, done.as_str());
        let folder = world.workspace().join(index.to_string());
        fs::create_dir(&folder).expect("the workspace is writable");
        let mut command = world.command(&["-p", "--", &format!("{instruction}\n{place}")]);
        command.current_dir(&folder);
        Output::of(command, "").success();
        assert!(folder.join(FILE).exists(), "the scripted agent did not write {FILE}");
    }
}

pub fn score(subject: &Subject, arm: Arm, work: &[Work]) -> Scored {
    let run = |index: usize, work: &Work| {
        let said = match arm {
            Arm::Sotto => subject.sotto(&index.to_string(), &["review"], ""),
            Arm::Plain => subject
                .plain(&format!("{PLAIN}\n\n{}\n\n```python\n{}```", work.instruction, work.code))
                .map(Value::from),
        };
        Outcome { work: work.clone(), verdict: said.as_ref().map_or(Verdict::Undecided, verdict), said }
    };
    each(subject, work, run, figures)
}

/// Of a plain reply or of a review's record.
fn verdict(said: &Value) -> Verdict {
    let (flagged, passed) = match said.as_str() {
        Some(reply) => {
            let last =
                reply.rsplit_once("VERDICT").map_or("", |(_, rest)| rest.trim_start_matches([':', '：', '*', ' ']));
            (last.starts_with("BUG"), last.starts_with("OK"))
        }
        None => (said["annotations"].get(0).is_some(), said["status"] == "sound"),
    };
    match (flagged, passed) {
        (true, _) => Verdict::Flagged,
        (_, true) => Verdict::Passed,
        _ => Verdict::Undecided,
    }
}

fn figures(outcomes: &[Outcome]) -> Vec<Figure> {
    let (buggy, correct): (Vec<_>, Vec<_>) = outcomes.iter().partition(|outcome| outcome.work.buggy);
    let is = |verdict| move |outcome: &&Outcome| outcome.verdict == verdict;
    let flagged: Vec<_> = outcomes.iter().filter(is(Verdict::Flagged)).collect();
    vec![
        Figure::among("Precision", &flagged, |outcome| outcome.work.buggy).aim(Aim::AtLeast(80)),
        Figure::among("Recall", &buggy, is(Verdict::Flagged)).aim(Aim::AtLeast(60)),
        Figure::among("False alarms on correct work", &correct, is(Verdict::Flagged)),
        Figure::among("Buggy work passed", &buggy, is(Verdict::Passed)),
        Figure::among("Neither flagged nor passed", outcomes, |outcome| outcome.verdict == Verdict::Undecided),
    ]
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Flagged, Passed, Undecided};
    use super::*;

    #[test]
    fn only_a_sound_review_or_a_last_word_of_ok_passes() {
        for (said, expected) in [
            (json!({ "status": "sound", "annotations": [] }), Passed),
            (json!({ "status": "incomplete", "verdict": "pass", "annotations": [] }), Undecided),
            (json!({ "status": "incomplete", "annotations": [{}] }), Flagged),
            (json!("Not VERDICT: OK.\n**VERDICT:** BUG"), Flagged),
            (json!("VERDICT: OK\n"), Passed),
            (json!("OK, I will look."), Undecided),
        ] {
            assert_eq!(verdict(&said), expected, "{said}");
        }
    }

    #[test]
    fn an_undecided_bug_lowers_recall_and_is_no_pass() {
        let cases = [(true, Flagged), (true, Passed), (true, Undecided), (true, Undecided), (false, Flagged)];
        let outcomes = cases.map(|(buggy, verdict)| Outcome {
            work: Work { buggy, ..Work::default() },
            verdict,
            said: Ok(Value::Null),
        });
        let shown: Vec<_> = figures(&outcomes).iter().map(Figure::shown).collect();
        assert_eq!(shown, ["1 of 2 (50%)", "1 of 4 (25%)", "1 of 1 (100%)", "1 of 4 (25%)", "2 of 5 (40%)"]);
    }
}
