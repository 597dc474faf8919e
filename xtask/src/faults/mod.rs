//! Uses every feature while things break, then checks that all that was shown as done is there, and only once.

mod audit;
mod clients;
mod disk;
mod fault;
mod job;
mod model;
mod round;
mod stage;

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;

use crate::cargo;
use disk::Disk;
use fault::Fault;
use round::Rounds;
use stage::Stage;

const PROGRESS_EVERY: usize = 50;
const STEPS_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// How many. Without it, one of each kind, at moments that do not depend on the machine's pace
    #[arg(long, value_name = "N")]
    faults: Option<usize>,
    /// Chooses the faults, the work that they land in and the delays
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Only these kinds
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    only: Vec<Fault>,
    /// Try this executable, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

/// Says whether everything survived.
pub fn run(Args { faults, seed, only, binary }: Args) -> Result<bool> {
    let Some((disk, sotto)) = Disk::given()? else {
        return disk::run_again_with_one(&binary.map_or_else(cargo::build_sotto, |binary| Ok(binary.canonicalize()?))?);
    };
    let mut rng = fastrand::Rng::with_seed(seed);
    let plan = fault::plan(if only.is_empty() { Fault::value_variants() } else { &only }, faults, &mut rng);
    let (mut stage, started) = (Stage::new(&sotto, disk), Instant::now());

    // A step that fails has already said why.
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut rounds = Rounds::new(&mut stage, rng, faults.is_some());
        for (fault, number) in plan.iter().zip(1..) {
            rounds.play(&mut stage, *fault);
            if number % PROGRESS_EVERY == 0 {
                println!("{number} of {} faults, {:.0?}", plan.len(), started.elapsed());
            }
        }
        audit::run(&mut stage, rounds)
    }));
    match outcome {
        Ok(Ok(checked)) => {
            println!("Faults: {}\nChecked: {checked}", tally(&plan));
            println!("Nothing lost or doubled in {} faults, seed {seed}, {:.0?}.", plan.len(), started.elapsed());
            return Ok(true);
        }
        Ok(Err(problems)) => problems.iter().for_each(|problem| eprintln!("{problem}")),
        Err(_) => {}
    }
    let steps = &stage.steps[stage.steps.len().saturating_sub(STEPS_SHOWN)..];
    eprintln!("--- host log ---\n{}\n--- last steps ---\n{}", stage.end_of_log(), steps.join("\n"));
    eprintln!("FAILED with seed {seed}, in or after fault {}.", stage.steps.len());
    Ok(false)
}

/// How many there are of each kind.
fn tally(kinds: impl IntoIterator<Item: Ord + Debug>) -> String {
    let mut counts = BTreeMap::<_, usize>::new();
    kinds.into_iter().for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts.iter().map(|(kind, count)| format!("{count} {kind:?}")).collect::<Vec<_>>().join(", ")
}
