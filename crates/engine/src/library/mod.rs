use sotto_protocol::rpc::Router;
use sotto_protocol::session::{List, Resume, SessionId, Summary, Which};
use sotto_protocol::{Category, Failure, Result, host};

use crate::caller::Caller;
use crate::{Engine, Host, strings};

#[derive(Default)]
pub struct Library {}

pub fn routes(router: &mut Router<Caller>) {
    router.on(async |c: Caller, List {}| list(&c.engine.host).await).on(resume);
}

pub async fn maintain(_engine: &std::sync::Arc<Engine>) -> ! {
    loop {
        std::future::pending::<()>().await;
    }
}

async fn list(host: &Host) -> Result<Vec<Summary>> {
    let mut sessions = host.call(host::ListSessions {}).await?;
    sessions.sort_by_key(|session| std::cmp::Reverse(session.updated_at));
    Ok(sessions)
}

async fn resume(caller: Caller, Resume { which, unarchive }: Resume) -> Result<SessionId> {
    let host = &caller.engine.host;
    let session = match which {
        Which::LastIn(folder) => {
            let same =
                |other: &String| *other == folder || std::fs::canonicalize(other).is_ok_and(|real| real == *folder);
            let last = list(host).await?.into_iter().find(|session| session.folder.as_ref().is_some_and(same));
            last.ok_or_else(|| Failure::new(Category::Error, "NO_SESSION_HERE", strings::no_session_here()))?.id
        }
        Which::Id(id) => {
            let session = SessionId(id.trim().to_owned());
            host.call(host::ReadFacts { session: Some(session.clone()) }).await?;
            session
        }
    };
    if unarchive {
        host.call(host::Unarchive { session: session.clone() }).await?;
    }
    Ok(session)
}
