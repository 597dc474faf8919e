//! All sessions at once. The host's list and search are slow and miss Chinese, so these come from an index of our own.

mod find;
mod index;
mod refresh;
mod rows;
mod search;
mod strings;
mod survey;

use std::sync::OnceLock;
use std::time::Duration;

use index::Index;
pub use refresh::maintain;
use sotto_protocol::library::{
    ArchiveSession, FindSessions, IndexProgress, ListedSession, PreviewSession, PutInArchive, ReadSessionMarks,
    RefreshIndex, RenameSession, SaveTitle, SessionFilter,
};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::{Resume, SessionId, Which};
use sotto_protocol::{Category, Failure, Result, host};
use tokio::time::Instant;

use crate::Engine;
use crate::caller::Caller;

const PROGRESS_EVERY: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Library {
    index: OnceLock<index::Owner>,
    refreshes: refresh::Shared,
}

pub fn routes(router: &mut Router<Caller>) {
    router
        .on(list)
        .on(resume)
        .on_stream(refresh)
        .on(async |c: Caller, PreviewSession { session }| {
            index(&c.engine).run(move |database| rows::preview(database, &session)).await
        })
        .on(async |c: Caller, RenameSession { session, title }| c.engine.host.call(SaveTitle { session, title }).await)
        .on(async |c: Caller, ArchiveSession { session }| c.engine.host.call(PutInArchive { session }).await);
}

/// Settings that cannot be read may say that no text is to be kept.
fn index(engine: &Engine) -> Index<'_> {
    let owner = engine.library.index.get_or_init(|| index::Owner::start(engine.home.data_dir().join("index.db")));
    owner.index(engine.settings().is_ok_and(|settings| settings.search.index))
}

async fn refresh(caller: Caller, _: RefreshIndex, progress: Items<IndexProgress>) -> Result<()> {
    let engine = &caller.engine;
    let stale = refresh::stale(engine).await?;
    let (total, mut told) = (stale.len(), Instant::now());
    for (done, session) in stale.into_iter().enumerate() {
        if told.elapsed() >= PROGRESS_EVERY {
            progress.send(IndexProgress { done, total }).await;
            told = Instant::now();
        }
        refresh::read(engine, session).await?;
    }
    Ok(())
}

async fn list(caller: Caller, request: FindSessions) -> Result<Vec<ListedSession>> {
    let engine = &caller.engine;
    if matches!(request.filter, Some(SessionFilter::Containing(_))) && !engine.settings()?.search.index {
        return Err(Failure::new(Category::Unavailable, "SEARCH_OFF", strings::search_off()));
    }
    let marks = engine.host.call(ReadSessionMarks {}).await?;
    let find = || {
        let (request, marks) = (request.clone(), marks.clone());
        index(engine).run(move |database| find::sessions(database, request, marks))
    };
    match find().await {
        Ok(found) => Ok(found),
        // The damage lay where only this query looked, and the index is now empty.
        Err(_) => {
            refresh::catch_up(engine, None).await?;
            find().await
        }
    }
}

async fn resume(caller: Caller, Resume { which, unarchive }: Resume) -> Result<SessionId> {
    let engine = &caller.engine;
    let session = match which {
        Which::LastIn(folder) => last_in(engine, folder).await?,
        Which::Id(id) => {
            let session = SessionId(id.trim().to_owned());
            engine.host.call(host::ReadFacts { session: Some(session.clone()) }).await?;
            session
        }
    };
    if unarchive {
        engine.host.call(host::Unarchive { session: session.clone() }).await?;
    }
    Ok(session)
}

pub async fn newest_in(engine: &Engine, folder: String, most: usize) -> Result<Vec<SessionId>> {
    Ok(listed_in(engine, folder).await?.into_iter().take(most).map(|session| session.id).collect())
}

async fn listed_in(engine: &Engine, folder: String) -> Result<Vec<ListedSession>> {
    refresh::catch_up(engine, Some(folder.clone())).await?;
    let mut listed = index(engine).run(|database| rows::listed(database)).await?;
    let mut here = find::is_in(folder);
    listed.retain(|session| here(&session.folder));
    Ok(listed)
}

async fn last_in(engine: &Engine, folder: String) -> Result<SessionId> {
    match listed_in(engine, folder).await?.into_iter().next() {
        None => Err(Failure::new(Category::Error, "NO_SESSION_HERE", crate::strings::no_session_here())),
        Some(ListedSession { unreadable: Some(why), .. }) => {
            Err(Failure::new(Category::Error, "UNREADABLE_SESSION", strings::last_unreadable(why)))
        }
        Some(session) => Ok(session.id),
    }
}
