//! A terminal, which stays open from job to job unless it was killed or left in a panel.

use sotto_testkit::{self as kit, Options, Signal, eventually};

use super::{Client, Fate, JOBS_A_SESSION, Kind};
use crate::faults::audit::Item;
use crate::faults::job::{Feature, Job};
use crate::faults::stage::{Seat, Stage};

/// Room for a bulky reply and what came before it.
const SIZE: (u16, u16) = (160, 50);

pub struct Terminal {
    seat: Seat,
    jobs: usize,
    window: Option<kit::Terminal>,
    /// How many errors and warnings there were when the job began.
    alarms: usize,
}

impl Terminal {
    pub fn new(stage: &mut Stage) -> Self {
        Self { seat: stage.new_seat(Feature::Turn), jobs: 0, window: None, alarms: 0 }
    }

    fn window(&self) -> &kit::Terminal {
        self.window.as_ref().expect("it has been opened")
    }

    /// Kills the terminal and resumes its session in a new one, which must offer the draft of `kept`.
    fn reopen(&mut self, stage: &Stage, kept: Option<Job>) {
        self.window = None;
        let window = kit::Terminal::spawn_with(stage.command(&self.seat, &[]), Options::sized(SIZE.0, SIZE.1));
        window.wait_for("got-");
        kept.inspect(|job| window.wait_for(&job.to_string()));
        make_ready(&window);
        kept.inspect(|job| wait_saved(stage, &job.to_string(), false));
        self.window = Some(window);
    }

    /// A turn that was cut off looks finished until the terminal has caught up, which the next turn proves that it has.
    fn go_on(&self, stage: &mut Stage, job: Job) {
        let (window, next) = (self.window(), stage.new_job(Feature::Turn));
        make_ready(window);
        window.submit(&next.prompt());
        window.wait_until(&next.answer(), |window| has_ended(window, next));
        stage.show_turn(&self.seat.session, next);
        if is_unchallenged(window, job) {
            stage.show_turn(&self.seat.session, job);
        }
    }
}

impl Client for Terminal {
    fn kind(&self) -> Kind {
        Kind::Terminal
    }

    fn seat(&self) -> &Seat {
        &self.seat
    }

    fn prepare(&mut self, stage: &mut Stage, job: Job) {
        self.jobs += 1;
        if self.jobs.is_multiple_of(JOBS_A_SESSION) {
            (self.seat, self.window) = (stage.new_seat(Feature::Turn), None);
        }
        if self.window.is_none() {
            self.reopen(stage, None);
        }
        let line = match job.feature {
            Feature::Rewrite => format!("{} /rewrite ", job.prompt()),
            Feature::Clarify => format!("{} /clarify ", job.prompt()),
            Feature::Btw => format!("/btw {}", job.prompt()),
            _ => job.prompt(),
        };
        self.window().type_text(&line);
        self.window().wait_for(line.trim());
        wait_saved(stage, &job.to_string(), true);
        self.alarms = alarms(&self.window().history());
    }

    fn begin(&mut self, stage: &mut Stage, job: Job) {
        if job.feature != Feature::Draft {
            return self.window().press("enter");
        }
        stage.show(Item::Draft, job);
        self.window().type_text(" and some more");
    }

    fn signal(&self, signal: Signal) {
        self.window().signal(signal);
    }

    fn give_up(&self) {
        self.window().wait_until("the job to show", |window| window.screen().contains("esc "));
        self.window().press("esc");
    }

    fn finish(&mut self, stage: &mut Stage, job: Job, fate: Fate) {
        let window = self.window();
        if fate == Fate::Abandoned {
            return;
        }
        if job.feature == Feature::Draft {
            window.type_text(&format!(" {}", job.answer()));
        }
        window.wait_until(&format!("{job} to end"), |window| {
            let (screen, history) = (window.screen(), window.history());
            let has_failed = alarms(&history) > self.alarms || screen.contains("parked");
            has_ended(window, job) || fate == Fate::Hit && has_failed && is_idle(window)
        });
        if job.feature.is_turn() {
            let history = window.history();
            assert!(history.contains(&job.to_string()), "the prompt of {job} has vanished:\n{history}");
            assert!(history.matches(&job.answer()).count() <= 1, "{job} was answered twice:\n{history}");
            if fate == Fate::Spared {
                stage.show_turn(&self.seat.session, job);
            }
        }
    }

    fn recover(&mut self, stage: &mut Stage, job: Job, fate: Fate) {
        match (job.feature, fate) {
            (Feature::Draft, Fate::Spared | Fate::Hit) => {
                wait_saved(stage, &job.answer(), true);
                self.reopen(stage, Some(job));
            }
            (Feature::Draft | Feature::Rewrite | Feature::Clarify, _) => self.reopen(stage, Some(job)),
            (feature, Fate::Spared) if feature.is_turn() => {}
            (feature, Fate::Hit) if feature.is_turn() => self.go_on(stage, job),
            _ => self.window = None,
        }
    }
}

fn make_ready(window: &kit::Terminal) {
    window.wait_until("any turn to end", is_idle);
    // With something in the composer, Ctrl+C only puts that away.
    window.type_text("~~~");
    window.wait_for("~~~");
    window.press("ctrl+c");
    window.wait_gone("~~~");
}

fn wait_saved(stage: &Stage, text: &str, is_saved: bool) {
    eventually(&format!("the drafts on disk to follow {text}"), || stage.saved_drafts().contains(text) == is_saved);
}

fn has_ended(window: &kit::Terminal, job: Job) -> bool {
    let screen = window.screen();
    match job.feature {
        Feature::Rewrite => screen.contains("✦ Rewritten"),
        Feature::Clarify => screen.contains("Clarified"),
        _ => screen.contains(&job.answer()) && is_idle(window),
    }
}

fn is_idle(window: &kit::Terminal) -> bool {
    let screen = window.screen();
    !["Working ", "Preparing ", "Connecting…", "Starting "].iter().any(|busy| screen.contains(busy))
}

/// Its answer is there, and nothing up to the next prompt says that the turn went wrong.
fn is_unchallenged(window: &kit::Terminal, job: Job) -> bool {
    let history = window.history();
    history.split_once(&job.answer()).is_some_and(|(_, after)| alarms(after.split('❯').next().unwrap_or(after)) == 0)
}

fn alarms(text: &str) -> usize {
    text.lines().filter(|line| line.trim_start().starts_with(['✗', '!'])).count()
}
