//! The host's web server, as a script sees it.

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use crate::wait::TIMEOUT;

#[derive(Clone)]
pub struct Site {
    pub origin: String,
    /// None for a client that has not logged in.
    pub cookie: Option<String>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub body: String,
}

impl Site {
    /// Logs in at the address that `sotto web` printed.
    pub fn log_in(url: &str) -> Self {
        let url = url.split('#').next().unwrap_or(url);
        let response = agent().get(url).call().expect("the host answers");
        let cookie = response.headers()["set-cookie"].to_str().unwrap().split(';').next().map(str::to_owned);
        Self { origin: url.split("/?").next().unwrap_or(url).to_owned(), cookie }
    }

    #[must_use]
    pub fn anonymous(&self) -> Self {
        Self { cookie: None, ..self.clone() }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: impl ToString) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    /// Calls a Remote method such as `clarify/start`, in the host's envelope.
    pub fn remote(&self, method: &str, args: Value) -> Answer {
        let request = json!({ "type": "client-request", "rpcId": "1", "method": method, "payload": { "args": args } });
        self.post(&format!("/api/{method}"), request)
    }

    fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.origin));
        if let Some(cookie) = &self.cookie {
            request = request.header("cookie", cookie);
        }
        let request = request.header("content-type", "application/json").body(body).unwrap();
        let mut response = agent().run(request).expect("the host answers");
        Answer { status: response.status().as_u16(), body: response.body_mut().read_to_string().unwrap() }
    }
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }
}

fn agent() -> Agent {
    let config = Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
    config.timeout_global(Some(TIMEOUT)).build().into()
}
