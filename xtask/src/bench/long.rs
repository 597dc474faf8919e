//! Long sessions and huge messages, which must cost no more than short ones.

use std::time::Instant;
use std::{fs, thread};

use serde_json::json;
use sotto_testkit::{Role, Terminal};

use super::figure::Figure;
use super::figure::Unit::{Count, CpuSeconds, Mib, Seconds};
use super::home::sessions::{self, Session};
use super::rig::{Rig, SETTLE, cpu, medians, prompt, seconds_until};

struct Costs {
    /// Before Sotto has ever shown it.
    unseen: Resuming,
    awake: Resuming,
    asleep: Resuming,
    resize_cpu: f64,
    resize_bytes: f64,
    opening: f64,
    opening_bytes: f64,
    search: f64,
}

/// The seconds until the last message shows, the host's CPU time in them, and that of the terminal and the engine.
type Resuming = [f64; 3];

pub fn measure(rig: &Rig, shrink: usize) -> Vec<Figure> {
    let lengths = [500, 5_000].map(|turns| Session::long(2 + (turns - 2) / shrink));
    sessions::store(&rig.world, &lengths);
    let [short, long] = lengths.map(|session| costs(rig, &session.id, &session.ending));
    let longer = |short: f64, long, unit| {
        Figure::new("  5,000 turns", long, unit).against("500 turns", short).at_most("1.2 ×", 1.2 * short)
    };
    let mut figures = vec![
        Figure::new("Resume 500 turns that Sotto has never shown", short.unseen[0], Seconds)
            .at_most("H/5", rig.h / 5.0),
        Figure::new("  5,000 turns", long.unseen[0], Seconds).against("500 turns", short.unseen[0]),
        Figure::new("  our CPU in that", long.unseen[2], CpuSeconds).beside_host(long.unseen[1]),
    ];
    for (label, short, long) in [
        ("Resume 500 turns with tools, session awake", short.awake, long.awake),
        ("Resume 500 turns with tools, session asleep", short.asleep, long.asleep),
    ] {
        figures.extend([
            Figure::new(label, short[0], Seconds).at_most("H/5", rig.h / 5.0),
            longer(short[0], long[0], Seconds),
            Figure::new("  our CPU in that, 500 turns", short[2], CpuSeconds).beside_host(short[1]),
            longer(short[2], long[2], CpuSeconds).beside_host(long[1]),
        ]);
    }
    for (label, short, long, unit) in [
        ("Resize at 500 turns, CPU", short.resize_cpu, long.resize_cpu, CpuSeconds),
        ("Resize at 500 turns, bytes", short.resize_bytes, long.resize_bytes, Count),
        ("Open the transcript at 500 turns", short.opening, long.opening, Seconds),
        ("Open the transcript at 500 turns, bytes", short.opening_bytes, long.opening_bytes, Count),
    ] {
        figures.extend([Figure::new(label, short, unit), longer(short, long, unit)]);
    }
    figures.push(Figure::new("Search 500 turns in vain", short.search, Seconds));
    figures.push(Figure::new("  5,000 turns", long.search, Seconds).against("500 turns", short.search));

    let line = json!({ "command": "head -c 5000000 /dev/zero | tr '\\0' x", "description": "Print" });
    for (label, text, marker) in [
        (
            "Terminal's peak RSS, 200,000-piece reply",
            format!("@@long {}", 200_000 / shrink),
            &*format!("END-OF-{}", 200_000 / shrink),
        ),
        ("Terminal's peak RSS, 5 MB line of tool output", format!("@@tool bash {line}"), "TOOL-DONE"),
    ] {
        let [inline, reading] = peaks(rig, &text, marker);
        figures.push(Figure::new(label, inline, Mib).at_most("", 20.0));
        figures.push(Figure::new("  with the transcript opened on it", reading, Mib).at_most("", 20.0));
    }
    figures
}

fn costs(rig: &Rig, session: &str, marker: &str) -> Costs {
    let resume = || {
        let others = [Role::Host, Role::Engine].map(|role| rig.world.process(role));
        let (before, born) = ([cpu(&others[..1]), cpu(&others[1..])], Instant::now());
        let terminal = rig.world.terminal(&["-r", session]);
        terminal.watch(marker);
        let seconds = seconds_until(&terminal, marker, born);
        ([seconds, cpu(&others[..1]) - before[0], cpu(&rig.ours(&terminal)) - before[1]], terminal)
    };
    let while_asleep = |is_unseen: bool| {
        rig.world.run(&["host", "stop"], "").success();
        for suffix in ["", "-wal"].into_iter().filter(|_| is_unseen) {
            let _ = fs::remove_file(rig.world.home().join(format!("sotto/index.db{suffix}")));
        }
        rig.world.run(&["-p", "hi"], "").success();
        thread::sleep(SETTLE / 2);
        let (costs, _terminal) = resume();
        // What it leaves behind for the next time is the ending that the host has given it.
        thread::sleep(SETTLE);
        costs
    };
    let [unseen, asleep] = [true, false].map(|is_unseen| medians(|| while_asleep(is_unseen)));
    let awake = medians(|| {
        thread::sleep(SETTLE / 4);
        resume().0
    });
    let [resize_cpu, resize_bytes, opening, opening_bytes, search] = medians(|| {
        let (_, terminal) = resume();
        thread::sleep(SETTLE / 2);
        let ours = rig.ours(&terminal);
        let before = cpu(&ours);
        let (_, resize_bytes) = until_shown(&terminal, None, || terminal.resize(100, 40));
        let resize_cpu = cpu(&ours) - before;
        let selected = format!("▎ {marker}");
        let (opening, opening_bytes) = until_shown(&terminal, Some(&selected), || terminal.press("ctrl+o"));
        terminal.type_text("/无处");
        let (search, _) = until_shown(&terminal, Some("is not in"), || terminal.press("enter"));
        [resize_cpu, resize_bytes, opening, opening_bytes, search]
    });
    Costs { unseen, awake, asleep, resize_cpu, resize_bytes, opening, opening_bytes, search }
}

/// The seconds from `act` until `text` shows, and the bytes written until all is quiet again.
fn until_shown(terminal: &Terminal, text: Option<&str>, act: impl FnOnce()) -> (f64, f64) {
    text.inspect(|text| terminal.watch(text));
    let (bytes, began) = (terminal.raw().len(), Instant::now());
    act();
    let seconds = text.map_or(0.0, |text| seconds_until(terminal, text, began));
    thread::sleep(SETTLE / 4);
    (seconds, (terminal.raw().len() - bytes) as f64)
}

/// After the turn, and again after reading it in the transcript: from its start, unfolded, and searched.
fn peaks(rig: &Rig, text: &str, marker: &str) -> [f64; 2] {
    let terminal = rig.open().terminal;
    prompt(&terminal, text, marker);
    terminal.shown_at(marker);
    thread::sleep(SETTLE);
    let process = rig.process_of(&terminal);
    let inline = process.peak_rss_mib();
    until_shown(&terminal, Some(&format!("▎ {marker}")), || terminal.press("ctrl+o"));
    for keys in ["[", "\r", "ffff", "g", "/xxx", "\r", "G"] {
        until_shown(&terminal, None, || terminal.send(keys));
    }
    [inline, process.peak_rss_mib()]
}
