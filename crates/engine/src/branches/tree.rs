//! The questions that lead to a conversation, each with every answer that it has had.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use sotto_protocol::Result;
use sotto_protocol::branches::{
    Anchor, AnswerState, BranchAnswer, BranchAnswerBody, BranchNode, BranchQuestion, BranchTree, ChangedBy,
    ReadBranchAnswer, ReadBranchTree, ReadExchange, ReadOutline, SessionOutline, WatchBranchTree,
};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;

use super::archive::{self, Viewer};
use super::folder::{self, Folder};
use super::records::{self, First};
use super::{checkpoints, guard, preview, recording};
use crate::caller::Caller;
use crate::{Engine, compute};

pub async fn read(caller: Caller, ReadBranchTree { session, full, most }: ReadBranchTree) -> Result<BranchTree> {
    let engine = &caller.engine;
    // Any of the session's questions may be what links another conversation to it.
    let before = most.filter(|_| !full);
    let outline = engine.host.call(ReadOutline { before, ..ReadOutline::one(&session, Anchor::Last) }).await?;
    let mut stored = Stored::read(engine, &session, &outline, full).await?;
    // A branch's turn may have ended unseen, or before its record was made.
    let unsettled = stored.answers.iter().map(|(_, answer)| &answer.question);
    let unsettled = unsettled.filter(|question| question.state == AnswerState::Answering);
    let unsettled: Vec<_> = unsettled.map(|question| question.session.clone()).collect();
    if !unsettled.is_empty() {
        for session in &unsettled {
            let _ = records::refresh(engine, session).await;
        }
        stored = Stored::read(engine, &session, &outline, full).await?;
    }
    let (earlier, is_cut) = leading_to(engine, &outline, &stored.answers, before).await;
    let unrecorded = recording::why_unrecorded(engine, outline.folder.as_deref().unwrap_or_default());
    let (running, can_undo) = (outline.running, stored.can_undo);
    let mut nodes = compute(move || nodes(&session, outline, earlier, stored)).await?;
    let has_earlier = is_cut || most.is_some_and(|most| nodes.len() > most);
    nodes.truncate(most.unwrap_or(usize::MAX));
    Ok(BranchTree { nodes, has_earlier, running, can_undo, unrecorded })
}

pub async fn watch(
    caller: Caller,
    WatchBranchTree { session, full, most }: WatchBranchTree,
    items: Items<BranchTree>,
) -> Result<()> {
    let _viewer = Viewer::new(&caller.engine, &session);
    let (mut changed, mut activity) = (caller.engine.branches.changed.subscribe(), caller.engine.activity.clone());
    let mut last = None;
    loop {
        let tree = read(caller.clone(), ReadBranchTree { session: session.clone(), full, most }).await?;
        if last.as_ref() != Some(&tree) {
            items.send(tree.clone()).await;
        }
        // An agent may go idle later than its turn ends, or stop before it has taken any message.
        tokio::select! {
            _ = changed.changed() => {}
            Ok(()) = activity.changed(), if tree.running => {}
        }
        last = Some(tree);
    }
}

pub async fn answer(caller: Caller, ReadBranchAnswer { id }: ReadBranchAnswer) -> Result<BranchAnswerBody> {
    let engine = &caller.engine;
    let answer = engine.store.run(move |database| records::answer(database, id)).await?;
    let BranchQuestion { session, seq, .. } = answer.ok_or_else(archive::no_such_answer)?.question;
    let outline = engine.host.call(ReadOutline::one(&session, Anchor::Seq(seq))).await?;
    let exchange = engine.host.call(ReadExchange { session, seq }).await?;

    let folder = Folder::lock(engine, outline.folder.as_deref().unwrap_or_default()).await;
    let turn = outline.questions.into_iter().find(|question| question.seq == seq).map(|question| question.turn);
    let checkpoint =
        engine.store.run(move |database| checkpoints::of_turn(database, &turn.unwrap_or_default())).await?;
    let files = folder.run(move |store, _| {
        let changes = checkpoint.and_then(|turn| store.changes(turn.before, turn.after?).ok());
        let changes =
            changes.map(|changes| changes.into_iter().map(|change| (ChangedBy::Agent, change)).collect::<Vec<_>>());
        Ok(changes.map(|changes| preview::list(store, &changes)))
    });
    Ok(BranchAnswerBody { question: exchange.question, reply: exchange.reply, files: files.await? })
}

struct Stored {
    answers: Vec<(First, BranchAnswer)>,
    /// Of all the linked sessions, if the full tree is wanted.
    linked: Vec<BranchQuestion>,
    recorded_turns: HashSet<String>,
    can_undo: bool,
}

