use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{Found, Rig, picture};

#[derive(Clone, Debug)]
enum Act {
    Write(Vec<u8>, u32),
    Folder(u32),
    Link(&'static str),
    Remove,
    Ignore(&'static str),
}

/// Few names, so that files, folders and links keep taking each other's places.
fn acts(with_rules: bool) -> impl Strategy<Value = Vec<(PathBuf, Act)>> {
    let path = prop::collection::vec(select(&["a", "a.b", "中 文", "-x\n"][..]), 1..4).prop_map(PathBuf::from_iter);
    let content = prop_oneof![
        select(&["", "one\r\ntwo\r\n", "\u{feff}one\ntwo", "$Id$\r"][..]).prop_map(Vec::from),
        prop::collection::vec(any::<u8>(), 0..40)
    ];
    let act = prop_oneof![
        5 => (content, select(&[0o644, 0o755, 0o600, 0o444][..])).prop_map(|(bytes, mode)| Act::Write(bytes, mode)),
        1 => select(&[0o755, 0o700, 0o775][..]).prop_map(Act::Folder),
        2 => select(&["a", "../outside", "../../outside", "nowhere", "."][..]).prop_map(Act::Link),
        2 => Just(Act::Remove),
        u32::from(with_rules) * 3 => select(&["a", "a.b/", "中*", "*\n!*/\n!a", ""][..]).prop_map(Act::Ignore),
    ];
    prop::collection::vec((path, act), 0..12)
}

fn perform(rig: &Rig, acts: &[(PathBuf, Act)]) {
    let clear = |path: &PathBuf| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
    for (path, act) in acts {
        let mut place = rig.path("");
        for name in path.parent().unwrap() {
            place.push(name);
            if !place.symlink_metadata().is_ok_and(|found| found.is_dir()) {
                let _ = clear(&place);
                fs::create_dir(&place).unwrap();
            }
        }
        if let Act::Ignore(rules) = act {
            fs::write(place.join(".gitignore"), rules).unwrap();
            continue;
        }
        let _ = clear(&rig.path(path));
        match act {
            Act::Write(bytes, _) => rig.write(path, bytes),
            Act::Folder(_) => fs::create_dir(rig.path(path)).unwrap(),
            Act::Link(target) => symlink(target, rig.path(path)).unwrap(),
            Act::Remove | Act::Ignore(_) => {}
        }
        if let Act::Write(_, mode) | Act::Folder(mode) = act {
            rig.chmod(path, *mode);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_restore_gives_the_recorded_tree_and_its_undo_the_changed_one(first in acts(false), second in acts(false)) {
        let rig = Rig::new();
        rig.write("../outside/a", "not ours");
        let outside = picture(&rig.base.join("outside"));
        perform(&rig, &first);
        let (recorded, snapshot) = (rig.picture(), rig.record());
        perform(&rig, &second);
        let changed = rig.picture();
        prop_assert_eq!(rig.store.changes(snapshot, rig.record()).unwrap().is_empty(), recorded == changed);

        let undo = rig.restore(snapshot);
        prop_assert_eq!(rig.picture(), recorded);
        rig.store.prune(&[undo]).unwrap();
        rig.restore(undo);
        prop_assert_eq!(rig.picture(), changed);
        prop_assert_eq!(picture(&rig.base.join("outside")), outside);
    }

    #[test]
    fn whatever_the_ignore_rules_become_nothing_unrecorded_is_touched_and_undo_is_exact(
        first in acts(true),
        second in acts(true),
    ) {
        let rig = Rig::new();
        perform(&rig, &first);
        let (recorded, snapshot) = (rig.picture(), rig.record());
        perform(&rig, &second);
        let changed = rig.picture();

        let plan = rig.store.plan(&rig.workspace, snapshot).unwrap();
        rig.store.restore(&plan).unwrap();
        let restored = rig.picture();
        for path in recorded.keys().chain(changed.keys()) {
            let is_left_out = [snapshot, plan.present].iter().any(|side| rig.store.leaves_out(*side, path).unwrap());
            let is_blocked = plan.blocked().iter().any(|blocked| path.starts_with(blocked));
            if is_left_out && changed.contains_key(path) {
                prop_assert_eq!(restored.get(path), changed.get(path), "{:?}", path);
            } else if !is_left_out && !is_blocked && !matches!(restored.get(path), Some(Found::Folder(_))) {
                prop_assert_eq!(restored.get(path), recorded.get(path), "{:?}", path);
            }
        }

        rig.store.restore(&rig.store.plan_undo(&rig.workspace, plan.present, snapshot).unwrap()).unwrap();
        prop_assert_eq!(rig.picture(), changed);
    }
}
