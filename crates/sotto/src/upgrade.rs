//! Has another `sotto` start the host. Only that program has the plugin that belongs to it.

use std::process::Command;

use sotto_host::Home;
use sotto_i18n::Text;
use sotto_protocol::renewal::{Build, Renewal};

mod strings {
    sotto_i18n::strings! {
        cannot_run(program, why) {
            en: "{program} could not start the host ({why}). Quit and run `sotto` again.",
            zh: "{program} 无法启动宿主（{why}）。请退出后重新运行 `sotto`。",
        }
    }
}

/// Does nothing where this process can start the host itself.
pub fn start_host(home: &Home, renewal: Option<Renewal>) -> Result<(), Text> {
    let outdated = || Build::own().filter(|own| own.is_replaced() != Some(false) && home.dial().is_none());
    let Some(program) = renewal.as_ref().map(|renewal| &renewal.program).or_else(|| Some(&outdated()?.program)) else {
        return Ok(());
    };
    let mut command = Command::new(program);
    if let Some(Renewal { environment, .. }) = &renewal {
        command.env_clear().envs(environment);
    }
    let output = command.args(["host", "start"]).output().map_err(|error| strings::cannot_run(program, error))?;
    match output.status.success() {
        true => Ok(()),
        false => Err(strings::cannot_run(program, String::from_utf8_lossy(&output.stderr).trim())),
    }
}
