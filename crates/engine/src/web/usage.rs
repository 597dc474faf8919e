//! Pushes usage to the page.

use std::sync::OnceLock;
use std::time::Duration;

use sotto_protocol::host::Activity;
use sotto_protocol::rpc::Items;
use sotto_protocol::session::SessionId;
use sotto_protocol::side_call::{ReadUsage, Usage};
use sotto_protocol::web::WatchUsage;
use sotto_protocol::{Failure, Result};
use tokio::sync::watch;

use crate::Engine;
use crate::caller::Caller;

/// A review ends many calls at once.
const GATHER: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct LedgerChanges(OnceLock<watch::Sender<()>>);

pub async fn watch(caller: Caller, WatchUsage { session }: WatchUsage, reports: Items<Usage>) -> Result<()> {
    let (mut ledger, mut activity) = (ledger_changes(&caller.engine), caller.engine.activity.clone());
    // The host's count moves only with the work of the sessions that it is of.
    let counts = |id: &SessionId| session.as_ref().is_none_or(|session| session == id);
    let work = |activity: &Activity| {
        let busy = activity.busy.iter().filter(|busy| counts(&busy.session));
        let waiting = activity.waiting.iter().filter(|waiting| counts(&waiting.session));
        (Vec::from_iter(busy.map(|busy| (busy.session.clone(), busy.jobs))), waiting.count())
    };
    loop {
        ledger.mark_unchanged();
        let before = work(&activity.borrow());
        let report = async {
            reports.send(crate::usage::read(caller.clone(), ReadUsage { session: session.clone() }, None).await?).await;
            Ok::<_, Failure>(())
        };
        // It looks out meanwhile, or a turn could begin and end unseen.
        let change = async {
            tokio::select! {
                _ = ledger.changed() => {}
                true = async { activity.wait_for(|activity| work(activity) != before).await.is_ok() } => {}
            }
            Ok(())
        };
        tokio::try_join!(report, change)?;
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