impl Stored {
    async fn read(engine: &Engine, session: &SessionId, outline: &SessionOutline, full: bool) -> Result<Self> {
        let (messages, turns): (Vec<_>, Vec<_>) =
            outline.questions.iter().map(|question| (question.message.clone(), question.turn.clone())).unzip();
        let (session, folder) = (session.clone(), outline.folder.as_ref().map(folder::key_of).unwrap_or_default());
        let read = engine.store.run(move |database| {
            let family = records::family(database, &session, &messages)?;
            Ok(Self {
                answers: records::answers(database, &family)?,
                linked: if full { records::questions(database, &family)? } else { Vec::new() },
                recorded_turns: checkpoints::recorded_turns(database, &turns)?,
                can_undo: checkpoints::restore_in(database, &folder, 1)?.is_some(),
            })
        });
        read.await
    }
}

/// A regenerated conversation starts at its question. These are the ones that came before that, newest first, and
/// whether there are more than the `most` that were read of a session.
async fn leading_to(
    engine: &Engine,
    outline: &SessionOutline,
    answers: &[(First, BranchAnswer)],
    most: Option<usize>,
) -> (Vec<BranchQuestion>, bool) {
    let (mut earlier, mut oldest) = (Vec::new(), outline.questions.first().map(|question| question.message.clone()));
    let mut is_cut = outline.earlier > 0;
    let first_of = |message| answers.iter().find(|(_, answer)| answer.question.message == message);
    while !is_cut
        && let Some(((session, seq), _)) =
            oldest.take().and_then(first_of).filter(|(first, answer)| first.0 != answer.question.session)
        && let Ok(source) =
            engine.host.call(ReadOutline { before: most, ..ReadOutline::one(session, Anchor::Seq(*seq)) }).await
    {
        let before = source.questions.iter().filter(|question| question.seq < *seq);
        (oldest, is_cut) = (before.clone().next().map(|question| question.message.clone()), source.earlier > 0);
        earlier.extend(before.rev().map(|question| records::to_question(session, question.clone(), false)));
    }
    (earlier, is_cut)
}

fn nodes(
    session: &SessionId,
    outline: SessionOutline,
    earlier: Vec<BranchQuestion>,
    stored: Stored,
) -> Vec<BranchNode> {
    let node = |question, leads_here| BranchNode {
        question,
        turn: None,
        leads_here,
        reply_ids: Vec::new(),
        blockers: Vec::new(),
        answers: Vec::new(),
    };
    let (mut nodes, mut blockers) = (Vec::with_capacity(outline.questions.len()), BTreeSet::new());
    for (index, mut question) in outline.questions.into_iter().enumerate().rev() {
        blockers.extend(guard::blockers(&question).cloned());
        let is_recorded = stored.recorded_turns.contains(&question.turn);
        nodes.push(BranchNode {
            turn: Some(outline.earlier + index + 1),
            reply_ids: std::mem::take(&mut question.reply_ids),
            blockers: blockers.iter().filter(|_| !is_recorded).cloned().collect(),
            ..node(records::to_question(session, question, outline.running), true)
        });
    }
    nodes.extend(earlier.into_iter().map(|question| node(question, true)));
    let mut linked = stored.linked;
    linked.sort_by_key(|question| question.asked_at);
    nodes.extend(linked.into_iter().map(|question| node(question, false)));

    let mut record_of = HashMap::new();
    let mut records: HashMap<First, Vec<BranchAnswer>> = HashMap::new();
    for (first, answer) in stored.answers {
        record_of.insert(answer.question.message.clone(), first.clone());
        records.entry(first).or_default().push(answer);
    }
    // The first node for a question, or for any answer in its record, stands for them all.
    let mut drawn = HashSet::new();
    nodes.retain_mut(|node| {
        let Some(first) = record_of.get(&node.question.message) else {
            return drawn.insert(node.question.message.clone());
        };
        node.answers = records.remove(first).unwrap_or_default();
        for answer in &mut node.answers {
            answer.here = node.turn.is_some() && answer.question.message == node.question.message;
        }
        !node.answers.is_empty()
    });
    // The chain is in order whatever the clock did, so the others are merged into it by time.
    let mut others: Vec<_> = nodes.extract_if(.., |node| !node.leads_here).collect();
    if others.is_empty() {
        return nodes;
    }
    others.sort_by_key(|node| Reverse(node.question.asked_at));
    let (mut others, mut merged) = (others.into_iter().peekable(), Vec::new());
    for node in nodes {
        merged.extend(std::iter::from_fn(|| others.next_if(|other| other.question.asked_at > node.question.asked_at)));
        merged.push(node);
    }
    merged.extend(others);
    merged
}
