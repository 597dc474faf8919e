use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use sotto_checkpoints::{Error, MAX_FILE_BYTES, MAX_TOTAL_BYTES, Store, Workspace, git_head};

use crate::{Rig, picture};

#[track_caller]
fn git(folder: &Path, line: &str) -> String {
    let mut git = Command::new("git");
    git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(folder);
    let output =
        git.args(["-c", "user.name=t", "-c", "user.email=t@example.com"]).args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn repositories_are_left_untouched_and_their_settings_change_no_byte() {
    let rig = Rig::new();
    rig.write(".gitattributes", "* text=auto eol=lf ident filter=shout\n");
    rig.write("crlf.txt", "$Id$\r\n二\r\n");
    rig.write("vendor/lib/inner.log", "inner");
    rig.write(".gitignore", "*.log\n");
    for folder in ["", "vendor/lib"] {
        git(&rig.path(folder), "init -q");
    }
    git(&rig.path(""), "config filter.shout.clean rev");
    let (before, snapshot) = (rig.picture(), rig.record());
    assert_eq!(rig.picture(), before);

    rig.write("crlf.txt", "changed\n");
    rig.write("vendor/lib/inner.log", "the outer rules do not reach here");
    rig.restore(snapshot);
    assert_eq!(rig.picture(), before);

    git(&rig.base, "init -q --bare --object-format=sha256 reader");
    fs::write(rig.base.join("reader/objects/info/alternates"), "../../store/objects").unwrap();
    assert_eq!(git(&rig.base.join("reader"), &format!("cat-file blob {snapshot}:crlf.txt")), "$Id$\r\n二\r\n");
    assert_eq!(fs::metadata(rig.base.join("store")).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn a_changed_gitignore_neither_deletes_nor_stores_a_secret_and_hides_no_edit() {
    let rig = Rig::new();
    rig.write(".gitignore", "\u{feff}.env\r\n");
    rig.write(".env", "KEY=1");
    rig.write("src/a.rs", "old");
    rig.write("src/same.rs", "same");
    let snapshot = rig.record();
    assert!(rig.store.leaves_out(snapshot, ".env".as_ref()).unwrap());
    rig.write(".gitignore", "src/\n");
    rig.write(".env", "KEY=2");
    rig.write("src/a.rs", "new");
    rig.write("src/built", "ignored");
    let changed = rig.picture();

    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    assert_eq!(plan.blocked(), [Path::new("src/a.rs")]);
    assert!(rig.store.leaves_out(plan.present, "src/a.rs".as_ref()).unwrap());
    let undo = rig.restore(snapshot);
    assert_eq!([".env", "src/a.rs", "src/built"].map(|path| rig.read(path)), ["KEY=2", "new", "ignored"]);
    rig.restore(undo);
    assert_eq!(rig.picture(), changed);
}

#[test]
fn the_rules_of_the_enclosing_repository_apply_and_the_store_does_not_record_itself() {
    let rig = Rig::new();
    git(&rig.base, "init -q");
    rig.write("../.gitignore", "*.key\n");
    rig.write("../.git/info/exclude", "notes\n");
    ["a.key", "notes", "kept"].into_iter().for_each(|path| rig.write(path, ""));
    let workspace = Workspace { root: rig.path("").canonicalize().unwrap(), private: rig.path("home") };
    let store = Store::at(rig.path("home/store"));
    store.record(&workspace).unwrap();
    let snapshot = store.record(&workspace).unwrap();
    let left_out =
        ["a.key", "notes", "home/store", "kept"].map(|path| store.leaves_out(snapshot, path.as_ref()).unwrap());
    assert_eq!(left_out, [true, true, true, false]);
}

#[test]
fn what_cannot_be_recorded_stays_and_is_named_where_it_is_in_the_way() {
    let rig = Rig::new();
    rig.write("data", "small");
    rig.write("tool", "a file");
    let snapshot = rig.record();
    File::create(rig.path("data")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    fs::remove_file(rig.path("tool")).unwrap();
    rig.write("tool/node_modules/x.js", "x");
    assert!(Command::new("mkfifo").arg(rig.path(".gitignore")).status().unwrap().success());
    let changed = rig.picture();

    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    assert_eq!(plan.blocked(), ["data", "tool"].map(Path::new));
    rig.store.restore(&plan).unwrap();
    assert!(rig.picture() == changed);
}

#[test]
fn no_link_leads_a_restore_out_of_the_workspace() {
    let rig = Rig::new();
    rig.write("../outside/a", "not ours");
    rig.write("src/a", "ours");
    rig.write("hard", "ours");
    let (outside, before, snapshot) = (picture(&rig.base.join("outside")), rig.picture(), rig.record());
    let swap = || {
        fs::remove_dir_all(rig.path("src")).unwrap();
        symlink("../outside", rig.path("src")).unwrap();
    };
    swap();
    fs::remove_file(rig.path("hard")).unwrap();
    fs::hard_link(rig.path("../outside/a"), rig.path("hard")).unwrap();
    rig.restore(snapshot);
    assert_eq!(rig.picture(), before);

    // The link appears after the plan was made, and leads to just what the plan expects.
    rig.write("src/a", "not ours");
    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    swap();
    assert!(matches!(rig.store.restore(&plan), Err(Error::Changed(_))));
    assert_eq!(picture(&rig.base.join("outside")), outside);
}

#[test]
fn an_edit_made_after_the_plan_stops_the_restore_and_all_of_it_is_taken_back() {
    let rig = Rig::new();
    ["a", "b/c", "z"].into_iter().for_each(|path| rig.write(path, "recorded"));
    let snapshot = rig.record();
    fs::remove_dir_all(rig.path("b")).unwrap();
    ["a", "b", "new/file", "z"].into_iter().for_each(|path| rig.write(path, "agent"));
    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    rig.write("z", "user");
    let edited = rig.picture();

    assert!(matches!(rig.store.restore(&plan), Err(Error::Changed(path)) if path == Path::new("z")));
    assert_eq!(rig.picture(), edited);
    assert_ne!(rig.store.plan(&rig.workspace, snapshot).unwrap().digest(), plan.digest());
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen_and_the_store_grows_only_by_what_changed() {
    let rig = Rig::new();
    (0..20).for_each(|n| rig.write(format!("d{}/{n}", n % 4), format!("{n:02}")));
    // Only files of this age are taken from the last recording unread.
    std::thread::sleep(Duration::from_millis(2_100));
    let (first, stored) = (rig.record(), rig.objects().len());
    assert_eq!((rig.record(), rig.objects().len()), (first, stored));

    let modified = fs::metadata(rig.path("d0/0")).unwrap().modified().unwrap();
    rig.write("d0/0", "XX");
    File::open(rig.path("d0/0")).unwrap().set_modified(modified).unwrap();
    let second = rig.record();
    let changes = rig.store.changes(first, second).unwrap();
    assert_eq!(changes.iter().map(|change| &change.path).collect::<Vec<_>>(), ["d0/0"]);
    assert_eq!(rig.objects().len(), stored + 3);

    // What was pruned is stored again, not assumed.
    let part = rig.store.record(&Workspace { root: rig.path("d1"), private: rig.base.join("store") }).unwrap();
    rig.record();
    rig.store.prune(&[part]).unwrap();
    let (before, snapshot) = (rig.picture(), rig.record());
    fs::remove_dir_all(rig.path("d2")).unwrap();
    rig.restore(snapshot);
    assert_eq!(rig.picture(), before);
    assert_eq!(rig.store.prune(&[]).unwrap(), 0);
    assert!(!rig.base.join("store").exists());
}

#[test]
fn a_workspace_that_is_too_large_is_refused_before_anything_is_stored() {
    let rig = Rig::new();
    for n in 0..MAX_TOTAL_BYTES / MAX_FILE_BYTES + 2 {
        File::create(rig.path(n.to_string())).unwrap().set_len(MAX_FILE_BYTES).unwrap();
    }
    assert!(matches!(rig.store.record(&rig.workspace), Err(Error::TooLarge)));
    assert!(!rig.base.join("store").exists());

    // Nor is anything large stored of one that has grown too large.
    fs::create_dir(rig.base.join("empty")).unwrap();
    rig.store.record(&Workspace { root: rig.base.join("empty"), private: rig.base.join("store") }).unwrap();
    assert!(matches!(rig.store.record(&rig.workspace), Err(Error::TooLarge)));
    assert_eq!(rig.objects().len(), 1);
}

#[test]
fn a_read_only_folder_is_filled_emptied_and_left_read_only() {
    let rig = Rig::new();
    let folders = |mode, names: &[&str]| names.iter().for_each(|name| rig.chmod(name, mode));
    ["gone/deep/a", "kept/b"].into_iter().for_each(|path| rig.write(path, "recorded"));
    folders(0o555, &["gone/deep", "gone", "kept"]);
    let (recorded, snapshot) = (rig.picture(), rig.record());
    folders(0o755, &["gone/deep", "gone", "kept"]);
    fs::remove_dir_all(rig.path("gone")).unwrap();
    ["kept/b", "new/c"].into_iter().for_each(|path| rig.write(path, "agent"));
    folders(0o555, &["kept", "new"]);
    let changed = rig.picture();

    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    assert_eq!(Vec::from_iter(plan.changes().iter().map(|change| &change.path)), ["gone/deep/a", "kept/b", "new/c"]);
    let undo = rig.restore(snapshot);
    assert_eq!(rig.picture(), recorded);
    rig.restore(undo);
    assert_eq!(rig.picture(), changed);
    folders(0o755, &["kept", "new"]);
}

#[test]
fn the_head_is_read_wherever_git_keeps_it() {
    let rig = Rig::new();
    let root = rig.path("");
    git(&root, "init -q -b main");
    assert_eq!(git_head(&root).unwrap(), "main");
    git(&root, "commit -q --allow-empty -m one");
    let commit = &git(&root, "rev-parse HEAD")[..10];
    assert_eq!(git_head(&root.join("below")).unwrap(), format!("main {commit}"));
    git(&root, "worktree add -q -b side ../linked");
    git(&root, "pack-refs --all");
    assert_eq!(git_head(&rig.base.join("linked")).unwrap(), format!("side {commit}"));
    git(&root, "checkout -q --detach");
    assert_eq!(git_head(&root).unwrap(), commit);
}

#[test]
fn what_was_left_out_and_has_been_moved_is_named() {
    let rig = Rig::new();
    rig.write(".gitignore", ".env\n/app/prod.db\n");
    [".env", "app/prod.db", "node_modules/stays"].into_iter().for_each(|path| rig.write(path, "only copy"));
    let snapshot = rig.record();
    for (from, to) in [(".env", "config.env"), ("app", "web")] {
        fs::rename(rig.path(from), rig.path(to)).unwrap();
    }
    assert_eq!(rig.store.plan(&rig.workspace, snapshot).unwrap().gone(), [".env", "app/prod.db"].map(Path::new));
}

#[test]
fn gits_data_is_left_alone_under_any_name() {
    let rig = Rig::new();
    git(&rig.path(""), "init -q --separate-git-dir=.bare .");
    let snapshot = rig.record();
    git(&rig.path(""), "commit -q --allow-empty -m one");
    let committed = rig.picture();
    rig.restore(snapshot);
    assert!(rig.picture() == committed);
    for root in [".bare", ".bare/refs"] {
        let within = Workspace { root: rig.path(root), private: rig.base.join("store") };
        assert!(matches!(rig.store.record(&within), Err(Error::WithinGit)));
    }
}

#[test]
fn a_linked_worktree_has_its_repositorys_rules() {
    let rig = Rig::new();
    for line in ["init -q", "commit -q --allow-empty -m one", "worktree add -q linked"] {
        git(&rig.path(""), line);
    }
    rig.write("../my#rules", "by-setting\n");
    git(&rig.path(""), &format!("config core.excludesFile {}", rig.base.join("my#rules").display()));
    rig.write(".git/info/exclude", "by-exclude\n");
    let names = ["by-setting", "by-exclude", "kept"];
    names.iter().for_each(|name| rig.write(format!("linked/{name}"), ""));
    let snapshot = rig.store.record(&Workspace { root: rig.path("linked"), private: rig.base.join("store") }).unwrap();
    assert_eq!(names.map(|name| rig.store.leaves_out(snapshot, name.as_ref()).unwrap()), [true, true, false]);
}

#[test]
fn the_users_own_rules_hold_outside_a_repository() {
    let rig = Rig::new();
    if std::env::var_os("CHECKPOINTS_TEST_CHILD").is_some() {
        rig.write("a.secret", "");
        return assert!(rig.store.leaves_out(rig.record(), "a.secret".as_ref()).unwrap());
    }
    rig.write(".config/git/ignore", "*.secret\n");
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["--exact", "cases::the_users_own_rules_hold_outside_a_repository"]).env_clear();
    let output = child.env("HOME", rig.path("")).env("CHECKPOINTS_TEST_CHILD", "1").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}

#[test]
fn a_repository_above_that_ignores_everything_hides_only_what_it_names() {
    let rig = Rig::new();
    git(&rig.base, "init -q");
    rig.write("../.gitignore", "*.key\n*\n!.bashrc\n");
    let names = ["a.key", "src/a.rs"];
    names.iter().for_each(|name| rig.write(name, ""));
    let snapshot = rig.record();
    assert_eq!(names.map(|name| rig.store.leaves_out(snapshot, name.as_ref()).unwrap()), [true, false]);
}
