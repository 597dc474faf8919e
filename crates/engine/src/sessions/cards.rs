//! Tool calls as the transcript shows them, from the cards that the host's tools describe.

use serde::Deserialize;
use serde_json::{Map, Value};
use sotto_i18n::Text;
use sotto_protocol::advisor::Advice;
use sotto_protocol::decision::Approval;
use sotto_protocol::host::Raw;
use sotto_protocol::transcript::{Card, FileChange, Hit, Tool};

/// The union of the host's call and result cards. One that we do not know has none of these and shows as text.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct View {
    card: String,
    kind: String,
    title: Option<String>,
    description: Option<String>,
    output: Option<String>,
    exit_code: Option<i32>,
    signal: Option<String>,
    diffs: Vec<FileChange>,
    offset: u64,
    lines: Vec<serde::de::IgnoredAny>,
    total_lines: u64,
    total: u64,
    paths: Vec<String>,
    files: Vec<FileMatches>,
    sources: Vec<WebSource>,
    url: Option<String>,
    status_code: Option<u16>,
    advice: Option<Box<Advice>>,
}

#[derive(Deserialize)]
struct FileMatches {
    path: String,
    matches: Vec<LineMatch>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LineMatch {
    line_number: u64,
    line: String,
}

#[derive(Deserialize)]
struct WebSource {
    url: String,
    title: Option<String>,
}

impl View {
    fn of(card: Option<&Raw>) -> Self {
        card.and_then(Raw::read).unwrap_or_default()
    }
}

pub fn called(name: &str, arguments: &Value, card: Option<&Raw>) -> Tool {
    let view = View::of(card);
    let card = match view.card.as_str() {
        "diff" => Card::Diff(view.diffs),
        _ if view.card == "terminal" || view.kind == "execute" => {
            Card::Command { output: String::new(), exit_code: None, signal: None }
        }
        _ => Card::Text(String::new()),
    };
    let description = view.description.or_else(|| view.title.is_none().then(|| plain(arguments)));
    Tool {
        name: name.to_owned(),
        title: view.title.unwrap_or_else(|| name.to_owned()),
        description,
        failed: false,
        card,
    }
}

/// `text` is what the model was told.
pub fn finish(tool: &mut Tool, text: String, is_error: bool, card: Option<&Raw>) {
    let view = if is_error { View::default() } else { View::of(card) };
    tool.failed = is_error || view.exit_code.is_some_and(|code| code != 0) || view.signal.is_some();
    tool.card = match (view.card.as_str(), &tool.card) {
        (_, Card::Command { .. }) | ("terminal", _) => {
            Card::Command { output: view.output.unwrap_or(text), exit_code: view.exit_code, signal: view.signal }
        }
        ("diff", _) => Card::Diff(view.diffs),
        ("", Card::Diff(_)) if !is_error => return,
        ("read", _) => {
            Card::Read { first_line: view.offset, lines: view.lines.len() as u64, total_lines: view.total_lines }
        }
        ("search", _) => {
            let paths = view.paths.into_iter().map(|place| Hit { place, text: String::new() });
            let lines = view.files.into_iter().flat_map(|FileMatches { path, matches }| {
                matches
                    .into_iter()
                    .map(move |found| Hit { place: format!("{path}:{}", found.line_number), text: found.line })
            });
            Card::Search { total: view.total, hits: paths.chain(lines).collect() }
        }
        ("web", _) => {
            let status = view.status_code.map(|code| format!("HTTP {code}")).unwrap_or_default();
            let fetched = view.url.map(|place| Hit { place, text: status });
            let found = view
                .sources
                .into_iter()
                .map(|source| Hit { place: source.url, text: source.title.unwrap_or_default() });
            Card::Web(fetched.into_iter().chain(found).collect())
        }
        // The list is an entry of its own, and the result only counts its items.
        _ if tool.name == "todo_write" && !is_error => return,
        _ => view.advice.map_or(Card::Text(text), Card::Advice),
    };
}

pub fn approval(name: &str, arguments: &str, card: Option<&Raw>, reason: Text) -> Approval {
    // The host reads JSON that we do not, such as half a surrogate pair. The user must still see what they allow.
    let as_written = |_| Map::from_iter([("arguments".to_owned(), arguments.into())]);
    let mut arguments: Map<String, Value> = serde_json::from_str(arguments).unwrap_or_else(as_written);
    let permission = arguments.remove("sandbox_permissions").map(|mode| plain(&mode));
    let mut tool = called(name, &Value::Null, card);
    tool.description = tool.description.filter(|_| card.is_some());

    let mut shown = vec![tool.title.as_str(), tool.description.as_deref().unwrap_or_default()];
    if let Card::Diff(files) = &tool.card {
        shown.extend(
            files.iter().flat_map(|file| [&file.path, file.old_text.as_deref().unwrap_or_default(), &file.new_text]),
        );
    }
    let arguments = (arguments.into_iter().map(|(name, value)| (name, plain(&value))))
        .filter(|(name, value)| {
            !(shown.contains(&value.as_str()) || name == "justification" && reason.en.contains(value))
        })
        .collect();
    Approval { tool, arguments, permission, reason }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn raw(value: Value) -> Raw {
        Raw(serde_json::value::to_raw_value(&value).unwrap())
    }

    #[test]
    fn an_approval_lists_every_argument_that_its_card_does_not_show() {
        let arguments = json!({
            "command": "make install", "description": "Install", "workdir": "/srv",
            "sandbox_permissions": "danger-full-access", "justification": "needs /usr",
        });
        let card = raw(json!({ "card": "terminal", "title": "make install", "description": "Install" }));
        let approval = approval("bash", &arguments.to_string(), Some(&card), Text::verbatim("Allow: needs /usr"));
        assert_eq!(approval.permission.as_deref(), Some("danger-full-access"));
        assert_eq!(approval.arguments, [("workdir".to_owned(), "/srv".to_owned())]);
    }

    #[test]
    fn an_approval_shows_arguments_that_cannot_be_read_as_they_were_written() {
        for odd in [r#""\ud800""#.to_owned(), "[".repeat(200) + &"]".repeat(200)] {
            let written = format!(r#"{{"sandbox_permissions":"danger-full-access","x":{odd}}}"#);
            let approval = approval("bash", &written, None, Text::verbatim(""));
            assert_eq!(approval.arguments, [("arguments".to_owned(), written)]);
        }
    }

    #[test]
    fn a_card_of_an_unknown_kind_shows_what_the_model_was_told() {
        let mut tool = called("lookup", &json!("{\"id\":1}"), None);
        finish(&mut tool, "found".into(), false, Some(&raw(json!({ "card": "hologram", "depth": 3 }))));
        assert_eq!((tool.title.as_str(), tool.description.as_deref()), ("lookup", Some("{\"id\":1}")));
        assert_eq!(tool.card, Card::Text("found".into()));
    }

    #[test]
    fn a_failed_edit_shows_its_error_and_no_diff() {
        let card = raw(
            json!({ "card": "diff", "title": "Edit a", "diffs": [{ "path": "a", "oldText": "x", "newText": "y" }] }),
        );
        let mut tool = called("edit", &Value::Null, Some(&card));
        finish(&mut tool, "Error: no match".into(), true, Some(&card));
        assert_eq!((tool.failed, tool.card), (true, Card::Text("Error: no match".into())));
    }
}
