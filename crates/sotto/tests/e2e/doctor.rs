//! After an upgrade of DSH, `sotto doctor` names what changed, and only what needs it goes off.

use std::fs;

use serde_json::{Value, json};
use sotto_testkit::World;

use crate::backend::{assert_fails, assert_has, result, session_after, text};
use crate::world;

/// Hides one method, and an event and a slot from the host's lists of them.
const CHANGES: &str = r#"
import fs from 'node:fs/promises'
import { syncBuiltinESMExports } from 'node:module'
export const inject = ['sessionController']
export function apply(ctx) {
  delete Object.getPrototypeOf(ctx.sessionController).rename
  const { readFile } = fs
  fs.readFile = async (path, ...rest) => {
    const content = await readFile(path, ...rest)
    const isList = /api-catalog|cordis-client-runner/.test(path) && typeof content === 'string'
    return isList ? content.replaceAll('agent/pre-step', 'x').replaceAll('sidebar.panellist', 'y') : content
  }
  syncBuiltinESMExports()
}
"#;

#[test]
fn each_part_that_is_missing_is_named_with_what_it_served() {
    let world = world();
    let changes = world.root().join("changes.mjs");
    fs::write(&changes, CHANGES).unwrap();
    let rows =
        json!([{ "id": "plugin-manager", "disabled": true }, { "insert": [{ "id": "changes", "name": changes }] }]);
    world.patch(&format!("- {}\n- {}", rows[0], rows[1]));

    // Any other line would be something that Sotto expects of the pinned host and that it does not have.
    let expected = [
        "This host lacks pluginManager, so this is off: /plugins.",
        "This host lacks sessionController.rename, so this is off: the list of sessions.",
        "This host no longer lists the event agent/pre-step, which is needed for: the advisor.",
        "DSH's page no longer lists the slot sidebar.panellist, so there it shows less of: review.",
    ];
    assert_eq!(problems(&world), expected);

    let session = session_after(&world, "still works");
    assert_has(&world.run(&["btw", "-r", &session, "and this?"], "").success(), "ECHO");
    let terminal = crate::open(&world);
    terminal.submit("/plugins");
    terminal.wait_for("no pluginManager service");
}

#[test]
fn a_host_that_cannot_converse_fails_the_check() {
    let world = world();
    world.patch("- { id: session-controller, disabled: true }");
    let doctor = world.run(&["doctor"], "");
    assert_fails(&doctor, 1, "");
    assert_has(&doctor.stdout, "✗ This host lacks sessionController, so this is off: every conversation");
}

fn problems(world: &World) -> Vec<String> {
    let report = result(world, &["doctor"], "");
    let is_problem = |check: &&Value| check["check"] == "api" && check["level"] != "ok";
    report["checks"].as_array().unwrap().iter().filter(is_problem).map(|check| text(&check["message"]).into()).collect()
}
