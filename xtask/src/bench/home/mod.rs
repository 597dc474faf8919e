//! A home that has been lived in, which the rows that need one share.

mod rows;
pub mod sessions;

use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Kind, Peer, World};

pub use rows::database;
use sessions::Session;

use super::inputs::{RARE, source};
use super::matrix::replies;
use super::rig::{Rig, timed};

pub struct Size {
    pub turns: usize,
    pub sessions: usize,
    pub files: usize,
    pub ledger_rows: usize,
    pub cards: u32,
    pub reviews: usize,
}

pub const SMALL: Size = Size { turns: 10, sessions: 10, files: 100, ledger_rows: 100, cards: 10, reviews: 10 };
/// Ten times a heavy user's.
pub const LARGE: Size =
    Size { turns: 5_000, sessions: 5_000, files: 100_000, ledger_rows: 100_000, cards: 5_000, reviews: 5_000 };

pub struct Home<'a> {
    pub rig: Rig<'a>,
    pub size: &'static Size,
    pub session: Session,
    /// In seconds.
    pub first_recording: f64,
    pub indexing: f64,
}

impl<'a> Home<'a> {
    pub fn new(rig: Rig<'a>, size: &'static Size) -> Self {
        let world = &rig.world;
        world.write("calc.py", replies::REVIEWED_SOURCE);
        world.model.enqueue(Kind::Agent, replies::REVIEWED);
        world.run(&["-p", "Make add return the sum"], "").success();
        replies::review("copied").into_iter().for_each(|reply| reply.enqueue(&world.model, Duration::ZERO));
        assert!(world.run(&["review"], "").stdout.contains("copied"), "the review found nothing");
        rows::fill(world, size).expect("the tables are as the benchmark knows them");

        let short = |number| {
            let ending = if number == 0 { format!("{RARE}-found") } else { String::new() };
            Session { id: format!("short-{number}"), turns: 6, ending }
        };
        sessions::store(world, &Vec::from_iter((0..size.sessions).map(short).chain([Session::long(size.turns)])));
        // Unlike `sotto sessions`, this waits for as long as there is progress.
        let indexing = timed(|| Peer::connect(world).call("library/refresh", json!({})));

        // Every tenth file is new to a store.
        let contents: Vec<_> = (0..size.files / 10).map(|_| source(2)).collect();
        (0..size.files).for_each(|number| world.write(file(number), &contents[number % contents.len()]));
        let first_recording = record(world, "first");
        // A turn must not run out of budget, however long the session that is sent with it.
        for budget in ["sideCalls.sessionTokens", "sideCalls.dailyTokens"] {
            world.run(&["config", "set", budget, "1000000000000"], "").success();
        }
        Self { rig, size, session: Session::long(size.turns), first_recording, indexing }
    }
}

pub fn file(number: usize) -> String {
    format!("packages/app-{}/src/components/feature-{}/item_{number}_view.tsx", number / 1000, number / 10 % 100)
}

/// The seconds that recording the workspace takes, as at the start of a turn of this name.
pub fn record(world: &World, turn: &str) -> f64 {
    let (mut engine, turn) =
        (Peer::connect(world), json!({ "session": "bench", "turn": turn, "folder": world.workspace() }));
    timed(|| engine.call("branches/turnBegan", turn))
}
