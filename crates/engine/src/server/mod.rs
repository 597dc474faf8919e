//! The engine's life: take the home, greet the plugin, serve the socket.

mod handover;
mod strings;

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use sotto_host::Home;
use sotto_i18n::Text;
use sotto_os::socket::{Halves, Listener, Socket};
use sotto_os::{Peer, signals};
use sotto_protocol::host::{Activity, Exit, Greet, Watch};
use sotto_protocol::rpc::{self, Router};
use sotto_protocol::{Category, Failure, VERSION};
use tokio::sync::watch;

use crate::caller::Caller;
use crate::store::Store;
use crate::strings::cannot_serve;
use crate::{
    Engine, Host, advisor, branches, btw, clarify, compat, controls, explain, files, jev, library, lifetime, review,
    rewrite, sessions, setup, usage, web,
};

/// How long a refused peer may take to ask, and so hear why.
const REFUSAL_WAIT: Duration = Duration::from_secs(5);

/// Time for clients to hear that the stop is deliberate.
const FAREWELL: Duration = Duration::from_millis(50);

enum End {
    HostGone,
    /// The plugin sends SIGTERM when the host shuts down in good order.
    Stopped,
    /// Nobody needs this host, or a new one is to take its place.
    Done,
}

/// Returns when the host has gone or is going.
pub async fn run(home: Home) -> Result<(), Text> {
    // The plugin calls on this, for the browser and the agent.
    let plugin = Socket::inherited().and_then(Socket::split).map_err(|error| cannot_serve("the plugin", error))?;
    home.prepare()?;
    // Ctrl+C in the user's own host comes here too. Dying of it would look like a crash, so the host says when to stop.
    let _interrupts = signals::interrupts().map_err(|error| cannot_serve("SIGINT", error))?;
    // Not our parent, which is some other process if the host has just died.
    if let Some(host) = std::env::var("SOTTO_HOST_PID").ok().and_then(|pid| pid.parse().ok()) {
        sotto_host::mark_own_host(host);
    }
    let host = Host(rpc::Client::new(tokio::io::stdin(), tokio::io::stdout()));
    let _lock = tokio::select! {
        lock = handover::take_home(&home, &host) => lock?,
        () = host.0.closed() => return Ok(()),
    };

    let store = Store::open(home.data_dir().join("sotto.db"));
    let host_info = host.call(Greet { protocol: VERSION }).await.map_err(|failure| failure.message)?;
    let (report, activity) = watch::channel(Activity::default());
    let socket = home.socket();
    let engine = Arc::new(Engine {
        settings_watcher: crate::settings::Watcher::start(&home.data_dir()),
        home,
        host: host.clone(),
        host_info,
        activity,
        presence: Default::default(),
        renewal: Default::default(),
        sessions: Default::default(),
        library: Default::default(),
        files: Default::default(),
        clarify: Default::default(),
        branches: Default::default(),
        advisor: Default::default(),
        review: Default::default(),
        explain: Default::default(),
        web: Default::default(),
        store,
        side_calls: Default::default(),
        stopping: Default::default(),
    });

    // Holding the lock proves that any socket there is a dead engine's.
    let _ = fs::remove_file(&socket);
    let listener = Listener::bind(&socket).map_err(|error| cannot_serve(socket.display(), error))?;
    let mut terminate = signals::terminations().map_err(|error| cannot_serve("SIGTERM", error))?;
    let watch = async {
        // A host without the services to watch can still be asked what it lacks.
        let _ = host.stream(Watch {}, |activity| drop(report.send_replace(activity))).await;
        host.0.closed().await;
    };
    let end = tokio::select! {
        () = watch => End::HostGone,
        _ = terminate.recv() => End::Stopped,
        () = lifetime::until_idle(&engine) => End::Done,
        () = lifetime::renewal::until_due(&engine) => End::Done,
        never = accept(listener, plugin, &engine) => never,
        never = library::maintain(&engine) => never,
        never = maintain_features(&engine) => never,
        never = lifetime::stop_orphans(&engine) => never,
        never = lifetime::release_memory(&engine) => never,
    };
    let _ = fs::remove_file(&socket);
    match end {
        End::HostGone => {}
        End::Stopped => {
            engine.stopping.cancel();
            tokio::time::sleep(FAREWELL).await;
        }
        End::Done => {
            engine.stopping.cancel();
            let _ = host.call(Exit {}).await;
            tokio::select! { () = host.0.closed() => {}, _ = terminate.recv() => {} }
        }
    }
    Ok(())
}

async fn maintain_features(engine: &Arc<Engine>) -> ! {
    tokio::join!(branches::maintain(engine), explain::maintain(engine));
    loop {
        std::future::pending::<()>().await;
    }
}

async fn accept(mut listener: Listener, plugin: Halves, engine: &Arc<Engine>) -> ! {
    let mut router = Router::default();
    for routes in [
        setup::routes,
        lifetime::routes,
        sessions::routes,
        usage::routes,
        rewrite::routes,
        btw::routes,
        library::routes,
        controls::routes,
        sessions::reading::routes,
        files::routes,
        crate::settings::routes,
        clarify::routes,
        branches::routes,
        advisor::routes,
        review::routes,
        explain::routes,
        jev::routes,
        web::routes,
        compat::routes,
    ] {
        routes(&mut router);
    }
    let router = Arc::new(router.guarded(lifetime::renewal::admit));
    tokio::spawn(serve_plugin(plugin, engine.clone(), router.clone()));
    loop {
        match listener.accept().await {
            Ok((halves, peer)) => drop(tokio::spawn(serve(halves, peer, engine.clone(), router.clone()))),
            Err(error) => {
                // Usually out of descriptors, which passes as clients leave.
                eprintln!("sotto: cannot accept a client: {error}");
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

/// The plugin is not a client that keeps the host awake, and its commands run in the host's own environment.
async fn serve_plugin((reader, writer): Halves, engine: Arc<Engine>, router: Arc<Router<Caller>>) {
    let caller = Caller::new(engine);
    caller.introduce(sotto_protocol::setup::environment());
    router.serve(caller, reader, writer).await;
}

async fn serve((reader, writer): Halves, peer: Option<Peer>, engine: Arc<Engine>, router: Arc<Router<Caller>>) {
    match sotto_host::admit(peer, engine.host_info.pid) {
        Ok(()) => {
            let _present = engine.presence.enter(lifetime::Who::Client);
            router.serve(Caller::new(engine), reader, writer).await;
        }
        Err(why) => {
            let refusal = rpc::refuse(reader, writer, Failure::new(Category::Unavailable, "FORBIDDEN", why));
            let _ = tokio::time::timeout(REFUSAL_WAIT, refusal).await;
        }
    }
}
