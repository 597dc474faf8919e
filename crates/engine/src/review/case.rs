//! What a review's investigators share: the snapshot, the ledger, and the start of their prompts.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use sotto_i18n::Text;
use sotto_protocol::{Category, Failure, Result};
use sotto_sandbox::{CaptureError, Ledger, Scope, Snapshot, secrets};

use super::run::Run;
use super::subject::{Subject, history};
use super::{leads, prompts, strings};
use crate::{advisor, compute};

/// Paths that are captured before any other.
const MAX_MENTIONED: usize = 1_000;

pub struct Case {
    pub snapshot: Arc<Snapshot>,
    pub ledger: Ledger,
    /// The request, the reply and the receipts that everyone has.
    pub material: String,
    /// For investigators alone.
    pub hints: String,
    pub touched: Vec<String>,
}

impl Case {
    pub async fn open(run: &Arc<Run>) -> Result<Self> {
        let targets = advisor::verification_targets(&run.engine, &run.subject.session, run.subject.time).await;
        let (run, stop) = (run.clone(), StopOnDrop::default());
        let stopped = stop.0.clone();
        compute(move || {
            let subject = &run.subject;
            let folder = subject.folder.as_ref().ok_or_else(|| refusal("NO_FOLDER", strings::no_folder()))?;
            let scope = Scope {
                project: folder.into(),
                additional: run.settings.review.critic_additional_roots.iter().map(PathBuf::from).collect(),
                protected: vec![run.engine.home.root().into()],
                home: std::env::home_dir(),
                first: mentioned(subject),
                storage: Some(run.engine.home.data_dir()),
            };
            let snapshot = Snapshot::capture(&scope, &stopped).map_err(capture_failure)?;
            let summary = snapshot.summary();
            run.note((summary.masked_files > 0).then(|| strings::files_masked(summary.masked_files)));
            run.note(summary.truncated.first().map(|path| strings::snapshot_cut(secrets::mask(path))));

            let ledger = Ledger::default();
            let mut material = recorded(&run, &ledger);
            let listings = snapshot.directories(&scope.first).into_iter().filter_map(|listing| ledger.record(listing));
            material += &prompts::receipts(&listings.collect::<Vec<_>>(), None);
            let hints = secrets::mask(&prompts::targets(&targets)).into_owned() + &prompts::rejected(&run.rejected);
            let touched = subject.touched().take(MAX_MENTIONED).map(str::to_owned).collect();
            Ok(Self { snapshot: Arc::new(snapshot), ledger, material, hints, touched })
        })
        .await?
    }
}

/// The request, the reply and what the host logged of their turn, which it enters in the ledger.
pub fn recorded(run: &Run, ledger: &Ledger) -> String {
    let history = history::record(&run.subject, run.engine.home.root(), ledger);
    run.note((history.withheld > 0).then(|| strings::output_withheld(history.withheld)));
    run.note((history.omitted > 0).then(|| strings::output_omitted(history.omitted)));
    prompts::exchange(&run.subject) + &prompts::receipts(&history.receipts, None)
}

fn mentioned(subject: &Subject) -> Vec<String> {
    let texts = subject.blocks.iter().map(|block| &block.text).chain(&subject.request.pieces);
    let named = texts.flat_map(|text| leads::paths(text)).map(|(path, _)| path);
    subject.touched().chain(named).take(MAX_MENTIONED).map(str::to_owned).collect()
}

fn capture_failure(error: CaptureError) -> Failure {
    match error {
        CaptureError::TooBroad(root) => refusal("ROOT_TOO_BROAD", strings::root_too_broad(root.display())),
        CaptureError::Protected(root) => refusal("ROOT_PROTECTED", strings::root_protected(root.display())),
        CaptureError::Overlap(a, b) => refusal("ROOT_OVERLAP", strings::roots_overlap(a.display(), b.display())),
        CaptureError::Unreadable(root, why) => {
            refusal("ROOT_UNREADABLE", strings::root_unreadable(root.display(), why))
        }
        CaptureError::NotStored(why) => refusal("SNAPSHOT_NOT_STORED", strings::snapshot_not_stored(why)),
        CaptureError::Stopped => Failure::cancelled(),
    }
}

fn refusal(code: &str, message: Text) -> Failure {
    Failure::new(Category::Error, code, message)
}

/// A thread is not cancelled with the future that waits for it, so it is told.
#[derive(Default)]
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
