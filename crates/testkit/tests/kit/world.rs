use std::process::Stdio;

use sotto_testkit::{Role, World, eventually};

/// `echo` stands in for Sotto: it takes any arguments and succeeds.
fn world() -> World {
    World::new("/bin/echo")
}

#[test]
fn commands_get_the_worlds_environment_and_workspace() {
    let mut world = world();
    world.unset_env("DEEPSEEK_API_KEY");
    let command = world.command(&[]);
    let names: Vec<_> = command.get_envs().map(|(name, _)| name).collect();
    assert_eq!(names, ["COLORTERM", "DEEPSEEK_BASE_URL", "DSH_HOME", "HOME", "LANG", "PATH", "SOTTO_DSH", "TERM"]);
    assert_eq!(command.get_current_dir(), Some(world.workspace().as_path()));
    assert_eq!(world.run(&["你好"], &"unread ".repeat(100_000)).success(), "你好\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_world_finds_and_ends_its_own_processes_only() {
    let (ours, theirs) = (world(), world());
    let start = |world: &World| {
        let mut command = std::process::Command::new("/bin/sh");
        command.args(["-c", "read line", "--profile"]).env("DSH_HOME", world.home());
        command.stdin(Stdio::piped()).spawn().unwrap()
    };
    let (mut our_child, mut their_child) = (start(&ours), start(&theirs));
    eventually("both to start", || ours.processes().len() == 1 && theirs.processes().len() == 1);
    let host = ours.process(Role::Host);
    assert_eq!(host.pid, our_child.id());
    assert!(host.pss_mib() > 0.0 && host.peak_rss_mib() > 0.0 && !host.cpu().is_zero());

    let root = ours.root().to_owned();
    drop(ours);
    assert_eq!(our_child.wait().unwrap().code(), None);
    assert!(!root.exists());
    assert_eq!(their_child.wait().unwrap().code(), Some(1), "it ends by itself when its input closes");
}
