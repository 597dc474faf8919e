//! The attempts in progress, so that one can be cancelled by its row in the ledger.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::watch;

#[derive(Clone, Default)]
pub struct Running(Arc<Mutex<HashMap<i64, watch::Sender<()>>>>);

impl Running {
    pub fn any(&self) -> bool {
        self.0.lock().unwrap().values().any(|attempt| !attempt.is_closed())
    }

    /// Returns once the attempt has ended, or at once if it is not running.
    pub async fn cancel(&self, row: i64) {
        let Some(attempt) = self.0.lock().unwrap().get(&row).cloned() else { return };
        attempt.send_replace(());
        attempt.closed().await;
    }

    /// The attempt counts as running until the receiver is dropped, which changes if it is cancelled.
    pub(super) fn enter(&self, row: i64) -> watch::Receiver<()> {
        let (attempt, cancelled) = watch::channel(());
        let mut attempts = self.0.lock().unwrap();
        attempts.retain(|_, attempt| !attempt.is_closed());
        attempts.insert(row, attempt);
        cancelled
    }
}
