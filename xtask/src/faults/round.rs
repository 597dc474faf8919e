//! One fault: several clients begin a job each, the fault lands, and all must come to an end and be able to go on.

use std::thread;
use std::time::Duration;

use fastrand::Rng;
use serde_json::json;
use sotto_testkit::{Gate, Peer, Role, Signal};

use super::clients::{Client, Fate, Kind, Page, Script, Terminal};
use super::fault::{Deck, Fault};
use super::job::{Feature, Job};
use super::model::{self, Cue};
use super::stage::Stage;

/// Their answers are more than a socket holds.
const UNREAD_REQUESTS: usize = 100;

pub struct Rounds {
    clients: Vec<(Box<dyn Client>, Deck<Feature>)>,
    rng: Rng,
    /// Faults may land at any moment, not only while the model is held.
    is_timed: bool,
}

/// When the fault lands in its victim's job. Everyone else is in the middle of a reply until the gate opens.
#[derive(Clone, Copy, Debug)]
enum Moment {
    AfterStart(Duration),
    MidReply,
    AfterGate(Duration),
}

struct Part {
    client: usize,
    job: Job,
    fate: Fate,
}

impl Rounds {
    pub fn new(stage: &mut Stage, rng: Rng, is_timed: bool) -> Self {
        let clients: [Box<dyn Client>; _] = [
            Box::new(Terminal::new(stage)),
            Box::new(Terminal::new(stage)),
            Box::new(Script::new(stage)),
            Box::new(Script::new(stage)),
            Box::new(Page::new(stage)),
        ];
        let with_deck = |client: Box<dyn Client>| {
            let deck = Deck::new(client.kind().features().iter().copied());
            (client, deck)
        };
        Self { clients: clients.map(with_deck).into(), rng, is_timed }
    }

    pub fn play(&mut self, stage: &mut Stage, fault: Fault) {
        let (parts, moment, gate) = (self.cast(stage, fault), self.moment(fault), Gate::new());
        let names: Vec<_> = parts.iter().map(|part| format!("{:?} {}", self.kind(part.client), part.job)).collect();
        stage.steps.push(format!("{fault:?} {moment:?}: {}", names.join(", ")));
        let (victim, others) = parts.split_first().expect("there is a victim");

        for part in &parts {
            self.clients[part.client].0.prepare(stage, part.job);
            let fault_here = Some(fault).filter(|fault| fault.is_the_models() && part.job == victim.job);
            let (after, times) = (self.rng.usize(..part.job.feature.requests().max(1)), self.rng.usize(1..=2));
            let is_bulky = fault.fills_the_disk();
            stage.cues.set(part.job, Cue { after, times, fault: fault_here, gate: gate.clone(), is_bulky, seen: 0 });
        }
        others.iter().for_each(|part| self.clients[part.client].0.begin(stage, part.job));
        others.iter().for_each(|part| stage.cues.wait_until_reached(part.job));
        let deaf = self.strike(stage, fault, victim, moment, &gate);

        gate.open();
        others.iter().for_each(|part| self.clients[part.client].0.finish(stage, part.job, part.fate));
        let client = &mut self.clients[victim.client].0;
        if matches!(fault, Fault::StallTerminal | Fault::StallScript) {
            client.signal(Signal::CONT);
        }
        client.finish(stage, victim.job, victim.fate);

        drop(deaf);
        heal(stage, fault);
        parts.iter().for_each(|part| self.clients[part.client].0.recover(stage, part.job, part.fate));
    }

    /// Who does what, the victim first.
    fn cast(&mut self, stage: &mut Stage, fault: Fault) -> Vec<Part> {
        let mut order: Vec<_> = (0..self.clients.len()).collect();
        self.rng.shuffle(&mut order);
        // A job in the page costs several times any other.
        if self.rng.bool() {
            order.retain(|client| self.kind(*client) != Kind::Page);
        }
        let victim = order.iter().position(|client| self.kind(*client).can_suffer(fault)).expect("someone can");
        order.swap(0, victim);

        let mut parts = Vec::<Part>::new();
        for client in order {
            let is_victim = parts.is_empty();
            if !is_victim && self.rng.f32() > if fault.hits_everyone() { 0.6 } else { 0.25 } {
                continue;
            }
            let feature = loop {
                match self.clients[client].1.draw(&mut self.rng) {
                    Feature::Draft if is_victim && fault.is_the_models() => {}
                    // Ctrl+C before the branch is recorded ends only the script, and its turn a minute later.
                    Feature::Branch if is_victim && fault == Fault::Silence => {}
                    // Explain writes one card at a time, so a second could not reach the gate.
                    Feature::Explain if parts.iter().any(|part| part.job.feature == Feature::Explain) => {}
                    feature => break feature,
                }
            };
            let fate = match fault {
                Fault::KillTerminal | Fault::KillScript | Fault::Silence if is_victim => Fate::Abandoned,
                _ if fault.hits_everyone() || fault.is_the_models() && is_victim => Fate::Hit,
                _ => Fate::Spared,
            };
            parts.push(Part { client, job: stage.new_job(feature), fate });
        }
        parts
    }

    fn moment(&mut self, fault: Fault) -> Moment {
        // From 1 ms to a quarter of a second, the short ones as likely as the long.
        let delay = Duration::from_millis((self.rng.f32() * 8.0).exp2() as u64);
        match self.rng.u8(..5) {
            _ if fault.is_the_models() || !self.is_timed => Moment::MidReply,
            0 => Moment::MidReply,
            1 | 2 => Moment::AfterStart(delay),
            _ => Moment::AfterGate(delay),
        }
    }

    /// Begins the victim's job and lands the fault. A peer that it gives must be kept for as long as the fault lasts.
    fn strike(&mut self, stage: &mut Stage, fault: Fault, victim: &Part, moment: Moment, gate: &Gate) -> Option<Peer> {
        // Filling takes too long to be timed, so all but the last of the room goes first.
        if fault.fills_the_disk() {
            stage.disk.nearly_fill();
        }
        let client = &mut self.clients[victim.client].0;
        client.begin(stage, victim.job);
        match moment {
            Moment::AfterStart(delay) => thread::sleep(delay),
            Moment::MidReply => stage.cues.wait_until_reached(victim.job),
            Moment::AfterGate(delay) => {
                stage.cues.wait_until_reached(victim.job);
                gate.open();
                thread::sleep(delay);
            }
        }
        if fault.fills_the_disk() {
            stage.disk.fill();
        }
        match fault {
            Fault::KillTerminal | Fault::KillScript => client.signal(Signal::KILL),
            Fault::StallTerminal | Fault::StallScript => client.signal(Signal::STOP),
            Fault::KillEngine | Fault::FullDiskEngine => stage.kill(Role::Engine),
            Fault::KillHost => stage.kill(Role::Host),
            Fault::Silence => {
                client.give_up();
                stage.world.model.wait_for(|request| request.hung_up && model::job_of(request) == Some(victim.job));
            }
            Fault::DeafPeer => {
                let mut peer = Peer::connect(&stage.world);
                for _ in 0..UNREAD_REQUESTS {
                    peer.send("session/follow", json!({ "session": client.seat().session }));
                }
                return Some(peer);
            }
            _ => {}
        }
        None
    }

    fn kind(&self, client: usize) -> Kind {
        self.clients[client].0.kind()
    }
}

fn heal(stage: &Stage, fault: Fault) {
    if fault == Fault::FullDiskHost {
        stage.kill(Role::Host);
    }
    if fault.fills_the_disk() {
        stage.disk.free();
    }
    if fault.hits_everyone() {
        stage.wait_until_served();
    }
    stage.cues.clear();
}
