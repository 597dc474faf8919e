//! Each test runs itself again in a child process that has a pseudo-terminal to itself.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::{env, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use super::*;

const CHILD: &str = "SOTTO_TERM_TEST_CHILD";
const PASTE_OFF: &str = "\x1b[?2004l";

struct Session {
    master: File,
    child: Child,
    unread: String,
}

impl Session {
    fn start(typed_ahead: &str) -> Self {
        if env::var_os(CHILD).is_some() {
            echo_events();
            std::process::exit(0);
        }
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).unwrap();
        pty::unlockpt(&master).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = File::from(rustix::fs::open(pty::ptsname(&master, []).unwrap(), flags, Mode::empty()).unwrap());
        let mut master = File::from(master);
        master.write_all(typed_ahead.as_bytes()).unwrap();
        let child = Command::new(env::current_exe().unwrap())
            .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
            .env(CHILD, "1")
            .stdin(slave.try_clone().unwrap())
            .stdout(Stdio::null())
            .stderr(slave)
            .spawn()
            .unwrap();
        let mut session = Self { master, child, unread: String::new() };
        session.expect("open (80, 24)");
        session
    }

    fn send(&mut self, input: &str) {
        self.master.write_all(input.as_bytes()).unwrap();
    }

    fn signal(&self, signal: Signal) {
        process::kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Returns the output that came before `text`.
    fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.clone().split_once(text) {
                self.unread = after.to_owned();
                return before.to_owned();
            }
            let limit = Timespec { tv_sec: 30, tv_nsec: 0 };
            let ready = poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&limit)).unwrap() > 0;
            let mut buffer = [0; 4096];
            let length = if ready { self.master.read(&mut buffer).unwrap_or(0) } else { 0 };
            assert!(length > 0, "no {text:?} in {:?}", self.unread);
            self.unread += &String::from_utf8_lossy(&buffer[..length]);
        }
    }

    fn is_raw(&self) -> bool {
        !termios::tcgetattr(&self.master).unwrap().local_modes.contains(LocalModes::ICANON)
    }
}

fn echo_events() {
    process::setsid().unwrap();
    process::ioctl_tiocsctty(io::stdin()).unwrap();
    let (sender, batches) = mpsc::channel();
    let mut tty = Tty::open(move |events| drop(sender.send(events))).unwrap();
    let size = tty.size();
    write!(tty, "open {size:?}").unwrap();
    for event in batches.into_iter().flatten() {
        let report = match event {
            Event::Closed => break,
            Event::Resize => format!("resized {:?}", tty.size()),
            Event::Suspend => format!("resumed {:?}", tty.suspend()),
            Event::Text(text) if text == "p" => format!("later frame {:?}", thread::spawn(|| panic!("boom")).join()),
            Event::Text(text) if text == "e" => format!("edited {:?}", tty.lend(|| io::stdin().lines().next())),
            other => format!("{other:?}"),
        };
        tty.write_all(report.as_bytes()).unwrap();
    }
}

#[test]
fn type_ahead_and_a_lone_esc_arrive() {
    let mut session = Session::start("early");
    session.expect("Text(\"early\")");
    session.send("\x1b");
    session.expect("Esc");
    assert!(session.is_raw());
}

#[test]
fn a_resize_is_reported() {
    let mut session = Session::start("");
    termios::tcsetwinsize(&session.master, Winsize { ws_col: 70, ws_row: 20, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
    assert_eq!(session.expect("resized (70, 20)"), "");
}

#[test]
fn ending_signals_restore_the_modes() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let mut session = Session::start("");
        session.signal(signal);
        session.expect(PASTE_OFF);
        assert!(!session.is_raw());
        assert!(session.child.wait().unwrap().success());
    }
}

#[test]
fn a_hang_up_ends_the_program() {
    let Session { master, mut child, .. } = Session::start("");
    drop(master);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_panic_in_another_thread_restores_the_modes_first_and_closes() {
    let mut session = Session::start("p");
    assert!(session.expect("boom").contains(PASTE_OFF));
    assert!(!session.is_raw());
    // Linux ends the output with an error, and keeps what was read.
    let _ = session.master.read_to_string(&mut session.unread);
    assert!(!session.unread.contains("later frame"));
    assert!(session.child.wait().unwrap().success());
}

#[test]
fn a_borrower_gets_the_input_and_its_own_interrupts() {
    let mut session = Session::start("e");
    session.expect(PASTE_OFF);
    assert!(!session.is_raw());
    session.send("\x03");
    session.expect("^C");
    session.send("line\r");
    session.expect("edited Ok(Some(Ok(\"line\")))");
    session.send("x");
    session.expect("Text(\"x\")");
    assert!(session.is_raw());
}

#[test]
fn suspending_with_no_shell_to_return_to_carries_on() {
    let mut session = Session::start("");
    session.signal(Signal::TSTP);
    session.expect("resumed Ok(())");
    assert!(session.is_raw());
}

#[test]
fn modes_changed_during_a_stop_are_set_again() {
    let mut session = Session::start("");
    let mut modes = termios::tcgetattr(&session.master).unwrap();
    modes.local_modes |= LocalModes::ICANON;
    termios::tcsetattr(&session.master, termios::OptionalActions::Now, &modes).unwrap();
    session.signal(Signal::CONT);
    session.expect("resized");
    assert!(session.is_raw());
}
