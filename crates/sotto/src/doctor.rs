//! `sotto doctor`: tries each thing that a conversation needs. It fails only for what would stop one.

use std::process::ExitCode;

use serde::Serialize;
use serde_json::json;
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_protocol::doctor::{Feature, Gap, Probe, Probed};
use sotto_protocol::setup::{Check, CheckSandbox, CheckStore};
use sotto_settings::SettingsFile;

use crate::context::Context;
use crate::strings;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Ok,
    Warning,
    Error,
}

#[derive(Serialize)]
struct Finding {
    check: &'static str,
    level: Level,
    message: String,
}

#[derive(Default)]
struct Report(Vec<Finding>);

impl Report {
    fn add(&mut self, check: &'static str, level: Level, message: Text) {
        self.0.push(Finding { check, level, message: message.into() });
    }

    /// For what a conversation can do without.
    fn optional(&mut self, check: &'static str, outcome: Result<Text, Text>) {
        let level = if outcome.is_ok() { Level::Ok } else { Level::Warning };
        self.add(check, level, outcome.unwrap_or_else(|problem| problem));
    }
}

pub async fn run(context: &Context) -> ExitCode {
    let home = &context.location.home;
    let mut report = Report::default();
    if let Some(notice) = &context.location.notice {
        report.add("home", Level::Warning, notice.clone());
    }
    report.optional("settings", check_settings(context));
    if let Err(failure) = check_host(context, &mut report).await {
        report.add("host", Level::Error, failure.message);
    }

    let mut text =
        format!("{}\n\n", strings::places(home.root().display(), home.socket().display(), home.log().display()));
    for Finding { level, message, .. } in &report.0 {
        let marker = ["✓", "!", "✗"][*level as usize];
        text += &format!("{marker} {}\n", message.replace('\n', "\n  "));
    }
    let ok = report.0.iter().all(|finding| finding.level != Level::Error);
    let result = json!({ "ok": ok, "home": home.root().to_string_lossy(), "socket": home.socket().to_string_lossy(), "checks": report.0 });
    match context.output.result(&result, &text) {
        Ok(()) if ok => ExitCode::SUCCESS,
        Ok(()) => ExitCode::FAILURE,
        Err(failure) => context.output.failure(&failure),
    }
}

fn check_settings(context: &Context) -> Result<Text, Text> {
    let file = SettingsFile::open(&context.location.home.data_dir())?;
    sotto_tui::Keymap::new(&file.settings()?.keys)?;
    file.ignored().into_iter().next().map_or_else(|| Ok(strings::settings_fine()), Err)
}

async fn check_host(context: &Context, report: &mut Report) -> Result<()> {
    let (client, welcome) = context.greet().await?;
    report.add("host", Level::Ok, strings::host_running(&welcome.host.version, welcome.host.pid, welcome.engine_pid));
    let missing: Vec<_> = welcome.host.missing.iter().map(Gap::as_service).collect();
    for notice in welcome.notices.into_iter().filter(|notice| !missing.contains(notice)) {
        report.add("host", Level::Warning, notice);
    }
    check_api(&welcome.host.missing, client.call(Probe {}).await?, report);

    let readiness = client.call(Check {}).await?;
    let route = readiness.blank.route.as_ref().map(ToString::to_string).unwrap_or_default();
    match readiness.can_answer(&readiness.blank) {
        true => report.add("provider", Level::Ok, strings::provider_ready(route)),
        false => report.add("provider", Level::Error, strings::provider_not_ready(route)),
    }
    let sandbox = client.call(CheckSandbox {}).await.map_err(|failure| failure.message);
    report.optional("sandbox", sandbox.map(|()| strings::sandbox_fine()));
    let store = client.call(CheckStore {}).await.map_err(|failure| failure.message);
    report.optional("store", store.map(|()| strings::store_fine()));
    Ok(())
}

fn check_api(services: &[Gap], Probed { events, slots }: Probed, report: &mut Report) {
    let before = report.0.len();
    for gap in services {
        let level = if gap.features.contains(&Feature::Conversation) { Level::Error } else { Level::Warning };
        report.add("api", level, gap.as_service());
    }
    let unlisted = (events.is_none() || slots.is_none()).then(strings::api_unlisted);
    let gaps = events.iter().flatten().map(Gap::as_event).chain(slots.iter().flatten().map(Gap::as_slot));
    gaps.chain(unlisted).for_each(|message| report.add("api", Level::Warning, message));
    match report.0.len() == before {
        true => report.add("api", Level::Ok, strings::api_fine()),
        false => report.add("remedy", Level::Warning, strings::api_remedy(sotto_host::PINNED_VERSION)),
    }
}
