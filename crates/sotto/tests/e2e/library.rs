//! Finding sessions: the index, `sotto sessions`, and the terminal's picker and search.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use sotto_testkit::World;

use crate::backend::{assert_has, error, result, session_after, set, stop_host, text};
use crate::{in_order, open, world};

fn sessions(world: &World, query: &str) -> Vec<Value> {
    result(world, &["sessions", query], "").as_array().unwrap().clone()
}

fn ids(world: &World, query: &str) -> Vec<String> {
    sessions(world, query).iter().map(|session| text(&session["id"]).to_owned()).collect()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn index_holds(world: &World, words: &str) -> bool {
    let is_index = |path: &PathBuf| path.file_name().unwrap().to_string_lossy().starts_with("index.db");
    let holds = |path| String::from_utf8_lossy(&fs::read(path).unwrap()).contains(words);
    entries(&world.home().join("sotto")).filter(is_index).any(holds)
}

#[test]
fn the_index_follows_this_host_and_another_and_survives_damage() {
    let world = world();
    let first = session_after(&world, "缓存策略很重要");
    let second = session_after(&world, "A Zebra\r\ncrosses \u{1b}[31mthe road");
    assert_eq!(ids(&world, ""), [&*second, &*first]);
    assert_eq!(ids(&world, "缓存"), [&*first]);
    assert_eq!(ids(&world, "zebRA CROSS"), [&*second]);
    assert!(ids(&world, "100%_").is_empty());
    let printed = world.run(&["sessions", "crosses"], "").success();
    in_order(&printed, &[&second, "\n    A Zebra crosses the road\n"]);

    result(&world, &["-r", &first, "-p", r#"@@say "\u53ea\u6709\u56de\u590d""#], "");
    assert_eq!(sessions(&world, "回复")[0]["match"]["snippet"], "只有回复");
    assert_eq!(ids(&world, ""), [&*first, &*second]);

    world.dsh(&["--profile", "headless", "written elsewhere"]).success();
    // The index may look when another host has made the session's folder and not yet written in it.
    let is_new = |path: &PathBuf| !path.ends_with(&first) && !path.ends_with(&second);
    let elsewhere = entries(&entries(&world.home().join("sessions")).next().unwrap()).find(is_new).unwrap();
    let aside = world.root().join("aside");
    fs::rename(&elsewhere, &aside).unwrap();
    ids(&world, "");
    fs::create_dir(&elsewhere).unwrap();
    ids(&world, "");
    fs::rename(&aside, &elsewhere).unwrap();
    let continued = text(&result(&world, &["-c", "-p", "go on"], "")["session"]).to_owned();
    assert_eq!(ids(&world, "elsewhere"), [&*continued]);
    assert_eq!(ids(&world, ""), [&*continued, &*first, &*second]);

    stop_host(&world);
    fs::write(world.home().join("sotto/index.db"), "not a database").unwrap();
    let _ = fs::remove_file(world.home().join("sotto/index.db-wal"));
    let folder = entries(&world.home().join("sessions")).next().unwrap().join(&second);
    for file in entries(&folder).filter(|file| fs::metadata(file).unwrap().len() > 100) {
        let mut bytes = fs::read(&file).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..middle + 40].fill(0xff);
        fs::write(file, bytes).unwrap();
    }
    let unreadable: Vec<_> = sessions(&world, "").iter().map(|session| session["unreadable"].is_string()).collect();
    assert_eq!(unreadable, [false, false, true]);
    assert_eq!(ids(&world, "回复"), [&*first]);
    fs::remove_dir_all(folder).unwrap();
    assert_eq!(ids(&world, ""), [&*continued, &*first]);

    assert!(index_holds(&world, "只有回复"));
    set(&world, "search.index", "off");
    assert_has(text(&error(&world, &["sessions", "回复"], "")["message"]), "search.index on");
    assert_eq!(ids(&world, ""), [&*continued, &*first]);
    assert!(!index_holds(&world, "只有回复"));
    set(&world, "search.index", "on");
    assert_eq!(ids(&world, "回复"), [&*first]);
}

#[test]
fn the_terminal_renames_archives_searches_and_resumes() {
    let world = world();
    let older = session_after(&world, "先说缓存策略");
    let terminal = open(&world);
    terminal.submit("/rename too soon");
    terminal.wait_for("There is no session yet");
    terminal.submit("plan the release");
    terminal.wait_for("ECHO plan the release");
    terminal.wait_gone("Working");
    terminal.submit("/rename Quarterly 发布 notes");
    terminal.wait_for("Renamed to “Quarterly 发布 notes”");
    terminal.submit("/archive");
    terminal.wait_for("Archived;");
    assert_eq!(sessions(&world, "quarterly")[0]["archived"], true);

    terminal.submit("/resume");
    terminal.wait_for("│ ❯ plan the release");
    in_order(&terminal.screen(), &["1/2", "▸ Quarterly 发布 notes", "archived", "just now"]);
    terminal.press("down");
    terminal.wait_for("│ ❯ 先说缓存策略");
    terminal.submit("qrtly 发");
    terminal.wait_until("the session to be printed again", |terminal| {
        terminal.history().matches("\n❯ plan the release").count() == 2
    });
    assert_eq!(sessions(&world, "quarterly")[0]["archived"], false);

    terminal.submit("/search 不存在");
    terminal.wait_for("Nothing found");
    terminal.press("ctrl+u");
    terminal.type_text("策略");
    terminal.wait_for("    ECHO 先说缓存策略");
    terminal.press("enter");
    terminal.wait_for("\n❯ 先说缓存策略");
    terminal.submit("and then");
    terminal.wait_for("ECHO and then");
    assert_eq!(ids(&world, "and then"), [older]);

    terminal.submit("/search 策略");
    terminal.wait_for("current");
    // The emulator cannot reflow a wide character into one column.
    for (cols, rows) in [(2, 1), (7, 3), (40, 12), (100, 30)] {
        terminal.resize(cols, rows);
        terminal.press("down");
    }
    terminal.press("esc");
    terminal.wait_gone("enter resume");
    terminal.submit("/fork");
    terminal.wait_for("in a copy");
    assert_eq!(ids(&world, "and then").len(), 2);
}
