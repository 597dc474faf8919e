//! The project's chores: `cargo xtask --help`.

mod bench;
mod cargo;
mod demo;
mod dist;
mod eval;
mod faults;
mod fuzz;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::Result;
use clap::Parser;
use sotto_testkit::Model;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Tests, benchmarks and the demo")]
enum Task {
    /// Run every test
    Test(test::Args),
    /// Try Sotto with a scripted model on a throwaway home; no key is needed
    Demo,
    /// Write SVG pictures of the demo's screens, in the language of the locale
    Pictures {
        folder: PathBuf,
        /// On a light background
        #[arg(long)]
        light: bool,
    },
    /// Serve the scripted model and print its base URL
    Model {
        /// Write each request to this folder and answer it from NNN.answer.txt there
        #[arg(long, value_name = "DIR")]
        relay: Option<PathBuf>,
        /// Take 0.5 s to the first token, then send 50 a second
        #[arg(long)]
        paced: bool,
    },
    /// Measure speed and memory against their targets (Linux); fails if one is missed
    Bench(bench::Args),
    /// Score rewrite, Clarify and review on your model, each beside a single plain prompt
    Eval(eval::Args),
    /// Use every feature while things break at random, then check that nothing was lost (Linux)
    Faults(faults::Args),
    /// Fuzz the parsers
    Fuzz(fuzz::Args),
    /// Build the release archive
    Dist(dist::Args),
}

fn main() -> Result<ExitCode> {
    let succeeded = match Task::parse() {
        Task::Test(args) => test::run(args)?,
        Task::Demo => demo::run()?,
        Task::Pictures { folder, light } => demo::picture::take(&folder, light).map(|()| true)?,
        Task::Model { relay, paced } => serve_model(relay, paced),
        Task::Bench(args) => bench::run(args)?,
        Task::Eval(args) => eval::run(args)?,
        Task::Faults(args) => faults::run(args)?,
        Task::Fuzz(args) => fuzz::run(args)?,
        Task::Dist(args) => dist::run(args)?,
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve_model(relay: Option<PathBuf>, paced: bool) -> ! {
    let model = Model::start();
    if let Some(folder) = relay {
        model.relay(folder);
    }
    if paced {
        model.pace();
    }
    println!("{}", model.url());
    loop {
        thread::park();
    }
}
