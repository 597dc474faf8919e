//! One consultation: the gates, the request, Jev's check and the record.

use std::sync::Mutex;
use std::time::Duration;

use serde_json::json;
use sotto_i18n::Text;
use sotto_protocol::advisor::{Advice, ConsultAdvisor, ModelUsage};
use sotto_protocol::host::Prefix;
use sotto_protocol::jev::{JevCheck, JevOutcome, JevReport};
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use sotto_sandbox::secrets;
use sotto_settings::Advisor;
use tokio::time::{Instant, timeout_at};

use super::gates::{self, InFlight, Question};
use super::{parse, records};
use crate::caller::Caller;
use crate::jev::{self, Advised};
use crate::side_call::{self, Call, MAX_REPLY_CHARS, Report, route};
use crate::{Engine, compute, strings};

const INSTRUCTION: &str = include_str!("instruction.md");
const NO_ANSWER: &str = "The advisor had nothing to say. Carry on without it.";

pub async fn consult(caller: Caller, request: ConsultAdvisor) -> Result<Advice> {
    let (engine, ConsultAdvisor { session, root, call_id, arguments, log }) = (&caller.engine, request);
    let settings = Some(engine.settings()?.advisor).filter(|it| it.enabled).ok_or_else(gates::switched_off)?;
    let deadline = Instant::now() + Duration::from_secs(settings.advisor_timeout_seconds);
    let asked = compute(move || gates::read_question(&arguments)).await??;
    let log = log.ok_or_else(gates::unreadable_log)?;
    // Taken before the count is read, so that two calls cannot both be admitted on it.
    let in_flight = InFlight::enter(&engine.advisor, &session);
    let consulted = records::consulted(engine, session.clone(), log.turn).await?;
    let seq = gates::check_turn(&settings, &log, &call_id, &consulted)?;
    let _in_flight = in_flight?;
    let record = records::admit(engine, session, log.turn, seq).await?;

    let advice = tokio::select! {
        advice = advise(engine, &settings, root, &asked, deadline) => advice?,
        () = engine.switched_off(|settings| settings.advisor.enabled) => return Err(gates::switched_off()),
    };
    // Advice that has been paid for reaches the agent even if it cannot be kept.
    if !secrets::suspected(&advice.text)
        && let Err(failure) = records::keep(engine, record, &asked.question, &advice).await
    {
        eprintln!("sotto: advice was not saved: {failure}");
    }
    Ok(advice)
}

async fn advise(
    engine: &Engine,
    settings: &Advisor,
    session: SessionId,
    asked: &Question,
    deadline: Instant,
) -> Result<Advice> {
    let (text, model_usage) = ask(engine, settings, session, asked, deadline).await?;
    let (items, originals): (Vec<_>, Vec<_>) = parse::items(&text).into_iter().unzip();
    let advised = items
        .iter()
        .zip(originals)
        .map(|(item, text)| Advised { title: &item.title, text: (!item.framing.is_empty()).then_some(text) });
    let jev = jev::check_advice(engine, &asked.question, &asked.context, advised.collect(), deadline).await;
    let (issues, jev_note) = (parse::issues(&items), jev.as_ref().map(jev_note));
    Ok(Advice { text, items, issues, model_usage: Some(model_usage), jev, jev_note })
}

async fn ask(
    engine: &Engine,
    settings: &Advisor,
    session: SessionId,
    Question { question, context }: &Question,
    deadline: Instant,
) -> Result<(String, ModelUsage)> {
    let timed_out = || Failure::new(Category::Limit, "TIMEOUT", strings::timed_out(settings.advisor_timeout_seconds));
    let choose = async {
        let route = route::second_opinion(engine, &session, &settings.provider, &settings.model).await?;
        route::Model::resolve(engine, route, settings.reasoning_effort.trim()).await
    };
    let model = timeout_at(deadline, choose).await.unwrap_or_else(|_| Err(timed_out()));
    let model = model.map_err(|failure| for_the_agent(failure, ""))?;
    let route = model.route.clone();
    let call = Call {
        purpose: "advisor",
        step: None,
        session: Some(session),
        model,
        prefix: Prefix::System(INSTRUCTION.to_owned()),
        prompt: format!("<context>\n{}\n</context>\n\n<question>\n{}\n</question>", context.trim(), question.trim()),
        answer_tokens: settings.max_tokens,
        max_chars: MAX_REPLY_CHARS,
        timeout: deadline.saturating_duration_since(Instant::now()),
    };
    let partial = Mutex::new(String::new());
    let report = |report| match report {
        Report::Attempt(_) => partial.lock().unwrap().clear(),
        Report::Text(text) => partial.lock().unwrap().push_str(&text),
        Report::Spent { .. } => {}
    };
    let answer = side_call::observe(engine, call, report, |text| Ok(text.to_owned())).await;
    let text = match answer {
        Ok(text) => text,
        Err(failure) if ["EMPTY_RESPONSE", "REASONING_ONLY"].contains(&failure.code.as_str()) => NO_ANSWER.to_owned(),
        Err(failure) => {
            let failure = if Instant::now() >= deadline { timed_out() } else { failure };
            return Err(for_the_agent(failure, &partial.lock().unwrap()));
        }
    };
    Ok((text, ModelUsage { requested: route.clone(), used: vec![route] }))
}

fn for_the_agent(failure: Failure, partial: &str) -> Failure {
    let mut message = format!("The advisor failed, so carry on without it. {}", failure.message.en);
    if !partial.trim().is_empty() {
        message += &format!("\n\nIts unfinished answer:\n{partial}");
    }
    Failure { message: Text::verbatim(message), ..failure }
}

fn jev_note(report: &JevReport) -> String {
    let outcome = |(number, check): (usize, &JevCheck)| match check.outcome {
        JevOutcome::Completed { relation, confidence, .. } => {
            format!("Item {number}: {}, confidence {confidence:.2}.\n", json!(relation))
        }
        JevOutcome::Skipped { reason } => format!("Item {number}: not checked, {}.\n", json!(reason)),
    };
    match report.reason {
        Some(reason) => format!("[advisor:jev] Jev did not check this advice: {}.", json!(reason)),
        None => format!(
            "[advisor:jev] Jev, another model, compared each item below with the context that you supplied and with \
             nothing else.\n{}\"insufficient\" does not mean that an item is wrong.",
            (1..).zip(&report.checks).map(outcome).collect::<String>()
        ),
    }
}
