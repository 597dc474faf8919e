//! The inline screen inside tmux, which reflows, measures emoji and encodes keys in its own way.

use std::path::Path;
use std::process::Command;

use sotto_testkit::{Gate, Kind, Output, Reply, Terminal, World};

use crate::{SOTTO, draft, world};

const SETTINGS: &str = "set -g status off\nset -g history-limit 10000\nset -g extended-keys on\n";

/// A server of its own with Sotto in its one pane, and a terminal attached to it.
struct Tmux<'a> {
    world: &'a World,
    terminal: Terminal,
}

impl<'a> Tmux<'a> {
    fn start(world: &'a World, columns: u16, rows: u16) -> Self {
        world.write("tmux.conf", SETTINGS);
        let session = ["-f", "tmux.conf", "new-session", "sh", "-c", "seq 1001 1100; exec \"$0\"", SOTTO];
        let terminal = Terminal::spawn(tmux(world, &session), columns, rows);
        terminal.wait_for("deepseek-flash");
        Self { world, terminal }
    }

    fn history(&self) -> String {
        Output::of(tmux(self.world, &["capture-pane", "-p", "-J", "-S", "-"]), "").success()
    }

    /// Returns once Sotto has drawn for each size in turn.
    fn resize_through(&self, sizes: [(u16, u16); 3]) {
        for (columns, rows) in sizes {
            let size = format!("{columns}x{rows}");
            self.terminal.resize(columns, rows);
            self.terminal.wait_until("tmux to take the size", |_| {
                let format = "#{pane_width}x#{pane_height}";
                Output::of(tmux(self.world, &["display-message", "-p", format]), "").success().trim() == size
            });
            // tmux tells the pane's program later than it reflows the pane.
            self.terminal
                .wait_until("the pane's own size to change", |_| self.size_of_tty() == format!("{rows} {columns}"));
            self.terminal.type_text(&size);
            self.terminal.wait_until("the draft", |terminal| draft(terminal) == size);
            self.terminal.press("ctrl+u");
            self.terminal.wait_gone(&size);
        }
    }

    fn size_of_tty(&self) -> String {
        let tty = Output::of(tmux(self.world, &["display-message", "-p", "#{pane_tty}"]), "").success();
        let stty = self.world.program(Path::new("sh"), &["-c", "stty size < \"$0\"", tty.trim()]);
        Output::of(stty, "").success().trim().to_owned()
    }
}

impl Drop for Tmux<'_> {
    fn drop(&mut self) {
        let _ = tmux(self.world, &["kill-server"]).status();
    }
}

fn tmux(world: &World, arguments: &[&str]) -> Command {
    let mut command = world.program(Path::new("tmux"), &["-u", "-S"]);
    command.arg(world.root().join("tmux")).args(arguments);
    command
}

#[test]
fn resizing_neither_repeats_nor_loses_a_line() {
    const SIZES: [(u16, u16); 3] = [(70, 40), (70, 20), (120, 40)];
    let labels =
        |from: usize, to| (from..=to).map(|n| format!("L{n:03} {}\n\n", "word ".repeat(n % 20))).collect::<String>();
    let world = world();
    let gate = Gate::default();
    world.model.enqueue(
        Kind::Agent,
        Reply::new().text(labels(1, 60).trim_end()).hold(&gate).text("\n\n").text(&labels(61, 120)),
    );
    let tmux = Tmux::start(&world, 120, 40);
    tmux.terminal.submit("go");
    tmux.terminal.wait_for("L060");
    tmux.resize_through(SIZES);
    gate.open();
    tmux.terminal.wait_for("L120");
    tmux.terminal.wait_gone("Working");
    tmux.resize_through(SIZES);

    let history = tmux.history();
    let rows: Vec<_> = history.lines().map(str::trim_end).collect();
    let starts = (1001..=1100).map(|n| n.to_string()).chain((1..=120).map(|n| format!("L{n:03}")));
    for start in starts.chain(["sotto 0.".into(), "❯ go".into()]) {
        assert_eq!(rows.iter().filter(|row| row.starts_with(&start)).count(), 1, "{start} in {history}");
    }
    assert_eq!(rows.iter().filter(|row| row.contains('─')).count(), 2, "stale rules in {history}");
}

#[test]
fn shift_enter_is_a_newline_and_emoji_at_the_margin_leave_nothing_behind() {
    let world = world();
    let tmux = Tmux::start(&world, 40, 12);
    let terminal = &tmux.terminal;
    terminal.send("a\x1b[13;2ub");
    terminal.wait_until("two lines", |terminal| draft(terminal) == "a\nb");
    terminal.press("ctrl+c");
    terminal.wait_until("no draft", |terminal| draft(terminal).is_empty());

    let below_composer = || tmux.history().trim_end().rsplit_once('❯').map(|(_, rest)| rest.replace(' ', ""));
    for filled in 34..=37 {
        let start = "x".repeat(filled);
        terminal.type_text(&start);
        terminal.wait_until("the draft", |terminal| draft(terminal) == start);
        let before = below_composer();
        terminal.type_text("❤️👩‍💻🇨🇳!");
        terminal.wait_for("!");
        (0..4).for_each(|_| terminal.press("backspace"));
        terminal.wait_until("the emoji to go", |terminal| draft(terminal) == start && below_composer() == before);
        terminal.press("ctrl+u");
    }
    assert_eq!(tmux.history().matches('❯').count(), 1);
    assert!(world.model.requests_of(Kind::Agent).is_empty());
}
