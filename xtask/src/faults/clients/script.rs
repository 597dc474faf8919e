//! A command for each job.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use sotto_testkit::{Running, Signal, eventually};

use super::{Client, Fate, JOBS_A_SESSION, Kind};
use crate::faults::audit::{self, Item};
use crate::faults::job::{Feature, Job};
use crate::faults::stage::{self, FIRST_CONTENT, Seat, Stage, parse, text};

pub struct Script {
    usual: Seat,
    /// A review and a restore go on without their script, so each gets a session that no later job needs.
    special: Option<Seat>,
    jobs: usize,
    running: Option<Running>,
    succeeded: bool,
}

impl Script {
    pub fn new(stage: &mut Stage) -> Self {
        Self { usual: stage.new_seat(Feature::Turn), special: None, jobs: 0, running: None, succeeded: false }
    }

    /// Records what the result shows as done, and says whether that is all that the job was to do.
    fn record(&self, stage: &mut Stage, job: Job, code: i32, result: &Value) -> bool {
        let is_answered = code == 0 && result.to_string().contains(&job.answer());
        match job.feature {
            Feature::Rewrite | Feature::Clarify => return code == 0 && result.to_string().contains(&job.to_string()),
            Feature::Review => {
                if result["id"].is_string() && !result["notes"].to_string().contains("not be saved") {
                    stage.show(Item::Review, audit::review_name(&self.seat().session, result));
                }
                return result["annotations"][0]["title"] == job.answer();
            }
            _ if !is_answered => {}
            Feature::Btw => {}
            Feature::Explain => stage.show(Item::Lesson, job.answer()),
            Feature::Branch => {
                stage.show(Item::Branch, job);
                stage.show_turn(&text(&result["session"]), job);
            }
            _ => stage.show_turn(&self.seat().session, job),
        }
        is_answered
    }
}

impl Client for Script {
    fn kind(&self) -> Kind {
        Kind::Script
    }

    fn seat(&self) -> &Seat {
        self.special.as_ref().unwrap_or(&self.usual)
    }

    fn prepare(&mut self, stage: &mut Stage, job: Job) {
        self.jobs += 1;
        if self.jobs.is_multiple_of(JOBS_A_SESSION) {
            self.usual = stage.new_seat(Feature::Turn);
        }
        self.special = match job.feature {
            Feature::Review => Some(stage.seat_after(job)),
            Feature::Branch => {
                Some(stage.new_seat(Feature::Tool)).inspect(|it| stage.branched.push(it.session.clone()))
            }
            _ => None,
        };
    }

    fn begin(&mut self, stage: &mut Stage, job: Job) {
        let prompt = job.prompt();
        let in_session = |args: &[&str]| stage.command(self.seat(), &[&["--json"], args].concat());
        let command = match job.feature {
            Feature::Rewrite => in_session(&["rewrite"]),
            Feature::Btw => in_session(&["btw", &prompt]),
            Feature::Review => in_session(&["review"]),
            Feature::Branch => in_session(&["branches", "edit", &prompt, "--restore-files", "--force"]),
            // A session may have only one open card, and an abandoned turn that goes on would make the questions stale.
            Feature::Explain => stage.world.command(&["--json", "explain", &prompt]),
            Feature::Clarify => stage.world.command(&["--json", "clarify", "--yes", &prompt]),
            _ => in_session(&["-p", &prompt]),
        };
        self.running = Some(Running::start(command, if job.feature == Feature::Rewrite { &prompt } else { "" }));
    }

    fn signal(&self, signal: Signal) {
        self.running.iter().for_each(|running| running.signal(signal));
    }

    fn give_up(&self) {
        self.signal(Signal::INT);
    }

    fn finish(&mut self, stage: &mut Stage, job: Job, fate: Fate) {
        let output = self.running.take().expect("it has begun").wait();
        self.succeeded = self.record(stage, job, output.code, &parse(&output.stdout));
        let has_said_why = matches!(output.code, 0 | 1 | 3 | 4) && (output.code == 0 || !output.stderr.is_empty());
        assert!(self.succeeded || fate == Fate::Abandoned || fate == Fate::Hit && has_said_why, "{job}: {output:#?}");
    }

    fn recover(&mut self, _: &mut Stage, job: Job, _: Fate) {
        if job.feature != Feature::Branch {
            return;
        }
        let contents = || -> BTreeSet<_> {
            stage::files_in(&self.seat().folder).map(|file| fs::read_to_string(file).ok()).collect()
        };
        if self.succeeded {
            assert_eq!(contents(), [Some(FIRST_CONTENT.to_owned())].into(), "{job} did not restore the files");
        }
        eventually(&format!("the restore of {job} to be whole or taken back"), || {
            contents().len() == 1 && !contents().contains(&None)
        });
    }
}
