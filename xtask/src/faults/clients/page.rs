//! DSH's page in Chromium.

use serde_json::json;
use sotto_testkit::{Browser, Look, Output, Peer, Role, Signal};

use super::{Client, Fate, JOBS_A_SESSION, Kind};
use crate::faults::job::{Feature, Job};
use crate::faults::stage::{Seat, Stage};

const STAR: &str = "Rewrite the draft";
/// Drawn without a GPU, a spinner costs more than all else in the run.
const STILL: &str = "*, ::before, ::after { animation: none !important; transition: none !important }";

pub struct Page {
    seat: Seat,
    jobs: usize,
    browser: Browser,
    /// The host that served it. Its login ends with that host.
    host: Option<u32>,
}

impl Page {
    pub fn new(stage: &mut Stage) -> Self {
        Self { seat: stage.new_seat(Feature::Turn), jobs: 0, browser: Browser::blank(Look::default()), host: None }
    }

    fn wait_until_idle(&self, stage: &Stage) {
        let mut peer = Peer::connect(&stage.world);
        peer.send("session/follow", json!({ "session": self.seat.session }));
        peer.update(|update| (update["status"]["running"] == false).then_some(()));
    }
}

impl Client for Page {
    fn kind(&self) -> Kind {
        Kind::Page
    }

    fn seat(&self) -> &Seat {
        &self.seat
    }

    fn prepare(&mut self, stage: &mut Stage, job: Job) {
        self.jobs += 1;
        let host = Some(stage.process(Role::Host).pid);
        if std::mem::replace(&mut self.host, host) != host {
            // Loading is costly, so the session is changed only when the page must load anyway.
            if self.jobs > JOBS_A_SESSION {
                (self.seat, self.jobs) = (stage.new_seat(Feature::Turn), 0);
            }
            let url = Output::of(stage.command(&self.seat, &["web", "--no-open"]), "").success();
            self.browser.run("await page.goto(argument)", url.trim());
            self.browser.run("await page.addStyleTag({ content: argument })", STILL);
            self.browser.wait_for("got-");
        }
        self.browser.type_text("~");
        self.browser.press("Control+a");
        self.browser.press("Delete");
        self.browser.wait_draft("");
        self.browser.type_text(&job.prompt());
    }

    fn begin(&mut self, _: &mut Stage, job: Job) {
        if job.feature == Feature::Rewrite { self.browser.click(STAR) } else { self.browser.press("Enter") }
    }

    fn signal(&self, _: Signal) {
        unreachable!("the browser is not ours to try");
    }

    fn give_up(&self) {
        unreachable!("stopping a turn is the page's own affair");
    }

    fn finish(&mut self, stage: &mut Stage, job: Job, fate: Fate) {
        match (job.feature, fate) {
            (Feature::Rewrite, Fate::Spared) => self.browser.wait_for(&format!("{job} shared? Rewritten.")),
            (_, Fate::Spared) => {
                self.browser.wait_for(&job.answer());
                self.wait_until_idle(stage);
                stage.show_turn(&self.seat.session, job);
            }
            _ => {}
        }
    }

    fn recover(&mut self, stage: &mut Stage, job: Job, fate: Fate) {
        if job.feature == Feature::Rewrite {
            self.browser.run("await page.getByLabel(argument, { exact: true }).waitFor()", STAR);
            self.browser.wait_for(&job.to_string());
        } else if fate == Fate::Hit {
            self.wait_until_idle(stage);
        }
    }
}
