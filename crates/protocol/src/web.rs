//! DSH's own page: switching it on, and what only the page asks for.

use macro_rules_attribute::apply;
use sotto_i18n::Text;

use crate::methods::methods;
use crate::session::SessionId;
use crate::side_call::Usage;

/// Switches the page on if it is off, and lists `folder` in it.
#[apply(wire)]
pub struct OpenWeb {
    /// Any free one by default.
    pub port: Option<u16>,
    pub folder: String,
    /// The session that the page opens with.
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct WebOpened {
    /// It holds the login token, so it is shown to the user and written nowhere.
    pub url: String,
    #[cfg_attr(test, ts(type = "Array<{ en: string, zh: string }>"))]
    pub notices: Vec<Text>,
}

/// Keeps the host up for as long as a page is open.
#[apply(wire)]
pub struct Attend {}

/// The usage of one session, or of all, now and whenever it changes.
#[apply(wire)]
pub struct WatchUsage {
    pub session: Option<SessionId>,
}

#[apply(wire)]
pub struct CompareWords {
    pub old: String,
    pub new: String,
}

#[apply(wire)]
#[derive(PartialEq)]
pub enum WordChange {
    Kept(String),
    Removed(String),
    Added(String),
}

#[apply(wire)]
pub struct ReadWebPort {}

#[apply(wire)]
pub struct ServeWeb {
    pub port: Option<u16>,
    pub folder: String,
    /// Those of the folder that are listed under it, oldest first.
    pub sessions: Vec<SessionId>,
}

#[apply(wire)]
pub struct WebServed {
    pub url: String,
    /// Names and routes of ours that another plugin has.
    pub yielded: Vec<String>,
}

methods! {
    EngineMethods {
        "web/open": OpenWeb => WebOpened;
        "web/attend": Attend => (), streams ();
        "usage/watch": WatchUsage => (), streams Usage;
        "words/compare": CompareWords => Vec<WordChange>;
    }
    HostMethods {
        "host/web/port": ReadWebPort => Option<u16>;
        "host/web/serve": ServeWeb => WebServed;
    }
}
