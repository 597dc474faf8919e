//! Runs a model's JavaScript in a child process. The child holds no file: it asks this side for each query.

mod worker;

use std::fmt;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sotto_os::limits;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};
use tokio::time::{Instant, timeout_at};
pub use worker::worker;

use crate::{Holder, Snapshot, query};

/// Tells a model how to write a program.
pub const MANUAL: &str = include_str!("manual.md");

const MAX_OUTPUT_BYTES: usize = 512 << 10;
/// Room for that output with every byte escaped.
const MAX_LINE_BYTES: u64 = 8 * MAX_OUTPUT_BYTES as u64;
const MAX_QUERIES: usize = 1_000;

pub struct Program<'a> {
    /// An executable that calls [`worker`] when its argument is `sandbox`.
    pub worker: &'a Path,
    /// The body of an async function.
    pub code: &'a str,
    pub snapshot: Arc<Snapshot>,
    pub holder: Holder,
    pub deadline: Instant,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ReviewTime {
    pub limit_ms: u64,
    pub remaining_ms: u64,
    pub tool_calls: u64,
    pub model_requests: u64,
}

/// Its message is for the model that wrote the program.
#[derive(Debug, Serialize, Deserialize)]
pub struct ProgramError {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    Exception,
    Timeout,
    WorkerExit,
    InvalidOutput,
    OutputLimit,
    /// The program called a tool that is not one of the queries.
    Abort,
    /// The child could not be started, or could not confine itself.
    Unavailable,
}

/// A line from the child. The lines to it are the code as a JSON string, then the result of each query.
#[derive(Serialize, Deserialize)]
enum Report {
    Confined,
    Query { name: String, arguments: String },
    Ended(Result<String, ProgramError>),
}

impl Program<'_> {
    /// What the program printed, then what it returned. Dropping the future kills the child.
    pub async fn run(self, on_query: impl FnMut() -> ReviewTime + Send) -> Result<String, ProgramError> {
        let mut command = Command::new(self.worker);
        command.arg("sandbox").env_clear().current_dir("/").kill_on_drop(true);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let child = child.map_err(|error| ErrorKind::Unavailable.because(error))?;
        let ended = timeout_at(self.deadline, self.serve(child, on_query)).await;
        ended.unwrap_or_else(|_| Err(ErrorKind::Timeout.because("The review's time is up.")))
    }

    async fn serve(&self, mut child: Child, mut on_query: impl FnMut() -> ReviewTime) -> Result<String, ProgramError> {
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let mut output = BufReader::new(output);
        let (mut is_confined, mut queries) = (false, 0);
        loop {
            let mut line = String::new();
            let read = (&mut output).take(MAX_LINE_BYTES).read_line(&mut line).await;
            let answer = match serde_json::from_str(&line) {
                Ok(Report::Ended(outcome)) => return outcome,
                Ok(Report::Confined) => {
                    is_confined = true;
                    json!(self.code)
                }
                _ if !is_confined => return Err(ErrorKind::Unavailable.because("The sandbox did not start.")),
                Ok(Report::Query { .. }) if queries == MAX_QUERIES => {
                    return Err(ErrorKind::OutputLimit.because(format!("A program may make {MAX_QUERIES} queries.")));
                }
                Ok(Report::Query { name, arguments }) => {
                    queries += 1;
                    let mut result = self.query(name, arguments).await?;
                    result["review_time"] = json!(on_query());
                    result
                }
                Err(_) if matches!(read, Ok(0)) => return Err(death_of(child).await),
                Err(_) => return Err(ErrorKind::InvalidOutput.because("The program sent what cannot be read.")),
            };
            // If the child has gone, the next read says so.
            let _ = input.write_all(format!("{answer}\n").as_bytes()).await;
        }
    }

    async fn query(&self, name: String, arguments: String) -> Result<Value, ProgramError> {
        if !query::NAMES.contains(&name.as_str()) {
            return Err(ErrorKind::Abort.because("The only tools are read, grep and glob."));
        }
        let (snapshot, holder) = (self.snapshot.clone(), self.holder.clone());
        let query = move || snapshot.query(&name, &serde_json::from_str(&arguments).unwrap_or_default(), &holder);
        tokio::task::spawn_blocking(query).await.map_err(|_| ErrorKind::WorkerExit.because("The query failed."))
    }
}

async fn death_of(mut child: Child) -> ProgramError {
    match child.wait().await {
        Ok(status) if limits::ran_out_of_time(status) => ErrorKind::Timeout.because("The program computed too long."),
        _ => ErrorKind::WorkerExit.because("The program's process ended before the program did."),
    }
}

impl ErrorKind {
    fn because(self, message: impl ToString) -> ProgramError {
        ProgramError { kind: self, message: message.to_string() }
    }
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.serialize(&mut *f)?;
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for ProgramError {}
