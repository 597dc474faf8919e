//! The project's chores: `cargo xtask --help`.

#[cfg(target_os = "linux")]
mod bench;
mod cargo;
#[cfg(target_os = "linux")]
mod demo;
mod dist;
#[cfg(target_os = "linux")]
mod eval;
#[cfg(target_os = "linux")]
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
    #[cfg(target_os = "linux")]
    Demo,
    /// Write SVG pictures of the demo's screens, in the language of the locale
    #[cfg(target_os = "linux")]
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
    #[cfg(target_os = "linux")]
    Bench(bench::Args),
    /// Score rewrite, Clarify and review on your model, each beside a single plain prompt
    #[cfg(target_os = "linux")]
    Eval(eval::Args),
    /// Use every feature while things break at random, then check that nothing was lost (Linux)
    #[cfg(target_os = "linux")]
    Faults(faults::Args),
    /// Fuzz the parsers
    Fuzz(fuzz::Args),
    /// Build the release archive
    Dist(dist::Args),
}

fn main() -> Result<ExitCode> {
    let succeeded = match Task::parse() {
        Task::Test(args) => test::run(args)?,
        #[cfg(target_os = "linux")]
        Task::Demo => demo::run()?,
        #[cfg(target_os = "linux")]
        Task::Pictures { folder, light } => demo::picture::take(&folder, light).map(|()| true)?,
        Task::Model { relay, paced } => serve_model(relay, paced),
        #[cfg(target_os = "linux")]
        Task::Bench(args) => bench::run(args)?,
        #[cfg(target_os = "linux")]
        Task::Eval(args) => eval::run(args)?,
        #[cfg(target_os = "linux")]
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
