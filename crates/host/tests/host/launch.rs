use std::os::unix::net::UnixListener;
use std::{fs, thread};

use sotto_host::{Home, Location, PINNED_VERSION, Plugin, Runtime, connect, locate, running, stop};
use sotto_i18n::Text;
use sotto_os::socket::Socket;

use crate::user::{as_new_user, is_alive, lines, path, program, wait_until};

/// A user whose `dsh` notes its process id in `~/hosts` and then runs `script`.
fn with_host(script: &str) -> Location {
    program("dsh", &format!("[ \"$1\" = --version ] && exec echo {PINNED_VERSION}\necho $$ >> ~/hosts\n{script}"));
    locate().unwrap()
}

fn connecting(location: &Location) -> thread::JoinHandle<Result<Socket, Text>> {
    let location = location.clone();
    thread::spawn(move || {
        connect(&location, &Plugin { index_js: "", client_js: "", resolve_fix_cjs: "" }, &mut drop, &mut drop)
    })
}

/// Plays the engine until all of `callers` have connected. Leaves a stale socket, as a killed engine does.
fn serve(home: &Home, callers: Vec<thread::JoinHandle<Result<Socket, Text>>>) {
    let _ = fs::remove_file(home.socket());
    let _engine = UnixListener::bind(home.socket()).unwrap();
    for caller in callers {
        caller.join().unwrap().unwrap();
    }
}

#[test]
fn racing_callers_share_one_host_and_start_the_next_when_it_ends() {
    as_new_user("launch::racing_callers_share_one_host_and_start_the_next_when_it_ends", || {
        let location = with_host("echo token; echo \"$SOTTO_MANAGED $DSH_HOME $(ls -A)\" >&2; exec sleep 60");
        let home = &location.home;
        let callers = (0..8).map(|_| connecting(&location)).collect();
        wait_until(|| !lines(".dsh/sotto/host.log").is_empty());
        serve(home, callers);
        assert_eq!(lines("hosts"), [running(home).unwrap().to_string()]);
        assert_eq!(lines(".dsh/sotto/host.log"), [format!("1 {} ", path(".dsh").display())]);

        let waiting = connecting(&location);
        assert_eq!(stop(home), Ok(true));
        wait_until(|| lines("hosts").len() == 2);
        serve(home, vec![waiting]);
        assert_eq!(stop(home), Ok(true));
        assert_eq!((running(home), stop(home)), (None, Ok(false)));
        fs::remove_file(home.socket()).unwrap();
    });
}

#[test]
fn a_host_that_exits_is_quoted_and_leaves_nothing_running() {
    as_new_user("launch::a_host_that_exits_is_quoted_and_leaves_nothing_running", || {
        let location = with_host("sleep 60 & echo $! > ~/child; echo 'bad patch' >&2; exit 3");
        let error = connecting(&location).join().unwrap().unwrap_err();
        assert!(error.en.contains("exit status: 3") && error.en.ends_with("\nbad patch"), "{error}");
        assert!(!is_alive(&lines("child")[0]));
    });
}

#[test]
fn stop_ends_processes_that_ignore_it() {
    as_new_user("launch::stop_ends_processes_that_ignore_it", || {
        let location = with_host("trap '' TERM; sleep 60 & echo $! > ~/child; wait");
        let caller = connecting(&location);
        wait_until(|| !lines("child").is_empty() && running(&location.home).is_some());
        assert_eq!(stop(&location.home), Ok(true));
        assert!(!is_alive(&lines("hosts")[0]) && !is_alive(&lines("child")[0]));
        assert!(caller.join().unwrap().is_err());
    });
}

#[test]
fn a_recycled_process_id_is_not_taken_for_the_host() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().into());
    home.prepare().unwrap();
    let lock = home.data_dir().join("host.lock");
    fs::write(&lock, format!("{} earlier", std::process::id())).unwrap();
    let held = fs::File::open(lock).unwrap();
    held.lock().unwrap();
    assert_eq!(running(&home), None);
}

#[test]
fn another_programs_home_is_joined_only_while_an_engine_serves_it() {
    as_new_user("launch::another_programs_home_is_joined_only_while_an_engine_serves_it", || {
        fs::create_dir(path(".dsh")).unwrap();
        let theirs = Home::at(path(".dsh"));
        theirs.prepare().unwrap();
        let engine = UnixListener::bind(theirs.socket()).unwrap();
        let location = locate().unwrap();
        assert_eq!((&location.home, &location.runtime), (&theirs, &Runtime::Attached));
        connecting(&location).join().unwrap().unwrap();

        drop(engine);
        assert_eq!(locate().unwrap().home.root(), path(".dsh-sotto"));
        assert!(connecting(&location).join().unwrap().unwrap_err().en.contains("no longer answers"));
        fs::remove_file(theirs.socket()).unwrap();
    });
}
