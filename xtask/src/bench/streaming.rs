//! The terminal under load.

use std::thread;
use std::time::{Duration, Instant};

use sotto_testkit::{Role, code_pieces};

use super::figure::Unit::{CpuSeconds, Seconds};
use super::figure::{Figure, Peaks};
use super::host_alone::HostAlone;
use super::rig::{Rig, SETTLE, cpu, medians, prompt, seconds_until};

/// Types 100 keys at a typist's uneven pace, never waiting for an echo.
pub fn keys(rig: &Rig) -> Vec<Figure> {
    let [p50, p99] = medians(|| {
        let terminal = rig.open().terminal;
        prompt(&terminal, "@@long 4000 400", "END-OF-4000");
        thread::sleep(Duration::from_millis(500));
        let (mut random, mut draft) = (fastrand::Rng::with_seed(7), String::from("xj"));
        terminal.send(&draft);
        let press = |_| {
            let key = random.lowercase().to_string();
            draft += &key;
            terminal.watch(&draft);
            thread::sleep(Duration::from_millis(random.u64(60..100)));
            let pressed = Instant::now();
            terminal.send(key);
            (draft.clone(), pressed)
        };
        let presses: Vec<_> = (0..100).map(press).collect();
        terminal.shown_at("END-OF-4000");
        let mut delays: Vec<_> = presses.iter().map(|(draft, at)| seconds_until(&terminal, draft, *at)).collect();
        delays.sort_by(f64::total_cmp);
        [delays[49], delays[98]]
    });
    vec![
        Figure::new("Key echo p99 while 400 pieces a second stream", p99, Seconds).at_most("H/500", rig.h / 500.0),
        Figure::new("  p50", p50, Seconds),
    ]
}

pub fn flood(rig: &Rig) -> Vec<Figure> {
    let (text, marker) = ("@@long 20000", "END-OF-20000");
    let alone = HostAlone::new(rig.sotto).added_by(text);
    let [wall, all_cpu, terminal_cpu, engine_cpu, terminal_peak, engine_peak, host_peak] = medians(|| {
        let terminal = rig.open_cold().terminal;
        let (all, ours) = (rig.world.processes(), rig.ours(&terminal));
        let spent = || [cpu(&all), cpu(&ours[..1]), cpu(&ours[1..])];
        let before = spent();
        let wall = seconds_until(&terminal, marker, prompt(&terminal, text, marker));
        let after = spent();
        thread::sleep(SETTLE);
        [
            wall,
            after[0] - before[0],
            after[1] - before[1],
            after[2] - before[2],
            ours[0].peak_rss_mib(),
            ours[1].peak_rss_mib(),
            rig.world.process(Role::Host).peak_rss_mib(),
        ]
    });
    let against = |figure: Figure, alone: f64| figure.beside_host(alone).at_most("1.5 × host", 1.5 * alone);
    vec![
        against(Figure::new("A 20,000-piece reply, wall", wall, Seconds), alone.wall).with_peaks(Peaks {
            terminal: Some(terminal_peak),
            engine: engine_peak,
            host: host_peak,
        }),
        against(Figure::new("A 20,000-piece reply, CPU", all_cpu, CpuSeconds), alone.cpu),
        Figure::new("  terminal", terminal_cpu, CpuSeconds),
        Figure::new("  engine", engine_cpu, CpuSeconds),
    ]
}

/// The pieces are paced, because a flood is drawn in so few frames that a growing cost per frame would not show.
pub fn code(rig: &Rig) -> Vec<Figure> {
    let [short, long] = medians(|| {
        let terminal = rig.open().terminal;
        let ours = rig.ours(&terminal);
        let cost_per_piece = |lines: usize| {
            let (before, marker) = (cpu(&ours), format!("END-OF-{lines}"));
            prompt(&terminal, &format!("@@code {lines} 4000"), &marker);
            terminal.shown_at(&marker);
            thread::sleep(SETTLE / 4);
            (cpu(&ours) - before) / code_pieces(lines).len() as f64
        };
        // The first block also pays for loading the grammar.
        let [_, short, long] = [20, 500, 5000].map(cost_per_piece);
        [short, long]
    });
    vec![
        Figure::new("Our CPU per piece, 5,000-line code block", long, CpuSeconds)
            .against("500 lines", short)
            .at_most("1.2 ×", 1.2 * short),
    ]
}

/// Until text typed after the paste shows.
pub fn paste(rig: &Rig) -> Vec<Figure> {
    let (text, typed) = (format!("{}end\n", "copied text ".repeat(8)).repeat(10_000), "xjdone");
    let [shown] = medians(|| {
        let terminal = rig.open().terminal;
        terminal.watch(typed);
        let began = Instant::now();
        terminal.paste(&text);
        terminal.send(typed);
        [seconds_until(&terminal, typed, began)]
    });
    vec![Figure::new("1 MB paste", shown, Seconds).at_most("H/40", rig.h / 40.0)]
}
