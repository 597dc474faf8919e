//! The agent's side of the demo: whatever the user types, each turn shows one more thing that the terminal draws.

use std::fs;
use std::path::PathBuf;
use std::vec;

use serde_json::json;
use sotto_i18n::Text;
use sotto_testkit::{Kind, Reply, Request, World};

use super::strings;

const SOURCE_FILE: &str = "basket.py";
const SOURCE: &str = r#""""What a shopping basket costs."""

PRICES = {"tea": 12, "饺子": 28, "rice": 6}


def total(basket):
    cost = 0
    for name, count in basket.items():
        cost += PRICES[name]
    return cost
"#;

/// Each stop is the model's replies for one turn, in order.
const STOPS: [fn() -> Vec<Reply>; 5] = [markdown, shell, edit, approval, todos];

pub struct Tour {
    source: PathBuf,
    turns: usize,
    replies: vec::IntoIter<Reply>,
}

impl Tour {
    pub fn new(world: &World) -> Self {
        world.write(SOURCE_FILE, SOURCE);
        world.write("README.md", "# Basket\n\nA sample project for the Sotto demo.\n");
        Self { source: world.workspace().join(SOURCE_FILE), turns: 0, replies: Vec::new().into_iter() }
    }

    pub fn answer(&mut self, request: &Request) -> Option<Reply> {
        if request.kind() != Kind::Agent {
            return None;
        }
        if request.prompt().is_some() {
            let stop = self.turns % STOPS.len();
            if stop == 0 {
                // Each round needs the bug back in order to fix it. If that fails, the edit's card says so.
                fs::write(&self.source, SOURCE).ok();
            }
            self.replies = STOPS[stop]().into_iter();
            self.turns += 1;
        }
        self.replies.next()
    }
}

fn markdown() -> Vec<Reply> {
    vec![Reply::new().reasoning(strings::thought().as_str()).text(strings::scripted(&strings::welcome()).as_str())]
}

fn shell() -> Vec<Reply> {
    let call = json!({ "command": "ls -l && wc -l *", "description": strings::shell_purpose().as_str() });
    vec![opening(strings::shell_before()).tool("bash", call), closing(strings::shell_after())]
}

fn edit() -> Vec<Reply> {
    let change = json!({
        "file_path": SOURCE_FILE,
        "old_string": "cost += PRICES[name]",
        "new_string": "cost += PRICES[name] * count",
    });
    vec![
        opening(strings::edit_before()).tool("read", json!({ "file_path": SOURCE_FILE })),
        Reply::new().tool("edit", change),
        closing(strings::edit_after(&strings::false_claim())),
    ]
}

fn approval() -> Vec<Reply> {
    let call = json!({
        "command": "cp -v basket.py ~/basket.py.bak",
        "description": strings::approval_purpose().as_str(),
        "sandbox_permissions": "danger-full-access",
        "justification": strings::approval_reason().as_str(),
    });
    vec![opening(strings::approval_before()).tool("bash", call), closing(strings::approval_after())]
}

fn todos() -> Vec<Reply> {
    let list = json!({ "todos": [
        { "content": strings::todo_fix().as_str(), "status": "completed" },
        { "content": strings::todo_test().as_str(), "status": "in_progress" },
        { "content": strings::todo_unknown().as_str(), "status": "pending" },
    ]});
    vec![opening(strings::todos_before()).tool("todo_write", list), closing(strings::todos_after())]
}

fn opening(text: Text) -> Reply {
    strings::scripted(&text).as_str().into()
}

fn closing(text: Text) -> Reply {
    text.as_str().into()
}
