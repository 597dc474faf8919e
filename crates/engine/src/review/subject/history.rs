//! What the host logged of the reply's turn, as evidence. Nothing is run again.

use std::fmt::Write;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::Value;
use sotto_sandbox::{Evidence, Kind, Ledger, Receipt, secrets};

use super::{Facts, Subject, ToolUse};
use crate::text;

/// For the output of all tools together.
const MAX_CHARS: usize = 8_000;
/// The ledger must have room for them all, and then for the host's facts and the listings.
const MAX_SHOWN: usize = 40;
const EXCERPT_CHARS: std::ops::RangeInclusive<usize> = 600..=2_000;
/// The ledger would cut the end off more lines than this, and the end is where a test run has its result.
const MAX_LINES: usize = 190;
const LISTED_CALLS: usize = 100;
const GAP: &str = "\n[… the middle is left out of this excerpt …]\n";

const TOOLS: [&str; 3] = ["bash", "web_search", "web_fetch"];
const BROWSER_TOOLS: [&str; 11] = [
    "navigate",
    "console_messages",
    "take_screenshot",
    "evaluate",
    "click",
    "press_key",
    "wait_for",
    "select_option",
    "fill_form",
    "snapshot",
    "network_requests",
];

const PRINTERS: [&str; 12] = ["cat", "head", "tail", "less", "more", "sed", "awk", "grep", "rg", "jq", "base64", "xxd"];

