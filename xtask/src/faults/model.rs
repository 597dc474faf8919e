//! The model's part: a good answer for every feature, held in the middle or spoilt on cue.

use std::collections::HashMap;
use std::iter::repeat_with;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Model, Reply, Request, eventually};

use super::fault::Fault;
use super::job::{Feature, Job};

/// Does not compress into what is left of a block, so that a full disk cannot take it.
const BULK_WORDS: usize = 1_000;

#[derive(Clone, Default)]
pub struct Cues(Arc<Mutex<HashMap<Job, Cue>>>);

/// What happens to a job's requests.
pub struct Cue {
    /// These are answered as usual.
    pub after: usize,
    /// Then so many get the fault, or the gate in the middle of their reply.
    pub times: usize,
    pub fault: Option<Fault>,
    pub gate: Gate,
    pub is_bulky: bool,
    pub seen: usize,
}

impl Cues {
    pub fn direct(model: &Model) -> Self {
        let cues = Self::default();
        let shared = cues.clone();
        model.answer_with(move |request| shared.answer(request));
        cues
    }

    pub fn set(&self, job: Job, cue: Cue) {
        self.0.lock().unwrap().insert(job, cue);
    }

    pub fn wait_until_reached(&self, job: Job) {
        let is_reached = |cue: &Cue| cue.seen > cue.after || job.feature.requests() == 0;
        eventually(&format!("{job} to reach the model"), || is_reached(&self.0.lock().unwrap()[&job]));
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }

    fn answer(&self, request: &Request) -> Option<Reply> {
        let job = job_of(request)?;
        if is_compaction(request) {
            return Some(format!("They asked why {job} is shared.").as_str().into());
        }
        if is_unasked(request) {
            return Some(card(&format!("unasked-{}", job.number)).as_str().into());
        }
        let (mut text, tool) = good_answer(request, job);
        let mut gate = None;
        if let Some(cue) = self.0.lock().unwrap().get_mut(&job) {
            let is_due = (cue.after..cue.after + cue.times).contains(&cue.seen);
            cue.seen += 1;
            match cue.fault.filter(|_| is_due) {
                Some(fault) => return Some(spoil(fault, job, &text, tool)),
                None => gate = is_due.then(|| cue.gate.clone()),
            }
            if cue.is_bulky && request.kind() == Kind::Agent {
                let word = || repeat_with(fastrand::alphabetic).take(7).chain([' ']).collect::<String>();
                text.insert_str(0, &repeat_with(word).take(BULK_WORDS).collect::<String>());
            }
        }
        Some(reply(&text, gate.as_ref(), tool))
    }
}

pub fn job_of(request: &Request) -> Option<Job> {
    Job::all_in(str::from_utf8(request.raw()).ok()?).last()
}

/// What the ledger must call it, if it is a side call.
pub fn purpose(request: &Request) -> Option<String> {
    let feature = if is_unasked(request) { Feature::Explain } else { job_of(request)?.feature };
    (request.kind() == Kind::Side && !is_compaction(request)).then(|| format!("{feature:?}").to_lowercase())
}

fn is_compaction(request: &Request) -> bool {
    request.header("x-deepseek-harness-compact").is_some()
}

/// Explain looking at a finished turn, which it alone may skip.
fn is_unasked(request: &Request) -> bool {
    request.kind() == Kind::Side && request.last_user_text().contains("already-known")
}

type ToolCall = Option<(&'static str, Value)>;

fn good_answer(request: &Request, job: Job) -> (String, ToolCall) {
    let (answer, asked) = (job.answer(), request.last_user_text());
    // After a summary, the job's tool may already have run.
    let is_new = request.prompt().is_some_and(|prompt| !prompt.contains("</compacted-summary>"));
    let text = match (request.kind(), job.feature) {
        (Kind::Agent, Feature::Tool) if is_new => {
            let command = format!("echo {job} | tee *.txt >> ran.log");
            return ("On it.".into(), Some(("bash", json!({ "command": command, "description": "Change the files" }))));
        }
        (Kind::Agent, Feature::Advisor) if is_new => {
            return ("On it.".into(), Some(("ask_advisor", json!({ "question": job.prompt(), "context": "A list." }))));
        }
        (Kind::Agent, _) | (_, Feature::Btw) => {
            format!("Because a default value is built **only once**, so every call gets the same list.\n\n{answer}")
        }
        (_, Feature::Advisor) => "## [high] Copy it\nframing: It is shared.\nverification_target: Its callers.".into(),
        (_, Feature::Rewrite) => format!("Why is {job} shared? Rewritten."),
        (_, Feature::Clarify) => format!("READY\n<request>\nWhy is {job} shared?\n</request>\nCHANGE: Clarified"),
        (_, Feature::Review) if asked.contains("<report") => "reason: The file says so.\nruling: stands".into(),
        (_, Feature::Review) if asked.contains("<claim") => {
            let receipt =
                asked.split('"').rfind(|word| word.strip_prefix('e').is_some_and(|n| n.parse::<u8>().is_ok()));
            format!(
                "evidence: {} \"as it was at first\"\nreason: That is all of it.\noutcome: defect\n\
                 ### [blocker] {answer}\nanchor: the same list\ncomment: The file has no list.",
                receipt.unwrap_or_default()
            )
        }
        (_, Feature::Review) => {
            format!("## suspects\n- suspect: {job} has a list | block: b1 | bearing: high | falsify: `0.txt` has none")
        }
        _ => card(&answer),
    };
    (text, None)
}

fn card(title: &str) -> String {
    let parts = r#""what": "What.", "why": "Why.", "pitfall": "Pitfall.", "question": "How?", "answer": "So.""#;
    format!(r#"{{"kind": "explain", "title": "{title}", {parts}, "topicKey": "lists/{title}"}}"#)
}

fn reply(text: &str, gate: Option<&Gate>, tool: ToolCall) -> Reply {
    let (start, end) = text.split_at(text.len() / 2);
    let begun = gate.into_iter().fold(Reply::new().pieces([start]), Reply::hold);
    tool.into_iter().fold(begun.pieces([end]), |reply, (name, input)| reply.tool(name, input))
}

fn spoil(fault: Fault, job: Job, text: &str, tool: ToolCall) -> Reply {
    let half = Reply::new().pieces([&text[..text.len() / 2]]);
    match fault {
        Fault::BadKey => Reply::status(401),
        Fault::NoCredit => Reply::status(402),
        Fault::BadRequest => Reply::status(400),
        Fault::RateLimit => Reply::retry_after(429, 0),
        Fault::ServerError => Reply::status(500),
        Fault::Overflow => Reply::context_overflow(),
        Fault::CutStream => half.cut(),
        Fault::Silence => half.stall(),
        Fault::EmptyReply => Reply::new(),
        Fault::OnlyReasoning => Reply::new().reasoning(&job.answer()),
        Fault::MaxTokens => half.max_tokens(),
        Fault::NoUsage => reply(text, None, tool).without_usage(),
        Fault::Nonsense => Reply::new().pieces([job.answer()]),
        Fault::UnknownTool => Reply::new().tool("no_such_tool", json!({})),
        _ => unreachable!("{fault:?} is not the model's"),
    }
}
