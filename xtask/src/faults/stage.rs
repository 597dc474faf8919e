//! The world that the run plays in, and its record of what the user was shown as done.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use sotto_testkit::{Output, Process, Role, Signal, World, eventually};

use super::audit::{Fact, Item};
use super::disk::Disk;
use super::job::{Feature, Job};
use super::model::Cues;

/// Enough that a restore can be interrupted among them.
const FILES: usize = 24;
pub const FIRST_CONTENT: &str = "as it was at first\n";
const LOG_LINES_SHOWN: usize = 30;

const SETTINGS: [(&str, &str); 6] = [
    ("advisor.requireExploration", "false"),
    ("advisor.enforceFollowupGap", "false"),
    // The run does a month's work, and a busy machine must not make it miss a deadline.
    ("sideCalls.dailyTokens", "1000000000"),
    ("explain.maxAutoRequestsPerDay", "10000"),
    ("explain.timeoutMs", "600000"),
    ("branches.waitMs", "600000"),
];
/// The host's own five retries would take 15 s.
const QUICK_RETRY: &str =
    "- { id: llm-deepseek, config: { retryPolicy: { mode: normal, maxRetries: 1, backoff: { initialDelayMs: 10 } } } }";

pub struct Stage {
    pub world: World,
    pub disk: Disk,
    pub cues: Cues,
    pub shown: Vec<Fact>,
    /// The sessions whose question was to be asked again.
    pub branched: Vec<String>,
    /// A line for each fault so far.
    pub steps: Vec<String>,
    jobs: u32,
}

/// Where a client works. Each has a folder of its own, since a restore is refused while another turn runs there.
#[derive(Clone)]
pub struct Seat {
    pub folder: PathBuf,
    pub session: String,
}

impl Stage {
    pub fn new(sotto: &Path, disk: Disk) -> Self {
        let world = disk.world(sotto);
        world.patch(QUICK_RETRY);
        for (key, value) in SETTINGS {
            world.run(&["config", "set", key, value], "").success();
        }
        world.run(&["explain", "on"], "").success();
        let cues = Cues::direct(&world.model);
        Self { world, disk, cues, shown: Vec::new(), branched: Vec::new(), steps: Vec::new(), jobs: 0 }
    }

    pub fn new_job(&mut self, feature: Feature) -> Job {
        self.jobs += 1;
        Job { feature, number: self.jobs }
    }

    /// A new folder, and a session in it whose one turn is of this kind.
    pub fn new_seat(&mut self, feature: Feature) -> Seat {
        let job = self.new_job(feature);
        self.seat_after(job)
    }

    pub fn seat_after(&mut self, job: Job) -> Seat {
        let folder = self.world.workspace().join(job.number.to_string());
        files_in(&folder).for_each(|file| self.world.write(file, FIRST_CONTENT));
        let mut command = self.world.command(&["--json", "-p", &job.prompt()]);
        command.current_dir(&folder);
        let session = text(&parse(&Output::of(command, "").success())["session"]);
        self.show_turn(&session, job);
        Seat { folder, session }
    }

    pub fn command(&self, seat: &Seat, args: &[&str]) -> Command {
        let mut command = self.world.command(&[&["-r", &seat.session], args].concat());
        command.current_dir(&seat.folder);
        command
    }

    /// The result of a command that must succeed.
    #[track_caller]
    pub fn result(&self, args: &[&str]) -> Value {
        parse(&self.world.run(&[&["--json"], args].concat(), "").success())
    }

    pub fn show(&mut self, item: Item, name: impl ToString) {
        self.shown.push((item, name.to_string()));
    }

    pub fn show_turn(&mut self, session: &str, job: Job) {
        self.show(Item::Turn, format!("{job} in {session}"));
    }

    /// The oldest, since a child looks like its parent until it has become the program that it is to run.
    pub fn process(&self, role: Role) -> Process {
        let alike = self.world.processes().into_iter().filter(|process| process.role == role);
        alike.min_by_key(|process| process.pid).unwrap_or_else(|| panic!("the {role:?} has gone"))
    }

    /// Returns once the engine has gone, which it does when its host has.
    pub fn kill(&self, role: Role) {
        let engine = self.process(Role::Engine);
        self.process(role).signal(Signal::KILL);
        eventually("the engine to end", || !self.world.processes().contains(&engine));
    }

    /// A host that began to boot on a full disk may yet fail, so this can take more than one try.
    pub fn wait_until_served(&self) {
        eventually("the engine and its database", || self.world.run(&["explain", "status"], "").code == 0);
    }

    /// The text of each unsent draft on disk.
    pub fn saved_drafts(&self) -> String {
        let files = fs::read_dir(self.data().join("drafts")).into_iter().flatten().flatten().map(|file| file.path());
        let drafts = files.filter(|file| file.extension().is_some_and(|extension| extension == "json"));
        drafts.filter_map(|file| fs::read_to_string(file).ok()).collect()
    }

    pub fn data(&self) -> PathBuf {
        self.world.home().join("sotto")
    }

    pub fn end_of_log(&self) -> String {
        let log = String::from_utf8_lossy(&fs::read(self.data().join("host.log")).unwrap_or_default()).into_owned();
        let lines: Vec<_> = log.lines().collect();
        lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n")
    }
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (0..FILES).map(|number| folder.join(format!("{number}.txt")))
}

/// `Null` for what is not JSON, as from a script that was killed.
pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
