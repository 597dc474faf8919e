//! Keeps the index level with the host.
//!
//! The index has a revision of each session, and reads the session again when it differs. That of a session which this
//! host holds is its length. Any other may have been written by another host, and has the stamp of its files.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::future::pending;
use std::time::Duration;

use jiff::Timestamp;
use sotto_protocol::library::{
    HeldSession, IndexProgress, ListStored, ReadHeld, ReadSaid, SessionOrigin, StoredSession, WatchHeld,
};
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;
use sotto_protocol::{Category, Failure, Result};
use tokio::sync::{Mutex, mpsc};
use tokio::time::Instant;

use super::rows::{self, Known};
use super::{find, index, survey};
use crate::{Engine, compute};

/// Leaves the host to whoever started it.
const START_DELAY: Duration = Duration::from_secs(3);
const PROGRESS_EVERY: Duration = Duration::from_millis(400);

/// Refreshes that run at once take turns, so each finds done what another has done.
pub struct Shared {
    listing: Mutex<()>,
    /// Each session belongs to one of these, by its id.
    reading: [Mutex<()>; 16],
    /// Begins the revisions of held sessions. A length from another run proves nothing: a crash may have cut the log.
    run: String,
}

impl Default for Shared {
    fn default() -> Self {
        Self { listing: Mutex::default(), reading: Default::default(), run: format!("{}/", Timestamp::now()) }
    }
}

/// Builds the index while no turn runs, and adds each turn as it ends. What fails is met again by the next refresh.
pub async fn maintain(engine: &Engine) -> ! {
    let build = async {
        tokio::time::sleep(START_DELAY).await;
        let mut activity = engine.activity.clone();
        let mut lull = async || drop(activity.wait_for(|activity| activity.busy.is_empty()).await);
        lull().await;
        for session in stale(engine).await? {
            lull().await;
            read(engine, session).await?;
        }
        Ok::<_, Failure>(())
    };
    let (changed, mut changes) = mpsc::unbounded_channel();
    let watch = engine.host.stream(WatchHeld {}, move |session| drop(changed.send(session)));
    let feed = async {
        while let Some(session) = changes.recv().await {
            let _ = read(engine, as_stored(engine, session)).await;
        }
    };
    let _ = tokio::join!(build, watch, feed);
    loop {
        pending::<()>().await;
    }
}

/// The user's own sessions among those that are [`stale`].
pub async fn stale_of_user(engine: &Engine) -> Result<Vec<StoredSession>> {
    let mut stale = stale(engine).await?;
    stale.retain(|session| !session.origin.subagent);
    Ok(stale)
}

/// Of those, the ones that may be in a folder.
pub async fn stale_in(engine: &Engine, folder: String) -> Result<Vec<StoredSession>> {
    let (mut stale, mut here) = (stale_of_user(engine).await?, find::is_in(folder));
    // A session that was noticed before another host had written its header has no folder until it is read.
    stale.retain(|session| session.origin.folder.is_none() || here(&session.origin.folder));
    Ok(stale)
}

pub async fn read_all(
    engine: &Engine,
    sessions: Vec<StoredSession>,
    progress: Option<&Items<IndexProgress>>,
) -> Result<()> {
    let total = sessions.len();
    let queue = Mutex::new((sessions.into_iter().enumerate(), Instant::now()));
    let next = async || {
        let (sessions, told) = &mut *queue.lock().await;
        let (done, session) = sessions.next()?;
        if let Some(progress) = progress.filter(|_| told.elapsed() >= PROGRESS_EVERY) {
            progress.send(IndexProgress { done, total }).await;
            *told = Instant::now();
        }
        Some(session)
    };
    let reader = async || {
        while let Some(session) = next().await {
            read(engine, session).await?;
        }
        Ok(())
    };
    // The host decodes one session while it waits for the disk for others.
    tokio::try_join!(reader(), reader(), reader()).map(drop)
}

