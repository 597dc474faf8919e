//! Taking one way through one interface, from the session at rest until the result shows.

use std::cell::OnceCell;
use std::thread;
use std::time::Instant;

use sotto_testkit::{Browser, Look, eventually};

use super::cases::{DRAFT, Way};
use crate::bench::home::{Home, database};
use crate::bench::rig::{SETTLE, seconds_until, timed};

/// In the order of a case's ways.
pub const INTERFACES: [Interface; 3] = [Interface::Terminal, Interface::Script, Interface::Page];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interface {
    Terminal,
    Script,
    Page,
}

pub struct User<'a> {
    pub home: &'a Home<'a>,
    /// How the session ends now.
    pub ending: String,
    pub browser: OnceCell<Browser>,
}

/// The seconds that it took, and the peak memory of the terminal if there was one.
pub type Taken = (f64, Option<f64>);

impl User<'_> {
    /// With no way, the time is that of opening the session. `ready` runs just before the timed part.
    pub fn take(&self, interface: Interface, way: Option<Way>, shown: &str, ready: impl FnOnce()) -> Taken {
        match interface {
            Interface::Terminal => self.in_terminal(way, shown, ready),
            Interface::Script => (self.by_script(way.expect("a script opens nothing"), shown, ready), None),
            Interface::Page => (self.in_page(way, shown, ready), None),
        }
    }

    fn in_terminal(&self, way: Option<Way>, shown: &str, ready: impl FnOnce()) -> Taken {
        let Home { rig, session, .. } = self.home;
        let (born, terminal) = (Instant::now(), rig.terminal(&["-r", &session.id]));
        terminal.watch(&self.ending);
        let mut seconds = seconds_until(&terminal, &self.ending, born);
        if let Some(Way { typed, acts: [first @ .., last], .. }) = way {
            terminal.wait_gone("esc interrupt");
            terminal.type_text(typed);
            first.iter().for_each(|key| terminal.press(key));
            thread::sleep(SETTLE / 10);
            assert!(!terminal.screen().contains(shown), "{shown:?} shows too soon:\n{}", terminal.screen());
            ready();
            terminal.watch(shown);
            let pressed = Instant::now();
            terminal.send(if *last == "enter" { "\r" } else { last });
            seconds = seconds_until(&terminal, shown, pressed);
            self.let_the_model_finish();
            // Its dialog outlives a terminal, and the next run would join it.
            if typed.starts_with("/clarify") {
                terminal.wait_for("enter accept");
                terminal.press("esc");
                terminal.wait_gone("enter accept");
            }
        }
        (seconds, Some(rig.process_of(&terminal).peak_rss_mib()))
    }

    fn by_script(&self, Way { typed, .. }: Way, shown: &str, ready: impl FnOnce()) -> f64 {
        let is_of_all = typed == "usage" || typed.starts_with("sessions");
        let session = ["-r", &self.home.session.id].into_iter().filter(|_| !is_of_all);
        let arguments: Vec<_> = session.chain(typed.split(' ')).collect();
        ready();
        timed(|| {
            let output = self.home.rig.world.run(&arguments, if typed.starts_with("-p") { "" } else { DRAFT });
            assert!(output.stdout.contains(shown), "{shown:?} is not in {output:#?}");
        })
    }

    fn in_page(&self, way: Option<Way>, shown: &str, ready: impl FnOnce()) -> f64 {
        let Home { rig, session, .. } = self.home;
        let (address, page) = (rig.world.web(&["-r", &session.id]), self.browser.get_or_init(forgetful_browser));
        page.run("await page.goto('about:blank')", ());
        let opening = timed(|| {
            page.run("await page.goto(argument)", address);
            page.wait_for(&self.ending);
        });
        let Some(Way { typed, acts: [first @ .., last], .. }) = way else { return opening };
        let act = |name: &str| if name == "enter" { page.press("Enter") } else { page.click(name) };
        page.type_text(typed);
        page.wait_draft(typed);
        first.iter().for_each(|name| act(name));
        thread::sleep(SETTLE / 4);
        ready();
        let seconds = timed(|| {
            act(last);
            page.wait_for(shown);
        });
        self.let_the_model_finish();
        // Its card outlives a page, and would put its draft into the next run's composer.
        if typed.starts_with("/clarify") {
            page.click("Close");
            page.wait_gone(shown);
        }
        seconds
    }

    fn let_the_model_finish(&self) {
        let running = "SELECT count(*) FROM side_calls WHERE status = 'running'";
        let database = database(&self.home.rig.world);
        eventually("the calls to end", || database.query_row(running, [], |row| row.get(0)) == Ok(0));
    }
}

/// Each load starts with no draft, and on the conversation's tab.
fn forgetful_browser() -> Browser {
    let browser = Browser::blank(Look::default());
    browser.run("await page.addInitScript(() => location.host && (localStorage.clear(), sessionStorage.clear()))", ());
    browser
}
