use sotto_host::{PINNED_VERSION, Runtime, locate};

use crate::user::{as_new_user, is_alive, lines, path, program, wait_until};

#[test]
fn a_dsh_is_asked_once_until_it_changes() {
    as_new_user("locate::a_dsh_is_asked_once_until_it_changes", || {
        program("dsh", "echo >> ~/asked; echo 0.1.0-rc.8");
        for _ in 0..2 {
            let location = locate().unwrap();
            assert_eq!((location.home.root(), &location.runtime), (&*path(".dsh-sotto"), &Runtime::Pinned));
            assert!(location.notice.unwrap().en.contains("0.1.0-rc.8"));
        }
        assert_eq!(lines("asked").len(), 1);

        let upgraded = program("dsh", &format!("echo {PINNED_VERSION}"));
        let location = locate().unwrap();
        assert_eq!((location.home.root(), &location.runtime), (&*path(".dsh"), &Runtime::Own(upgraded)));
    });
}

#[test]
fn a_dsh_that_hangs_or_babbles_is_passed_over() {
    as_new_user("locate::a_dsh_that_hangs_or_babbles_is_passed_over", || {
        program("dsh", "yes");
        assert_eq!(locate().unwrap().runtime, Runtime::Pinned);
        program("dsh", "sleep 600 & echo $! > ~/sleeper; wait");
        assert!(locate().unwrap().notice.unwrap().en.contains("did not answer"));
        wait_until(|| !is_alive(&lines("sleeper")[0]));
    });
}

#[test]
fn a_home_that_sotto_made_stays_its_own() {
    as_new_user("locate::a_home_that_sotto_made_stays_its_own", || {
        let first = locate().unwrap();
        first.home.prepare().unwrap();
        std::fs::create_dir(path(".dsh/sessions")).unwrap();
        assert_eq!((first.home.root(), &first.notice), (&*path(".dsh"), &None));
        assert_eq!(locate().unwrap(), first);
    });
}
