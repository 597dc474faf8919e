//! Writing a draft, and getting it back.

use sotto_testkit::{Gate, Kind, Reply, Signal, Terminal, World, eventually};

use crate::{draft, open, wait_draft, world};

fn last_prompt(world: &World) -> String {
    world
        .model
        .requests_of(Kind::Agent)
        .pop()
        .and_then(|request| request.prompt().map(str::to_owned))
        .unwrap_or_default()
}

fn send_and_check(world: &World, terminal: &Terminal, expected: &str) {
    terminal.press("enter");
    eventually("the prompt", || last_prompt(world) == expected);
}

#[test]
fn pasted_text_reaches_the_model_as_it_was() {
    let world = world();
    let terminal = open(&world);
    terminal.paste("a\r\n\tb\rc\nd");
    send_and_check(&world, &terminal, "a\n\tb\nc\nd");

    terminal.send("甲\r乙\r\r丙");
    wait_draft(&terminal, "甲\n乙\n\n丙");
    terminal.press("ctrl+j");
    terminal.press("shift+enter");
    terminal.type_text("丁");
    send_and_check(&world, &terminal, "甲\n乙\n\n丙\n\n丁");

    let log: String = (0..60_000).map(|n| format!("第 {n} 行\tok\n")).collect();
    terminal.type_text("why? ");
    terminal.paste(&log);
    wait_draft(&terminal, "why? [pasted 60000 lines]");
    send_and_check(&world, &terminal, &format!("why? {log}"));
    terminal.wait_for("more lines");

    terminal.paste(&"x".repeat((8 << 20) + 1));
    terminal.press("enter");
    terminal.wait_for("at most 8 MiB");
    assert_eq!(draft(&terminal), "[pasted 8388609 characters]");
}

#[test]
fn the_real_cursor_stays_at_the_caret_while_a_reply_streams() {
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(Kind::Agent, Reply::new().text("one").hold(&gate).text("\n\ntwo").stall());
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("one");
    terminal.type_text("修复a👩‍💻");
    terminal.press("backspace");
    terminal.press("left");
    gate.open();
    terminal.wait_for("two");
    terminal.wait_until("the caret after 修复", |terminal| {
        let cursor = terminal.cursor();
        cursor.visible && cursor.col == 6 && terminal.screen().lines().nth(cursor.row) == Some("❯ 修复a")
    });
}

#[test]
fn a_draft_survives_ctrl_c_history_and_kill() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("sent before");
    terminal.wait_for("ECHO sent before");
    terminal.wait_gone("Working");

    let written = "line one\nsee [pasted 30 lines]";
    terminal.type_text("line one");
    terminal.press("ctrl+j");
    terminal.type_text("see ");
    terminal.paste(&"log\n".repeat(30));
    terminal.press("ctrl+c");
    terminal.wait_for("Draft put aside");
    terminal.press("up");
    wait_draft(&terminal, written);
    (0..5).for_each(|_| terminal.press("up"));
    wait_draft(&terminal, "sent before");
    terminal.press("down");
    terminal.type_text(" 然后");
    let written = format!("{written} 然后");
    wait_draft(&terminal, &written);

    let saved = |text: &str| {
        let files = std::fs::read_dir(world.home().join("sotto/drafts")).unwrap().flatten();
        let drafts = files.filter(|file| file.file_name().to_string_lossy().ends_with(".json"));
        drafts.filter_map(|file| std::fs::read_to_string(file.path()).ok()).any(|saved| saved.contains(text))
    };
    eventually("the draft's file", || saved("然后"));
    terminal.signal(Signal::KILL);
    drop(terminal);

    let fresh = open(&world);
    assert_eq!(draft(&fresh), "");
    fresh.press("up");
    wait_draft(&fresh, &written);
    fresh.press("down");
    wait_draft(&fresh, "");

    let resumed = world.terminal(&["-c"]);
    wait_draft(&resumed, &written);
    send_and_check(&world, &resumed, &format!("line one\nsee {} 然后", "log\n".repeat(30)));
    eventually("the file's removal", || !saved("然后"));
}

#[test]
fn history_is_searchable_private_and_can_be_switched_off() {
    use std::os::unix::fs::PermissionsExt;

    let world = world();
    let terminal = open(&world);
    for prompt in ["deploy the 缓存 service", "unrelated"] {
        terminal.submit(prompt);
        terminal.wait_for(&format!("ECHO {prompt}"));
    }
    let file = world.home().join("sotto/history.jsonl");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let other = open(&world);
    other.type_text("in hand");
    other.press("ctrl+r");
    other.submit("缓存");
    wait_draft(&other, "deploy the 缓存 service");
    other.press("enter");
    wait_draft(&other, "in hand");
    other.press("up");
    other.type_text(", edited");
    other.press("down");
    wait_draft(&other, "in hand");
    other.press("up");
    wait_draft(&other, "deploy the 缓存 service, edited");

    world.run(&["config", "set", "terminal.history", "false"], "").success();
    terminal.submit("a secret");
    terminal.wait_for("ECHO a secret");
    assert!(!std::fs::read_to_string(file).unwrap().contains("a secret"));
}

#[test]
fn the_editor_the_palette_and_rebound_keys_work_on_the_draft() {
    let mut world = world();
    world.write("my editor.sh", "printf '\\357\\273\\277%s\\r\\nmore\\r\\n' \"$(cat \"$2\")\" > \"$2\"");
    world.set_env("EDITOR", "sh 'my editor.sh' --wait");
    world.run(&["config", "keys.undo", "alt+u"], "").success();
    let terminal = open(&world);
    terminal.type_text("start");
    terminal.press("ctrl+x");
    terminal.wait_for("Edit the draft in $EDITOR");
    assert_eq!(draft(&terminal), "start");
    terminal.press("e");
    wait_draft(&terminal, "start\nmore");
    terminal.press("alt+u");
    wait_draft(&terminal, "start");
    terminal.press("ctrl+x");
    terminal.press("y");
    wait_draft(&terminal, "start\nmore");
}
