//! Sixteen terminals that stream at once, each in a session of its own, against one.

use std::thread;
use std::time::{Duration, Instant};

use sotto_testkit::{Kind, Reply, Role, Terminal};

use super::figure::Unit::{CpuSeconds, Seconds};
use super::figure::{Figure, Peaks};
use super::inputs::markdown;
use super::rig::{Rig, SETTLE, cpu, seconds_until};

const TERMINALS: usize = 16;
const PIECES_A_SECOND: u32 = 400;
const STREAMING: Duration = Duration::from_secs(5);

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let terminals: Vec<_> = (0..TERMINALS).map(|_| rig.world.terminal(&["hi"])).collect();
    terminals.iter().for_each(|terminal| terminal.wait_for("ECHO hi"));
    // The first reply of each also pays for loading grammars.
    stream(rig, &terminals, "FIRST-END");
    let [one_wall, one_cpu] = stream(rig, &terminals[..1], "ONE-END");
    let [wall, each_cpu] = stream(rig, &terminals, "ALL-END");

    let terminal = terminals.iter().map(|terminal| rig.process_of(terminal).peak_rss_mib()).reduce(f64::max);
    let [engine, host] = [Role::Engine, Role::Host].map(|role| rig.world.process(role).peak_rss_mib());
    let model = STREAMING.as_secs_f64();
    vec![
        Figure::new("One terminal streams 400 pieces a second", one_wall, Seconds).against("model", model),
        Figure::new("16 at once, until the last ends", wall, Seconds).against("model", model).with_peaks(Peaks {
            terminal,
            engine,
            host,
        }),
        Figure::new("  our CPU for each", each_cpu, CpuSeconds).against("one", one_cpu).at_most("1.2 ×", 1.2 * one_cpu),
    ]
}

/// The seconds until all have shown the end of their reply, and the CPU time of terminals and engine for each.
fn stream(rig: &Rig, terminals: &[Terminal], end: &str) -> [f64; 2] {
    let pieces = (STREAMING.as_secs() * u64::from(PIECES_A_SECOND)) as usize;
    let text: Vec<_> = markdown(4 * pieces).chars().collect();
    let piece = |n: usize| String::from_iter(&text[n * text.len() / pieces..(n + 1) * text.len() / pieces]);
    let reply = Reply::new().pieces((0..pieces).map(piece)).pieces([end]).paced(Duration::ZERO, PIECES_A_SECOND);
    for terminal in terminals {
        rig.world.model.enqueue(Kind::Agent, reply.clone());
        terminal.watch(end);
        terminal.type_text("go on");
    }
    thread::sleep(SETTLE);
    let ours = terminals.iter().map(|terminal| rig.process_of(terminal)).chain([rig.world.process(Role::Engine)]);
    let ours: Vec<_> = ours.collect();
    let (before, began) = (cpu(&ours), Instant::now());
    terminals.iter().for_each(|terminal| terminal.send("\r"));
    let wall = terminals.iter().map(|terminal| seconds_until(terminal, end, began)).fold(0.0, f64::max);
    [wall, (cpu(&ours) - before) / terminals.len() as f64]
}
