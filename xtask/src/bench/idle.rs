//! What Sotto costs while nobody uses it.

use std::thread;
use std::time::Duration;

use sotto_testkit::{Process, Role};

use super::figure::Figure;
use super::figure::Unit::{Count, CpuSeconds, Mib};
use super::rig::{Rig, cpu};

pub fn idle(rig: &Rig) -> Vec<Figure> {
    let terminals = [rig.open_cold(), rig.open(), rig.open(), rig.open()].map(|opened| opened.terminal);
    thread::sleep(Duration::from_secs(20));
    let all = rig.world.processes();
    let (hosts, ours): (Vec<_>, Vec<_>) = all.iter().cloned().partition(|process| process.role == Role::Host);
    let pss = |processes: &[Process]| processes.iter().map(Process::pss_mib).sum();
    let [terminal, engine] = rig.ours(&terminals[0]).map(|process| process.pss_mib());
    let (total, host) = (pss(&all), pss(&hosts));

    let counters = || {
        let bytes: usize = terminals.iter().map(|terminal| terminal.raw().len()).sum();
        [bytes as f64, ours.iter().map(Process::wakeups).sum::<u64>() as f64, cpu(&all), cpu(&hosts)]
    };
    let before = counters();
    thread::sleep(Duration::from_secs(5));
    let after = counters();
    // A thread that ends takes its count along, and has woken to do so.
    let change = |counter: usize| (after[counter] - before[counter]).abs();
    vec![
        Figure::new("Memory (PSS), four terminals, after 20 s idle", total, Mib).beside_host(host).at_most("", 270.0),
        Figure::new("  one terminal", terminal, Mib),
        Figure::new("  engine", engine, Mib),
        Figure::new("Idle for 5 s, bytes drawn", change(0), Count).at_most("", 0.0),
        Figure::new("  wake-ups of the terminals and the engine", change(1), Count).at_most("", 0.0),
        Figure::new("  CPU", change(2), CpuSeconds).beside_host(change(3)),
    ]
}
