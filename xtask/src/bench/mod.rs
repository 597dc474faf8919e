//! Speed and memory against their targets. Machines differ, so times are held against H, the wall time of the host's
//! own `dsh --profile headless hi` in the same run.

mod branches;
mod clarify;
mod crowd;
mod explain;
mod figure;
mod files;
mod home;
mod host_alone;
mod idle;
mod inputs;
mod long;
mod matrix;
mod page;
mod review;
mod rewrite;
mod rig;
mod start;
mod streaming;
mod week;

use std::cell::OnceCell;
use std::env;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use crate::cargo;
use figure::Figure;
use home::Home;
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
    /// Four idle terminals: memory, output and wake-ups
    Idle,
    /// The host's memory over a week's turns, with a terminal left open
    Week,
    /// Rewriting a draft that is mostly a log
    Rewrite,
    /// Long sessions: resuming, resizing, the transcript, and memory under huge output
    Long,
    /// Sixteen terminals streaming at once
    Crowd,
    /// The wait for the next question, against one unstreamed call a round
    Clarify,
    /// Opening a tree of 100 branches
    Tree,
    /// The first finding against a serial review, and capturing and searching a snapshot
    Review,
    /// What Explain adds to a turn, and its first words
    Explain,
    /// What Sotto adds to the load time of DSH's page
    Page,
    /// Completing `@` in a workspace of 100,000 files
    Files,
    /// Recording that workspace
    Recording,
    /// Every feature through every interface, in a small home and in one ten times a heavy user's
    Matrix,
}

#[derive(clap::Args)]
pub struct Args {
    /// Only these
    rows: Vec<Row>,
    /// Measure this executable, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Make the inputs from this number, as an earlier run did
    #[arg(long, default_value_t = fastrand::u64(..1_000_000), hide_default_value = true)]
    seed: u64,
    /// Divide the large sizes by this, to try the rows out quickly
    #[arg(long, value_name = "N", default_value = "1")]
    shrink: NonZeroUsize,
}

/// Says whether every target was met.
pub fn run(Args { rows, binary, seed, shrink }: Args) -> Result<bool> {
    ensure!(cfg!(target_os = "linux"), "the benchmark reads /proc, so it needs Linux");
    if cfg!(debug_assertions) && binary.is_none() {
        // Unoptimised, the model and the emulator would take CPU time from what they measure.
        let again = ["run", "--release", "--package", "xtask", "--"];
        return cargo::succeeds(cargo::command().args(again).args(env::args_os().skip(1)));
    }
    let sotto = binary.map_or_else(cargo::build_sotto, |binary| Ok(binary.canonicalize()?))?;
    let h = HostAlone::new(&sotto).run("hi").wall;
    println!("H = {h:.2} s. Medians of {} runs in a terminal of 120 by 40. Seed {seed}.\n", rig::RUNS);
    if shrink.get() > 1 {
        println!("The large sizes are 1/{shrink} of what the labels say.\n");
    }
    println!("{}", Figure::heading());

    let (mut all_met, large) = (true, OnceCell::new());
    let mut show = |figure: Figure| {
        println!("{}", figure.line(h));
        all_met &= !figure.is_missed();
    };
    let rig = || Rig::new(&sotto, h);
    let home = |size| {
        fastrand::seed(seed);
        Home::new(rig(), size)
    };
    let large =
        || large.get_or_init(|| attempt(|| home(home::large(shrink.get())))).as_ref().expect("there is no large home");
    for row in if rows.is_empty() { Row::value_variants() } else { &rows } {
        let began = Instant::now();
        fastrand::seed(seed);
        let figures = attempt(|| match row {
            Row::Start => start::start(&rig()),
            Row::Keys => streaming::keys(&rig()),
            Row::Flood => streaming::flood(&rig()),
            Row::Code => streaming::code(&rig()),
            Row::Paste => streaming::paste(&rig()),
            Row::Idle => idle::idle(&rig()),
            Row::Week => week::measure(&rig()),
            Row::Rewrite => rewrite::rewrite(&rig()),
            Row::Long => long::measure(&rig(), shrink.get()),
            Row::Crowd => crowd::measure(&rig()),
            Row::Clarify => clarify::measure(&rig()),
            Row::Tree => branches::tree(&rig(), shrink.get()),
            Row::Review => review::measure(&rig()),
            Row::Explain => explain::measure(&rig()),
            Row::Page => page::measure(&rig()),
            Row::Files => files::measure(&large().rig),
            Row::Recording => branches::recording(large()),
            Row::Matrix => {
                matrix::measure([&home(home::SMALL), large()], &mut show);
                Vec::new()
            }
        });
        figures.unwrap_or_else(|| vec![Figure::failed(format!("{row:?}"))]).into_iter().for_each(&mut show);
        println!("({row:?} took {} s)\n", began.elapsed().as_secs());
    }
    Ok(all_met)
}

/// What fails has already said why, and the rest is still worth having.
fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
