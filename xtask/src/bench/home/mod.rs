//! A home that has been lived in, which the rows that need one share.

mod rows;
pub mod sessions;

use std::time::Duration;

use serde_json::json;
use sotto_testkit::{Kind, Peer, World};

pub use rows::database;
use sessions::Session;

use super::inputs::{RARE, marker, prose, source};
use super::matrix::replies;
use super::rig::{Rig, timed};

#[derive(Clone, Copy)]
pub struct Size {
    pub turns: usize,
    pub sessions: usize,
    pub files: usize,
    pub ledger_rows: usize,
    pub cards: u32,
    pub reviews: usize,
}

pub const SMALL: Size = Size { turns: 10, sessions: 10, files: 100, ledger_rows: 100, cards: 10, reviews: 10 };

/// Ten times a heavy user's, divided by `shrink`.
pub fn large(shrink: usize) -> Size {
    let [many, very_many] = [5_000, 100_000].map(|count| (count / shrink).max(SMALL.turns));
    Size { turns: many, sessions: many, files: very_many, ledger_rows: very_many, cards: many as u32, reviews: many }
}

pub struct Home<'a> {
    pub rig: Rig<'a>,
    pub size: Size,
    pub session: Session,
    /// In seconds.
    pub first_recording: f64,
    pub indexing: f64,
}

impl<'a> Home<'a> {
    pub fn new(rig: Rig<'a>, size: Size) -> Self {
        let world = &rig.world;
        world.write("calc.py", replies::REVIEWED_SOURCE);
        world.model.enqueue(Kind::Agent, replies::REVIEWED);
        world.run(&["-p", "Make add return the sum"], "").success();
        replies::script(&world.model, replies::review("copied"), Duration::ZERO);
        assert!(world.run(&["review"], "").stdout.contains("copied"), "the review found nothing");
        rows::fill(world, &size).expect("the tables are as the benchmark knows them");

        let short = |number| {
            let ending = if number == 0 { format!("{RARE}-found") } else { String::new() };
            Session { id: format!("short-{number}"), turns: 6, ending }
        };
        sessions::store(world, &Vec::from_iter((0..size.sessions).map(short).chain([Session::long(size.turns)])));
        // Unlike `sotto sessions`, this waits for as long as there is progress.
        let indexing = timed(|| Peer::connect(world).call("library/refresh", json!({})));

        // So long a session has been compacted, or no model could go on with it.
        let session = Session { ending: marker(), ..Session::long(size.turns) };
        let summary = prose(500);
        world.model.answer_with(move |request| (request.kind() == Kind::Side).then(|| summary.as_str().into()));
        Peer::connect(world).call("session/command", json!({ "session": session.id, "line": "/compact" }));
        world.model.enqueue(Kind::Agent, session.ending.as_str());
        world.run(&["-r", &session.id, "-p", "go on"], "").success();

        // Every tenth file is new to a store.
        let contents: Vec<_> = (0..size.files / 10).map(|_| source(2)).collect();
        (0..size.files).for_each(|number| world.write(file(number), &contents[number % contents.len()]));
        let first_recording = record(world, "first");
        Self { rig, size, session, first_recording, indexing }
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
