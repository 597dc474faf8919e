//! The project's chores: `cargo xtask --help`.

mod bench;
mod cargo;
mod demo;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, thread};

use anyhow::Result;
use clap::Parser;
use sotto_testkit::Model;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Tests, benchmarks and the demo")]
enum Task {
    /// Run every test
    Test {
        /// Passed on to `cargo test`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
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
    Bench {
        /// Only these
        rows: Vec<bench::Row>,
        /// Measure this executable, and build nothing
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
    },
}

fn main() -> Result<ExitCode> {
    let succeeded = match Task::parse() {
        Task::Test { args } => {
            // clap takes a leading `--` for its own, but it is meant for cargo.
            let separator = env::args_os().nth(2).filter(|arg| arg == "--");
            cargo::install_test_tools()?
                && cargo::succeeds(cargo::command().args(["test", "--workspace"]).args(separator).args(args))?
        }
        Task::Demo => demo::run()?,
        Task::Pictures { folder, light } => demo::picture::take(&folder, light).map(|()| true)?,
        Task::Model { relay, paced } => serve_model(relay, paced),
        Task::Bench { rows, binary } => bench::run(&rows, binary)?,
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
