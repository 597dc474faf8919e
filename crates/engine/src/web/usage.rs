//! Pushes usage to the page.

use std::sync::OnceLock;
use std::time::Duration;

use sotto_protocol::Result;
use sotto_protocol::rpc::Items;
use sotto_protocol::side_call::{ReadUsage, Usage};
use sotto_protocol::web::WatchUsage;
use tokio::sync::watch;

use crate::Engine;
use crate::caller::Caller;

/// A review ends many calls at once.
const GATHER: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct LedgerChanges(OnceLock<watch::Sender<()>>);

pub async fn watch(caller: Caller, WatchUsage { session }: WatchUsage, reports: Items<Usage>) -> Result<()> {
    let (mut ledger, mut activity) = (ledger_changes(&caller.engine), caller.engine.activity.clone());
    loop {
        ledger.mark_unchanged();
        activity.mark_unchanged();
        reports.send(crate::usage::read(caller.clone(), ReadUsage { session: session.clone() }).await?).await;
        tokio::select! {
            _ = ledger.changed() => {}
            Ok(()) = activity.changed() => {}
        }
        tokio::time::sleep(GATHER).await;
    }
}

fn ledger_changes(engine: &Engine) -> watch::Receiver<()> {
    let start = || {
        let changed = watch::Sender::new(());
        let notify = changed.clone();
        let on_write = move |_, _: &str, table: &str, _| {
            if table == "side_calls" {
                notify.send_replace(());
            }
        };
        drop(engine.store.run(|database| database.update_hook(Some(on_write))));
        changed
    };
    engine.web.ledger.0.get_or_init(start).subscribe()
}
