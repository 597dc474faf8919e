//! Every feature, and the way to it in each interface that has it.

use super::replies::{self, Answer};

pub struct Case {
    pub name: &'static str,
    pub model: Option<fn(&str) -> Vec<Answer>>,
    /// It works on the last reply, so each run is given a new one.
    pub needs_reply: bool,
    /// In a large home, a terminal may take H divided by this.
    pub share_of_h: Option<u32>,
    /// For a terminal, a script and the page.
    pub ways: [Option<Way>; 3],
}

/// A script has `typed` as its arguments. Elsewhere it is typed, and then come the `acts`: keys in a terminal, and in
/// the page Enter or what is clicked. The time runs from the last of them until `shown` is, or else the marker.
#[derive(Clone, Copy)]
pub struct Way {
    pub typed: &'static str,
    pub acts: &'static [&'static str],
    pub shown: Option<&'static str>,
}

/// A script's standard input.
pub const DRAFT: &str = "pls make teh uploads retry";

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    look("List sessions", 30, [until("1/", enter("/resume")), None, None]),
    look("List all sessions", 6, [None, until("short-0", run("sessions")), None]),
    look("Search them", 6, [until("麒麟-found", enter("/search 麒麟")), until("麒麟-found", run("sessions 麒麟")), None]),
    look("Search for a common word", 30, [until("1/", enter("/search worker")), None, None]),
    look("Usage", 30, [
        until("Combined", enter("/status")),
        until("Combined", run("usage")),
        until("Rewrite ×", by("", &["More", "Settings", "Sotto usage"])),
    ]),
    look("Settings", 30, [
        until("rewrite.timeoutMs", enter("/settings")),
        until("rewrite.timeoutMs", run("config")),
        until("rewrite.timeoutMs", by("", &["More", "Settings", "Sotto"])),
    ]),
    look("Review inbox", 30, [until("copied", by("/inbox", &["enter", "a"])), None, until("Pending ", by("", &["Review inbox"]))]),
    look("Learning thread", 30, [
        until("Idea ", enter("/learning ")),
        until("Idea ", run("explain --list")),
        until("Idea ", by("", &["Learning"])),
    ]),
    look("Search it", 30, [until("麒麟-found", enter("/learning 麒麟")), None, None]),
    ask("A turn that writes 100 lines", replies::turn, [enter("go on"), run("-p go"), enter("go on")]),
    ask("A turn with advice", replies::advisor, [enter("go on"), run("-p go"), enter("go on")]),
    ask("Rewrite", replies::rewrite, [by(DRAFT, &["ctrl+x", "r"]), run("rewrite"), by(DRAFT, &["Rewrite the draft"])]),
    ask("Clarify", replies::clarify, [enter("/clarify retry it"), run("clarify --yes"), enter("/clarify retry it")]),
    ask("By the way", replies::btw, [enter("/btw why?"), run("btw why?"), enter("/btw why?")]),
    ask("Explain", replies::explain, [enter("/explain it"), run("explain it"), enter("/explain it")]),
    ask("Review", replies::review, [enter("/review"), run("review"), by("", &["Review this reply"])]).of_a_reply(),
    ask("Regenerate", replies::retry, [
        enter("/retry"),
        run("branches retry"),
        by("", &["Regenerate without memory"]),
    ])
    .of_a_reply(),
    look("The tree", 30, [
        until("‹ ", enter("/tree")),
        until("regenerated", run("branches")),
        until("Regenerated without memory", by("", &["Open the memory tree"])),
    ]),
];

const fn look(name: &'static str, share_of_h: u32, ways: [Option<Way>; 3]) -> Case {
    Case { name, model: None, needs_reply: false, share_of_h: Some(share_of_h), ways }
}

const fn ask(name: &'static str, model: fn(&str) -> Vec<Answer>, ways: [Option<Way>; 3]) -> Case {
    Case { name, model: Some(model), needs_reply: false, share_of_h: None, ways }
}

impl Case {
    const fn of_a_reply(self) -> Self {
        Self { needs_reply: true, ..self }
    }
}

const fn by(typed: &'static str, acts: &'static [&'static str]) -> Option<Way> {
    Some(Way { typed, acts, shown: None })
}

const fn enter(typed: &'static str) -> Option<Way> {
    by(typed, &["enter"])
}

const fn run(arguments: &'static str) -> Option<Way> {
    by(arguments, &[])
}

const fn until(shown: &'static str, way: Option<Way>) -> Option<Way> {
    let Some(way) = way else { return None };
    Some(Way { shown: Some(shown), ..way })
}
