//! The unsent draft in clearer words, accepted only if its literals came through.

mod likeness;

use std::fmt::Write;
use std::sync::Arc;
use std::time::Duration;

use sotto_i18n::Text;
use sotto_literals::{Changes, Folded};
use sotto_protocol::host::Prefix;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::side_call::{MAX_DRAFT_CHARS, Progress, Rewrite, Rewritten};
use sotto_protocol::{Category, Failure, Result};

use crate::caller::Caller;
use crate::side_call::route::{self, Model};
use crate::side_call::{self, Call, Objection};
use crate::{Engine, compute, strings};

sotto_i18n::strings! {
    not_an_edit { en: "The reply is not an edit of the draft.", zh: "回复不是对草稿的改写。" }
}

const INSTRUCTION: &str = include_str!("instruction.md");
const MAX_OUTPUT_TOKENS: u64 = 200_000;

/// How many changed literals a message names, and how much of each.
const NAMED: usize = 12;
const NAMED_CHARS: usize = 80;

pub fn routes(router: &mut Router<Caller>) {
    router.on_stream(rewrite);
}

async fn rewrite(caller: Caller, request: Rewrite, progress: Items<Progress>) -> Result<Rewritten> {
    run(&caller.engine, request, Some(&progress)).await
}

pub async fn run(engine: &Engine, request: Rewrite, progress: Option<&Items<Progress>>) -> Result<Rewritten> {
    // Models write neither a BOM nor CRLF, so they are taken off here and the line endings put back at the end. Where
    // only some lines end in CRLF, those were pasted and stay as they are.
    let draft = request.draft.trim_start_matches('\u{feff}');
    let all_crlf = draft.contains('\n') && draft.matches("\r\n").count() == draft.matches('\n').count();
    let draft: Arc<str> = if all_crlf { draft.replace("\r\n", "\n").into() } else { draft.into() };
    if draft.trim().is_empty() {
        return Err(Failure::new(Category::Error, "EMPTY_INPUT", strings::empty_draft()));
    }
    if draft.chars().count() > MAX_DRAFT_CHARS {
        return Err(Failure::draft_too_large());
    }

    let settings = engine.settings()?.rewrite;
    let model = choose_model(engine, &request, &settings).await?;
    let route = model.route.clone();
    let original = draft.clone();
    let folded = compute(move || Folded::new(&original)).await?;
    // No script needs more than about a token a character, and an edit may run somewhat longer than its draft.
    let room = folded.text().chars().count() * 3 / 2 + 512;
    let is_custom = !settings.system_prompt.trim().is_empty();
    let instruction = if is_custom { &settings.system_prompt } else { INSTRUCTION };
    let call = Call {
        purpose: "rewrite",
        step: None,
        session: request.session,
        model,
        prefix: Prefix::System(instruction.to_owned()),
        prompt: prompt(&folded),
        answer_tokens: settings.max_output_tokens.unwrap_or((room as u64).min(MAX_OUTPUT_TOKENS)),
        max_chars: 2 * MAX_DRAFT_CHARS,
        timeout: Duration::from_millis(settings.timeout_ms),
    };
    let original = draft.clone();
    let accept = move |reply: &str| accept(&original, &folded, reply, is_custom);
    let text = match progress {
        Some(progress) => side_call::run(engine, call, progress, accept).await?,
        None => side_call::observe(engine, call, drop, accept).await?,
    };

    let changed = text.trim() != draft.trim();
    let text = match (changed, all_crlf) {
        (false, _) => request.draft,
        (true, true) => text.replace('\n', "\r\n"),
        (true, false) => text,
    };
    Ok(Rewritten { text, changed, route })
}

async fn choose_model(engine: &Engine, request: &Rewrite, settings: &sotto_settings::Rewrite) -> Result<Model> {
    let effort = settings.reasoning_effort.trim();
    let conversation = match (&request.session, &request.selected) {
        _ if !settings.follow_session => None,
        (Some(session), _) => Some(route::of_session(engine, session).await?),
        (None, selected) => selected.clone(),
    };
    if let Some(route) = conversation
        && let Ok(model) = Model::resolve(engine, route, effort).await
    {
        return Ok(model);
    }
    let route = route::named(&settings.provider, &settings.model, route::host_default(engine)).await?;
    Model::resolve(engine, route, effort).await
}

/// The note on placeholders is here and not in the instruction, which a setting may replace.
fn prompt(folded: &Folded) -> String {
    let mut prompt = String::new();
    let previews = folded.previews();
    if !previews.is_empty() {
        prompt += "Long pasted blocks were taken out of the draft and will be put back. Keep each placeholder, once, on a \
                   line of its own. The blocks begin:\n";
        for (placeholder, start) in previews {
            let _ = writeln!(prompt, "{placeholder} {start}");
        }
        prompt.push('\n');
    }
    prompt + "<draft>\n" + folded.text().trim_matches('\n') + "\n</draft>"
}

/// The user's own instruction may ask for more than an edit, so likeness is not asked of its reply.
fn accept(draft: &str, folded: &Folded, reply: &str, is_custom: bool) -> Result<String, Box<Objection>> {
    let edited = sotto_literals::unwrap_reply(folded.text(), reply);
    let text = folded.unfold(edited);
    if text.trim().is_empty() {
        let failure = Failure::new(Category::Error, "EMPTY_RESPONSE", strings::empty_reply());
        return Err(Box::new(Objection { repair: repair(&failure.message, ""), failure }));
    }
    let faults = match sotto_literals::check(draft, &text) {
        Err(changes) => faults(&changes),
        Ok(()) if is_custom || likeness::is_edit(folded.text(), edited) => return Ok(text),
        Ok(()) => not_an_edit(),
    };
    let placeholders = folded.previews().into_iter().map(|(placeholder, _)| placeholder);
    let dropped: Vec<_> = placeholders.filter(|placeholder| !reply.contains(placeholder)).collect();
    let hint = if dropped.is_empty() { String::new() } else { format!(" Put back {}.", dropped.join(", ")) };
    let failure = Failure::new(Category::Error, "LITERALS_CHANGED", strings::rewrite_refused(&faults));
    Err(Box::new(Objection { repair: repair(&faults, &hint), failure }))
}

fn repair(faults: &Text, hint: &str) -> String {
    format!(
        "Your edit was discarded. {}{hint}\nEdit the draft again without that fault. Reply with the edited message alone.",
        faults.en
    )
}

fn faults(Changes { missing, invented, lost_question, translated }: &Changes) -> Text {
    let faults = [
        (!missing.is_empty()).then(|| strings::literals_missing(named(missing))),
        (!invented.is_empty()).then(|| strings::literals_invented(named(invented))),
        lost_question.then(strings::question_lost),
        translated.then(strings::language_changed),
    ];
    let (en, zh): (Vec<_>, String) = faults.into_iter().flatten().map(|fault| (fault.en, fault.zh)).unzip();
    Text { en: en.join(" "), zh }
}

pub fn named(literals: &[String]) -> String {
    let name = |literal: &String| {
        let start: String = literal.chars().take(NAMED_CHARS).map(|c| if c == '\n' { '↵' } else { c }).collect();
        format!("«{start}{}»", if literal.chars().count() > NAMED_CHARS { "…" } else { "" })
    };
    let more = (literals.len() > NAMED).then(|| format!("(+{})", literals.len() - NAMED));
    literals.iter().take(NAMED).map(name).chain(more).collect::<Vec<_>>().join(" ")
}
