//! What every command starts from: where the home is, and how to reach its engine.

use sotto_host::{Location, Plugin};
use sotto_i18n::Text;
use sotto_protocol::rpc::Client;
use sotto_protocol::session::{Resume, SessionId, Which};
use sotto_protocol::setup::{self, Welcome};
use sotto_protocol::{Category, Failure, Result};

use crate::cli::SessionChoice;
use crate::output::{self, Output};
use crate::{strings, upgrade};

pub const PLUGIN: Plugin = Plugin {
    index_js: include_str!(concat!(env!("OUT_DIR"), "/index.js")),
    client_js: include_str!(concat!(env!("OUT_DIR"), "/client.js")),
    resolve_fix_cjs: include_str!(concat!(env!("OUT_DIR"), "/resolve-fix.cjs")),
};

pub struct Context {
    pub location: Location,
    pub output: Output,
    pub choice: SessionChoice,
}

impl Context {
    /// Fetches and starts the host if need be.
    pub async fn greet(&self) -> Result<(Client, Welcome)> {
        let (mut attempts, report) = (0, |text| output::progress(&text));
        loop {
            upgrade::start_host(&self.location.home, None).map_err(failed)?;
            let socket =
                sotto_host::connect(&self.location, &PLUGIN, &mut { report }, &mut { report }).map_err(failed)?;
            match setup::greet(socket).await {
                // An idle host may have been on its way out.
                Err(failure) if failure.is_disconnect() && attempts < 2 => attempts += 1,
                outcome => return outcome,
            }
        }
    }

    /// As [`Self::greet`], telling the user what they should know.
    pub async fn connect(&self) -> Result<Client> {
        let (client, welcome) = self.greet().await?;
        self.location.notice.iter().chain(&welcome.notices).for_each(output::progress);
        Ok(client)
    }

    /// What `-c` or `-r ID` asked for.
    pub fn which(&self) -> Result<Option<Which>> {
        match &self.choice.resume {
            Some(Some(id)) => Ok(Some(Which::Id(id.clone()))),
            _ if self.choice.last => Ok(Some(Which::LastIn(folder()?))),
            _ => Ok(None),
        }
    }

    /// The chosen session, for a command that only reads it.
    pub async fn session(&self, client: &Client) -> Result<Option<SessionId>> {
        if self.which()?.is_none() { Ok(None) } else { self.session_or_last(client).await.map(Some) }
    }

    /// The same, or else the one last used in this folder.
    pub async fn session_or_last(&self, client: &Client) -> Result<SessionId> {
        let which = self.which()?.unwrap_or(Which::LastIn(folder()?));
        client.call(Resume { which, unarchive: false }).await
    }
}

pub fn folder() -> Result<String> {
    let folder = std::env::current_dir().map_err(|error| failed(strings::no_folder(error)))?;
    folder.into_os_string().into_string().map_err(|name| failed(strings::folder_not_unicode(name.display())))
}

/// A failure of this process, as opposed to one that the engine reports.
pub fn failed(message: Text) -> Failure {
    Failure::new(Category::Error, "FAILED", message)
}
