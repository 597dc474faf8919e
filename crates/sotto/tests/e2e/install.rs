//! A machine that has no `dsh`.

use std::env::consts::{ARCH, OS};
use std::os::unix::fs::symlink;
use std::{env, fs};

use sotto_testkit::World;

use crate::backend::*;

fn world_without_dsh() -> World {
    let mut world = crate::world();
    world.unset_env("SOTTO_DSH");
    world.set_env("PATH", world.user_home());
    world
}

#[test]
fn a_host_that_cannot_be_fetched_says_what_to_do() {
    let mut world = world_without_dsh();
    assert_fails(&world.run(&["-p", "hello"], ""), 1, "sotto host install --from FILE");
    let doctor = world.run(&["doctor"], "");
    assert_eq!(doctor.code, 1);
    assert_has(&doctor.stdout, "found neither");

    world.write("运行时 (1).whl", "half a download");
    assert_fails(&world.run(&["host", "install", "--from", "运行时 (1).whl"], ""), 1, "wrong hash");

    // The machine's own pip or uv, told of no index but one that is down.
    let (_port, index) = closed_port();
    world.set_env("PATH", env::var_os("PATH").unwrap());
    for (name, value) in [
        ("PIP_CONFIG_FILE", "/dev/null"),
        ("PIP_INDEX_URL", &index),
        ("PIP_RETRIES", "1"),
        ("UV_NO_CONFIG", "1"),
        ("UV_DEFAULT_INDEX", &index),
        ("UV_HTTP_RETRIES", "0"),
    ] {
        world.set_env(name, value);
    }
    assert_fails(&world.run(&["host", "install"], ""), 1, "Check your network");
}

#[test]
fn the_pinned_runtime_takes_the_usual_home_unless_another_program_made_it() {
    let mut world = world_without_dsh();
    world.unset_env("DSH_HOME");
    let platform = format!("{OS}-{}", if ARCH == "aarch64" { "arm64" } else { "x64" });
    let cache = world.user_home().join(format!(".cache/sotto/runtime/{}-{platform}", sotto_host::PINNED_VERSION));
    let runtime = cache.join(format!("deepseek-harness-sdk-runtime-{platform}"));
    fs::create_dir_all(cache).unwrap();
    symlink(world.host(), &runtime).unwrap();
    assert_eq!(world.run(&["host", "install"], "").success(), format!("{}\n", runtime.display()));

    let usual = world.user_home().join(".dsh");
    fs::create_dir(&usual).unwrap();
    assert!(text(&result(&world, &["host", "status"], "")["home"]).ends_with("/.dsh-sotto"));
    fs::remove_dir(&usual).expect("their home was left empty");

    // Saving a setting makes the home, which can then be taken off the network before a host starts on it.
    set(&world, "ui.language", "en");
    fs::copy(world.home().join("cordis.patch.yml"), usual.join("cordis.patch.yml")).unwrap();
    assert_eq!(world.run(&["-p", "hello"], "").success(), "ECHO hello\n");
    assert_eq!(text(&result(&world, &["host", "status"], "")["home"]), usual.to_str().unwrap());
}
