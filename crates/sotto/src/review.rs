//! `sotto review`: a review of a session's last reply, with an exit code that a script can act on.

use std::collections::HashSet;
use std::fmt::Write;
use std::process::ExitCode;

use serde::Serialize;
use sotto_os::signals;
use sotto_protocol::review::{
    Annotation, Coverage, FollowReview, KeptReview, Review, ReviewStatus, ReviewVerdict, StartReview, StopReview,
    SuspectOutcome, WhichReply,
};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Failure, Result};

use crate::cli::help;
use crate::context::Context;
use crate::output;

const FOUND_A_BLOCKER: u8 = 3;
const NOT_ALL_VERIFIED: u8 = 4;
const JEV_WIDTH: usize = 100;
const RECONNECTS: usize = 4;

mod strings {
    sotto_i18n::strings! {
        about { en: "Have a second model check the last reply against evidence", zh: "让另一个模型依据证据核查最近一条回复" }
        exit_codes {
            en: "Exits 0 if everything was checked and no blocker was found, 3 for a blocker, 4 if something could not be verified, and 1 if the review failed or was stopped.",
            zh: "退出码：全部核实且没有严重问题为 0，发现严重问题为 3，有内容未能核实为 4，评审失败或被停止为 1。",
        }
        provisional(severity: Text, title) { en: "Provisional: [{severity}] {title}", zh: "待复核：[{severity}] {title}" }
        reply(opening) { en: "Reply: {opening}", zh: "回复：{opening}" }
        unchallenged { en: "provisional", zh: "待复核" }
        refuted(title) { en: "Refuted: {title}", zh: "已被推翻：{title}" }
        no_reason { en: "No reason was given.", zh: "未说明原因。" }
        spent(critic: Text, requests, queries, tokens) {
            en: "Reviewed by {critic}. Requests: {requests}, queries: {queries}, tokens: {tokens}.",
            zh: "由 {critic} 评审。请求 {requests} 次，查询 {queries} 次，共 {tokens} 个 token。",
        }
    }
}

#[derive(clap::Args)]
#[command(about = help(strings::about), after_help = help(strings::exit_codes))]
pub struct Arguments {}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    id: &'a str,
    session: &'a SessionId,
    message_id: &'a str,
    #[serde(flatten)]
    review: &'a Review,
}

pub async fn run(context: &Context, _: Arguments) -> Result<ExitCode> {
    let KeptReview { id, session, message_id, review, .. } = review_last_reply(context).await?;
    let review = review.ok_or_else(Failure::internal)?;
    let critic = sotto_tui::answered_by(Some(&review.model_usage));
    output::progress(&strings::spent(&critic, review.model_requests, review.tool_calls, review.tokens.total()));
    review.error.iter().for_each(|error| output::progress(&error.message));
    let report = Report { id: &id, session: &session, message_id: &message_id, review: &review };
    context.output.result(&report, &written_out(&review))?;
    Ok(match review.status {
        _ if review.verdict == ReviewVerdict::Changes => FOUND_A_BLOCKER.into(),
        ReviewStatus::Running | ReviewStatus::Cancelled | ReviewStatus::Error => ExitCode::FAILURE,
        _ if review.coverage != Coverage::Complete => NOT_ALL_VERIFIED.into(),
        _ => ExitCode::SUCCESS,
    })
}

/// A review outlives its client, so a signal has to stop it. What it had settled is still printed.
async fn review_last_reply(context: &Context) -> Result<KeptReview> {
    let mut client = context.connect().await?;
    let session = context.session_or_last(&client).await?;
    let mut interrupt = signals::interrupts().map_err(|_| Failure::internal())?;
    let mut terminate = signals::terminations().map_err(|_| Failure::internal())?;
    let id = client.call(StartReview { session, reply: WhichReply::Last, reuse: false }).await?;

    let (mut told, mut reconnects) = (HashSet::new(), 0);
    loop {
        let tell = |kept: KeptReview| {
            let Some(review) = kept.review else { return };
            let findings =
                review.annotations.iter().map(|found| strings::provisional(&found.severity.label(), &found.title));
            let news = told.is_empty().then(|| review.summary.clone()).into_iter().chain(findings);
            news.filter(|text| told.insert(text.en.clone())).for_each(|text| output::progress(&text));
        };
        let outcome = tokio::select! {
            outcome = client.stream(FollowReview { id: id.clone() }, tell) => outcome,
            _ = async { tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} } } => {
                client.call(StopReview { id: id.clone() }).await?;
                continue;
            }
        };
        match outcome {
            Err(failure) if failure.is_disconnect() && reconnects < RECONNECTS => {
                reconnects += 1;
                client = context.greet().await?.0;
            }
            outcome => return outcome,
        }
    }
}

fn written_out(review: &Review) -> String {
    let mut text = format!("{}\n{}\n", review.summary, strings::reply(&review.opening));
    text.extend(review.notes.iter().map(|note| format!("! {note}\n")));
    for Annotation { severity, title, passage, comment, evidence, provisional, .. } in &review.annotations {
        let mark = if *provisional { format!(" ({})", strings::unchallenged()) } else { String::new() };
        let _ = writeln!(text, "\n[{}] {title}{mark}", severity.label());
        let quoted = passage.words.lines().map(|line| format!("> {line}"));
        let cited = evidence.iter().map(|citation| format!("{}: {}", citation.place, citation.quote));
        quoted.chain([comment.clone()]).chain(cited).for_each(|part| indented(&mut text, &part));
    }
    let others: Vec<_> = review.suspects.iter().filter(|row| row.outcome != SuspectOutcome::Defect).collect();
    text += if others.is_empty() { "" } else { "\n" };
    for row in others {
        let _ = writeln!(text, "[{}] {}", row.state(), row.suspect);
        let refuted = review.refuted.iter().find(|refuted| refuted.id == row.id);
        refuted.iter().for_each(|refuted| indented(&mut text, strings::refuted(&refuted.title).as_str()));
        if refuted.is_some() || row.outcome == SuspectOutcome::Unchecked {
            indented(&mut text, row.reason.clone().unwrap_or_else(strings::no_reason).as_str());
        }
    }
    let jev = review.jev.iter().flat_map(|report| sotto_tui::jev_lines(report, JEV_WIDTH));
    text.extend(jev.map(|line| format!("\n{}", line.text())));
    text
}

fn indented(text: &mut String, part: &str) {
    part.lines().for_each(|line| text.extend(["  ", line, "\n"]));
}
