//! Speed and memory against their targets. Machines differ, so times are held against H, the wall time of the host's
//! own `dsh --profile headless hi` in the same run.

mod branches;
mod clarify;
mod explain;
mod figure;
mod files;
mod host_alone;
mod idle;
mod library;
mod long;
mod page;
mod review;
mod rewrite;
mod rig;
mod start;
mod streaming;

use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cargo;
use figure::Figure;
use host_alone::HostAlone;
use rig::Rig;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Row {
    /// Typed text and the first reply, with the host cold and warm
    Start,
    /// Key echo while a reply streams
    Keys,
    /// A reply of 20,000 pieces: time and peak memory
    Flood,
    /// Cost per piece in a long code block against a short one
    Code,
    /// A paste of 1 MB
    Paste,
    /// Resuming a session of 500 turns
    Resume,
    /// Four idle terminals: memory, output and wake-ups
    Idle,
    /// Rewriting a draft that is mostly a log
    Rewrite,
    /// Completing `@` in a tree of 100,000 files
    Files,
    /// Long sessions: resuming, resizing, the transcript, and memory under huge output
    Long,
    /// The resume picker and search over 1,000 sessions
    Library,
    /// The wait for the next question, against one unstreamed call a round
    Clarify,
    /// Recording a workspace of 50,000 files, and opening a large tree
    Branches,
    /// The first finding against a serial review, and capturing and searching a snapshot
    Review,
    /// The learning thread with 10,000 entries
    Explain,
    /// What Sotto adds to the load time of DSH's page
    Page,
}

#[derive(clap::Args)]
pub struct Args {
    /// Only these
    rows: Vec<Row>,
    /// Measure this executable, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// Says whether every target was met.
pub fn run(Args { rows, binary }: Args) -> Result<bool> {
    ensure!(cfg!(target_os = "linux"), "the benchmark reads /proc, so it needs Linux");
    if cfg!(debug_assertions) && binary.is_none() {
        // Unoptimised, the model and the emulator would take CPU time from what they measure.
        let again = ["run", "--release", "--package", "xtask", "--"];
        return cargo::succeeds(cargo::command().args(again).args(env::args_os().skip(1)));
    }
    let sotto = binary.map_or_else(cargo::build_sotto, |binary| Ok(binary.canonicalize()?))?;
    let h = HostAlone::new(&sotto).run("hi").wall;
    println!("H = {h:.2} s. Medians of {} runs in a terminal of 120 by 40.\n", rig::RUNS);
    println!("{}", Figure::heading());

    let mut all_met = true;
    for row in if rows.is_empty() { Row::value_variants() } else { &rows } {
        // A row that fails has already said why, and the others are still worth having.
        let Ok(figures) = panic::catch_unwind(AssertUnwindSafe(|| row.measure(&Rig::new(&sotto, h)))) else {
            println!("{row:?}: FAILED");
            all_met = false;
            continue;
        };
        for figure in figures {
            println!("{}", figure.line(h));
            all_met &= !figure.is_missed();
        }
    }
    Ok(all_met)
}

impl Row {
    fn measure(self, rig: &Rig) -> Vec<Figure> {
        match self {
            Self::Clarify => clarify::measure(rig),
            Self::Branches => branches::measure(rig),
            Self::Review => review::measure(rig),
            Self::Explain => explain::measure(rig),
            Self::Page => page::measure(rig),
            Self::Start => start::start(rig),
            Self::Keys => streaming::keys(rig),
            Self::Flood => streaming::flood(rig),
            Self::Code => streaming::code(rig),
            Self::Paste => streaming::paste(rig),
            Self::Resume => start::resume(rig),
            Self::Idle => idle::idle(rig),
            Self::Library => library::measure(rig),
            Self::Long => long::measure(rig),
            Self::Files => files::measure(rig),
            Self::Rewrite => rewrite::rewrite(rig),
        }
    }
}
