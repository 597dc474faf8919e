//! Decides which home to use and which host to run on it.
//!
//! A host may migrate sessions so that an older one cannot open them, so the pinned runtime stays out of a home that
//! another DSH owns unless the user names that home.

use std::env;
use std::path::{Path, PathBuf};

use sotto_i18n::Text;

use crate::version::{self, Answer, PINNED_VERSION};
use crate::{Home, files, strings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub home: Home,
    pub runtime: Runtime,
    /// Why this choice may not be what the user expects.
    pub notice: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// The user's own host.
    Own(PathBuf),
    /// The `dsh` on `PATH` if it proves new enough, else the pinned runtime. It is asked only when a host has to start.
    OwnIfSupported(PathBuf),
    Pinned,
    /// The host that serves this home now. Sotto has none that it could safely start in its place.
    Attached,
}

/// Runs nothing unless the home depends on the version of a `dsh` that has not been asked lately.
pub fn locate() -> Result<Location, Text> {
    let chosen = path_variable("SOTTO_DSH")?
        .map(|name| find_program(&name).ok_or_else(|| strings::chosen_dsh_missing(name.display())))
        .transpose()?;
    let on_path = if chosen.is_none() { find_program("dsh".as_ref()) } else { None };
    let homes = match path_variable("DSH_HOME")? {
        Some(root) => Homes::Named(Home::at(root)),
        None => {
            let user = files::user_home()?;
            let usual = Home::at(user.join(".dsh"));
            Homes::Usual { state: State::of(&usual), usual, separate: Home::at(user.join(".dsh-sotto")) }
        }
    };
    let remembered = chosen.as_deref().or(on_path.as_deref()).and_then(version::remembered);
    Ok(decide(Facts { chosen, on_path, remembered, homes }, version::ask))
}

struct Facts {
    /// `SOTTO_DSH`.
    chosen: Option<PathBuf>,
    on_path: Option<PathBuf>,
    remembered: Option<Answer>,
    homes: Homes,
}

enum Homes {
    Named(Home),
    Usual { usual: Home, state: State, separate: Home },
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Absent,
    Ours,
    Theirs,
    /// Another program made it, and an engine serves it.
    Served,
}

impl State {
    fn of(home: &Home) -> Self {
        if !home.root().exists() {
            Self::Absent
        } else if home.made_by_sotto() {
            Self::Ours
        } else if home.dial().is_some() {
            Self::Served
        } else {
            Self::Theirs
        }
    }
}

fn decide(facts: Facts, ask: impl FnOnce(&Path) -> Answer) -> Location {
    let Facts { chosen, on_path, remembered, homes } = facts;
    // `retreat` is there when the home depends on which host runs.
    let (home, retreat) = match homes {
        Homes::Named(home) | Homes::Usual { usual: home, state: State::Ours, .. } => (home, None),
        Homes::Usual { usual, state, separate } => (usual, Some((state, separate))),
    };
    if let Some(dsh) = chosen {
        let notice = remembered.filter(Answer::is_supported).and_then(|answer| notice_about(&dsh, &answer));
        return Location { home, runtime: Runtime::Own(dsh), notice };
    }
    let (answer, notice) = match on_path {
        None => (Answer::NotDsh, None),
        Some(dsh) => {
            let Some(answer) = remembered.or_else(|| retreat.is_some().then(|| ask(&dsh))) else {
                return Location { home, runtime: Runtime::OwnIfSupported(dsh), notice: None };
            };
            let notice = notice_about(&dsh, &answer);
            if answer.is_supported() {
                return Location { home, runtime: Runtime::Own(dsh), notice };
            }
            (answer, notice)
        }
    };
    match retreat {
        None => Location { home, runtime: Runtime::Pinned, notice },
        Some((State::Served, _)) => Location { home, runtime: Runtime::Attached, notice: None },
        Some((State::Absent, _)) if answer == Answer::NotDsh => Location { home, runtime: Runtime::Pinned, notice },
        Some((_, separate)) => {
            let why = notice.unwrap_or_else(|| strings::home_is_theirs(home.root().display(), PINNED_VERSION));
            let notice = strings::separate_home(&why, separate.root().display(), home.root().display());
            Location { home: separate, runtime: Runtime::Pinned, notice: Some(notice) }
        }
    }
}

