//! The transcript, copying and exporting.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Gate, Kind, Options, Peer, Reply, Signal, Terminal, World};

use crate::backend::{assert_has, bash, session_after, stop_host};
use crate::{draft, in_order, open, world};

fn wait_on_screen(terminal: &Terminal, text: &str) {
    terminal.wait_until(text, |terminal| terminal.screen().contains(text));
}

fn open_transcript(terminal: &Terminal, shows: &str) {
    terminal.press("ctrl+o");
    wait_on_screen(terminal, "Transcript ·");
    wait_on_screen(terminal, shows);
}

fn close_transcript(terminal: &Terminal) {
    terminal.type_text("q");
    wait_on_screen(terminal, "deepseek-flash");
}

fn written_since(terminal: &Terminal, mark: usize) -> String {
    String::from_utf8_lossy(&terminal.raw()[mark..]).into_owned()
}

fn is_locked(world: &World, session: &str) -> bool {
    let folder = fs::read_dir(world.home().join("sessions")).unwrap().next().unwrap().unwrap().path();
    let inode = fs::metadata(folder.join(session).join("session.lock")).unwrap().ino();
    // Trying the lock would keep the host from taking it.
    fs::read_to_string("/proc/locks").unwrap().contains(&format!(":{inode} "))
}

/// Too long for the terminal to hold at once. Its third turn has output that folds.
fn long_session(world: &World) -> String {
    let session = session_after(world, "the very first question");
    let mut peer = Peer::following(world, &session);
    for turn in 2..=90 {
        let text = match turn {
            3 => bash("seq 100 | sed 's/^50$/藏在中间的 Needle/'"),
            88 => "@@long 30000".into(),
            _ => format!("question {turn:02}"),
        };
        peer.call("session/prompt", json!({ "session": session, "requestId": format!("r{turn}"), "text": text }));
    }
    peer.update(|update| update.to_string().contains("ECHO question 90").then_some(()));
    peer.update(|update| (update["status"]["running"] != true && !update["status"].is_null()).then_some(()));
    session
}

#[test]
fn a_long_session_is_read_searched_and_exported_whole_and_resizing_repaints_once() {
    let world = world();
    let session = long_session(&world);
    stop_host(&world);
    session_after(&world, "another");
    let mut peer = Peer::connect(&world);
    peer.send("reading/tail", json!({ "session": session, "from": 0 }));
    let page = peer.call("reading/page", json!({ "session": session, "from": 0, "backwards": false }));
    assert_has(&page.to_string(), "very first");
    assert!(!is_locked(&world, &session));
    drop(peer);

    let mut terminal = world.terminal_with(&["-r", &session], Options::sized(100, 30));
    terminal.wait_for("ECHO question 90");
    wait_on_screen(&terminal, "context");
    assert!(!terminal.history().contains("very first"));
    terminal.wait_until("the session to wake", |_| is_locked(&world, &session));

    let resize_often = |shows: &str| {
        let mark = terminal.raw().len();
        for step in 1..=20 {
            terminal.resize(100 - 20 + step, 30);
            std::thread::sleep(Duration::from_millis(50));
        }
        terminal.wait_until("the repaint", |terminal| written_since(terminal, mark).contains(shows));
        let written = written_since(&terminal, mark);
        assert!(written.matches(shows).count() == 1 && written.len() < 8_000, "{written:?}");
    };
    resize_often("deepseek-flash");
    let inline = terminal.history();
    open_transcript(&terminal, "ECHO question 90");
    resize_often("ECHO question 90");

    terminal.submit("/中间的 needle");
    wait_on_screen(&terminal, "$ seq 100");
    terminal.type_text("nn");
    terminal.wait_until("the match in the output", |terminal| terminal.screen().contains("▸   │ 藏在中间的 Needle"));
    assert!(terminal.style_at("中间的 Needle").inverse && !terminal.style_at("藏在").inverse);
    terminal.submit("/nowhere at all");
    wait_on_screen(&terminal, "is not in this session");

    terminal.type_text("g");
    wait_on_screen(&terminal, "▎ ❯ the very first question");
    terminal.wait_until("paging to the long reply", |terminal| {
        terminal.type_text("f");
        terminal.screen().contains("Each queue holds")
    });
    terminal.type_text("G");
    wait_on_screen(&terminal, "▎ ECHO question 90");
    terminal.submit("?step 15040:");
    wait_on_screen(&terminal, "▸ Step 15040:");
    close_transcript(&terminal);
    assert_eq!(terminal.history(), inline);

    terminal.submit("/export '~/全部 turns.md'");
    terminal.wait_for("Exported to ~/全部 turns.md");
    let markdown = fs::read_to_string(world.user_home().join("全部 turns.md")).unwrap();
    in_order(&markdown, &["## User\n\nthe very first", "```console\n$ seq 100", "\n49\n藏在", "END-OF-30000"]);
    for turn in (4..88).chain(89..=90) {
        assert_eq!(markdown.matches(&format!("## Assistant\n\nECHO question {turn:02}\n")).count(), 1, "{turn}");
    }

    open_transcript(&terminal, "ECHO question 90");
    terminal.signal(Signal::TERM);
    terminal.wait_exit();
    terminal.assert_restored();
}

