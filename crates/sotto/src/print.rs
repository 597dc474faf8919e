//! `sotto -p`: one turn, with its reply on standard output.

use std::collections::HashSet;
use std::process::ExitCode;

use serde_json::json;
use sotto_i18n::Text;
use sotto_protocol::branches::ReadSkippedCheckpoint;
use sotto_protocol::decision::{Decide, Request, Verdict};
use sotto_protocol::renewal::AwaitStop;
use sotto_protocol::rpc::Client;
use sotto_protocol::session::{self, Create, Follow, Prompt, Resume, Status, Stop, Update, Withdraw};
use sotto_protocol::transcript::{Body, Ending, Entry, EntryId};
use sotto_protocol::{Category, Failure, MAX_PROMPT_BYTES, Result};
use sotto_settings::Settings;
use tokio::sync::mpsc;

use crate::context::{self, Context};
use crate::{cli, input, output, strings, upgrade};

const RECONNECTS: usize = 3;

pub async fn run(context: &Context, words: Vec<String>) -> Result<ExitCode> {
    let text = input::after(&words, MAX_PROMPT_BYTES, Failure::prompt_too_large)?;
    if text.is_empty() {
        return Ok(cli::wrong_usage(&strings::no_prompt()));
    }

    let client = context.connect().await?;
    let session = match context.which()? {
        Some(which) => client.call(Resume { which, unarchive: true }).await?,
        None => client.call(Create { folder: context::folder()? }).await?,
    };
    let prompt = Prompt { session, request_id: session::new_request_id(), text, images: Vec::new(), steer: false };
    answer(context, client, prompt).await
}

/// Sends the prompt, waits for its turn and prints the reply.
pub async fn answer(context: &Context, mut client: Client, prompt: Prompt) -> Result<ExitCode> {
    // A conversation can do without the settings, but not without the user knowing.
    let settings = Settings::load(&context.location.home.data_dir()).inspect_err(output::progress).unwrap_or_default();
    let session = &prompt.session;
    let (mut turn, mut reconnects) = (Turn::default(), 0);
    let failure = loop {
        let outcome = tokio::select! {
            biased;
            Ok(renewal) = client.call(AwaitStop {}) => match renewal {
                None => Ok(Ending::Crashed),
                renewal => {
                    upgrade::start_host(&context.location.home, renewal).map_err(context::failed)?;
                    Err(Failure::disconnected())
                }
            },
            outcome = turn.watch(&client, &prompt) => outcome,
            _ = tokio::signal::ctrl_c() => interrupt(&client, &prompt).await,
        };
        match outcome {
            Err(failure) if failure.is_disconnect() && reconnects < RECONNECTS => {
                reconnects += 1;
                client = context.greet().await?.0;
            }
            ending => break ending?.failure(),
        }
    };

    if let Ok(Some(notice)) = client.call(ReadSkippedCheckpoint { session: session.clone() }).await {
        output::progress(&notice.message);
    }
    if turn.jobs > 0 && failure.is_none() {
        output::progress(&strings::jobs_left(settings.host.orphan_seconds, session));
    }
    let result = json!({ "session": session, "reply": turn.reply, "error": failure.as_ref().map(output::error_json) });
    context.output.result(&result, &turn.reply)?;
    Ok(failure.map_or(ExitCode::SUCCESS, |failure| {
        output::progress(&failure.message);
        ExitCode::FAILURE
    }))
}

/// A prompt that still waits is taken back, and the turn ahead of it, which is someone else's, goes on.
async fn interrupt(client: &Client, prompt: &Prompt) -> Result<Ending> {
    if !withdraw(client, prompt).await? {
        client.call(Stop { session: prompt.session.clone() }).await?;
    }
    Ok(Ending::Interrupted)
}

async fn withdraw(client: &Client, prompt: &Prompt) -> Result<bool> {
    client.call(Withdraw { session: prompt.session.clone(), request_id: prompt.request_id.clone() }).await
}

