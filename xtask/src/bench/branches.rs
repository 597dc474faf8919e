//! Recording a large workspace, and the tree of a long session with many branches.

use std::thread;
use std::time::Instant;

use serde_json::json;
use sotto_testkit::{Output, Peer, World};

use super::figure::Figure;
use super::figure::Unit::{Count, Seconds};
use super::long;
use super::rig::{Rig, SETTLE, medians, seconds_until, timed};

const FILES: usize = 50_000;
const BRANCHES: usize = 100;

pub fn measure(rig: &Rig) -> Vec<Figure> {
    // The tree comes first, while the workspace is still quick to record.
    let tree = tree(rig);
    recording(&rig.world).into_iter().chain(tree).collect()
}

fn recording(world: &World) -> Vec<Figure> {
    let name = |n: usize| format!("packages/app-{}/src/feature-{}/item_{n}.ts", n / 1000, n / 20 % 50);
    (0..FILES).for_each(|n| world.write(name(n), format!("export const item = {n}\n")));
    world.write(".gitignore", "dist/\n*.log\n");
    // Both Git and the recording read a file again if it was only just written.
    thread::sleep(SETTLE);
    let git =
        |line: &str| Output::of(world.program("git".as_ref(), &line.split(' ').collect::<Vec<_>>()), "").success();
    git("init -q");
    // This puts them in one pack, which is quick to make and to remove.
    git("-c core.bigFileThreshold=1 add .");
    git("-c user.name=bench -c user.email=bench@example.com -c gc.auto=0 commit -qm all");

    let (mut engine, mut round) = (Peer::connect(world), 0);
    let mut record = |round: usize| {
        let turn = json!({ "session": "bench", "turn": format!("bench-{round}"), "folder": world.workspace() });
        timed(|| engine.call("branches/turnBegan", turn))
    };
    let first = record(0);
    let mut change = || {
        round += 1;
        (0..10).for_each(|n| world.write(name(n * (FILES / 10)), format!("export const round = {round}\n")));
        round
    };
    let [status, again, added] = medians(|| {
        let (round, before) = (change(), objects(world));
        [timed(|| git("status --porcelain")), record(round), objects(world) - before]
    });
    let before = objects(world);
    record(usize::MAX);
    let unchanged = objects(world) - before;

    world.model.pace();
    let prompt = format!("@@tool bash {}", json!({ "command": "date +%N > stamp", "description": "Write" }));
    let [without, with] = medians(|| {
        ["false", "true"].map(|recorded| {
            world.run(&["config", "set", "branches.checkpoints", recorded], "").success();
            change();
            thread::sleep(SETTLE / 2);
            timed(|| world.run(&["-p", &prompt], "").success())
        })
    });
    vec![
        Figure::new("Record 50,000 files, ten changed", again, Seconds).at_most("2 × git status", 2.0 * status),
        Figure::new("  git status", status, Seconds),
        Figure::new("  the first recording", first, Seconds),
        Figure::new("  objects added", added, Count),
        Figure::new("  objects added with none changed", unchanged, Count).at_most("", 0.0),
        Figure::new("A paced turn that writes there", with, Seconds).at_most("5% more", 1.05 * without),
        Figure::new("  unrecorded", without, Seconds),
    ]
}

fn tree(rig: &Rig) -> Vec<Figure> {
    let [(session, marker)] = long::build(rig, [500], r#"glob {"pattern":"*.md"}"#);
    for branch in 0..BRANCHES {
        let turn = (500 - branch / 2 * 10).to_string();
        rig.world.run(&["-r", &session, "branches", "retry", "--turn", &turn], "").success();
    }
    let terminal = rig.world.terminal(&["-r", &session]);
    terminal.wait_for(&marker);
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
