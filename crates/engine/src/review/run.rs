//! One review from its start to its record: its deadline, its budget, and the calls that count against them.

use std::collections::hash_map::Entry;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sotto_i18n::Text;
use sotto_protocol::host::{Prefix, Reported};
use sotto_protocol::review::{Annotation, KeptReview, ReviewPhase, Triage};
use sotto_protocol::side_call::Tokens;
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::Settings;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::draft::{Draft, End};
use super::subject::Subject;
use super::{enabled_settings, phases, records, strings};
use crate::lifetime::Who;
use crate::side_call::route::{self, Model};
use crate::side_call::{Call, MAX_REPLY_CHARS, Report};
use crate::{Engine, failures};

/// Failures of a call whose message is all ours. Any other quotes the provider.
const IN_OUR_WORDS: [&str; 10] = [
    "MISSING_CREDENTIAL",
    "EMPTY_RESPONSE",
    "REASONING_ONLY",
    "MAX_TOKENS",
    "TOOL_CALL",
    "UNPARSABLE",
    "SANDBOX_UNAVAILABLE",
    "BAD_SETTINGS",
    "STORE",
    "INTERNAL",
];

pub struct Run {
    pub engine: Arc<Engine>,
    pub id: String,
    pub subject: Subject,
    pub settings: Settings,
    /// What the user rejected in earlier reviews of this reply.
    pub rejected: Vec<Annotation>,
    pub draft: watch::Sender<Draft>,
    pub deadline: Instant,
    model: Model,
    halted: CancellationToken,
    why_halted: OnceLock<Failure>,
}

impl Run {
    /// Refuses what must not be sent to a model.
    pub async fn prepare(engine: Arc<Engine>, subject: Subject) -> Result<Self> {
        let settings = enabled_settings(&engine)?;
        if subject.has_secret {
            return Err(Failure::new(Category::Error, "SUSPECTED_SECRET", strings::has_secret()));
        }
        let own = &settings.review;
        let route = route::second_opinion(&engine, &subject.session, &own.critic_provider, &own.critic_model).await?;
        let model = Model::resolve(&engine, route, own.critic_effort.trim()).await?;
        let limit = Duration::from_secs(own.critic_timeout_seconds);
        let phase = if own.critic_explore_enabled { ReviewPhase::Suspicion } else { ReviewPhase::Judgement };
        Ok(Self {
            id: format!("review-{:016x}", fastrand::u64(..)),
            rejected: records::rejected(&engine, &subject.session, &subject.message_id).await?,
            draft: watch::Sender::new(Draft::new(&subject, model.route.clone(), phase, limit)),
            deadline: Instant::now() + limit,
            engine,
            subject,
            settings,
            model,
            halted: CancellationToken::new(),
            why_halted: OnceLock::new(),
        })
    }

    /// Takes the session's one place and sets the review going. The future tells whether it could be saved.
    pub fn launch(self) -> Result<impl Future<Output = Result<()>>> {
        let run = Arc::new(self);
        match run.engine.review.running.lock().unwrap().entry(run.subject.session.clone()) {
            Entry::Vacant(place) => place.insert(run.clone()),
            Entry::Occupied(_) => {
                return Err(Failure::new(Category::Conflict, "REVIEW_RUNNING", strings::already_running()));
            }
        };
        let saved = run.save();
        tokio::spawn(run.oversee());
        Ok(saved)
    }

    /// Ends all work at once. What has been settled stays.
    pub fn halt(&self, why: Failure) {
        let _ = self.why_halted.set(why);
        self.halted.cancel();
    }

    pub fn kept(&self) -> KeptReview {
        let draft = self.draft.borrow();
        let review = draft.ended.clone().unwrap_or_else(|| draft.record(&End::Running));
        KeptReview {
            id: self.id.clone(),
            session: self.subject.session.clone(),
            message_id: self.subject.message_id.clone(),
            message_seq: self.subject.seq,
            triage: Triage { review_fingerprint: records::fingerprint(&self.id, &review), ..Triage::default() },
            review: Some(Box::new(review)),
        }
    }

    pub fn update(&self, change: impl FnOnce(&mut Draft)) {
        self.draft.send_modify(change);
        self.engine.review.changed(&self.subject.session, &self.id);
    }