#[derive(Default)]
struct Turn {
    /// The prompt has appeared in the transcript, so what follows is this turn's.
    started: bool,
    /// The agent's last message. Those before a tool call or a retry are not the answer.
    reply: String,
    reply_id: Option<EntryId>,
    jobs: u32,
    reported: HashSet<EntryId>,
    rejected: HashSet<String>,
}

impl Turn {
    /// Safe to call again after a lost connection: the prompt runs once, and the transcript is read anew.
    async fn watch(&mut self, client: &Client, prompt: &Prompt) -> Result<Ending> {
        self.started = false;
        let (sender, mut batches) = mpsc::unbounded_channel::<Vec<Update>>();
        let follow = Follow { session: prompt.session.clone(), can_answer: false, early: false };
        let read = async {
            let mut live = false;
            while let Some(batch) = batches.recv().await {
                // The status comes last, and the turn may end before it is reached.
                if let Some(Update::Status(status)) = batch.last() {
                    self.jobs = status.jobs;
                }
                for update in batch {
                    if let Some(ending) = self.apply(client, prompt, update, live).await? {
                        return Ok(ending);
                    }
                }
                if !std::mem::replace(&mut live, true) {
                    client.call(prompt.clone()).await?;
                }
            }
            Err(Failure::disconnected())
        };
        tokio::select! {
            biased;
            ending = read => ending,
            Err(failure) = client.stream(follow, |batch| drop(sender.send(batch))) => Err(failure),
        }
    }

    async fn apply(&mut self, client: &Client, prompt: &Prompt, update: Update, live: bool) -> Result<Option<Ending>> {
        match update {
            Update::Entry(Entry { body: Body::Prompt { request_id, .. }, .. }) => {
                self.started |= request_id.as_ref() == Some(&prompt.request_id);
            }
            Update::Entry(Entry { body: Body::TurnEnd(ending), .. }) if self.started => return Ok(Some(ending)),
            // After these the host parks its queue. If our prompt is not in it, the turn was ours and never got going.
            Update::Entry(Entry {
                body: Body::TurnEnd(ending @ (Ending::Interrupted | Ending::Failed(_) | Ending::Other(_))),
                ..
            }) if live => {
                let not_run = Failure::new(Category::Aborted, "NOT_RUN", strings::prompt_not_run());
                return Ok(Some(if withdraw(client, prompt).await? { Ending::Failed(not_run) } else { ending }));
            }
            _ if !self.started => {}
            Update::Entry(entry) => self.entry(entry),
            Update::Append { id, text, .. } if Some(id) == self.reply_id => self.reply += &text,
            Update::Status(status) => self.reject_unanswerable(client, *status).await?,
            Update::Append { .. } | Update::Truncated => {}
        }
        Ok(None)
    }

    fn entry(&mut self, Entry { id, body, .. }: Entry) {
        let step = match body {
            Body::Reply(text) => return (self.reply, self.reply_id) = (text, Some(id)),
            Body::Tool(tool) => Text::verbatim(format!("● {}", tool.title.lines().next().unwrap_or_default())),
            Body::Retry { reason, .. } => strings::retrying(reason),
            _ => return,
        };
        if self.reply_id < Some(id) {
            self.reply.clear();
        }
        if self.reported.insert(id) {
            output::progress(&step);
        }
    }

    async fn reject_unanswerable(&mut self, client: &Client, status: Status) -> Result<()> {
        for decision in status.decisions.into_iter().filter(|_| !status.answerable) {
            client.call(Decide { id: decision.id.clone(), verdict: Verdict::Reject }).await?;
            if self.rejected.insert(decision.id) {
                output::progress(&match decision.request {
                    Request::Approval(approval) => strings::approval_rejected(&approval.reason),
                    Request::Questions(_) => strings::question_dismissed(),
                });
            }
        }
        Ok(())
    }
}
