//! A disk that fills, a process that is killed and a store that rots. The first two run this program again as a child.

use std::process::{Command, Stdio};
use std::{env, fs};

use sotto_checkpoints::Error;

use crate::Rig;

const BASE: &str = "CHECKPOINTS_TEST_BASE";
const TARGET: &str = "CHECKPOINTS_TEST_TARGET";

#[cfg(target_os = "linux")]
fn noise(seed: u8, bytes: usize) -> Vec<u8> {
    (0..bytes).map(|n| (n % 251) as u8 ^ seed).collect()
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_changes_nothing() {
    let Some(base) = env::var_os(BASE) else {
        let rig = Rig::new();
        let mut child = Command::new("bwrap");
        child.args(["--dev-bind", "/", "/", "--size", "1048576", "--tmpfs"]).arg(rig.path(""));
        child.args(["--size", "262144", "--tmpfs"]).arg(rig.base.join("store"));
        child.arg(env::current_exe().unwrap()).args(["--exact", "faults::a_full_disk_changes_nothing"]);
        let output = child.env(BASE, &rig.base).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    };
    let rig = Rig::in_folder(base.as_ref());
    (0..3).for_each(|n| rig.write(format!("big/{n}"), noise(n, 300_000)));
    rig.write("a", "recorded");
    let (recorded, snapshot) = (rig.picture(), rig.record());
    fs::remove_dir_all(rig.path("big")).unwrap();
    rig.write("a", "changed");
    rig.write("node_modules/ballast", noise(9, 500_000));
    let changed = rig.picture();
    let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
    let error = rig.store.restore(&plan).unwrap_err();
    assert!(matches!(&error, Error::Io(_, why) if why.kind() == std::io::ErrorKind::StorageFull), "{error}");
    assert!(rig.picture() == changed);

    // With the store's disk full, the present cannot be made safe, so nothing is tried.
    fs::remove_dir_all(rig.path("node_modules")).unwrap();
    rig.write("a", "changed again");
    fs::write(rig.base.join("store/ballast"), noise(9, 300_000)).unwrap_err();
    let error = rig.store.plan(&rig.workspace, snapshot).err().unwrap();
    assert!(error.to_string().contains("No space left"), "{error}");
    assert_eq!(rig.read("a"), "changed again");

    fs::remove_file(rig.base.join("store/ballast")).unwrap();
    rig.restore(snapshot);
    assert!(rig.picture() == recorded);
}

#[test]
fn a_restore_that_is_killed_is_taken_back_without_undoing_a_later_edit() {
    const FILES: usize = 150;
    if let Some(base) = env::var_os(BASE) {
        Rig::in_folder(base.as_ref()).restore(env::var(TARGET).unwrap().parse().unwrap());
        return;
    }
    let rig = Rig::new();
    let name = |n: usize| format!("d{}/{n:03}", n / 50);
    (0..FILES).for_each(|n| rig.write(name(n), "recorded"));
    let snapshot = rig.record();

    // Once while new content is being written, and once while it is being moved into place.
    let moments: [&dyn Fn() -> bool; 2] =
        [&|| rig.path("d0/.sotto-restoring-1").exists(), &|| rig.read(&name(1)) == "recorded"];
    for has_come in moments {
        // A child that is done before the signal reaches it shows nothing, so it is run again.
        let was_killed_in_time = (0..100).any(|_| {
            (0..FILES).for_each(|n| rig.write(name(n), "changed"));
            let mut expected = rig.picture();
            let mut child = Command::new(env::current_exe().unwrap());
            child.args(["--exact", "faults::a_restore_that_is_killed_is_taken_back_without_undoing_a_later_edit"]);
            let mut child =
                child.env(BASE, &rig.base).env(TARGET, snapshot.to_string()).stdout(Stdio::null()).spawn().unwrap();
            while !has_come() && child.try_wait().unwrap().is_none() {
                std::thread::yield_now();
            }
            child.kill().unwrap();
            child.wait().unwrap();

            let is_half_done = rig.read(&name(FILES - 1)) == "changed" && rig.picture() != expected;
            rig.write(name(0), "edited since");
            expected.extend(rig.picture().remove_entry(std::path::Path::new(&name(0))));
            if rig.store.recover().unwrap().is_some() {
                assert_eq!(rig.picture(), expected);
            } else {
                assert!(!is_half_done);
            }
            is_half_done
        });
        assert!(was_killed_in_time);
    }
}

#[test]
fn a_damaged_object_stops_a_restore_before_any_change() {
    for damaged in ["recorded", "changed"] {
        let rig = Rig::new();
        rig.write("z", damaged);
        let tree = rig.record().to_string();
        let blob = rig.objects().into_iter().find(|object| !object.ends_with(&tree[2..])).unwrap();
        rig.write("a", "1");
        rig.write("z", "recorded");
        let snapshot = rig.record();
        rig.write("a", "2");
        rig.write("z", "changed");
        // What a power cut leaves.
        fs::remove_file(&blob).unwrap();
        fs::write(&blob, "").unwrap();
        let changed = rig.picture();

        let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
        assert!(matches!(rig.store.restore(&plan), Err(Error::Damaged)));
        assert_eq!(rig.picture(), changed);
        // The copy of a file that is still there is made anew.
        if damaged == "changed" {
            rig.restore(rig.restore(snapshot));
            assert_eq!(rig.picture(), changed);
        } else {
            rig.write("z", "recorded");
            let later = rig.record();
            rig.write("z", "changed");
            rig.restore(later);
            assert_eq!(rig.read("z"), "recorded");
        }
    }
}
