//! From starting the program until it is of use.

use std::thread;
use std::time::Instant;

use super::figure::{Figure, Unit::Seconds};
use super::rig::{Opened, Rig, SETTLE, medians, prompt, seconds_until};

const TURNS: usize = 500;

pub fn start(rig: &Rig) -> Vec<Figure> {
    let [typed, cold] = medians(|| {
        let Opened { typed, replied, .. } = rig.open_cold();
        [typed, replied]
    });
    let [warm] = medians(|| [rig.open().replied]);
    vec![
        Figure::new("Typed text first shows, host cold", typed, Seconds).at_most("H/80", rig.h / 80.0),
        Figure::new("Start to first reply, host warm", warm, Seconds).at_most("H/5", rig.h / 5.0),
        Figure::new("Start to first reply, host cold", cold, Seconds).beside_host(rig.h).at_most("1.4 H", 1.4 * rig.h),
    ]
}

pub fn resume(rig: &Rig) -> Vec<Figure> {
    let terminal = rig.open().terminal;
    // Sizes recur only long after they have left the screen, and the last one is its own.
    let mut marker = String::new();
    for pieces in (2..TURNS).map(|turn| 40 + turn % 50).chain([99]) {
        marker = format!("END-OF-{pieces}");
        prompt(&terminal, &format!("@@long {pieces}"), &marker);
        terminal.shown_at(&marker);
    }
    thread::sleep(SETTLE);
    drop(terminal);

    let [shown] = medians(|| {
        thread::sleep(SETTLE);
        let born = Instant::now();
        let terminal = rig.world.terminal(&["-c"]);
        terminal.watch(&marker);
        [seconds_until(&terminal, &marker, born)]
    });
    vec![Figure::new("Resume 500 turns, host warm", shown, Seconds).at_most("H/5", rig.h / 5.0)]
}
