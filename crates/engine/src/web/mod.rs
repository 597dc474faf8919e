//! DSH's own page, and what only the page asks of the engine.

mod strings;
mod usage;
mod words;

use std::future::pending;
use std::net::{Ipv4Addr, TcpListener};

use sotto_i18n::Text;
use sotto_protocol::rpc::{Items, Router};
use sotto_protocol::web::{Attend, OpenWeb, ReadWebPort, ServeWeb, WebOpened};
use sotto_protocol::{Category, Failure, Result};

use crate::caller::Caller;
use crate::library;
use crate::lifetime::Who;

/// Listing a session under its folder rewrites the host's list of workspaces. Older ones are under "Ungrouped".
const LISTED_SESSIONS: usize = 20;

#[derive(Default)]
pub struct State {
    ledger: usage::LedgerChanges,
}

pub fn routes(router: &mut Router<Caller>) {
    router.on(open).on_stream(attend).on_stream(usage::watch).on(words::compare);
}

pub fn yield_notice(names: &[String]) -> Option<Text> {
    (!names.is_empty()).then(|| strings::yielded(names.join(", ")))
}

async fn open(caller: Caller, OpenWeb { port, folder, session }: OpenWeb) -> Result<WebOpened> {
    let engine = &caller.engine;
    let refused = |why| Failure::new(Category::Conflict, "PORT", why);
    match (port.filter(|port| *port != 0), engine.host.call(ReadWebPort {}).await?) {
        (Some(wanted), Some(serving)) if wanted != serving => return Err(refused(strings::other_port(serving))),
        // The host does not try again after a server of its own has failed to start.
        (Some(port), None) => {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| refused(strings::port_taken(port, error)))?;
        }
        _ => {}
    }
    let mut sessions = library::newest_in(engine, folder.clone(), LISTED_SESSIONS).await.unwrap_or_default();
    sessions.reverse();
    let served = engine.host.call(ServeWeb { port, folder, sessions }).await?;
    let fragment = session.map(|session| format!("#sotto={session}")).unwrap_or_default();
    Ok(WebOpened { url: served.url + &fragment, notices: yield_notice(&served.yielded).into_iter().collect() })
}

async fn attend(caller: Caller, _: Attend, present: Items<()>) -> Result<()> {
    let _present = caller.engine.presence.enter(Who::Client);
    present.send(()).await;
    pending().await
}
