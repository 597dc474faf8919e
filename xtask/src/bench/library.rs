//! The picker and search over 1,000 sessions.

use std::time::Instant;
use std::{fs, thread};

use serde_json::json;
use sotto_testkit::{Peer, Role, World, eventually};

use super::figure::Figure;
use super::figure::Unit::{Mib, Seconds};
use super::rig::{Rig, SETTLE, medians, seconds_until, timed};

const SESSIONS: usize = 1_000;
const WRITERS: usize = 8;
const WORDS_EACH: usize = 1_500;
const WORDS: &str = "the queue Worker retries each upload until cache expires and then logs an error with its path \
    缓存 策略 需要 重新 设计， 因为 数据库 连接 经常 超时。 请 检查 配置 文件 和 测试 结果";
/// Only the oldest session has it, so finding it takes a scan of everything.
const RARE: &str = "麒麟";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let world = &rig.world;
    let run = |args: &[&str]| world.run(args, "").success();
    run(&["-p", &format!("{RARE}-found")]);
    write_sessions(world);
    run(&["-p", "the newest"]);
    let total = SESSIONS + 3;
    eventually("every session to be listed", || run(&["sessions"]).lines().count() == total);
    thread::sleep(SETTLE);

    // A new host holds none of them, as on any later day.
    run(&["host", "stop"]);
    fs::remove_file(world.home().join("sotto/index.db")).expect("there is an index");
    let terminal = rig.open().terminal;
    let rebuild = timed(|| assert!(run(&["sessions"]).lines().count() > total));
    run(&["-c", "-p", "the last word"]);

    let [picker, search, script, last] = medians(|| {
        let after_key = |command: &str, watched: &str, keys: &str| {
            terminal.type_text(command);
            thread::sleep(SETTLE / 4);
            terminal.watch(watched);
            let pressed = Instant::now();
            terminal.send(keys);
            let seconds = seconds_until(&terminal, watched, pressed);
            terminal.press("esc");
            terminal.wait_gone(watched);
            seconds
        };
        let picker = after_key("/resume", &format!("1/{}", total + 1), "\r");
        terminal.submit("/search");
        let search = after_key("", &format!("{RARE}-found"), RARE);
        let script = timed(|| assert!(run(&["sessions", RARE]).contains("-found")));

        let born = Instant::now();
        let continued = world.terminal(&["-c"]);
        continued.watch("ECHO the last word");
        [picker, search, script, seconds_until(&continued, "ECHO the last word", born)]
    });
    let fast = |label, seconds| Figure::new(label, seconds, Seconds).at_most("H/30", rig.h / 30.0);
    vec![
        fast("1,000 sessions: Enter until the picker lists them", picker),
        fast("  a search for two Chinese characters", search),
        fast("  `sotto sessions QUERY`", script),
        Figure::new("  `sotto -c` until the last reply shows", last, Seconds),
        Figure::new("  rebuilding the index", rebuild, Seconds),
        Figure::new("  engine, peak memory", world.process(Role::Engine).peak_rss_mib(), Mib).at_most("", 30.0),
    ]
}

fn write_sessions(world: &World) {
    let folder = world.workspace();
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let write = |writer: usize| {
        let mut engine = Peer::connect(world);
        let mut random = fastrand::Rng::with_seed(writer as u64);
        for number in (writer..SESSIONS).step_by(WRITERS) {
            let text: Vec<_> = (0..WORDS_EACH).map(|_| words[random.usize(..words.len())]).collect();
            let session = engine.call("session/create", json!({ "folder": folder }));
            let prompt = json!({ "session": session, "requestId": format!("bench-{number}"), "text": text.join(" ") });
            engine.call("session/prompt", prompt);
        }
    };
    thread::scope(|scope| (0..WRITERS).for_each(|writer| drop(scope.spawn(move || write(writer)))));
}