/// The sessions that must be read: newest first, and then those of subagents, which count only for their tokens.
pub async fn stale(engine: &Engine) -> Result<Vec<StoredSession>> {
    let _turn = engine.library.refreshes.listing.lock().await;
    let known = || index(engine).run(|database| rows::known(database));
    // A failure has replaced a damaged file.
    let known = match known().await {
        Ok(known) => known,
        Err(_) => known().await?,
    };
    let holdings = engine.host.call(ReadHeld {}).await?;
    let mut stamps = compute(|| holdings.root.map(|root| survey::stamps(root.as_ref())).unwrap_or_default()).await?;
    let held: HashSet<_> = holdings.sessions.iter().map(|session| session.origin.id.0.clone()).collect();
    let has_files = !stamps.is_empty();
    stamps.retain(|name, _| !held.contains(name));

    let cold = || known.iter().filter(|(id, _)| !held.contains(*id));
    let same_sessions = cold().count() == stamps.len() && cold().all(|(id, _)| stamps.contains_key(id));
    let mut sessions = if has_files && same_sessions {
        cold().map(|(id, known)| StoredSession { origin: known.origin.clone(), revision: stamps[id].clone() }).collect()
    } else {
        let mut listed = engine.host.call(ListStored {}).await?;
        listed.retain(|session| !held.contains(&session.origin.id.0));
        with_stamps(listed, stamps, &known)
    };
    sessions.extend(holdings.sessions.into_iter().map(|session| as_stored(engine, session)));

    let present: HashSet<_> = sessions.iter().map(|session| &session.origin.id.0).collect();
    let gone: Vec<_> = known.keys().filter(|id| !present.contains(id)).cloned().collect();
    let origins = sessions.iter().map(|session| &session.origin);
    let new: Vec<_> = origins.filter(|origin| !known.contains_key(&origin.id.0)).cloned().collect();
    let update = index(engine).run(move |database| {
        let change = database.transaction()?;
        gone.iter().try_for_each(|id| rows::forget(&change, id))?;
        new.iter().try_for_each(|origin| rows::note(&change, origin))?;
        rows::forget_stray_endings(&change)?;
        change.commit()
    });
    update.await?;

    sessions.retain(|StoredSession { origin, revision }| {
        known.get(&origin.id.0).is_none_or(|known| known.revision.as_ref() != Some(revision))
    });
    sessions.sort_by_key(|session| (session.origin.subagent, Reverse(session.origin.created_at)));
    Ok(sessions)
}

/// A host that does not name folders after their sessions keeps its own revisions, and is asked for its list each time.
fn with_stamps(
    mut listed: Vec<StoredSession>,
    mut stamps: HashMap<String, String>,
    known: &HashMap<String, Known>,
) -> Vec<StoredSession> {
    let mut all_named = true;
    for session in &mut listed {
        match stamps.remove(&session.origin.id.0) {
            Some(stamp) => session.revision = stamp,
            None => all_named = false,
        }
    }
    // The host leaves out of its list a session whose header is damaged or from a newer version.
    listed.extend(stamps.into_iter().filter(|_| all_named).map(|(id, revision)| {
        let origin = known.get(&id).map(|known| known.origin.clone());
        let unknown = SessionOrigin { id: SessionId(id), folder: None, created_at: 0, subagent: false };
        StoredSession { origin: origin.unwrap_or(unknown), revision }
    }));
    listed
}

fn as_stored(engine: &Engine, HeldSession { origin, length }: HeldSession) -> StoredSession {
    StoredSession { origin, revision: format!("{}{length}", engine.library.refreshes.run) }
}

/// Reads what is new in a session that has been held since it was last read, and all of any other.
pub async fn read(engine: &Engine, StoredSession { origin, revision }: StoredSession) -> Result<()> {
    let Shared { reading, run, .. } = &engine.library.refreshes;
    let _turn = reading[origin.id.0.bytes().map(usize::from).sum::<usize>() % reading.len()].lock().await;
    let (index, session) = (index(engine), origin.id);
    let id = session.clone();
    let indexed = index.run(move |database| rows::revision(database, &id)).await?;
    if indexed.as_ref() == Some(&revision) {
        return Ok(());
    }
    let with_text = index.with_text && !origin.subagent;
    let mut next = Some(indexed.and_then(|indexed| indexed.strip_prefix(run)?.parse().ok()).unwrap_or(0));
    while let Some(from) = next {
        let revision = revision.clone();
        match engine.host.call(ReadSaid { session: session.clone(), from, with_text }).await {
            Ok(page) => {
                next = page.next;
                let reached = next.is_none().then_some(revision);
                index.run(move |database| rows::save(database, from, &page, reached.as_deref())).await?;
            }
            Err(failure) if failure.category == Category::Unavailable => return Err(failure),
            Err(Failure { code, message, .. }) => {
                let found = code != "session/not-found";
                let mark =
                    move |database: &mut _| rows::mark_unreadable(database, &session, &revision, &message.en, found);
                return index.run(mark).await;
            }
        }
    }
    Ok(())
}
