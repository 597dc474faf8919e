//! Turns a [`Location`] into the executable to run.

use std::path::PathBuf;

use sotto_i18n::Text;

use crate::version::{self, Answer, PINNED_VERSION};
use crate::{Location, Report, Runtime, install, locate, strings};

/// The host that will run, fetched first if need be.
pub fn executable(location: &Location, progress: Report, warn: Report) -> Result<PathBuf, Text> {
    match &location.runtime {
        Runtime::Own(dsh) => {
            // A refusal is never taken from memory: the user may just have put it right.
            match version::remembered(dsh).filter(Answer::is_supported).unwrap_or_else(|| version::ask(dsh)) {
                Answer::Pinned | Answer::Newer(_) => {}
                Answer::Older(version) => return Err(strings::own_too_old(dsh.display(), version, PINNED_VERSION)),
                Answer::NotDsh | Answer::Silent => return Err(strings::own_is_not_dsh(dsh.display())),
            }
            Ok(dsh.clone())
        }
        Runtime::OwnIfSupported(dsh) => {
            let answer = version::of(dsh);
            if let Some(notice) = locate::notice_about(dsh, &answer) {
                warn(notice);
            }
            if answer.is_supported() { Ok(dsh.clone()) } else { install(None, progress) }
        }
        Runtime::Pinned => install(None, progress),
        Runtime::Attached => Err(strings::attached_host_gone(location.home.root().display())),
    }
}

/// The host that would run, if it is on this machine already.
pub fn installed(location: &Location) -> Option<PathBuf> {
    match &location.runtime {
        Runtime::Own(dsh) => Some(dsh.clone()),
        Runtime::OwnIfSupported(dsh) if version::of(dsh).is_supported() => Some(dsh.clone()),
        Runtime::OwnIfSupported(_) | Runtime::Pinned => install::present(),
        Runtime::Attached => None,
    }
}
