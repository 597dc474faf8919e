//! All sessions at once. The host's list and search are slow and miss Chinese, so these come from an index of our own.

pub mod endings;
mod find;
mod index;
mod refresh;
mod rows;
mod search;
mod strings;
mod survey;

use std::sync::OnceLock;

use index::Index;
pub use refresh::maintain;
use sotto_protocol::library::{
    ArchiveSession, FindSessions, IndexProgress, IsStored, ListedSession, PreviewSession, PutInArchive,
    ReadSessionMarks, RefreshIndex, RenameSession, SaveTitle, SessionFilter,
};
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::session::{Resume, SessionId, Which};
use sotto_protocol::side_call::Tokens;
use sotto_protocol::{Category, Failure, Result, host};

use crate::Engine;
use crate::caller::Caller;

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
    refresh::read_all(&caller.engine, refresh::stale_of_user(&caller.engine).await?, Some(&progress)).await
}

/// What the agent has spent in all sessions.
pub async fn tokens(engine: &Engine, progress: Option<&Items<IndexProgress>>) -> Result<Tokens> {
    refresh::read_all(engine, refresh::stale(engine).await?, progress).await?;
    index(engine).run(|database| rows::tokens(database)).await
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
            refresh::read_all(engine, refresh::stale_of_user(engine).await?, None).await?;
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
            if !opens_early(engine, &session).await? {
                engine.host.call(host::ReadFacts { session: session.clone() }).await?;
            }
            session
        }
    };
    if unarchive {
        engine.host.call(host::Unarchive { session: session.clone() }).await?;
    }
    Ok(session)
}

/// Whether its ending can be shown before the host has read its log, so that nothing should wait for that.
async fn opens_early(engine: &Engine, session: &SessionId) -> Result<bool> {
    Ok(endings::read(engine, session).await.is_some()
        && engine.host.call(IsStored { session: session.clone() }).await?)
}

pub async fn newest_in(engine: &Engine, folder: String, most: usize) -> Result<Vec<SessionId>> {
    refresh::read_all(engine, refresh::stale_in(engine, folder.clone()).await?, None).await?;
    Ok(listed_in(engine, &folder).await?.into_iter().take(most).map(|session| session.id).collect())
}

async fn listed_in(engine: &Engine, folder: &str) -> Result<Vec<ListedSession>> {
    let mut listed = index(engine).run(|database| rows::listed(database)).await?;
    let mut here = find::is_in(folder.to_owned());
    listed.retain(|session| here(&session.folder));
    Ok(listed)
}

async fn last_in(engine: &Engine, folder: String) -> Result<SessionId> {
    let mut stale = refresh::stale_in(engine, folder.clone()).await?;
    let newest = async || listed_in(engine, &folder).await.map(|listed| listed.into_iter().next());
    // Reading a session only makes it newer, so the newest need not be read unless another overtakes it.
    if let Some(ListedSession { id, unreadable: None, .. }) = newest().await?
        && opens_early(engine, &id).await?
    {
        refresh::read_all(engine, stale.extract_if(.., |other| other.origin.id != id).collect(), None).await?;
        if newest().await?.is_some_and(|newest| newest.id == id) {
            return Ok(id);
        }
    }
    refresh::read_all(engine, stale, None).await?;
    match newest().await? {
        None => Err(Failure::new(Category::Error, "NO_SESSION_HERE", crate::strings::no_session_here())),
        Some(ListedSession { unreadable: Some(why), .. }) => {
            Err(Failure::new(Category::Error, "UNREADABLE_SESSION", strings::last_unreadable(why)))
        }
        Some(session) => Ok(session.id),
    }
}