/// Calls whose output may be a secret that looks like nothing: the environment, or a store of credentials.
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xm)
        (^|[;&|(`'"]|sudo)\s*(set|(env|export|declare|typeset)(\s+-\w+)*)\s*($|[;&|)>`'"])
        | \bprintenv\b | \benviron\b | \bgetenv\b | \bprocess\.env\b | \$\{?[A-Z_]{2} | \bDSH_ | \.dsh\b
        | (?i:\b(credentials?|keychain|keyring|secret-tool|passwords?|passwd|cookies?|localStorage|sessionStorage)\b)
        | \b(auth|login|vault|secrets?|secretsmanager)\s+(token|get|read|show|status|print|view|list)
    "#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Variables that say where things are, or how a pipeline ended.
static PLAIN_VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\{?(PWD|OLDPWD|HOME|PATH|TMPDIR|PIPESTATUS)\b\}?").expect("the pattern is valid"));
/// One command of a pipeline or a list.
static STAGE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(?s)("[^"]*"|'[^']*'|\\.|>&|[^|;&\n])+"#).expect("the pattern is valid"));
/// Its one operand is a pattern.
static FILTER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(grep|rg)(\s+-\w+)*\s+[^\s<]+\s*$").expect("the pattern is valid"));

pub struct History {
    pub receipts: Vec<Arc<Receipt>>,
    pub withheld: usize,
    /// Results for which there was no room.
    pub omitted: usize,
}

#[derive(Clone, Debug, PartialEq)]
enum Output {
    NotEvidence,
    Withheld,
    Omitted,
    Shown { content: String, excerpt: bool },
}

pub fn record(subject: &Subject, dsh_home: &Path, ledger: &Ledger) -> History {
    let outputs = outputs(&subject.calls, dsh_home);
    let count = |which: Output| outputs.iter().filter(|output| **output == which).count();
    let mut history =
        History { receipts: Vec::new(), withheld: count(Output::Withheld), omitted: count(Output::Omitted) };

    let total = subject.calls.len();
    let mut list = format!("Tool calls in the reply's turn, before the reply: {total}.\n");
    if total > LISTED_CALLS {
        let _ = writeln!(list, "Only the last {LISTED_CALLS} are listed.");
    }
    for (index, (call, output)) in subject.calls.iter().zip(outputs).enumerate() {
        let remark = match (output, &call.result) {
            (Output::Shown { content, excerpt }, Some(result)) => {
                let evidence = Evidence {
                    truncated: excerpt,
                    observed_at: Some(result.time),
                    is_error: Some(result.is_error),
                    ..Evidence::new(Kind::ToolOutput, &call.name, content)
                };
                let receipt = ledger.record(evidence);
                history.receipts.extend(receipt.clone());
                receipt.map(|receipt| format!(", output in {}", receipt.id)).unwrap_or_default()
            }
            (Output::Withheld, _) => ", output withheld from you".to_owned(),
            _ => ", output not shown to you".to_owned(),
        };
        let status =
            call.result.as_ref().map_or("no result", |result| if result.is_error { "error" } else { "returned" });
        let path = call.path().map(|path| format!(" {}", text::clip(&secrets::mask(path), 100))).unwrap_or_default();
        if index + LISTED_CALLS >= total {
            let _ = writeln!(list, "{}. {}{path}: {status}{remark}", index + 1, call.name);
        }
    }
    for (content, truncated) in [(list, total > LISTED_CALLS), (describe(&subject.facts), false)] {
        let fact = Evidence::new(Kind::HostFact, "host", content.trim_end());
        history.receipts.extend(ledger.record(Evidence { observed_at: Some(subject.time), truncated, ..fact }));
    }
    history
}

/// The newest result comes first, as an excerpt if need be: an earlier failure must not be shown without its later fix.
fn outputs(calls: &[ToolUse], dsh_home: &Path) -> Vec<Output> {
    let mut outputs = vec![Output::NotEvidence; calls.len()];
    let (mut browser, mut others) = (Vec::new(), Vec::new());
    for (index, call) in calls.iter().enumerate().rev() {
        let is_browser = call.name.rsplit_once("browser_").is_some_and(|(_, verb)| BROWSER_TOOLS.contains(&verb));
        let Some(result) = call.result.as_ref().filter(|_| is_browser || TOOLS.contains(&call.name.as_str())) else {
            continue;
        };
        let asked = call
            .arguments
            .get("command")
            .and_then(Value::as_str)
            .map_or_else(|| call.arguments.to_string(), str::to_owned);
        if is_private(&asked, dsh_home) || secrets::suspected(&asked) || secrets::suspected(&result.text) {
            outputs[index] = Output::Withheld;
            continue;
        }
        let content = format!("$ {}\n{}", text::clip(&asked, 300), result.text.trim_end());
        if is_browser { &mut browser } else { &mut others }.push((index, content));
    }
    let browser_count = browser.len().min(MAX_SHOWN - others.len().min(MAX_SHOWN / 2));
    for (group, count) in [(&mut browser, browser_count), (&mut others, MAX_SHOWN - browser_count)] {
        group.drain(count.min(group.len())..).for_each(|(index, _)| outputs[index] = Output::Omitted);
    }
    let wants = |group: &[(usize, String)]| group.iter().map(|(_, content)| content.chars().count()).sum::<usize>();
    let browser_room = wants(&browser).min(MAX_CHARS - wants(&others).min(MAX_CHARS / 2));
    for (group, mut room) in [(browser, browser_room), (others, MAX_CHARS - browser_room)] {
        for (index, content) in group {
            let whole = content.chars().count() <= room && content.lines().count() <= MAX_LINES;
            if !whole && room < *EXCERPT_CHARS.start() {
                outputs[index] = Output::Omitted;
                continue;
            }
            let content = if whole { content } else { excerpt(&content, room.min(*EXCERPT_CHARS.end())) };
            room -= content.chars().count();
            outputs[index] = Output::Shown { content, excerpt: !whole };
        }
    }
    outputs
}

fn excerpt(content: &str, chars: usize) -> String {
    let room = chars - GAP.chars().count();
    let start = text::head(content, room / 3).split_inclusive('\n').take(MAX_LINES / 4).collect::<String>();
    let end: Vec<_> = text::tail(&content[start.len()..], room * 2 / 3).split_inclusive('\n').collect();
    format!("{}{GAP}{}", start.trim_end(), end[end.len().saturating_sub(MAX_LINES / 2)..].concat())
}

fn is_private(asked: &str, dsh_home: &Path) -> bool {
    let asked = &*PLAIN_VARIABLE.replace_all(asked, "~");
    let from_home = std::env::home_dir().and_then(|home| Some(Path::new("~").join(dsh_home.strip_prefix(home).ok()?)));
    let names_dsh_home =
        [dsh_home].into_iter().chain(from_home.as_deref()).any(|path| asked.contains(&*path.to_string_lossy()));

    // `cargo test auth | tail` names no file, and `cat auth` does.
    let prints = |stage: &str| words(stage).any(|word| PRINTERS.contains(&word)) && !FILTER.is_match(stage);
    let printing: Vec<_> = STAGE.find_iter(asked).map(|stage| stage.as_str()).filter(|stage| prints(stage)).collect();
    // Such a command may be handed a name from anywhere in the line.
    let is_fed = |stage: &str| stage.contains('$') || words(stage).any(|word| word == "xargs");
    let printed = if printing.iter().any(|stage| is_fed(stage)) { vec![asked] } else { printing };
    let has_dotted_name = |word: &&str| word.split('/').any(|name| name.trim_end_matches('.').contains('.'));
    let mut paths = printed.into_iter().flat_map(words).chain(words(asked).filter(has_dotted_name));
    PRIVATE.is_match(asked) || names_dsh_home || paths.any(secrets::is_private_path)
}

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split(|c: char| c.is_whitespace() || "\"'`;&|<>()=,".contains(c))
}

fn describe(Facts { route, file_policy, approval_policy, tools }: &Facts) -> String {
    let tools = tools.as_ref().map(|names| names.join(", "));
    let facts = [
        ("Model that wrote the reply", route),
        ("File policy", file_policy),
        ("Approval policy", approval_policy),
        ("Tools declared to it", &tools),
    ];
    facts.map(|(name, value)| format!("{name}: {}\n", value.as_deref().unwrap_or("unknown"))).concat()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::super::ToolResult;
    use super::*;

    fn call(name: &str, command: &str, output: &str) -> ToolUse {
        let result = ToolResult { text: output.into(), is_error: false, time: 1 };
        ToolUse { name: name.into(), arguments: json!({ "command": command }), result: Some(result) }
    }

    fn outputs_of(calls: &[ToolUse]) -> Vec<Output> {
        outputs(calls, Path::new("/data/home"))
    }

    #[test]
    fn output_that_may_be_private_is_withheld_whole() {
        let private = ["env", "ls && env | sort", "printenv X", "echo $DB_URL", "cat .env", "cat ~/.aws/config"];
        for command in
            private.into_iter().chain(["gh auth token", "cat deploy/token", "ls /data/home/sessions", "bash -c 'set'"])
        {
            assert_eq!(outputs_of(&[call("bash", command, "plain")]), [Output::Withheld], "{command}");
        }
        assert_eq!(outputs_of(&[call("bash", "make", &format!("ok ghp_{}", "a1B2".repeat(9)))]), [Output::Withheld]);
        for command in ["RUST_LOG=1 cargo test", "env CI=1 npm test", "set -e; pytest tests/auth; echo $?"] {
            assert!(matches!(outputs_of(&[call("bash", command, "ok")])[0], Output::Shown { .. }), "{command}");
        }
        assert_eq!(outputs_of(&[call("ask_advisor", "", "advice")]), [Output::NotEvidence]);
    }

    #[test]
    fn a_filter_or_a_plain_variable_does_not_hide_a_test_run() {
        let is_withheld = |command| outputs_of(&[call("bash", command, "1 failed")]) == [Output::Withheld];
        let tests = [
            "pytest ./tests/auth 2>&1 | tail -20",
            "cargo test token | tail; echo ${PIPESTATUS[0]}",
            "npm test | grep -i auth",
            "cd $PWD && PATH=${HOME}/bin:$PATH make test",
        ];
        assert_eq!(tests.map(is_withheld), [false; 4]);
        let private = [
            "make | tail; cat token",
            "grep -E 'a|b' token",
            "ls token | xargs cat",
            "for f in token; do cat $f; done",
            "cat $HOME/.aws/config",
            "echo $HOME_DB",
        ];
        assert_eq!(private.map(is_withheld), [true; 6]);
    }

    #[test]
    fn of_many_short_results_the_newest_get_receipts_and_the_rest_are_counted() {
        let calls = (1..=70).map(|number| call("bash", "make", &format!("run {number}"))).collect();
        let subject = Subject { calls, ..crate::review::subject::tests::replying("Done.") };
        let History { receipts, omitted, .. } = record(&subject, Path::new("/data/home"), &Ledger::default());
        assert_eq!((receipts.len(), omitted), (MAX_SHOWN + 2, 70 - MAX_SHOWN));
        assert!(receipts[MAX_SHOWN - 1].content.ends_with("run 70"));
    }

    #[test]
    fn a_long_last_run_keeps_its_result_beside_an_earlier_failure() {
        let long = "test ok\n".repeat(5_000) + "5000 passed";
        let outputs = outputs_of(&[call("bash", "pytest", "1 failed"), call("bash", "pytest", &long)]);
        assert_eq!(outputs[0], Output::Shown { content: "$ pytest\n1 failed".into(), excerpt: false });
        let Output::Shown { content, excerpt: true } = &outputs[1] else { panic!("{outputs:?}") };
        assert!(content.starts_with("$ pytest\n") && content.contains(GAP) && content.ends_with("5000 passed"));
    }

    proptest! {
        #![proptest_config(text::seeded())]

        #[test]
        fn results_share_their_room_and_neither_kind_starves(sizes in prop::collection::vec((any::<bool>(), 0..3_000_usize), 1..8)) {
            let name = |browser: bool| if browser { "mcp__playwright__browser_click" } else { "bash" };
            let calls: Vec<_> = sizes.iter().map(|(browser, size)| call(name(*browser), "go", &"行 x\n".repeat(*size))).collect();
            let outputs = outputs_of(&calls);
            let shown = outputs.iter().filter_map(|output| match output {
                Output::Shown { content, .. } => Some(content),
                _ => None,
            });
            prop_assert!(shown.clone().map(|content| content.chars().count()).sum::<usize>() <= MAX_CHARS);
            prop_assert!(shown.clone().all(|content| content.lines().count() <= MAX_LINES));
            for kind in [true, false] {
                let newest = sizes.iter().rposition(|(browser, _)| *browser == kind);
                prop_assert!(newest.is_none_or(|index| outputs[index] != Output::Omitted));
            }
        }
    }
}
