//! The handshake, and signing in to a provider.

use std::time::Duration;

use sotto_host::PINNED_VERSION;
use sotto_i18n::Text;
use sotto_protocol::doctor::{Gap, Probe, ProbeHost};
use sotto_protocol::host::{DiscoverModels, NewProvider, ProbeSandbox, ReadCatalog, ReadDefaults, SaveLogin};
use sotto_protocol::rpc::Router;
use sotto_protocol::session::Status;
use sotto_protocol::setup::{Check, CheckSandbox, CheckStore, Discover, Endpoint, Hello, Login, Readiness, Welcome};
use sotto_protocol::{Category, Failure, Result, VERSION};

use crate::caller::{Caller, Environment};
use crate::{lifetime, sessions, strings};

const DISCOVERY_WAIT: Duration = Duration::from_secs(20);

pub fn routes(router: &mut Router<Caller>) {
    router.on(hello).on(check).on(check_sandbox).on(check_store).on(discover).on(login);
    router.on(async |caller: Caller, _: Probe| caller.engine.host.call(ProbeHost {}).await);
}

async fn hello(caller: Caller, Hello { protocol, build, environment }: Hello) -> Result<Welcome> {
    let behind = caller.engine.renewal.meet(build);
    if protocol != VERSION {
        let why = match (protocol < VERSION, lifetime::is_managed()) {
            (true, _) => strings::client_too_old(),
            (false, true) => strings::host_too_old(),
            (false, false) => strings::upgrade_own_host(),
        };
        return Err(Failure::new(Category::Conflict, "VERSION_MISMATCH", why));
    }
    let host = caller.engine.host_info.clone();
    let mut notices: Vec<_> = provider_differences(&environment).chain(behind).collect();
    if host.version != PINNED_VERSION {
        notices.push(strings::untested_host(&host.version, PINNED_VERSION));
    }
    notices.extend(host.missing.iter().map(Gap::as_service));
    notices.extend(crate::web::yield_notice(&host.yielded));
    caller.introduce(environment);
    Ok(Welcome { host, engine_pid: std::process::id(), notices })
}

/// The host reads these once, from the terminal that started it. The engine has inherited the same.
fn provider_differences(terminal: &Environment) -> impl Iterator<Item = Text> {
    let differs = |name: &&str| {
        let (here, there) = (terminal.get(*name), std::env::var(name).ok());
        // With no key of its own, a terminal is content with the host's. With no base URL it expects DeepSeek itself.
        here != there.as_ref() && (here.is_some() || *name == "DEEPSEEK_BASE_URL")
    };
    ["DEEPSEEK_API_KEY", "DEEPSEEK_BASE_URL"].into_iter().filter(differs).map(strings::other_environment)
}

async fn check(caller: Caller, _: Check) -> Result<Readiness> {
    let host = &caller.engine.host;
    let (defaults, catalog) = tokio::try_join!(host.call(ReadDefaults {}), host.call(ReadCatalog {}))?;
    let route = Some(sessions::with_effort(host, defaults.route).await);
    let blank = Status { route, preset: defaults.preset, permission: defaults.permission, ..Status::default() };
    Ok(Readiness { providers: catalog.into_iter().map(|provider| provider.id).collect(), blank })
}

async fn check_store(caller: Caller, _: CheckStore) -> Result<()> {
    caller.engine.store.run(|_| Ok(())).await
}

async fn check_sandbox(caller: Caller, _: CheckSandbox) -> Result<()> {
    let works = caller.engine.host.call(ProbeSandbox {}).await?;
    works.then_some(()).ok_or_else(|| Failure::new(Category::Unavailable, "NO_SANDBOX", strings::no_sandbox()))
}

async fn discover(caller: Caller, Discover { base_url, key }: Discover) -> Result<Vec<String>> {
    let request = DiscoverModels { base_url: clean_url(&base_url)?.0.to_owned(), key: clean_key(&key)? };
    let timed_out = || Failure::new(Category::Unavailable, "TIMEOUT", strings::unreachable(&base_url));
    tokio::time::timeout(DISCOVERY_WAIT, caller.engine.host.call(request)).await.map_err(|_| timed_out())?
}

async fn login(caller: Caller, Login { key, endpoint, session }: Login) -> Result<()> {
    let provider = endpoint.as_ref().map(new_provider).transpose()?;
    caller.engine.host.call(SaveLogin { key: clean_key(&key)?, provider, session }).await
}

fn new_provider(Endpoint { base_url, model }: &Endpoint) -> Result<NewProvider> {
    let (base_url, authority) = clean_url(base_url)?;
    let name: String = authority.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
    Ok(NewProvider {
        id: format!("custom-{}", name.to_ascii_lowercase()),
        credential: format!("CUSTOM_{}_API_KEY", name.to_ascii_uppercase().replace('-', "_")),
        base_url: base_url.to_owned(),
        model: model.trim().to_owned(),
    })
}

/// The base URL and its host, from what people copy out of a provider's documentation.
fn clean_url(typed: &str) -> Result<(&str, &str)> {
    let url = typed.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://")).unwrap_or_default();
    let authority = rest.split('/').next().unwrap_or_default();
    if authority.is_empty() || authority.contains('@') || !url.chars().all(|c| c.is_ascii_graphic()) {
        return Err(Failure::new(Category::Error, "BAD_URL", strings::bad_url()));
    }
    Ok((url, authority))
}

pub fn clean_key(typed: &str) -> Result<String> {
    let key = typed.trim_matches(|c: char| c.is_whitespace() || "\"'“”\u{feff}\u{200b}".contains(c));
    if key.is_empty() || !key.chars().all(|c| c.is_ascii_graphic()) {
        return Err(Failure::new(Category::Error, "BAD_KEY", strings::bad_key()));
    }
    Ok(key.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_taken_as_it_was_pasted() {
        assert_eq!(clean_key(" “sk-12ab”\r\n").unwrap(), "sk-12ab");
        for junk in ["", "  ", "sk-12 ab", "ｓｋ－１２"] {
            assert_eq!(clean_key(junk).unwrap_err().code, "BAD_KEY");
        }
    }

    #[test]
    fn an_endpoint_is_named_after_its_host() {
        let endpoint = |url: &str| new_provider(&Endpoint { base_url: url.into(), model: "m".into() });
        let provider = endpoint(" https://API.example.com:8443/v1/chat/completions/ ").unwrap();
        assert_eq!(provider.id, "custom-api-example-com-8443");
        assert_eq!(provider.credential, "CUSTOM_API_EXAMPLE_COM_8443_API_KEY");
        assert_eq!(provider.base_url, "https://API.example.com:8443/v1");
        for junk in ["example.com", "https：//example.com", "https://me:secret@example.com", "http://"] {
            assert_eq!(endpoint(junk).unwrap_err().code, "BAD_URL");
        }
    }
}
