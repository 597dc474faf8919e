//! Long sessions and huge messages, which must cost no more than short ones.

use std::io::Write;
use std::time::Instant;
use std::{fs, thread};

use serde_json::{Value, json};
use sotto_testkit::{Role, Terminal, eventually};

use super::figure::Figure;
use super::figure::Unit::{Count, CpuSeconds, Mib, Seconds};
use super::rig::{Rig, SETTLE, cpu, medians, prompt, seconds_until};

struct Costs {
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

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let call = r#"bash {"command":"seq 20","description":"Count"}"#;
    let [short, long] = build(rig, [500, 5_000], call).map(|(session, marker)| costs(rig, &session, &marker));
    let longer = |short: f64, long, unit| Figure::new("  5,000 turns", long, unit).at_most("1.2 × that", 1.2 * short);
    let mut figures = Vec::new();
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
    figures.push(Figure::new("  5,000 turns", long.search, Seconds));

    let line = json!({ "command": "head -c 5000000 /dev/zero | tr '\\0' x", "description": "Print" });
    for (label, text, marker) in [
        ("Terminal's peak RSS, 200,000-piece reply", "@@long 200000".to_owned(), "END-OF-200000"),
        ("Terminal's peak RSS, 5 MB line of tool output", format!("@@tool bash {line}"), "TOOL-DONE"),
    ] {
        let [inline, reading] = peaks(rig, &text, marker);
        figures.push(Figure::new(label, inline, Mib).at_most("", 20.0));
        figures.push(Figure::new("  with the transcript opened on it", reading, Mib).at_most("", 20.0));
    }
    figures
}

/// Sessions of so many turns, each with this tool call, and the text that ends them.
pub fn build<const N: usize>(rig: &Rig, lengths: [usize; N], call: &str) -> [(String, String); N] {
    let (world, plugin) = (&rig.world, rig.world.root().join("repeat.mjs"));
    fs::write(&plugin, include_str!("long/repeat.mjs")).unwrap();
    world.run(&["host", "stop"], "").success();
    let mut patch = fs::File::options().append(true).open(world.home().join("cordis.patch.yml")).unwrap();
    writeln!(patch, "\n- {}", json!({ "insert": [{ "id": "repeat", "name": plugin }] })).unwrap();

    lengths.map(|turns| {
        let first: Value = serde_json::from_str(&world.run(&["--json", "-p", "hi"], "").success()).unwrap();
        let model = first["session"].as_str().expect("a turn names its session");
        world.run(&["-r", model, "-p", &format!("@@tool {call} REPEAT {turns}")], "").success();
        let session = format!("long-{turns}");
        eventually("the long session", || world.root().join(&session).exists());
        (session, format!("DONE-{turns}."))
    })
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
    let asleep = medians(|| {
        drop(rig.open_cold());
        resume().0
    });
    let awake = medians(|| {
        thread::sleep(SETTLE);
        resume().0
    });
    let [resize_cpu, resize_bytes, opening, opening_bytes, search] = medians(|| {
        let (_, terminal) = resume();
        thread::sleep(SETTLE);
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
    Costs { awake, asleep, resize_cpu, resize_bytes, opening, opening_bytes, search }
}

/// The seconds from `act` until `text` shows, and the bytes written until all is quiet again.
fn until_shown(terminal: &Terminal, text: Option<&str>, act: impl FnOnce()) -> (f64, f64) {
    text.inspect(|text| terminal.watch(text));
    let (bytes, began) = (terminal.raw().len(), Instant::now());
    act();
    let seconds = text.map_or(0.0, |text| seconds_until(terminal, text, began));
    thread::sleep(SETTLE / 2);
    (seconds, (terminal.raw().len() - bytes) as f64)
}

/// After the turn, and again after reading it in the transcript: from its start, unfolded, and searched.
fn peaks(rig: &Rig, text: &str, marker: &str) -> [f64; 2] {
    let terminal = rig.open_cold().terminal;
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