pub(crate) fn notice_about(dsh: &Path, answer: &Answer) -> Option<Text> {
    match answer {
        // The engine speaks up about an untested version, to every client.
        Answer::Pinned | Answer::Newer(_) | Answer::NotDsh => None,
        Answer::Older(version) => Some(strings::older_on_path(dsh.display(), version, PINNED_VERSION)),
        Answer::Silent => Some(strings::silent_on_path(dsh.display(), PINNED_VERSION)),
    }
}

/// Reads a path as the host does: blank means unset, and `~` is the user's home.
fn path_variable(name: &str) -> Result<Option<PathBuf>, Text> {
    let Some(value) = env::var_os(name).filter(|value| !value.to_string_lossy().trim().is_empty()) else {
        return Ok(None);
    };
    let path = PathBuf::from(value);
    Ok(Some(match path.strip_prefix("~") {
        Ok(rest) => files::user_home()?.join(rest),
        Err(_) => path,
    }))
}

/// Absolute, because programs are started from other folders.
pub(crate) fn find_program(name: &Path) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home(name: &str) -> Home {
        Home::at(Path::new("/nowhere").join(name))
    }

    fn facts(state: State, dsh_on_path: bool) -> Facts {
        let homes = Homes::Usual { usual: home("usual"), state, separate: home("separate") };
        Facts { chosen: None, on_path: dsh_on_path.then(|| "dsh".into()), remembered: None, homes }
    }

    fn unasked(facts: Facts) -> Location {
        decide(facts, |_| panic!("the version was asked for"))
    }

    #[test]
    fn the_usual_home_is_left_alone_when_another_version_may_own_it() {
        use {Runtime::*, State::*};
        let (own, older) = (Own("dsh".into()), Some(Answer::Older("0.1.0".into())));
        for (state, on_path, name, runtime, notice) in [
            (Absent, None, "usual", Pinned, false),
            (Ours, None, "usual", Pinned, false),
            (Theirs, None, "separate", Pinned, true),
            (Served, None, "usual", Attached, false),
            (Absent, Some(Answer::Pinned), "usual", own.clone(), false),
            (Served, Some(Answer::Pinned), "usual", own.clone(), false),
            (Theirs, Some(Answer::Newer("0.3.0".into())), "usual", own, false),
            (Absent, older.clone(), "separate", Pinned, true),
            (Theirs, older.clone(), "separate", Pinned, true),
            (Served, older, "usual", Attached, false),
            (Absent, Some(Answer::NotDsh), "usual", Pinned, false),
            (Theirs, Some(Answer::NotDsh), "separate", Pinned, true),
            (Absent, Some(Answer::Silent), "separate", Pinned, true),
        ] {
            let found = decide(facts(state, on_path.is_some()), |_| on_path.clone().unwrap());
            assert_eq!(unasked(Facts { remembered: on_path.clone(), ..facts(state, on_path.is_some()) }), found);
            assert_eq!((found.home, found.runtime, found.notice.is_some()), (home(name), runtime, notice));
        }
    }

    #[test]
    fn the_version_waits_when_the_home_does_not_depend_on_it() {
        let later = |name| Location { home: home(name), runtime: Runtime::OwnIfSupported("dsh".into()), notice: None };
        assert_eq!(unasked(facts(State::Ours, true)), later("usual"));
        assert_eq!(unasked(Facts { homes: Homes::Named(home("named")), ..facts(State::Theirs, true) }), later("named"));

        let chosen = unasked(Facts { chosen: Some("mine".into()), ..facts(State::Theirs, true) });
        assert_eq!((chosen.home, chosen.runtime), (home("usual"), Runtime::Own("mine".into())));
    }

    #[test]
    fn a_home_that_sotto_made_is_kept_when_an_older_dsh_appears() {
        let found = unasked(Facts { remembered: Some(Answer::Older("0.1.0".into())), ..facts(State::Ours, true) });
        assert_eq!((found.home, found.runtime), (home("usual"), Runtime::Pinned));
        assert_eq!(found.notice, Some(strings::older_on_path("dsh", "0.1.0", PINNED_VERSION)));
    }
}
