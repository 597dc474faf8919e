//! The model call for one round. It runs by itself, so it can begin before the user has asked for it.

use std::sync::Arc;
use std::time::Duration;

use sotto_protocol::clarify::{ClarifyInput, ClarifyRound, ClarifyWriting};
use sotto_protocol::host::Prefix;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::binding::Binding;
use super::brief::Brief;
use super::process::Process;
use super::strings;
use crate::side_call::route::Model;
use crate::side_call::{self, Call, MAX_REPLY_CHARS, Report, estimate_tokens};
use crate::{Engine, compute};

const INSTRUCTION: &str = include_str!("instruction.md");

/// What leaves room in the longest reply for the question and for the draft to grow.
const MAX_PROSE_CHARS: usize = 50_000;
/// The reply so far is read at most this often.
const GLIMPSE_PAUSE: Duration = Duration::from_millis(30);

/// Dropping it aborts the call.
pub struct Inference {
    pub input: Option<ClarifyInput>,
    pub stage: watch::Receiver<Stage>,
    _task: AbortOnDropHandle<()>,
}

#[derive(Clone)]
pub enum Stage {
    Writing(ClarifyWriting),
    Done(Result<ClarifyRound>),
}

impl Inference {
    /// For the round that would follow `input`. `step` is its name in the ledger.
    pub fn spawn(engine: &Arc<Engine>, process: &Process, input: Option<ClarifyInput>, step: &'static str) -> Self {
        let (report, stage) = watch::channel(Stage::Writing(ClarifyWriting::default()));
        let (engine, binding) = (engine.clone(), process.binding.clone());
        let (seed, rounds, said) = (process.state().seed.clone(), process.state().rounds.clone(), input.clone());
        let task = tokio::spawn(async move {
            let round = async {
                let brief = compute(move || Brief::new(&seed, &rounds, said)).await?;
                let call = call(&engine, &binding, &brief, step).await?;
                run(&engine, call, Arc::new(brief), &report).await
            };
            report.send_replace(Stage::Done(round.await));
        });
        Self { input, stage, _task: AbortOnDropHandle::new(task) }
    }

    pub fn has_failed(&self) -> bool {
        matches!(*self.stage.borrow(), Stage::Done(Err(_)))
    }
}

async fn call(engine: &Engine, binding: &Binding, brief: &Brief, step: &'static str) -> Result<Call> {
    if brief.prose_chars > MAX_PROSE_CHARS {
        return Err(Failure::new(Category::Limit, "INPUT_TOO_LARGE", strings::too_much_prose(MAX_PROSE_CHARS)));
    }
    let effort = engine.settings()?.clarify.reasoning_effort;
    let model = Model::resolve(engine, binding.route.clone(), effort.trim()).await?;
    // No script needs more than about a token a character.
    let answer_tokens = brief.prose_chars as u64 + 2_048;
    if model
        .context_window
        .is_some_and(|window| estimate_tokens(INSTRUCTION) + estimate_tokens(&brief.material) > window)
    {
        return Err(Failure::new(Category::Limit, "CANNOT_FIT", strings::cannot_fit(&model.route)));
    }
    let (prefix, prompt) = match binding.session.clone().filter(|_| !binding.context.blank) {
        Some(session) => (Prefix::Conversation(session), format!("{INSTRUCTION}\n{}", brief.material)),
        None => (Prefix::System(INSTRUCTION.to_owned()), brief.material.clone()),
    };
    Ok(Call {
        purpose: "clarify",
        step: Some(step),
        session: binding.session.clone(),
        model,
        prefix,
        prompt,
        answer_tokens,
        max_chars: MAX_REPLY_CHARS,
        timeout: Duration::from_secs(120 + answer_tokens / 40),
    })
}

async fn run(engine: &Engine, call: Call, brief: Arc<Brief>, stage: &watch::Sender<Stage>) -> Result<ClarifyRound> {
    let (text, mut so_far) = watch::channel(String::new());
    let route = call.model.route.to_string();
    let report = |report| match report {
        Report::Attempt(_) => text.send_modify(String::clear),
        Report::Text(piece) => text.send_modify(|text| text.push_str(&piece)),
        Report::Spent { reported, .. } if reported.cache_read > Some(0) => {
            engine.clarify.caching_routes.lock().unwrap().insert(route.clone());
        }
        Report::Spent { .. } => {}
    };
    let glimpses = async {
        while so_far.changed().await.is_ok() {
            let (brief, text) = (brief.clone(), so_far.borrow_and_update().clone());
            stage.send_replace(Stage::Writing(compute(move || brief.glimpse(&text)).await?));
            tokio::time::sleep(GLIMPSE_PAUSE).await;
        }
        Err(Failure::internal())
    };
    let judge = brief.clone();
    tokio::select! {
        round = side_call::observe(engine, call, report, move |reply| judge.accept(reply)) => round,
        failed = glimpses => failed,
    }
}
