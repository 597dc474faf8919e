//! `sotto host`: fetching, inspecting and stopping the host.

use std::io::ErrorKind;

use serde_json::json;
use sotto_protocol::{Result, setup};

use crate::cli::HostCommand;
use crate::context::{Context, failed};
use crate::{output, strings};

pub async fn run(context: &Context, command: HostCommand) -> Result<()> {
    let home = &context.location.home;
    match command {
        HostCommand::Install { from } => {
            let path = sotto_host::install(from.as_deref(), &mut |step| output::progress(&step)).map_err(failed)?;
            context.output.result(&json!({ "executable": path.to_string_lossy() }), &path.to_string_lossy())
        }
        HostCommand::Start => {
            context.greet().await?;
            status(context).await
        }
        HostCommand::Status => status(context).await,
        HostCommand::Stop => {
            let stopped = sotto_host::stop(home).map_err(failed)?;
            if !stopped && home.dial().is_some() {
                return Err(failed(strings::not_our_host()));
            }
            output::progress(&if stopped { strings::host_stopped() } else { strings::host_not_running() });
            context.output.result(&json!({ "stopped": stopped }), "")
        }
        HostCommand::Logs => {
            let log = match std::fs::read(home.log()) {
                Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
                read => read.map_err(|error| failed(strings::cannot_read(error)))?,
            };
            let log = String::from_utf8_lossy(&log);
            context.output.result(&json!({ "path": home.log().to_string_lossy(), "log": log }), &log)
        }
    }
}

/// Starts nothing.
async fn status(context: &Context) -> Result<()> {
    let home = &context.location.home;
    let welcome = match home.dial() {
        Some(socket) => Some(setup::greet(socket).await?.1),
        None => None,
    };
    let pid = welcome.as_ref().map(|welcome| welcome.host.pid).or_else(|| sotto_host::running(home));
    let own = welcome.is_some() && sotto_host::running(home) != pid;
    let state = match (&welcome, pid) {
        (Some(welcome), _) => strings::host_running(&welcome.host.version, welcome.host.pid, welcome.engine_pid),
        (None, Some(pid)) => strings::host_without_engine(pid),
        (None, None) => strings::host_not_running(),
    };
    let (socket, log) = (home.socket(), home.log());
    let result = json!({
        "running": pid.is_some(),
        "pid": pid,
        "startedByUser": own,
        "enginePid": welcome.as_ref().map(|welcome| welcome.engine_pid),
        "version": welcome.map(|welcome| welcome.host.version),
        "home": home.root().to_string_lossy(),
        "socket": socket.to_string_lossy(),
        "log": log.to_string_lossy(),
    });
    let places = strings::places(home.root().display(), socket.display(), log.display());
    let whose = if own { format!("{}\n", strings::not_our_host()) } else { String::new() };
    context.output.result(&result, &format!("{state}\n{whose}{places}"))
}
