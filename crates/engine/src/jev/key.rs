//! Jev's key. The host keeps it and sends it; the engine only says which one.

use sha2::{Digest, Sha256};
use sotto_protocol::jev::{
    ClearJevKey, HasJevCredential, JevKey, JevKeyState, ReadJevKey, SetJevKey, StoreJevCredential,
};
use sotto_protocol::rpc::Router;
use sotto_protocol::{Category, Failure, Result};
use sotto_settings::DEFAULT_JEV_ENDPOINT;

use super::strings;
use crate::Engine;
use crate::caller::Caller;

const MAX_KEY_CHARS: usize = 4_096;

pub fn routes(router: &mut Router<Caller>) {
    router.on(status).on(set).on(clear);
}

/// The name of the credential that `endpoint` may be sent, if the host has one.
pub async fn find(engine: &Engine, endpoint: &str) -> Result<Option<String>> {
    let borrowed = (endpoint == DEFAULT_JEV_ENDPOINT).then(|| "TYPESAFE_API_KEY".to_owned());
    for name in [own_credential(endpoint)].into_iter().chain(borrowed) {
        if engine.host.call(HasJevCredential { name: name.clone() }).await? {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

fn own_credential(endpoint: &str) -> String {
    format!("SOTTO_JEV_{}_KEY", hex::encode_upper(&Sha256::digest(endpoint)[..16]))
}

async fn status(caller: Caller, _: ReadJevKey) -> Result<JevKey> {
    let endpoint = caller.engine.settings()?.review.jev_endpoint;
    let state = match find(&caller.engine, &endpoint).await? {
        Some(name) if name == own_credential(&endpoint) => JevKeyState::Saved,
        Some(_) => JevKeyState::Borrowed,
        None => JevKeyState::Missing,
    };
    Ok(JevKey { endpoint, state })
}

async fn set(caller: Caller, SetJevKey { key }: SetJevKey) -> Result<JevKey> {
    if !key.trim().is_empty() {
        let key = crate::setup::clean_key(&key).ok().filter(|key| key.len() <= MAX_KEY_CHARS);
        let key = key.ok_or_else(|| Failure::new(Category::Error, "BAD_KEY", strings::bad_key()))?;
        store(&caller.engine, Some(key)).await?;
    }
    status(caller, ReadJevKey {}).await
}

async fn clear(caller: Caller, _: ClearJevKey) -> Result<JevKey> {
    store(&caller.engine, None).await?;
    status(caller, ReadJevKey {}).await
}

async fn store(engine: &Engine, value: Option<String>) -> Result<()> {
    let name = own_credential(&engine.settings()?.review.jev_endpoint);
    engine.host.call(StoreJevCredential { name, value }).await
}
