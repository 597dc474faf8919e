//! Whether a consultation may start. Each refusal tells the agent what to do instead.

use serde::Deserialize;
use sotto_i18n::Text;
use sotto_protocol::advisor::{ADVISOR_TOOL, AdvisorLog};
use sotto_protocol::host::Raw;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use sotto_sandbox::secrets;
use sotto_settings::Advisor;

use super::State;

/// A program explores only through the tools that it calls, which are logged by their own names.
const NOT_EXPLORING: [&str; 2] = [ADVISOR_TOOL, "run_code"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    pub question: String,
    pub context: String,
}

pub fn switched_off() -> Failure {
    refusal("DISABLED", "The advisor is switched off. Carry on without it.")
}

pub fn unreadable_log() -> Failure {
    refusal("LOG_UNREADABLE", "The session's log cannot be read, so the advisor cannot be asked. Carry on without it.")
}

pub fn read_question(arguments: &Raw) -> Result<Question> {
    let malformed = || refusal("BAD_ARGUMENTS", "Pass exactly two strings: question, which is not blank, and context.");
    let asked = arguments.read::<Question>().filter(|asked| !asked.question.trim().is_empty()).ok_or_else(malformed)?;
    if asked.context.trim().is_empty() {
        let advice =
            "The context is blank. The advisor sees nothing else, so give the facts and constraints you found.";
        return Err(refusal("EMPTY_CONTEXT", advice));
    }
    if secrets::suspected(&asked.question) || secrets::suspected(&asked.context) {
        let advice = "A heuristic found what looks like a key, token or password, so nothing was sent. Put a placeholder \
                      such as <key> in its place and ask again.";
        return Err(refusal("SUSPECTED_SECRET", advice));
    }
    Ok(asked)
}

/// The place of this call in the log, if it may go on. `consulted` has the places of the turn's earlier consultations.
pub fn check_turn(settings: &Advisor, log: &AdvisorLog, call_id: &str, consulted: &[u64]) -> Result<u64> {
    // Some providers give every call the same id.
    let own =
        log.calls.iter().rfind(|call| call.id == call_id && call.name == ADVISOR_TOOL).ok_or_else(unreadable_log)?;
    let explores = |name: &String| !NOT_EXPLORING.contains(&name.as_str());
    let explored_at = log.calls.iter().rfind(|call| call.seq < own.seq && explores(&call.name)).map(|call| call.seq);
    if settings.require_exploration && explored_at.is_none() && !log.earlier_tools.iter().any(explores) {
        let advice = "Explore first: read the code or run a command, then ask with what you found as the context.";
        return Err(refusal("NOT_EXPLORED", advice));
    }
    if consulted.len() as u64 >= settings.max_calls_per_turn {
        let advice =
            format!("This turn has had its {} consultations. Carry on with the advice you have.", consulted.len());
        return Err(refusal("TURN_LIMIT", advice));
    }
    if settings.enforce_followup_gap && consulted.iter().any(|&asked_at| Some(asked_at) > explored_at) {
        let advice = "Nothing is new since the last consultation. Check the advice with another tool, then ask again.";
        return Err(refusal("NO_NEW_FACTS", advice));
    }
    Ok(own.seq)
}

/// A session's one place for a consultation. Dropping it frees the place.
pub struct InFlight<'a>(&'a State, SessionId);

impl<'a> InFlight<'a> {
    pub fn enter(state: &'a State, session: &SessionId) -> Result<Self> {
        if !state.consulting.lock().unwrap().insert(session.clone()) {
            return Err(refusal("IN_FLIGHT", "The advisor is still answering this session. Wait for that answer."));
        }
        Ok(Self(state, session.clone()))
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.consulting.lock().unwrap().remove(&self.1);
    }
}

fn refusal(code: &str, advice: impl Into<String>) -> Failure {
    Failure::new(Category::Error, code, Text::verbatim(advice))
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use sotto_protocol::advisor::AdvisorLogCall;

    use super::*;

    /// The call in question is the last one to the advisor.
    fn verdict(settings: &Advisor, earlier: &str, calls: &str, consulted: &[u64]) -> String {
        let call = |(seq, name): (u64, &str)| AdvisorLogCall { seq, id: "same".into(), name: name.into() };
        let calls = calls.replace("ask", ADVISOR_TOOL);
        let log = AdvisorLog {
            turn: 0,
            earlier_tools: earlier.split_whitespace().map(str::to_owned).collect(),
            calls: (1..).zip(calls.split(' ')).map(call).collect(),
        };
        check_turn(settings, &log, "same", consulted).map_or_else(|refusal| refusal.code, |seq| seq.to_string())
    }

    #[test]
    fn only_other_tools_and_admitted_consultations_count() {
        let strict = Advisor::default();
        assert_eq!(verdict(&strict, "run_code ask_advisor", "run_code ask ask read", &[]), "NOT_EXPLORED");
        assert_eq!(verdict(&strict, "read", "ask ask", &[]), "2");
        assert_eq!(verdict(&strict, "", "read ask run_code ask", &[2]), "NO_NEW_FACTS");
        assert_eq!(verdict(&strict, "", "read ask run_code read ask ask", &[2]), "6");
        assert_eq!(verdict(&strict, "read", "ask read ask read ask ask", &[1, 3, 5]), "TURN_LIMIT");
        assert_eq!(verdict(&strict, "", "read", &[]), "LOG_UNREADABLE");
        let lax = Advisor { require_exploration: false, enforce_followup_gap: false, ..strict };
        assert_eq!(verdict(&lax, "", "ask ask", &[1]), "2");
    }

    #[test]
    fn the_question_is_two_strings_with_no_secret() {
        for (arguments, code) in [
            (json!({ "question": "Why?" }), "BAD_ARGUMENTS"),
            (json!({ "question": "Why?", "context": "Facts", "plan": "Mine" }), "BAD_ARGUMENTS"),
            (json!({ "question": "Why?", "context": "\u{3000}\n" }), "EMPTY_CONTEXT"),
            (json!({ "question": "Is PASSWORD=hunter2hunter2 weak?", "context": "Facts" }), "SUSPECTED_SECRET"),
        ] {
            let refusal = read_question(&Raw(serde_json::value::to_raw_value(&arguments).unwrap())).err().unwrap();
            assert!(refusal.code == code && !refusal.message.en.contains("hunter"), "{refusal}");
        }
    }

    #[test]
    fn a_session_consults_once_at_a_time() {
        let (state, [one, other]) = (State::default(), ["a", "b"].map(|id| SessionId(id.into())));
        let first = InFlight::enter(&state, &one).unwrap();
        assert!(InFlight::enter(&state, &one).is_err() && InFlight::enter(&state, &other).is_ok());
        drop(first);
        assert!(InFlight::enter(&state, &one).is_ok());
    }
}
