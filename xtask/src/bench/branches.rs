//! Recording a large workspace, and the tree of a long session with many branches.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;
use sotto_testkit::{Kind, Output, Reply, Role, World};

use super::figure::Unit::{Count, Seconds};
use super::figure::{Figure, Peaks};
use super::home::sessions::{self, Session};
use super::home::{self, Home};
use super::inputs::{marker, source};
use super::rig::{Rig, SETTLE, medians, reset_peak, seconds_until, timed};

/// Every tenth is asked again twice.
const TURNS: usize = 500;

pub fn recording(Home { rig: Rig { world, .. }, size, first_recording, .. }: &Home) -> Vec<Figure> {
    world.write(".gitignore", "dist/\n*.log\n");
    // Both Git and the recording read a file again if it was only just written.
    thread::sleep(SETTLE);
    let git =
        |line: &str| Output::of(world.program("git".as_ref(), &line.split(' ').collect::<Vec<_>>()), "").success();
    git("init -q");
    // This puts them in one pack, which is quick to make and to remove.
    git("-c core.bigFileThreshold=1 add .");
    git("-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm all");

    let record = || home::record(world, &marker());
    let change = || (0..10).for_each(|n| world.write(home::file(n * (size.files / 10)), source(2)));
    record();
    let others = [Role::Engine, Role::Host].map(|role| world.process(role));
    others.iter().for_each(reset_peak);
    let [status, again, added] = medians(|| {
        change();
        let before = objects(world);
        [timed(|| git("status --porcelain")), record(), objects(world) - before]
    });
    let before = objects(world);
    record();
    let unchanged = objects(world) - before;
    let [engine, host] = others.map(|process| process.peak_rss_mib());

    let [without, with] = medians(|| {
        ["false", "true"].map(|recorded| {
            world.run(&["config", "set", "branches.checkpoints", recorded], "").success();
            change();
            let write = json!({ "command": "date +%N > stamp", "description": "Write" });
            for reply in [Reply::new().tool("bash", write), "Done".into()] {
                world.model.enqueue(Kind::Agent, reply.paced(Duration::from_millis(500), 50));
            }
            thread::sleep(SETTLE / 2);
            timed(|| world.run(&["-p", "Stamp it"], "").success())
        })
    });
    vec![
        Figure::new("Record 100,000 files, ten changed", again, Seconds)
            .against("git status", status)
            .at_most("2 ×", 2.0 * status)
            .with_peaks(Peaks { terminal: None, engine, host }),
        Figure::new("  the first recording, of 10,000 different contents", *first_recording, Seconds),
        Figure::new("  objects added", added, Count),
        Figure::new("  objects added with none changed", unchanged, Count).at_most("", 0.0),
        Figure::new("A paced turn that writes there", with, Seconds)
            .against("unrecorded", without)
            .at_most("5% more", 1.05 * without),
    ]
}

pub fn tree(rig: &Rig, shrink: usize) -> Vec<Figure> {
    let turns = (TURNS / shrink).max(10);
    let long = [Session::long(turns)];
    // A turn that may have written, and has no checkpoint, cannot be asked again.
    sessions::store_calling(&rig.world, &long, Reply::new().tool("glob", json!({ "pattern": "*.md" })));
    let [Session { id: session, ending, .. }] = long;
    for branch in 0..turns / 5 {
        let turn = (turns - branch / 2 * 10).to_string();
        rig.world.run(&["-r", &session, "branches", "retry", "--turn", &turn], "").success();
    }
    let terminal = rig.world.terminal(&["-r", &session]);
    terminal.wait_for(&ending);
    let [stream, full] = medians(|| {
        thread::sleep(SETTLE);
        terminal.press("ctrl+x");
        terminal.watch("‹ 3/3 ›");
        let pressed = Instant::now();
        terminal.send("t");
        let stream = seconds_until(&terminal, "‹ 3/3 ›", pressed);
        terminal.press("esc");
        [stream, timed(|| rig.world.run(&["-r", &session, "branches", "--full"], "").success())]
    });
    vec![
        Figure::new("Open the tree of 500 turns and 100 branches", stream, Seconds).at_most("H/30", rig.h / 30.0),
        Figure::new("  print the full tree from a script", full, Seconds),
    ]
}

fn objects(world: &World) -> f64 {
    let within =
        |folder: std::path::PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    within(world.home().join("sotto/checkpoints"))
        .flat_map(|store| within(store.join("objects")))
        .flat_map(within)
        .count() as f64
}
