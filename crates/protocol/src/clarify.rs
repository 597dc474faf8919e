//! Questions that turn a vague draft into a request worth sending.

use macro_rules_attribute::apply;

use crate::Failure;
use crate::host::Raw;
use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::Route;

/// Starts a process, which cancels the session's earlier one, and follows it until it ends.
///
/// With the `rounds` and `input` of a process that has ended, it goes on from there. So it does, given only the seed,
/// if the session has a process with that seed which was left unfinished.
#[apply(wire)]
pub struct ClarifyStart {
    /// With none, it is as in a blank session on the host's default model.
    pub session: Option<SessionId>,
    pub seed: String,
    pub rounds: Vec<ClarifyRound>,
    pub input: Option<ClarifyInput>,
}

/// Follows the session's unfinished process, if it has one.
#[apply(wire)]
pub struct ClarifyRejoin {
    pub session: SessionId,
}

/// Returns once the process has taken the action. What comes of it goes to those who follow.
#[apply(wire)]
pub struct ClarifyAct {
    pub process: String,
    pub action: ClarifyAction,
}

/// An answer to a question whose draft is still being written waits for that draft.
#[apply(wire)]
#[derive(PartialEq)]
pub enum ClarifyAction {
    Choose {
        question: String,
        options: Vec<usize>,
    },
    Say {
        question: String,
        text: String,
    },
    Refine {
        version: String,
        feedback: String,
    },
    /// Withdraws the newest input, whether or not its round has arrived.
    Back {
        version: String,
    },
    Retry,
    Accept {
        version: String,
    },
    Cancel,
}

#[apply(wire)]
pub enum ClarifyUpdate {
    State(Box<ClarifyState>),
    /// Goes on the end of the draft that is being written.
    More(String),
}

#[apply(wire)]
pub struct ClarifyState {
    pub process: String,
    pub route: Route,
    pub status: ClarifyStatus,
    pub seed: String,
    /// Oldest first. Each has passed the checks.
    pub rounds: Vec<ClarifyRound>,
    /// What the user said last, until its round arrives.
    pub input: Option<ClarifyInput>,
    pub writing: Option<ClarifyWriting>,
    /// Why the last attempt at a round failed.
    pub failure: Option<Failure>,
    /// That failure will repeat until the model, a key or a setting changes.
    pub needs_setup: bool,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum ClarifyStatus {
    Running,
    Complete,
    Cancelled,
    Stale {
        reason: String,
        #[cfg_attr(test, ts(type = "{ en: string, zh: string }"))]
        message: sotto_i18n::Text,
    },
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct ClarifyRound {
    pub version: String,
    /// What it responds to. The first round has only the seed.
    pub input: Option<ClarifyInput>,
    pub question: Option<ClarifyQuestion>,
    pub draft: String,
    pub changes: Vec<String>,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct ClarifyQuestion {
    pub id: String,
    pub text: String,
    /// The first is the recommended one.
    pub options: Vec<String>,
    pub multiple: bool,
    /// So many came before it that reviewing the draft is the default.
    pub optional: bool,
}

#[apply(wire)]
#[derive(PartialEq)]
pub struct ClarifyInput {
    /// The question that it answers. Without one it is feedback on the draft.
    pub question: Option<String>,
    pub text: String,
    /// In the user's own words, and not those of an option.
    pub typed: bool,
}

/// A round as far as it has come. Nothing in it has been checked.
#[apply(wire)]
#[derive(Default, PartialEq)]
pub struct ClarifyWriting {
    pub question: Option<ClarifyQuestion>,
    pub draft: String,
}

/// One request of the public `clarify.wire/1`. The result is its wrapper, which also carries its errors.
#[apply(wire)]
pub struct ClarifyWire {
    pub method: ClarifyWireMethod,
    pub args: Raw,
}

#[apply(wire)]
#[derive(Copy)]
pub enum ClarifyWireMethod {
    Start,
    Answer,
    Refine,
    Accept,
    FetchDraft,
    Cancel,
}

/// Gives nothing for a session that is not live.
#[apply(wire)]
pub struct ReadClarifyContext {
    pub session: SessionId,
    pub wake: bool,
}

/// What the session's model would see.
#[apply(wire)]
#[derive(Default)]
pub struct ClarifyContext {
    /// A digest of the system text, the tools and the messages.
    pub version: String,
    /// The agent has made no request yet.
    pub blank: bool,
    pub turn_running: bool,
    /// The ids of the newest messages of three kinds.
    pub last_prompt: Option<String>,
    pub last_compaction: Option<String>,
    pub last_recall: Option<String>,
}

methods! {
    EngineMethods {
        "clarify/start": ClarifyStart => (), streams ClarifyUpdate;
        "clarify/rejoin": ClarifyRejoin => (), streams ClarifyUpdate;
        "clarify/act": ClarifyAct => ();
        "clarify/wire": ClarifyWire => Raw;
    }
    HostMethods {
        "host/clarify/context": ReadClarifyContext => Option<ClarifyContext>;
    }
}
