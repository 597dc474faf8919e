//! What every row of the benchmark starts from.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{array, fs, thread};

use sotto_testkit::{Process, Role, Terminal, World};

pub const RUNS: usize = 3;
/// Letters that nothing else on the screen spells.
const PROBE: &str = "jxq";
/// Lets the work that follows a reply, such as the session's title, end before the next measurement.
pub const SETTLE: Duration = Duration::from_secs(2);

pub struct Rig<'a> {
    pub world: World,
    pub sotto: &'a Path,
    /// The yardstick, in seconds.
    pub h: f64,
}

/// A terminal that has had its first reply, and the seconds since its start that each step took.
pub struct Opened {
    pub terminal: Terminal,
    pub typed: f64,
    pub replied: f64,
}

impl<'a> Rig<'a> {
    /// The home is set up and its host is running.
    pub fn new(sotto: &'a Path, h: f64) -> Self {
        let world = World::new(sotto);
        world.run(&["-p", "hi"], "").success();
        Self { world, sotto, h }
    }

    /// One that does not bring back the draft that another was left with.
    pub fn terminal(&self, args: &[&str]) -> Terminal {
        let _ = fs::remove_dir_all(self.world.home().join("sotto/drafts"));
        self.world.terminal(args)
    }

    pub fn open(&self) -> Opened {
        let born = Instant::now();
        let terminal = self.terminal(&[]);
        // The kit's own wait looks too seldom for a target of milliseconds, so it only takes over if this is slow.
        while !terminal.termios().is_raw() && born.elapsed() < SETTLE {
            thread::sleep(Duration::from_micros(100));
        }
        terminal.watch(PROBE);
        terminal.type_text(PROBE);
        let typed = seconds_until(&terminal, PROBE, born);

        let reply = format!("ECHO {PROBE}");
        terminal.watch(&reply);
        terminal.press("enter");
        let replied = seconds_until(&terminal, &reply, born);
        thread::sleep(SETTLE);
        Opened { terminal, typed, replied }
    }

    /// On a host that has just booted, as the host alone always has.
    pub fn open_cold(&self) -> Opened {
        self.world.run(&["host", "stop"], "").success();
        self.open()
    }

    pub fn process_of(&self, terminal: &Terminal) -> Process {
        self.world.processes().into_iter().find(|process| process.pid == terminal.pid()).expect("the terminal runs")
    }

    /// The terminal and the engine: the part of the cost that is ours.
    pub fn ours(&self, terminal: &Terminal) -> [Process; 2] {
        [self.process_of(terminal), self.world.process(Role::Engine)]
    }
}

/// Sends a prompt, watches for the end of its reply, and tells when Enter was pressed.
pub fn prompt(terminal: &Terminal, text: &str, marker: &str) -> Instant {
    terminal.watch(marker);
    terminal.submit(text);
    Instant::now()
}

pub fn seconds_until(terminal: &Terminal, watched: &str, from: Instant) -> f64 {
    (terminal.shown_at(watched) - from).as_secs_f64()
}

pub fn cpu(processes: &[Process]) -> f64 {
    processes.iter().map(|process| process.cpu().as_secs_f64()).sum()
}

pub fn timed<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64()
}

/// The median of each of the figures that a run gives.
pub fn medians<const N: usize>(mut run: impl FnMut() -> [f64; N]) -> [f64; N] {
    let runs: [_; RUNS] = array::from_fn(|_| run());
    array::from_fn(|figure| median(runs.map(|run| run[figure]).into()))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Its peak of resident memory starts again from what it has now.
pub fn reset_peak(process: &Process) {
    fs::write(format!("/proc/{}/clear_refs", process.pid), "5").expect("the process is ours, and runs");
}
