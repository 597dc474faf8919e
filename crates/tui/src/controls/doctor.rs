//! `/doctor` runs `sotto doctor`, which knows things that the terminal does not and needs no working host.

use std::io;
use std::process::Command;

use sotto_protocol::renewal::Build;
use sotto_term::{Line, wrap};

use super::strings;
use crate::app::App;
use crate::panels::Sheet;
use crate::style::{PLAIN, THEME, inert, marked};

pub fn run(app: &mut App) {
    app.inform(strings::checking());
    let mailbox = app.mailbox.clone();
    // On a thread of its own, so that quitting never waits for it.
    std::thread::spawn(move || {
        let report = report();
        mailbox.post(|app| match report {
            Ok(report) => {
                let rows = report.lines().flat_map(|line| rows(line, app.display.width())).collect();
                app.flash = None;
                Sheet::open(app, rows);
            }
            Err(error) => app.refuse(strings::doctor_failed(error)),
        });
    });
}

/// A failed check is a report too, so the exit code does not matter.
fn report() -> io::Result<String> {
    let output = Command::new(Build::own().map_or("sotto", |own| &own.program)).arg("doctor").output()?;
    match output.stdout.is_empty() {
        true => Err(io::Error::other(String::from_utf8_lossy(&output.stderr))),
        false => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
    }
}

fn rows(line: &str, width: usize) -> Vec<Line> {
    let (marker, finding) = line.split_once(' ').unwrap_or_default();
    let colour = match marker {
        "✓" => THEME.success,
        "!" => THEME.warning.bold(),
        "✗" => THEME.error.bold(),
        _ => return wrap::wrap(&inert(line, THEME.muted), width),
    };
    marked(marker, colour, &inert(finding, PLAIN), width)
}
