//! The user, in each of the three places where they work.

mod page;
mod script;
mod terminal;

pub use page::Page;
pub use script::Script;
use sotto_testkit::Signal;
pub use terminal::Terminal;

use super::fault::Fault;
use super::job::{Feature, Job};
use super::stage::{Seat, Stage};

/// A client stays in one session for so many jobs, whatever befalls it there.
const JOBS_A_SESSION: usize = 16;

/// The steps of a job, in order. Each panics if the user would be stuck.
pub trait Client {
    fn kind(&self) -> Kind;
    fn seat(&self) -> &Seat;
    /// Does what the job builds on. Nothing goes wrong yet.
    fn prepare(&mut self, stage: &mut Stage, job: Job);
    /// Does not wait.
    fn begin(&mut self, stage: &mut Stage, job: Job);
    fn signal(&self, signal: Signal);
    /// As a user does who is tired of waiting.
    fn give_up(&self);
    /// Waits for the outcome while the fault lasts, and records what is shown as done.
    fn finish(&mut self, stage: &mut Stage, job: Job, fate: Fate);
    /// The fault is over.
    fn recover(&mut self, stage: &mut Stage, job: Job, fate: Fate);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Terminal,
    Script,
    Page,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// The job must succeed.
    Spared,
    /// It may fail, but must end and say so.
    Hit,
    /// Its client was killed, or the user gave up.
    Abandoned,
}

impl Kind {
    pub fn features(self) -> &'static [Feature] {
        use Feature::*;
        match self {
            Self::Terminal => &[Turn, Tool, Advisor, Draft, Rewrite, Clarify, Btw],
            Self::Script => &[Turn, Tool, Advisor, Rewrite, Clarify, Btw, Review, Branch, Explain],
            Self::Page => &[Turn, Tool, Advisor, Rewrite],
        }
    }

    pub fn can_suffer(self, fault: Fault) -> bool {
        match fault {
            Fault::KillTerminal | Fault::StallTerminal => self == Self::Terminal,
            Fault::KillScript | Fault::StallScript => self == Self::Script,
            Fault::Silence => self != Self::Page,
            _ => true,
        }
    }
}