#[test]
fn a_running_turn_is_followed_and_an_approval_is_shown_but_never_answered() {
    let world = world();
    let gate = Gate::default();
    let call = json!({
        "command": "touch made", "description": "Make it",
        "sandbox_permissions": "danger-full-access", "justification": "to try",
    });
    let reply = Reply::new().reasoning("first thought\n\nsecond thought").text("before the pause");
    world.model.enqueue(Kind::Agent, reply.hold(&gate).text("\n\nafter the pause").tool("bash", call));
    let terminal = open(&world);
    terminal.submit("go");
    terminal.wait_for("before the pause");
    terminal.press("ctrl+o");
    wait_on_screen(&terminal, "▎ before the pause");
    gate.open();
    wait_on_screen(&terminal, "after the pause");
    wait_on_screen(&terminal, "An approval is waiting");

    std::thread::sleep(Duration::from_millis(600));
    for key in ["down", "enter", "left", "left", "enter"] {
        terminal.press(key);
    }
    wait_on_screen(&terminal, "▎   second thought");
    terminal.send("q\x1b[B");
    wait_on_screen(&terminal, "▸ Reject");
    for once in ["before the pause", "after the pause"] {
        assert_eq!(terminal.history().matches(once).count(), 1, "{}", terminal.history());
    }

    open_transcript(&terminal, "An approval is waiting");
    for (cols, rows) in [(2, 1), (3, 9), (40, 12)] {
        terminal.resize(cols, rows);
        terminal.type_text("kj[]fbG");
        std::thread::sleep(Duration::from_millis(400));
    }
    terminal.type_text("gi");
    terminal.wait_until("the prompt in the draft", |terminal| draft(terminal) == "go");
    assert!(!world.workspace().join("made").exists());
}

#[test]
fn copies_and_exports_hold_the_source_and_binary_output_stays_inert() {
    let mut world = world();
    let (tools, clipboard) = (world.root().join("tools"), world.root().join("clipboard"));
    fs::create_dir(&tools).unwrap();
    fs::write(tools.join("xclip"), format!("#!/bin/sh\ncat > '{}'\n", clipboard.display())).unwrap();
    fs::set_permissions(tools.join("xclip"), fs::Permissions::from_mode(0o755)).unwrap();
    world.set_env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
    world.set_env("DISPLAY", "unused");
    let mut binary: Vec<u8> = (0..=255).cycle().take(2_000).collect();
    binary.extend(b"\n\x1b]52;c;QUJD\x07\x1b]0;pwned\x07\x1bc\x1b[2J\xc2\x9b3J```\n1%\r99%\x1b[2Alast line\n");
    world.write("blob", binary);

    let terminal = open(&world);
    terminal.submit(&bash("cat blob"));
    terminal.wait_for("TOOL-DONE");
    open_transcript(&terminal, "TOOL-DONE");
    terminal.press("left");
    terminal.press("enter");
    wait_on_screen(&terminal, "enter fold");
    terminal.type_text("c");
    wait_on_screen(&terminal, "with xclip");
    let copied = fs::read_to_string(&clipboard).unwrap();
    assert!(copied.starts_with("$ cat blob\n") && copied.ends_with("\n99%last line"), "{copied:?}");
    assert!(!copied.contains(|c: char| c.is_control() && !c.is_whitespace()), "{copied:?}");
    close_transcript(&terminal);
    let written = written_since(&terminal, 0);
    for sequence in ["\x1b]52", "pwned", "\x1bc", "\x1b[2J", "\u{9b}", "\x0e", "\0"] {
        assert!(!written.contains(sequence), "{sequence:?}");
    }

    let heredoc = format!("cat <<EOF\n\t{}\nEOF", "很长的一行 ".repeat(30));
    let reply = format!("Run **both**:\n\n```sh\nls\n```\n\n```sh\n{heredoc}\n```");
    world.model.enqueue(Kind::Agent, Reply::new().text(&reply));
    terminal.submit("show me");
    terminal.wait_for("EOF\n╰");
    terminal.wait_gone("Working");
    let wait_copied = |text: &str| terminal.wait_until(text, |_| fs::read_to_string(&clipboard).unwrap() == text);
    terminal.submit("/copy");
    wait_copied(&reply);
    terminal.submit("/copy code");
    wait_on_screen(&terminal, "Copy which");
    terminal.type_text("2");
    wait_copied(&heredoc);

    world.write("notes.md", "mine");
    let notes = || fs::read_to_string(world.workspace().join("notes.md")).unwrap();
    terminal.submit("/export notes.md");
    wait_on_screen(&terminal, "already exists");
    assert_eq!(notes(), "mine");
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("Exported to");
    in_order(&notes(), &["````console\n$ cat blob", "last line\n````\n", &reply]);
    terminal.submit("/export");
    wait_on_screen(&terminal, "Export the session as");
    terminal.type_text("z");
    terminal.wait_until("the archive", |_| world.workspace().join("Scripted-session.zip").exists());
    assert!(fs::read(world.workspace().join("Scripted-session.zip")).unwrap().starts_with(b"PK"));
    terminal.submit("/export missing/a.md");
    terminal.wait_for("Could not export");

    world.set_env("SSH_TTY", "unused");
    let remote = world.terminal(&["-c"]);
    remote.wait_for("Run both");
    remote.submit("/copy code");
    wait_on_screen(&remote, "Copy which");
    remote.type_text("1");
    wait_on_screen(&remote, "Sent 2 characters");
    assert_has(&written_since(&remote, 0), "\x1b]52;c;bHM=\x07");
    remote.submit("@@long 12000");
    remote.wait_for("END-OF-12000");
    remote.wait_gone("Working");
    remote.submit("/copy");
    wait_on_screen(&remote, "Not copied");
    assert_eq!(written_since(&remote, 0).matches("\x1b]52").count(), 1);
}
