//! Keeps a branch's model from facing files that turns which it cannot see have changed.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use sotto_checkpoints::{Store, git_head};
use sotto_i18n::Text;
use sotto_protocol::branches::{
    Anchor, AskedQuestion, CalledTool, CheckReask, Exchange, FilePreview, OutlinedQuestion, ReadAskedQuestion,
    ReadExchange, ReadOutline, SessionOutline, WhichQuestion,
};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::{id_at, seq_of};
use sotto_protocol::{Category, Failure, Result};

use super::checkpoints::{self, Checkpoint};
use super::folder::{Folder, real_path};
use super::mentions::{self, Mention};
use super::preview::{self, Goal, Prepared, named};
use super::{recording, recovery, refusal, strings, tools};
use crate::caller::Caller;
use crate::{Engine, compute};

const MAX_COMMANDS: usize = 5;

/// A question that may be asked again, subject to its files.
pub struct Asked {
    pub session: SessionId,
    /// From this question on.
    pub outline: SessionOutline,
    pub exchange: Exchange,
    mentions: Vec<Mention>,
    checkpoint: Option<(Folder, Checkpoint)>,
}

pub struct Verdict {
    /// None if there is nothing to decide.
    pub preview: Option<FilePreview>,
    pub restore: Option<Prepared>,
}

pub async fn question(
    caller: Caller,
    ReadAskedQuestion { session, which }: ReadAskedQuestion,
) -> Result<AskedQuestion> {
    let asked = Asked::find(&caller.engine, session, which).await?;
    let (seq, turn) = (asked.question().seq, asked.outline.earlier + 1);
    let caveat = asked.mentions.iter().any(|mention| mention.is_late).then(strings::mentions_late);
    Ok(AskedQuestion { seq, turn, text: asked.exchange.question, attachments: asked.exchange.attachments, caveat })
}

pub async fn check(caller: Caller, CheckReask { session, seq }: CheckReask) -> Result<Option<FilePreview>> {
    let mut asked = Asked::find(&caller.engine, session, WhichQuestion::Seq(seq)).await?;
    Ok(asked.judge(&caller.engine).await?.preview)
}

/// The tools of these turns that rule out asking again without a checkpoint.
pub fn blockers(question: &OutlinedQuestion) -> impl Iterator<Item = &String> {
    question.tools.iter().filter(|name| !tools::is_read_only(name))
}

impl Asked {
    pub async fn find(engine: &Engine, session: SessionId, which: WhichQuestion) -> Result<Self> {
        let outline =
            engine.host.call(ReadOutline { after: None, ..ReadOutline::one(&session, anchor(which)) }).await?;
        if outline.running {
            return Err(refusal("TURN_RUNNING", strings::turn_running()));
        }
        let OutlinedQuestion { seq, message, turn, .. } =
            confirm(&outline, which).map_err(|why| Failure::new(Category::Error, "NO_SUCH_TURN", why))?.clone();
        let exchange = engine.host.call(ReadExchange { session: session.clone(), seq }).await?;
        let (text, directory) = (exchange.question.clone(), exchange.directory.clone());
        let mentions = mentions::remember(engine, message, text, directory, true).await?;

        let home = outline.folder.as_deref().unwrap_or_default();
        let folder = Folder::lock(engine, home).await;
        let checkpoint = engine.store.run(move |database| checkpoints::of_turn(database, &turn)).await?;
        let checkpoint = checkpoint.filter(|checkpoint| checkpoint.folder == folder.key());
        if checkpoint.is_none()
            && let Some(tools) = named(outline.questions.iter().flat_map(blockers).cloned())
        {
            let why = recording::why_unrecorded(engine, home).unwrap_or_default();
            return Err(refusal("NO_CHECKPOINT", strings::blocked_by(&tools, &why)));
        }
        let checkpoint = checkpoint.map(|checkpoint| (folder, checkpoint));
        Ok(Self { session, outline, exchange, mentions, checkpoint })
    }

    pub fn question(&self) -> &OutlinedQuestion {
        &self.outline.questions[0]
    }