    pub fn note(&self, note: Option<Text>) {
        if let Some(note) = note {
            self.update(|draft| draft.review.notes.push(note));
        }
    }

    /// Saves what the review would amount to if the engine died now, whether or not the result is awaited.
    pub fn save(&self) -> impl Future<Output = Result<()>> + use<> {
        let died = End::Halted(Failure::new(Category::Unavailable, "INTERRUPTED", strings::interrupted()));
        records::save(self, self.draft.borrow().record(&died))
    }

    pub fn call(&self, step: &'static str, prefix: Prefix, prompt: String) -> Call {
        Call {
            purpose: "review",
            step: Some(step),
            session: Some(self.subject.session.clone()),
            model: self.model.clone(),
            prefix,
            prompt,
            answer_tokens: self.settings.review.critic_max_tokens,
            max_chars: MAX_REPLY_CHARS,
            // The review's own deadline comes first, and ends every call alike.
            timeout: self.deadline.saturating_duration_since(Instant::now()) + Duration::from_secs(5),
        }
    }

    /// Counts what a call reports, for the review and for the suspect in row `row`.
    pub fn count(&self, report: &Report, row: Option<usize>) {
        match report {
            Report::Text(_) => {}
            Report::Attempt(_) => self.update(|draft| {
                draft.review.model_requests += 1;
                row.into_iter().for_each(|row| draft.review.suspects[row].model_requests += 1);
            }),
            Report::Spent { reported, estimated } => {
                let spent = tokens(reported, *estimated);
                self.update(|Draft { review, .. }| {
                    review.tokens = review.tokens + spent;
                    if *estimated > 0 || spent.output_tokens > 0 {
                        review.model_usage.used = vec![self.model.route.clone()];
                    }
                });
                let limit = self.settings.review.critic_max_total_tokens;
                if self.draft.borrow().review.tokens.total() >= limit {
                    self.halt(Failure::new(Category::Limit, "TOKEN_LIMIT", strings::out_of_tokens(limit)));
                }
            }
        }
    }

    async fn oversee(self: Arc<Self>) {
        // An idle host would otherwise exit under a review that nobody is watching.
        let _present = self.engine.presence.enter(Who::Client);
        // On a task of its own, so that a panic there ends in a record like any other failure.
        let mut work = tokio::spawn(phases::run(self.clone()));
        let seconds = self.settings.review.critic_timeout_seconds;
        let outcome = tokio::select! {
            biased;
            outcome = &mut work => outcome.unwrap_or_else(|_| Err(Failure::internal())),
            () = self.halted.cancelled() => Err(self.why_halted.get().cloned().unwrap_or_else(Failure::cancelled)),
            () = sleep_until(self.deadline) => Err(Failure::new(Category::Limit, "TIMEOUT", strings::timed_out(seconds))),
            () = self.engine.switched_off(|settings| settings.review.enabled) => Err(Failure::new(Category::Aborted, "DISABLED", strings::switched_off())),
        };
        if !work.is_finished() {
            work.abort();
            // Until it has gone, an investigation could still save over the last record.
            let _ = work.await;
        }

        let end = outcome.map_or_else(End::Halted, |()| End::Finished);
        let mut review = self.draft.borrow().record(&end);
        if let Err(failure) = records::save(&self, review.clone()).await {
            review.notes.push(strings::not_saved(&failure.message));
        }
        self.engine.review.running.lock().unwrap().remove(&self.subject.session);
        self.update(|draft| draft.ended = Some(review));
    }
}

/// The failure of a call, fit to be saved: the provider's code stands in for its words.
pub fn without_payload(failure: Failure) -> Failure {
    match failure.category == Category::Limit || IN_OUR_WORDS.contains(&failure.code.as_str()) {
        true => failure,
        false => failures::of_provider(&failure.code, &failure.code),
    }
}

fn tokens(reported: &Reported, estimated: u64) -> Tokens {
    Tokens {
        uncached_input_tokens: reported.uncached_input.unwrap_or(estimated),
        output_tokens: reported.output.unwrap_or(0),
        cache_read_tokens: reported.cache_read.unwrap_or(0),
        cache_write_tokens: reported.cache_write.unwrap_or(0),
    }
}
