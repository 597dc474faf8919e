use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use std::time::Duration;

use sotto_testkit::{Answers, CellStyle, Cursor, Options, Signal, Terminal};

fn shell(script: &str, options: Options) -> Terminal {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script]).env("PATH", "/usr/bin:/bin");
    Terminal::spawn_with(command, options)
}

#[test]
fn the_screen_keeps_rows_and_the_history_joins_them() {
    let mut terminal = shell(r"printf 'gone\n一二三四五六\n\033[1;31m红\033[0m <b>'; exit 3", Options::sized(9, 3));
    assert_eq!(terminal.wait_exit().code(), Some(3));
    assert_eq!(terminal.screen(), "一二三四\n五六\n红 <b>");
    assert_eq!(terminal.history(), "gone\n一二三四五六\n红 <b>");
    assert_eq!(terminal.cursor(), Cursor { row: 2, col: 6, visible: true });
    assert!(terminal.style_at("红").bold && terminal.style_at("红").fg.is_some());
    assert_eq!(terminal.style_at("<b>"), CellStyle::default());
    assert!(terminal.svg().contains("font-weight='bold'>红</text>") && terminal.svg().contains("&lt;b&gt;"));
    terminal.assert_restored();
}

#[test]
fn queries_are_answered_unless_the_terminal_is_mute() {
    let script = r"stty raw -echo; printf '\033[6nasked '; head -c 6 | tr '\033' E";
    for delay in [0, 100] {
        let answers = Answers::After(Duration::from_millis(delay));
        shell(script, Options { answers, ..Options::default() }).wait_for("E[1;1R");
    }
    let mute = shell(script, Options { answers: Answers::Never, ..Options::default() });
    mute.wait_for("asked");
    mute.submit("typed");
    mute.wait_for("asked typed");
}

#[test]
fn a_large_paste_and_a_resize_reach_the_program() {
    let script = r"stty raw -echo; printf '\033[?2004h'; head -c 1000012 | wc -c; stty size";
    let terminal = shell(script, Options::default());
    terminal.resize(50, 10);
    terminal.watch("1000012");
    terminal.watch("10 50");
    terminal.paste(&"x".repeat(1_000_000));
    assert!(terminal.shown_at("1000012") <= terminal.shown_at("10 50"));
}

#[test]
fn hanging_up_ends_the_program() {
    let mut terminal = shell("echo ready; exec sleep 600", Options::default());
    terminal.wait_for("ready");
    terminal.hang_up();
    assert_eq!(terminal.wait_exit().signal(), Some(Signal::HUP.as_raw()));
}

#[test]
#[should_panic(expected = "line settings were not restored")]
fn raw_mode_left_on_is_noticed() {
    let mut terminal = shell("stty raw", Options::default());
    terminal.wait_exit();
    terminal.assert_restored();
}

#[test]
#[should_panic(expected = "--- screen ---\nsomething else")]
fn a_failed_wait_shows_the_screen() {
    shell("echo something else", Options::default()).wait_for("this");
}
