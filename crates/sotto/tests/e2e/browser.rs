//! The terminal beside DSH's own page, in real Chromium.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;
use sotto_testkit::{Kind, Model, Reply, eventually};

use crate::backend::patch_home;
use crate::{in_order, open, world};

const HELPERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../plugin/test");

#[test]
fn whichever_of_browser_and_terminal_answers_first_closes_the_other() {
    let world = world();
    let address = world.root().join("address");
    let row =
        json!({ "id": "open-web", "name": format!("{HELPERS}/open-web.mjs"), "config": { "addressFile": address } });
    patch_home(&world, &format!("- insert: [{row}]"));
    for which in ["first", "second"] {
        let call = json!({
            "command": format!("echo ran-{which}"), "description": which,
            "sandbox_permissions": "danger-full-access", "justification": which,
        });
        world.model.enqueue(Kind::Agent, Reply::new().tool("bash", call));
    }
    let terminal = open(&world);
    eventually("the page's address", || address.exists());
    terminal.submit("go");
    terminal.wait_for("permissions: first");

    let second = "Allow this operation with danger-full-access permissions: second";
    let mut browser = Command::new("node")
        .arg(format!("{HELPERS}/drive-browser.mjs"))
        .args([chromium(), std::fs::read_to_string(address).unwrap()])
        .args(["click:Continue", "click:Ungrouped", &format!("click:{}", Model::TITLE), "click:Allow once"])
        .args([format!("see:{second}"), format!("gone:{second}")])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut steps = BufReader::new(browser.stdout.take().unwrap()).lines().map_while(Result::ok);
    assert!(steps.any(|step| step.starts_with("see:")), "the page never showed the second approval");

    terminal.wait_for("permissions: second");
    terminal.wait_for("esc reject");
    terminal.press("esc");
    assert!(browser.wait().unwrap().success());
    terminal.wait_for("TOOL-DONE");
    in_order(&terminal.history(), &["│ ran-first", "✗ second", "the user rejected"]);
}

fn chromium() -> String {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let names = ["chromium", "chromium-browser", "google-chrome"];
    let found =
        std::env::split_paths(&path).flat_map(|folder| names.map(|name| folder.join(name))).find(|file| file.is_file());
    found.expect("this test needs Chromium on PATH").display().to_string()
}
