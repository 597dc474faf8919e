use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::json;
use sotto_sandbox::{CaptureError, Ledger, Scope, Snapshot};

use crate::{Disk, capture};

fn paths(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.paths().collect()
}

#[cfg(unix)]
#[test]
fn only_permitted_text_is_captured_and_it_stays_as_it_was() {
    let disk = Disk::with(&[
        (".gitignore", "\u{feff}*.out\r\nbuild/\r\n"),
        (".git/info/exclude", "notes.md"),
        ("src/.gitignore", "!kept.out"),
        ("src/auth.ts", "one\nconst password = 'hunter2hunter2'\nthree\n"),
        ("src/kept.out", "kept"),
        ("../outside.txt", "outside"),
    ]);
    let hidden = ["a.out", "build/a", "notes.md", ".ENV.local", "auth.json", "Node_Modules/a", ".ssh/a", "state/a"];
    hidden.iter().for_each(|path| disk.write(path, "hidden"));
    disk.write("picture.png", b"PNG\0");
    disk.write("latin.txt", b"caf\xe9 au lait");
    fs::hard_link(disk.path("../outside.txt"), disk.path("hard.txt")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(disk.path("socket")).unwrap();
    for (target, link) in [("../outside.txt", "out"), ("..", "up"), (".ENV.local", "settings"), ("src", "lib")] {
        symlink(target, disk.path(link)).unwrap();
    }
    let first = hidden.map(String::from).into();
    let snapshot = capture(&Scope { protected: vec![disk.path("state")], first, ..disk.scope() });
    disk.write("src/kept.out", "changed");

    let expected = [".gitignore", "latin.txt", "src/.gitignore", "src/auth.ts", "src/kept.out"];
    assert_eq!(paths(&snapshot), expected.map(|path| format!("/project/{path}")));
    assert_eq!(snapshot.text("src/auth.ts").as_deref(), Some("one\nconst password = '[redacted]'\nthree\n"));
    assert_eq!((snapshot.summary().masked_files, snapshot.summary().truncated.len()), (1, 0));
    for alias in ["/project/src/kept.out", "./lib/../lib/kept.out", disk.path("src/kept.out").to_str().unwrap()] {
        assert_eq!(snapshot.text(alias).as_deref(), Some("kept"), "{alias}");
    }

    let holder = Ledger::default().holder();
    let read = |path: &str| snapshot.query("read", &json!({ "file_path": path }), &holder);
    assert_eq!(read("missing")["error"], "NOT_AVAILABLE");
    let outside = disk.path("../outside.txt");
    let escapes = ["../outside.txt", "/project/../outside.txt", "out", "up/outside.txt", "settings", "hard.txt"];
    for path in hidden.into_iter().chain(escapes).chain(outside.to_str()) {
        assert_eq!(read(path), read("missing"), "{path}");
    }

    let listings = snapshot.directories(&["src".into(), "lib".into(), "build".into(), "latin.txt".into()]);
    assert_eq!(listings.iter().flat_map(|it| it.path.as_deref()).collect::<Vec<_>>(), ["/project", "/project/src"]);
    assert!(listings[0].content.contains("folders: [\"src\"]") && !listings[0].content.contains("auth.json"));
}

#[test]
fn the_copy_has_no_name_on_disk_and_with_nowhere_to_keep_it_there_is_no_snapshot() {
    let disk = Disk::with(&[("a", "one 一"), ("b", "two")]);
    let scope = Scope { storage: Some(disk.path("../storage")), ..disk.scope() };
    assert!(matches!(Snapshot::capture(&scope, &AtomicBool::new(false)), Err(CaptureError::NotStored(_))));

    fs::create_dir(disk.path("../storage")).unwrap();
    let snapshot = capture(&scope);
    assert_eq!(snapshot.paths_where(|text| text.contains('一')), ["/project/a"]);
    // Windows lists a file that is to be deleted until it is closed.
    assert!(cfg!(windows) || fs::read_dir(disk.path("../storage")).unwrap().next().is_none());
}

#[test]
fn a_folder_in_a_repository_obeys_it_but_for_a_rule_that_takes_all_of_it() {
    let disk = Disk::with(&[
        (".git/config", "[core]\n\texcludesFile = .git/mine\n"),
        (".git/mine", "*.local"),
        (".gitignore", "*.out\n/scratch\n/scratch/*"),
    ]);
    ["app/a.out", "app/a.local", "app/b", "scratch/a.out", "scratch/c"].iter().for_each(|path| disk.write(path, ""));
    assert_eq!(paths(&capture(&Scope { project: disk.path("app"), ..Scope::default() })), ["/project/b"]);
    assert_eq!(paths(&capture(&Scope { project: disk.path("scratch"), ..Scope::default() })), ["/project/c"]);
}

#[test]
fn a_linked_worktree_obeys_the_shared_exclude_file() {
    let disk = Disk::with(&[
        (".git", "gitdir: ../main/.git/worktrees/mine\n"),
        ("../main/.git/worktrees/mine/commondir", "../..\n"),
        ("../main/.git/info/exclude", "local.cfg"),
        ("local.cfg", ""),
        ("a", ""),
    ]);
    assert_eq!(paths(&disk.capture()), ["/project/a"]);
}

#[test]
fn a_login_file_is_left_out_of_a_folder_that_also_holds_source() {
    let disk = Disk::with(&[(".docker/Config.json", "{}"), (".docker/Dockerfile", ""), ("config.json", "{}")]);
    assert_eq!(paths(&disk.capture()), ["/project/.docker/Dockerfile", "/project/config.json"]);
    assert!(sotto_sandbox::secrets::is_private_path("~/.docker/config.json"));
}

#[test]
fn roots_are_checked() {
    let disk = Disk::with(&[("src/a", "a"), (".ssh/keys/a", ""), ("../other/b", "b"), ("../state/in/c", "")]);
    let with = |root: PathBuf| {
        let (protected, home) = (vec![disk.path("../state")], Some(disk.path("..")));
        Snapshot::capture(&Scope { additional: vec![root], protected, home, ..disk.scope() }, &AtomicBool::new(false))
    };
    assert_eq!(paths(&with(disk.path("../other")).unwrap()), ["/external-1/b", "/project/src/a"]);
    let system: &[_] = if cfg!(windows) { &[r"C:\Users", r"C:\Windows\System32"] } else { &["/tmp", "/etc", "/sbin"] };
    for root in system.iter().map(PathBuf::from).chain(["/".into(), disk.path("..")]) {
        assert!(matches!(with(root), Err(CaptureError::TooBroad(_))));
    }
    assert!(matches!(with(disk.path("src")), Err(CaptureError::Overlap(..))));
    assert!(matches!(with(disk.path(".ssh/keys")), Err(CaptureError::Protected(_))));
    assert!(matches!(with(disk.path("../state/in")), Err(CaptureError::Protected(_))));
    assert!(matches!(with(disk.path("../missing")), Err(CaptureError::Unreadable(..))));
    assert!(matches!(Snapshot::capture(&disk.scope(), &AtomicBool::new(true)), Err(CaptureError::Stopped)));
}

#[test]
fn a_limit_marks_only_what_it_left_out_and_named_paths_come_first() {
    let deep = format!("deep{}", "/d".repeat(32));
    let disk = Disk::with(&[("src/a.rs", "a"), (&format!("{deep}/a"), ""), ("z/z/z/named.rs", "named")]);
    disk.write("data/big.txt", "a".repeat((8 << 20) + 1));
    assert_eq!(disk.capture().summary().truncated, ["/project/data/big.txt".to_owned(), format!("/project/{deep}")]);

    (0..20_200).for_each(|n| disk.write(format!("vendor/many/{n}"), ""));
    let snapshot = capture(&Scope { first: vec!["z/z/z/named.rs".into()], ..disk.scope() });
    assert_eq!((snapshot.summary().files, snapshot.text("z/z/z/named.rs").as_deref()), (20_000, Some("named")));
    assert!(snapshot.summary().truncated.contains(&"/project/vendor/many".to_owned()));
    let holder = Ledger::default().holder();
    let is_cut = |path| snapshot.query("grep", &json!({ "pattern": "b", "path": path }), &holder)["truncated"] == true;
    assert_eq!(["src", "data", "vendor"].map(is_cut), [false, true, true]);
}

#[cfg(unix)]
#[test]
fn names_that_turn_into_links_during_capture_reach_nothing_outside() {
    use std::sync::atomic::Ordering;

    let disk = Disk::with(&[("folder/a", "inside"), ("file", "inside"), ("../other/a", "outside")]);
    symlink("../other", disk.path("../folder")).unwrap();
    symlink("../other/a", disk.path("../file")).unwrap();
    let done = AtomicBool::new(false);
    let leaks = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                for name in ["folder", "file"] {
                    let (inside, spare) = (disk.path(name), disk.path("..").join(name));
                    for (from, to) in
                        [(&inside, &disk.path("../held")), (&spare, &inside), (&disk.path("../held"), &spare)]
                    {
                        fs::rename(from, to).unwrap();
                    }
                }
            }
        });
        let leaks: usize = (0..300).map(|_| disk.capture().paths_where(|text| text.contains("outside")).len()).sum();
        done.store(true, Ordering::Relaxed);
        leaks
    });
    assert_eq!(leaks, 0);
}
