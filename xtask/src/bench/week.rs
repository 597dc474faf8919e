//! The host's memory over a week in which one terminal is never closed. The host cannot let go of a session.

use std::collections::HashSet;
use std::thread;
use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Peer, Role, World};

use super::figure::Figure;
use super::figure::Unit::{Count, Mib};
use super::rig::Rig;

const DAYS: usize = 7;
const SESSIONS_A_DAY: usize = 10;
const TURNS: usize = 20;
/// Long enough to renew the host, once `host.idleSeconds` is 1.
const NIGHT: Duration = Duration::from_secs(7);

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let world = &rig.world;
    let _terminal = rig.open().terminal;
    world.run(&["config", "set", "host.idleSeconds", "1"], "").success();
    let limit: f64 = world.run(&["config", "get", "host.renewMib"], "").success().trim().parse().unwrap();

    let (mut hosts, mut first_day, mut week, mut morning) = (HashSet::new(), None, 0.0_f64, 0.0_f64);
    for _ in 0..DAYS {
        let mut peer = Peer::connect(world);
        (0..SESSIONS_A_DAY).for_each(|_| converse(world, &mut peer));
        let host = world.process(Role::Host);
        hosts.insert(host.pid);
        week = week.max(host.peak_rss_mib());
        first_day.get_or_insert(week);
        drop(peer);
        thread::sleep(NIGHT);
        morning = morning.max(world.process(Role::Host).rss_mib());
    }
    vec![
        Figure::new("Host's peak RSS over a week of 1,400 turns", week, Mib).against("first day", first_day.unwrap()),
        Figure::new("  its most after a night", morning, Mib).at_most("host.renewMib", limit),
        Figure::new("  renewals before the last day", (hosts.len() - 1) as f64, Count),
    ]
}

fn converse(world: &World, peer: &mut Peer) {
    let session = peer.call("session/create", json!({ "folder": world.workspace() }));
    let following = peer.send("session/follow", json!({ "session": session }));
    for turn in 0..TURNS {
        let text = format!("@@long {}", fastrand::u32(200..4_000));
        peer.call("session/prompt", json!({ "session": session, "requestId": turn.to_string(), "text": text }));
        peer.update(|update| update["entry"]["body"].get("turnEnd").map(drop));
    }
    peer.write(json!({ "jsonrpc": "2.0", "method": "$/cancel", "params": { "id": following } }).to_string());
}
