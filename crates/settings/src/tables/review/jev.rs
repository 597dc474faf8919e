//! What Jev's settings may hold.

use std::net::IpAddr;

use crate::Kind;

pub const DEFAULT_JEV_ENDPOINT: &str = "https://api.typesafe.ai/v1/systemone";

pub const ENDPOINT: Kind = Kind::Shaped(is_endpoint, an_endpoint);
pub const MODEL: Kind = Kind::Shaped(is_jev_model, a_model);

sotto_i18n::strings! {
    an_endpoint {
        en: "an https:// address (http:// only for a loopback IP) with no user name, query or fragment",
        zh: "不含用户名、查询参数和片段的 https:// 地址（仅回环 IP 可用 http://）",
    }
    a_model {
        en: "1 to 128 letters, digits and ._:/- that start with a letter or digit",
        zh: "以字母或数字开头的 1 到 128 个字母、数字或 ._:/- 字符",
    }
}

/// The key travels in a header, so only a request that stays on this machine may go unencrypted.
fn is_endpoint(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let authority = rest.split('/').next().unwrap_or_default();
    let with_port = authority.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let host = with_port.map_or(authority, |(host, _)| host);
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    let is_name = !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c));
    url.len() <= 2_048
        && url.chars().all(|c| c.is_ascii_graphic() && !"?#\\".contains(c))
        && match scheme {
            "https" => is_name || address.is_ok(),
            "http" => address.is_ok_and(|address| address.is_loopback()),
            _ => false,
        }
}

pub fn is_jev_model(id: &str) -> bool {
    id.len() <= 128
        && id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && id.chars().all(|c| c.is_ascii_alphanumeric() || "._:/-".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_can_go_only_where_the_address_plainly_says() {
        for good in [DEFAULT_JEV_ENDPOINT, "https://jev.example:8443", "http://127.0.0.1:80/v1", "http://[::1]/"] {
            assert!(is_endpoint(good), "{good}");
        }
        for bad in [
            "jev.example",
            "https://",
            "http://jev.example",
            "http://127.0.0.1.example",
            "http://127.0.0.1:80@jev.example",
            "https://me:word@jev.example",
            "https://jev.example/?a=1",
            "https://jev.example/#a",
            "https://jev.example/a b",
        ] {
            assert!(!is_endpoint(bad), "{bad}");
        }
    }
}
