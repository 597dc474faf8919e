//! Makes the branch, puts the files back, sends the question and adds its answer to the version record.

use sotto_protocol::branches::{
    Anchor, AnswerOrigin, FileChoice, ReadOutline, Reask, Reasked, Resend, SessionOutline, StartBranch, WhichQuestion,
};
use sotto_protocol::controls::ChooseModel;
use sotto_protocol::host::{ExecuteCommand, ReadDefaults, ReadFacts, Relayed, Release};
use sotto_protocol::library::{PutInArchive, SaveTitle};
use sotto_protocol::session::{SessionId, new_request_id};
use sotto_protocol::{Category, Failure, MAX_PROMPT_BYTES, Result};

use super::guard::{Asked, Verdict};
use super::preview::Prepared;
use super::{records, restore, strings};
use crate::Engine;
use crate::caller::Caller;

pub async fn run(caller: Caller, request: Reask) -> Result<Reasked> {
    let engine = &caller.engine;
    let _editing = engine.branches.editing.lock().await;
    let outcome = ask_again(&caller, request).await;
    if outcome.is_err() {
        drop(engine.store.run(|database| records::drop_unused_copies(database)));
    }
    outcome
}

async fn ask_again(caller: &Caller, Reask { session, seq, edited, files, in_browser }: Reask) -> Result<Reasked> {
    let engine = &caller.engine;
    match &edited {
        Some(text) if text.trim().is_empty() => {
            return Err(Failure::new(Category::Error, "EMPTY_INPUT", strings::blank()));
        }
        Some(text) if text.len() > MAX_PROMPT_BYTES => return Err(Failure::prompt_too_large()),
        _ => {}
    }
    let mut asked = Asked::find(engine, session.clone(), WhichQuestion::Seq(seq)).await?;
    let (note, restore) = decide(engine, asked.judge(engine).await?, files).await?;
    let origin = if edited.is_some() { AnswerOrigin::Edited } else { AnswerOrigin::Regenerated };
    let mut text = edited.unwrap_or_else(|| asked.exchange.question.clone());
    text.extend(note.map(|note| format!("\n\n{note}")));
    let (first, is_orphan) = first_asked(engine, &asked).await;
    records::copy_questions(engine, &first, is_orphan).await?;
    let environment = caller.environment()?;

    let cut = asked.exchange.cut.filter(|_| origin == AnswerOrigin::Edited);
    let branch = engine.host.call(StartBranch { source: session.clone(), cut }).await?;
    let resend = Resend {
        session: branch.clone(),
        source: session,
        seq,
        request_id: new_request_id(),
        text,
        time_zone: caller.time_zone().iana_name().map(str::to_owned),
        environment: (!in_browser).then_some(environment),
    };
    let sent = async {
        dress(caller, &asked, &branch, origin).await?;
        send(engine, &resend, restore).await
    };
    let (restored, outline) = match sent.await {
        Ok(sent) => sent,
        Err(failure) => {
            // The host cannot delete a session.
            let _ = engine.host.call(PutInArchive { session: branch.clone() }).await;
            return Err(failure);
        }
    };
    let (message, answering) = (asked.question().message.clone(), (branch.clone(), outline));
    engine.store.run(move |database| records::add(database, &message, &answering, origin)).await?;
    engine.branches.changed.send_replace(());
    Ok(Reasked { session: branch, request_id: resend.request_id, text: resend.text, restored })
}

/// The line to add to the message, and the restore to make.
async fn decide(engine: &Engine, verdict: Verdict, choice: FileChoice) -> Result<(Option<String>, Option<Prepared>)> {
    match (verdict, choice) {
        (Verdict { preview: None, .. }, _) => Ok((None, None)),
        (Verdict { preview: Some(preview), .. }, FileChoice::Keep { note }) if note == preview.note => Ok((note, None)),
        (Verdict { preview: Some(preview), restore: Some(prepared) }, FileChoice::Restore { token, force })
            if !prepared.preview.files.is_empty() =>
        {
            restore::allow(engine, &prepared, &token, force).await?;
            Ok((preview.restore_note, Some(prepared)))
        }
        _ => Err(restore::stale()),
    }
}

