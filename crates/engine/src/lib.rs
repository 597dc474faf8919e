//! The engine: one per home, started by the plugin, holding every feature's logic.
//!
//! It calls the plugin on its standard streams and answers clients on a private socket.

mod advisor;
mod branches;
mod btw;
mod caller;
mod clarify;
mod compat;
mod controls;
mod explain;
mod failures;
mod files;
mod images;
mod jev;
mod library;
mod lifetime;
mod review;
mod rewrite;
mod server;
mod sessions;
mod settings;
mod setup;
pub mod side_call;
mod store;
mod strings;
mod text;
mod usage;
mod web;

/// What reads each feature's replies from a model. Public for the fuzzer.
pub mod replies {
    pub use crate::advisor::parse as advisor;
    pub use crate::clarify::reply as clarify;
    pub use crate::explain::prompt::reply as explain;
    pub use crate::jev::response as jev;
    pub use crate::review::answers as review;
}

pub use server::run;
use sotto_host::Home;
use sotto_protocol::host::Activity;
use sotto_protocol::setup::HostInfo;
use sotto_protocol::{Category, Failure, Method, Result, rpc};
use sotto_settings::Settings;
use tokio::sync::watch;

pub struct Engine {
    home: Home,
    host: Host,
    host_info: HostInfo,
    activity: watch::Receiver<Activity>,
    presence: lifetime::Presence,
    renewal: lifetime::renewal::State,
    sessions: sessions::Followed,
    library: library::Library,
    files: files::Files,
    clarify: clarify::State,
    branches: branches::State,
    advisor: advisor::State,
    review: review::State,
    explain: explain::State,
    web: web::State,
    store: store::Store,
    side_calls: side_call::Running,
    settings_watcher: settings::Watcher,
    stopping: tokio_util::sync::CancellationToken,
}

impl Engine {
    /// Settings that cannot be read stop whatever depends on them: a default could spend or send what the user ruled out.
    fn settings(&self) -> Result<Settings> {
        Settings::load(&self.home.data_dir()).map_err(|why| Failure::new(Category::Error, "BAD_SETTINGS", why))
    }

    /// For work that must stop or start when a setting changes.
    fn settings_changes(&self) -> watch::Receiver<()> {
        self.settings_watcher.subscribe()
    }

    /// Returns once a switch is off. Settings that cannot be read, as in the middle of an edit, change nothing.
    async fn switched_off(&self, is_on: fn(&Settings) -> bool) {
        let mut changes = self.settings_changes();
        while self.settings().ok().as_ref().is_none_or(is_on) {
            let _ = changes.changed().await;
        }
    }
}

/// Keeps work that grows with its input off the one thread that serves every client.
async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Failure::internal())
}

/// Milliseconds since the Unix epoch.
fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// The plugin, with its errors put in words for the user.
#[derive(Clone)]
struct Host(rpc::Client);

impl Host {
    async fn call<M: Method>(&self, params: M) -> Result<M::Result> {
        self.stream(params, drop).await
    }

    async fn stream<M: Method>(&self, params: M, on_item: impl FnMut(M::Item)) -> Result<M::Result> {
        self.0.stream(params, on_item).await.map_err(failures::of_host)
    }
}
