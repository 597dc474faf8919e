//! Replacing a host that is out of date or has grown large. Every version must be able to read these types.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use macro_rules_attribute::apply;

use crate::methods::methods;

/// The file that a process of Sotto was started from, as it was then.
#[apply(wire)]
#[derive(PartialEq)]
pub struct Build {
    pub version: String,
    pub program: String,
    pub bytes: u64,
    /// Milliseconds since the Unix epoch.
    pub modified: u64,
}

impl Build {
    /// This process's. The first call must come before the file can have been replaced.
    pub fn own() -> Option<&'static Self> {
        static OWN: LazyLock<Option<Build>> =
            LazyLock::new(|| Build::read(env!("CARGO_PKG_VERSION"), std::env::current_exe().ok()?.to_str()?));
        OWN.as_ref()
    }

    /// `None` if the file has gone.
    pub fn is_replaced(&self) -> Option<bool> {
        Self::read(&self.version, &self.program).map(|now| now != *self)
    }

    fn read(version: &str, program: &str) -> Option<Self> {
        let file = std::fs::metadata(program).ok()?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        Some(Self { version: version.into(), program: program.into(), bytes: file.len(), modified })
    }
}

/// Returns when the host is being ended on purpose. With no renewal, it should stay down until the user needs it.
///
/// A client that has this open promises to reconnect, so its being there does not put off a renewal.
#[apply(wire)]
pub struct AwaitStop {}

/// The client is to run `PROGRAM host start` in this environment, and connect again.
#[apply(wire)]
pub struct Renewal {
    pub program: String,
    /// The old host's, whose keys and proxies the client may lack.
    pub environment: BTreeMap<String, String>,
}

/// The host's resident memory in MiB.
#[apply(wire)]
pub struct ReadSize {}

methods! {
    EngineMethods {
        "awaitStop": AwaitStop => Option<Renewal>;
    }
    HostMethods {
        "host/size": ReadSize => u64;
    }
}
