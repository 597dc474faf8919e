//! The host's plugins. Sotto's own are among them, and the host would remove those as readily as any.

use sotto_protocol::controls::{ChangePlugin, ListPlugins, PluginChanged, PluginEntry, PluginOrigin};
use sotto_protocol::rpc::Items;
use sotto_protocol::{Category, Failure, Result};

use super::{relay, relay_latest, strings};
use crate::caller::Caller;

const OWN_PACKAGES: [&str; 2] = ["dsh-sotto", "dsh-sotto-lean"];

pub async fn list(caller: Caller, request: ListPlugins) -> Result<Vec<PluginEntry>> {
    let mut plugins = relay(caller, request).await?;
    for plugin in plugins.iter_mut().filter(|plugin| OWN_PACKAGES.contains(&plugin.name.as_str())) {
        plugin.origin = PluginOrigin::Sotto;
    }
    plugins.sort_by_key(|plugin| plugin.origin);
    Ok(plugins)
}

pub async fn change(caller: Caller, change: ChangePlugin, progress: Items<String>) -> Result<PluginChanged> {
    let (ChangePlugin::Install(name) | ChangePlugin::Remove(name)) = &change;
    if OWN_PACKAGES.contains(&name.as_str()) {
        return Err(Failure::new(Category::Conflict, "OWN_PACKAGE", strings::own_package(name)));
    }
    relay_latest(caller, change, progress, |_| {}).await
}