/// Follows forks back to the session that a question was first asked in. One that is gone leaves its questions to its
/// fork, and then the second value is true.
async fn first_asked(engine: &Engine, asked: &Asked) -> (SessionId, bool) {
    let (question, mut session) = (asked.question(), asked.session.clone());
    let (mut parent, mut inherited) = (asked.outline.parent.clone(), asked.outline.inherited);
    while let Some(source) = parent.filter(|_| question.seq < inherited) {
        match engine.host.call(ReadOutline::one(&source, Anchor::Seq(question.seq))).await {
            Ok(outline) if outline.questions.iter().any(|other| other.message == question.message) => {
                (session, parent, inherited) = (source, outline.parent, outline.inherited);
            }
            _ => return (session, true),
        }
    }
    (session, false)
}

/// Gives the branch its source's present model, the mode that the question was asked in, and a fork's title.
async fn dress(caller: &Caller, asked: &Asked, branch: &SessionId, origin: AnswerOrigin) -> Result<()> {
    let (host, session) = (&caller.engine.host, branch.clone());
    let source = host.call(ReadFacts { session: asked.session.clone() }).await?;
    let own = host.call(ReadFacts { session: session.clone() }).await?;
    let route = match own.route {
        Some(route) => route,
        None => crate::sessions::with_effort(host, host.call(ReadDefaults {}).await?.route).await,
    };
    if let Some(route) = source.route.filter(|wanted| *wanted != route) {
        host.call(Relayed(ChooseModel { route, session: Some(session.clone()), as_default: false })).await?;
    }
    if asked.exchange.planning && !own.planning {
        let (line, environment) = ("/plan".into(), caller.environment()?);
        host.call(ExecuteCommand { session: session.clone(), line, images: Vec::new(), environment }).await?;
        host.call(Release { session: session.clone() }).await?;
    }
    if let Some(title) = source.title.filter(|_| origin == AnswerOrigin::Edited) {
        let source = asked.session.clone();
        let relatives = caller.engine.store.run(move |database| records::family(database, &source, &[])).await?;
        // A host with no titles can still branch.
        let _ = host.call(SaveTitle { session, title: numbered(&title, relatives.len()) }).await;
    }
    Ok(())
}

async fn send(engine: &Engine, resend: &Resend, restore: Option<Prepared>) -> Result<(usize, SessionOutline)> {
    let restored = match restore {
        Some(prepared) => Some(restore::apply(engine, prepared, &resend.source).await?),
        None => None,
    };
    let sent = async {
        engine.host.call(resend.clone()).await?;
        let outline = engine.host.call(ReadOutline::one(&resend.session, Anchor::Last)).await?;
        let was_taken = outline.questions.last().is_some_and(|question| question.seq >= outline.inherited);
        was_taken.then_some(outline).ok_or_else(|| Failure::new(Category::Error, "NOT_RUN", strings::not_taken()))
    };
    match (sent.await, restored) {
        (Ok(outline), restored) => Ok((restored.map_or(0, |restored| restored.files), outline)),
        (Err(failure), None) => Err(failure),
        (Err(failure), Some(restored)) => Err(match restored.take_back(engine).await {
            Ok(()) => failure,
            Err(_) => Failure { message: strings::still_restored(&failure.message), ..failure },
        }),
    }
}

/// As the host numbers a fork, but with at least `least`, so that two forks of one session differ.
fn numbered(title: &str, least: usize) -> String {
    let raised = |(open, close): (char, char)| {
        let (name, number) = title.strip_suffix(close)?.rsplit_once(open)?;
        Some(format!("{name}{open}{}{close}", number.parse::<usize>().ok()?.checked_add(1)?.max(least)))
    };
    [('(', ')'), ('（', '）')].into_iter().find_map(raised).unwrap_or_else(|| format!("{title} ({least})"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_gets_the_next_number() {
        for (title, least, expected) in [
            ("Fix it", 1, "Fix it (1)"),
            ("Fix it", 2, "Fix it (2)"),
            ("Fix it (4)", 2, "Fix it (5)"),
            ("修复（1）", 3, "修复（3）"),
            ("Call f(x)", 1, "Call f(x) (1)"),
        ] {
            assert_eq!(numbered(title, least), expected);
        }
    }
}
