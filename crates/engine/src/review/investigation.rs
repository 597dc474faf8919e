//! One suspect: its investigator, and the call that tries to refute what that finds.

use std::sync::Arc;

use serde_json::json;
use serde_json::value::to_raw_value;
use sotto_protocol::host::{Message, Prefix, Raw, RequestedCall, ToolSpec};
use sotto_protocol::review::{Annotation, SuspectStatus};
use sotto_protocol::{Category, Failure, Result};
use sotto_sandbox::{ErrorKind, Holder, Program, ReviewTime, secrets};
use tokio::time::Instant;

use super::answers::{self, Ruling, Suspect};
use super::case::Case;
use super::run::{Run, without_payload};
use super::settle::{Checker, Settled};
use super::{leads, prompts, strings};
use crate::{compute, side_call};

const TOOL: &str = "run_code";

struct Investigation {
    run: Arc<Run>,
    case: Arc<Case>,
    row: usize,
    holder: Holder,
}

/// A failure is also in the suspect's row by the time that it is returned.
pub async fn run(run: Arc<Run>, case: Arc<Case>, row: usize, suspect: Suspect) -> Result<()> {
    let started = Instant::now();
    run.update(|draft| draft.review.suspects[row].status = SuspectStatus::Investigating);
    let this = Arc::new(Investigation { holder: case.ledger.holder(), run: run.clone(), case, row });
    let outcome = async {
        let settled = this.investigate(suspect).await?;
        let finding = settled.annotation.clone();
        run.update(|draft| draft.settle(row, settled));
        if let Some(finding) = finding {
            drop(run.save());
            let ruling = this.challenge(&finding).await;
            run.update(|draft| draft.rule(row, ruling.ok()));
        }
        Ok(())
    };
    let outcome: Result<()> = outcome.await.map_err(without_payload);
    run.update(|draft| {
        let row = &mut draft.review.suspects[row];
        row.elapsed_ms = started.elapsed().as_millis() as u64;
        if let Err(failure) = &outcome {
            (row.status, row.reason) = (SuspectStatus::Failed, Some(failure.message.clone()));
        }
    });
    drop(run.save());
    outcome
}

impl Investigation {
    async fn investigate(self: &Arc<Self>, suspect: Suspect) -> Result<Settled> {
        let (this, claim, block) = (self.clone(), prompts::claim(&suspect), suspect.block.clone());
        let source = compute(move || {
            let Case { snapshot, touched, .. } = &*this.case;
            for (path, lines) in leads::find(snapshot, &format!("{}\n{}", suspect.text, suspect.falsify), touched) {
                this.holder.give_source(snapshot, &path, lines);
            }
            this.receipts()
        });
        let prompt = source.await? + &claim;
        let system = format!("{}\n{}{}", prompts::INVESTIGATION, self.case.material, self.case.hints);
        let call = self.run.call("investigation", Prefix::Tools { system, tools: vec![tool()] }, prompt);

        let (this, id) = (self.clone(), self.run.draft.borrow().review.suspects[self.row].id.clone());
        let accept = move |answer: &str| {
            let Self { run, case, holder, .. } = &*this;
            let checker =
                Checker { subject: &run.subject, holder, snapshot: Some(&case.snapshot), rejected: &run.rejected };
            Ok(checker.settle(&id, block.as_deref(), answers::dossier(&secrets::mask(answer))?))
        };
        let report = |report| self.run.count(&report, Some(self.row));
        side_call::converse(&self.run.engine, call, report, |calls| self.answer(calls), accept).await
    }

    async fn challenge(self: &Arc<Self>, finding: &Annotation) -> Result<(Ruling, String)> {
        let this = self.clone();
        let prompt = compute(move || this.receipts()).await? + &prompts::report(finding);
        let system = format!("{}\n{}", prompts::REFUTATION, self.case.material);
        let call = self.run.call("refutation", Prefix::System(system), prompt);
        let report = |report| self.run.count(&report, Some(self.row));
        side_call::observe(&self.run.engine, call, report, |answer| answers::ruling(&secrets::mask(answer))).await
    }

    fn receipts(&self) -> String {
        prompts::receipts(&self.holder.given(), Some(&self.case.snapshot))
    }

    async fn answer(&self, calls: Vec<RequestedCall>) -> Result<Option<Vec<Message>>> {
        if calls.iter().any(|call| call.name != TOOL) {
            return Err(other_tool());
        }
        let mut results = Vec::new();
        for RequestedCall { id, arguments, .. } in calls {
            let arguments: serde_json::Value = serde_json::from_str(&arguments).unwrap_or_default();
            let output = match arguments["code"].as_str() {
                Some(code) => self.execute(code).await?,
                None => Err("The arguments must be a JSON object with the string `code`.".to_owned()),
            };
            let is_error = output.is_err();
            results.push(Message::ToolResult { call_id: id, text: output.unwrap_or_else(|error| error), is_error });
        }
        Ok(Some(results))
    }

    /// The inner error is the program's own, which the model may put right.
    async fn execute(&self, code: &str) -> Result<Result<String, String>> {
        let Self { run, case, holder, row } = self;
        let unavailable = |why: String| {
            let failure = Failure::new(Category::Unavailable, "SANDBOX_UNAVAILABLE", strings::no_sandbox(why));
            run.halt(failure.clone());
            failure
        };
        let worker = sotto_os::process::own_executable().map_err(|error| unavailable(error.to_string()))?;
        let on_query = || {
            run.update(|draft| {
                draft.review.tool_calls += 1;
                draft.review.suspects[*row].tool_calls += 1;
            });
            let review = &run.draft.borrow().review;
            ReviewTime {
                limit_ms: review.limit_ms,
                remaining_ms: run.deadline.saturating_duration_since(Instant::now()).as_millis() as u64,
                tool_calls: review.tool_calls.into(),
                model_requests: review.model_requests.into(),
            }
        };
        let (snapshot, holder) = (case.snapshot.clone(), holder.clone());
        match (Program { worker: &worker, code, snapshot, holder, deadline: run.deadline }).run(on_query).await {
            Ok(output) if output.trim().is_empty() => Ok(Ok("The program printed and returned nothing.".to_owned())),
            Ok(output) => Ok(Ok(output)),
            Err(error) => match error.kind {
                ErrorKind::Abort => Err(other_tool()),
                ErrorKind::Unavailable => Err(unavailable(error.message)),
                _ => Ok(Err(error.to_string())),
            },
        }
    }
}

fn tool() -> ToolSpec {
    let schema = json!({ "type": "object", "properties": { "code": { "type": "string" } }, "required": ["code"] });
    let parameters = Raw(to_raw_value(&schema).expect("a JSON value can be written"));
    ToolSpec { name: TOOL.to_owned(), description: sotto_sandbox::MANUAL.to_owned(), parameters }
}

fn other_tool() -> Failure {
    Failure::new(Category::Error, "TOOL_CALL", strings::other_tool())
}
