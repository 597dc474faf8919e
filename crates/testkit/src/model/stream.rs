//! Plays one reply to one client and keeps its entry in the log up to date.

use std::sync::Arc;
use std::time::Duration;

use hyper::body::Bytes;
use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

use super::reply::{Ending, Part, Step};
use super::wire::{Event, Protocol, Stop};
use super::{Answer, Reply, State, Usage, relay, tokens};

const RELAY_POLL: Duration = Duration::from_millis(100);

pub(super) struct Stream {
    pub state: Arc<Mutex<State>>,
    /// The request's place in the log.
    pub entry: usize,
    pub protocol: Protocol,
    pub model: Value,
    pub client: mpsc::Sender<Bytes>,
}

struct HungUp;

impl Stream {
    pub async fn run(self, answer: Answer) {
        let outcome = tokio::select! {
            outcome = self.play(answer) => outcome,
            () = self.client.closed() => Err(HungUp),
        };
        let request = &mut self.state.lock().log[self.entry];
        (request.finished, request.hung_up) = (outcome.is_ok(), outcome.is_err());
    }

    async fn play(&self, answer: Answer) -> Result<(), HungUp> {
        let reply = match answer {
            Answer::Ready(reply) => reply,
            Answer::Relayed(pending) => self.relayed(pending).await?,
        };
        let pace = reply.pace.or(self.state.lock().pace);
        let mut due = Instant::now() + pace.map_or(Duration::ZERO, |pace| pace.first_token);
        let usage = || (!reply.hides_usage).then(|| self.usage());
        self.send(Event::Start { usage: usage() }).await?;

        let mut open: Option<(usize, &Part)> = None;
        let mut thinking: Option<String> = None;
        let (mut stop, mut bytes) = (Stop::Done, 0);
        for step in &reply.steps {
            let (part, pieces) = match step {
                Step::Say(part, pieces) => (part, pieces),
                Step::Hold(gate) => {
                    gate.opened().await;
                    due = due.max(Instant::now());
                    continue;
                }
            };
            let is_tool = matches!(part, Part::Tool(_));
            let index = match open {
                Some((index, current)) if current == part && !is_tool => index,
                _ => {
                    self.close(open).await?;
                    let index = open.map_or(0, |(index, _)| index + 1);
                    let call_id = is_tool.then(|| self.state.lock().rules.new_call(thinking.clone()));
                    if *part == Part::Reasoning {
                        thinking = Some(String::new());
                    }
                    self.send(Event::Open { index, part, call_id: call_id.as_deref() }).await?;
                    index
                }
            };
            open = Some((index, part));
            match part {
                Part::Reasoning => thinking.get_or_insert_default().push_str(&pieces.concat()),
                Part::Tool(_) => stop = Stop::Tools,
                Part::Text => {}
            }
            for text in pieces {
                if let Some(pace) = pace {
                    sleep_until(due).await;
                    due += Duration::from_secs(1) / pace.per_second;
                }
                bytes += text.len();
                self.state.lock().log[self.entry].usage.output = tokens(bytes);
                self.send(Event::Piece { index, part, text }).await?;
            }
        }

        match reply.ending {
            Ending::Cut => return Ok(()),
            Ending::MaxTokens => stop = Stop::MaxTokens,
            Ending::Complete => {}
        }
        self.close(open).await?;
        self.send(Event::End { stop, usage: usage() }).await
    }

    async fn relayed(&self, mut pending: relay::Pending) -> Result<Reply, HungUp> {
        loop {
            if let Some(reply) = pending.look() {
                return Ok(reply);
            }
            // A comment keeps the host's idle timeout away.
            self.write(": waiting\n\n".to_owned()).await?;
            sleep(RELAY_POLL).await;
        }
    }

    fn usage(&self) -> Usage {
        self.state.lock().log[self.entry].usage
    }

    async fn close(&self, open: Option<(usize, &Part)>) -> Result<(), HungUp> {
        let Some((index, part)) = open else { return Ok(()) };
        self.send(Event::Close { index, part }).await
    }

    async fn send(&self, event: Event<'_>) -> Result<(), HungUp> {
        self.write(self.protocol.encode(&self.model, event)).await
    }

    async fn write(&self, text: String) -> Result<(), HungUp> {
        self.client.send(text.into()).await.map_err(|_| HungUp)
    }
}
