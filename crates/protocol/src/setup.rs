//! Connecting, and what a conversation needs before it can start.

use std::collections::BTreeMap;
use std::time::Duration;

use macro_rules_attribute::apply;
use sotto_i18n::Text;
use sotto_os::socket::Socket;

use crate::doctor::Gap;
use crate::renewal::Build;
use crate::rpc::Client;
use crate::session::{SessionId, Status};
use crate::{Category, Failure, Result, strings};

/// The kernel accepts connections for an engine that is frozen, too.
const HELLO_WAIT: Duration = Duration::from_secs(20);

/// The first request of every connection.
#[apply(wire)]
pub struct Hello {
    pub protocol: u32,
    pub build: Option<Build>,
    /// The shell commands of the sessions that this client prompts run in it, less its secrets.
    pub environment: BTreeMap<String, String>,
}

/// Opens a connection to the engine on behalf of this process.
pub async fn greet(socket: Socket) -> Result<(Client, Welcome)> {
    let (reader, writer) = socket.split().map_err(|_| Failure::disconnected())?;
    let client = Client::new(reader, writer);
    let hello = Hello { protocol: crate::VERSION, build: Build::own().cloned(), environment: environment() };
    let hello = tokio::time::timeout(HELLO_WAIT, client.call(hello));
    let welcome =
        hello.await.map_err(|_| Failure::new(Category::Unavailable, "UNRESPONSIVE", strings::unresponsive()))??;
    Ok((client, welcome))
}

#[apply(wire)]
pub struct Welcome {
    pub host: HostInfo,
    pub engine_pid: u32,
    /// What this client's user should be told once.
    #[cfg_attr(test, ts(type = "Array<{ en: string, zh: string }>"))]
    pub notices: Vec<Text>,
}

#[apply(wire)]
pub struct HostInfo {
    pub version: String,
    pub pid: u32,
    /// Services, and members of them, that the plugin uses and this host lacks.
    pub missing: Vec<Gap>,
    /// Names and routes of ours that another plugin has.
    pub yielded: Vec<String>,
}

#[apply(wire)]
pub struct Check {}

#[apply(wire)]
pub struct Readiness {
    /// Those that have what they need to answer.
    pub providers: Vec<String>,
    /// What a new session would start with.
    pub blank: Status,
}

impl Readiness {
    pub fn can_answer(&self, status: &Status) -> bool {
        status.route.as_ref().is_none_or(|route| self.providers.contains(&route.provider))
    }
}

/// Fails, with the remedy, if shell commands cannot be confined.
#[apply(wire)]
pub struct CheckSandbox {}

/// Fails, with the reason, if `sotto.db` cannot be used.
#[apply(wire)]
pub struct CheckStore {}

/// Lists the models of an OpenAI-compatible endpoint.
#[apply(wire)]
pub struct Discover {
    pub base_url: String,
    pub key: String,
}

/// Stores a credential through the host and makes its provider the default.
#[apply(wire)]
pub struct Login {
    pub key: String,
    /// Absent for DeepSeek itself.
    pub endpoint: Option<Endpoint>,
    /// A session to move to that provider.
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct Endpoint {
    pub base_url: String,
    pub model: String,
}

/// This process's variables, less any that are not Unicode.
pub fn environment() -> BTreeMap<String, String> {
    std::env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok())).collect()
}