    pub async fn judge(&mut self, engine: &Engine) -> Result<Verdict> {
        let mentions = std::mem::take(&mut self.mentions);
        let changed = move || mentions.into_iter().filter(Mention::has_changed).map(|mention| mention.path).collect();
        let mut mentioned: Vec<PathBuf> = compute(changed).await?;
        let root = real_path(self.outline.folder.as_deref().unwrap_or_default());
        let mut preview = FilePreview::default();
        let (mut restore, mut unrecorded, mut beyond) = (None, Vec::new(), Vec::new());

        if let Some((folder, checkpoint)) = self.checkpoint.take() {
            recovery::recover(engine, &folder).await?;
            let turns = self.outline.inherited_turns.iter().cloned().collect();
            let goal = Goal::BeforeTurn(checkpoint.clone());
            let prepared = preview::prepare(engine, folder, goal, &self.session, turns).await?;
            let written: BTreeSet<_> = tools::written(&self.exchange.calls).map(PathBuf::from).collect();
            let sides = [prepared.plan.target, prepared.plan.present];
            let looked = prepared.folder.run(move |store, workspace| {
                let is_unrecorded = |path: &PathBuf| is_unrecorded(store, &workspace.root, sides, path);
                Ok((written.iter().map(real_path).filter(is_unrecorded).collect(), git_head(&workspace.root)))
            });
            let head;
            (unrecorded, head) = looked.await?;
            preview = prepared.preview.clone();
            let moved = (head != checkpoint.git_head).then(|| {
                let [then, now] = [checkpoint.git_head, head].map(|head| head.unwrap_or_else(|| "–".into()));
                strings::head_moved(then, now)
            });
            let lost = shown(&unrecorded, &root).map(|paths| strings::unrecorded_writes(&paths));
            preview.irreversible.splice(..0, unbounded(&self.exchange.calls).into_iter().chain(lost).chain(moved));
            beyond.extend(prepared.plan.blocked().iter().chain(prepared.plan.gone()).map(|path| root.join(path)));
            restore = Some(prepared);
        }

        let restored: Vec<_> =
            restore.iter().flat_map(|restore| restore.plan.changes()).map(|change| root.join(change.path)).collect();
        let handled: HashSet<_> = restored.iter().chain(&unrecorded).chain(&beyond).collect();
        mentioned.retain(|path| !handled.contains(path));
        preview.irreversible.extend(shown(&mentioned, &root).map(|paths| strings::mentions_changed(&paths)));
        let note = |paths: &[PathBuf]| {
            shown(paths, &root).map(|paths| in_language_of(&self.exchange.question, strings::files_kept(&paths)))
        };
        let staying = [mentioned, unrecorded, beyond].concat();
        preview.restore_note = note(&staying).filter(|_| !restored.is_empty());
        preview.note = note(&[staying, restored].concat());
        let needs_a_choice = preview.note.is_some() || !preview.irreversible.is_empty();
        Ok(Verdict { preview: needs_a_choice.then_some(preview), restore })
    }
}

fn anchor(which: WhichQuestion) -> Anchor {
    match which {
        WhichQuestion::Last => Anchor::Last,
        WhichQuestion::Turn(turn) => Anchor::Turn(turn),
        WhichQuestion::Seq(seq) => Anchor::Seq(seq),
        WhichQuestion::Entry(entry) | WhichQuestion::Before(entry) => Anchor::Seq(seq_of(entry)),
    }
}

/// The host gives the nearest question, which may not be the one that was meant.
fn confirm(outline: &SessionOutline, which: WhichQuestion) -> Result<&OutlinedQuestion, Text> {
    let nearest = outline.questions.first().ok_or_else(strings::no_question)?;
    match which {
        WhichQuestion::Turn(turn) if turn != outline.earlier + 1 => Err(strings::no_such_turn(turn, outline.total)),
        WhichQuestion::Entry(entry) if entry != id_at(nearest.seq) => Err(strings::not_a_question()),
        WhichQuestion::Seq(seq) if seq != nearest.seq => Err(strings::not_a_question()),
        WhichQuestion::Before(entry) if entry < id_at(nearest.seq) => Err(strings::no_question()),
        _ => Ok(nearest),
    }
}

fn is_unrecorded(store: &Store, root: &Path, sides: [sotto_checkpoints::Snapshot; 2], path: &Path) -> bool {
    let Ok(path) = path.strip_prefix(root) else { return true };
    sides.into_iter().any(|side| store.leaves_out(side, path).unwrap_or(true))
}

/// A line for each of the last few commands, and one for all other tools of unknown effect.
fn unbounded(calls: &[CalledTool]) -> Vec<Text> {
    let (commands, others): (Vec<_>, Vec<_>) =
        calls.iter().filter(|call| tools::is_unbounded(call)).partition(|call| call.command.is_some());
    let earlier = commands.len().saturating_sub(MAX_COMMANDS);
    let ran = |call: &&CalledTool| {
        strings::command_ran(
            call.command.iter().flat_map(|command| command.split_whitespace()).collect::<Vec<_>>().join(" "),
        )
    };
    let others = named(others.into_iter().map(|call| call.name.clone())).map(|names| strings::tools_ran(&names));
    let before = (earlier > 0).then(|| strings::earlier_commands(earlier));
    before.into_iter().chain(commands[earlier..].iter().map(ran)).chain(others).collect()
}

/// A name stays on its line, whatever is in it.
fn shown(paths: &[PathBuf], root: &Path) -> Option<Text> {
    named(
        paths
            .iter()
            .map(|path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace(char::is_control, "?")),
    )
}

/// The model answers in the language that it is spoken to in, so an added line must not bring in another.
fn in_language_of(message: &str, line: Text) -> String {
    if message.chars().any(|c| ('\u{4e00}'..='\u{9fff}').contains(&c)) { line.zh } else { line.en }
}
