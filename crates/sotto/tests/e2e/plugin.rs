//! The packed plugin in a stock profile.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::{env, fs};

use rustix::process::{Pid, kill_process_group};
use serde_json::{Value, json};
use sotto_testkit::{Kind, Look, Peer, Role, Signal, Site, World, eventually};

use crate::backend::{self, assert_fails, assert_has, bash, last_tool_result, result, session_after, set, text};
use crate::{browse, open};

/// Gives the world a pnpm that cannot reach a registry.
pub fn provide_pnpm(world: &World, tools: &Path) {
    let settings = format!("registry={}\noffline=true\nupdate-notifier=false\n", world.model.url());
    fs::write(world.user_home().join(".npmrc"), settings).unwrap();
    let pnpm = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../plugin/node_modules/.bin/pnpm");
    let node =
        env::split_paths(&env::var_os("PATH").unwrap()).map(|folder| folder.join("node")).find(|node| node.exists());
    symlink(pnpm.canonicalize().expect("`npm ci` has been run in plugin/"), tools.join("pnpm")).unwrap();
    symlink(node.expect("Node is installed"), tools.join("node")).unwrap();
}

fn world_with_pnpm() -> World {
    // On the socket's own file system, for a link to it.
    let mut world = World::new_in(crate::SOTTO, "/tmp");
    let tools = world.root().join("bin");
    fs::create_dir(&tools).unwrap();
    provide_pnpm(&world, &tools);
    world.set_env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
    world
}

fn install(world: &World) {
    let tarball = result(world, &["plugin", "pack", "out 包"], "")["path"].take();
    world.dsh(&["plugin", "--profile", "web", "add", text(&tarball)]).success();
}

/// Holds only an error if the engine went while it was being asked.
fn status(world: &World) -> Value {
    serde_json::from_str(&world.run(&["--json", "host", "status"], "").stdout).unwrap()
}

/// `dsh web`, as the foreground job of a shell.
struct OwnHost {
    process: Child,
    output: PathBuf,
}

impl OwnHost {
    fn start(world: &World, name: &str) -> Self {
        let output = world.root().join(name);
        let file = |extension| fs::File::create(output.with_extension(extension)).unwrap();
        let mut command = world.program(world.host(), &["--profile", "web", "--no-open", "--port", "0"]);
        let process = command.process_group(0).stdin(Stdio::null()).stdout(file("out")).stderr(file("err")).spawn();
        Self { process: process.unwrap(), output }
    }

    fn printed(&self, stream: &str) -> String {
        fs::read_to_string(self.output.with_extension(stream)).unwrap()
    }

    #[track_caller]
    fn wait_said(&self, words: &str) {
        eventually(words, || self.printed("err").contains(words));
    }

    #[track_caller]
    fn wait_serving(&self, world: &World) {
        eventually("the user's host to serve the home", || status(world)["pid"] == self.process.id());
    }

    /// The address that it prints.
    fn url(&self) -> String {
        let find = || self.printed("out").split_whitespace().find(|word| word.contains("/?token=")).map(str::to_owned);
        eventually("the page's address", || find().is_some());
        find().unwrap()
    }

    fn press_ctrl_c(&mut self) {
        kill_process_group(Pid::from_child(&self.process), Signal::INT).unwrap();
        eventually("the host to exit", || self.process.try_wait().unwrap().is_some());
    }
}

#[test]
fn a_stock_profile_gains_sotto_and_is_as_it_was_once_that_is_removed() {
    let mut world = world_with_pnpm();
    // With no home named and no `dsh` on the path, Sotto would keep away from a home that it did not make.
    symlink(world.home(), world.user_home().join(".dsh")).unwrap();
    world.unset_env("DSH_HOME");
    world.unset_env("SOTTO_DSH");
    let profile = world.home().join("profiles/web");
    let configuration = || world.dsh(&["--profile", "web", "--dump-config"]).success();
    let files = || {
        let manifest: Value = serde_json::from_slice(&fs::read(profile.join("package.json")).unwrap()).unwrap();
        let dependencies = manifest["dependencies"].as_object().cloned().unwrap_or_default();
        (manifest["dsh"].clone(), dependencies, fs::read(profile.join("cordis.patch.yml")).unwrap())
    };
    let before = (configuration(), files());

    install(&world);
    let engine = profile.join("node_modules/dsh-sotto/bin/sotto");
    let manifest = fs::read(profile.join("node_modules/dsh-sotto/package.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&manifest).unwrap()["os"], json!(["linux"]));
    assert_ne!(engine.metadata().unwrap().permissions().mode() & 0o100, 0);
    fs::set_permissions(&engine, fs::Permissions::from_mode(0o644)).unwrap();
    let mut host = OwnHost::start(&world, "host");
    host.wait_serving(&world);
    assert_eq!(Path::new(&world.process(Role::Engine).args[0]), engine.canonicalize().unwrap());
    assert_eq!(result(&world, &["host", "status"], "")["startedByUser"], true);
    assert_fails(&world.run(&["host", "stop"], ""), 1, "Stop it where it was started");

    set(&world, "host.idleSeconds", "1");
    backend::write_engine_caller(&world);
    session_after(
        &world,
        &bash(&format!("'{}' ask.cjs", world.root().join("bin/node").canonicalize().unwrap().display())),
    );
    assert_has(&last_tool_result(&world), "FORBIDDEN");
    let lock_limit = |pid: u32| {
        let limits = fs::read_to_string(format!("/proc/{pid}/limits")).unwrap();
        limits.lines().find(|line| line.starts_with("Max file locks")).unwrap().to_owned()
    };
    assert_eq!(lock_limit(host.process.id()), lock_limit(world.process(Role::Engine).pid));
    assert_ne!(lock_limit(host.process.id()), lock_limit(std::process::id()), "the host's commands are marked");
    backend::outlast_a_one_second_limit();

    let terminal = open(&world);
    terminal.submit("hello");
    terminal.wait_for("ECHO hello");
    world.model.enqueue(Kind::Side, "A greeting.");
    terminal.submit("/btw what was that?");
    terminal.wait_for("A greeting.");
    assert_eq!(world.web(&[]), host.url());
    let page = browse(&world, &["-c"], Look::default());
    page.wait_for("ECHO hello");
    world.model.enqueue(Kind::Side, "Still a greeting.");
    page.submit("/btw and now?");
    page.wait_for("Still a greeting.");
    drop(page);
    assert_eq!(world.process(Role::Host).pid, host.process.id());
    host.press_ctrl_c();
    terminal.wait_for("The host was stopped");
    let (stdout, stderr) = (host.printed("out"), host.printed("err"));
    assert!(!stdout.contains("sotto:") && !stdout.contains("jsonrpc"), "{stdout}");
    assert!(!stderr.contains("sotto:"), "{stderr}");

    world.dsh(&["plugin", "--profile", "web", "remove", "dsh-sotto"]).success();
    assert!((configuration(), files()) == before && !engine.exists());
    assert!(!world.home().join("profiles/sotto").exists() && !world.user_home().join(".dsh-sotto").exists());
}

#[test]
fn a_background_host_gives_way_once_it_is_idle_and_the_users_own_never_does() {
    let world = world_with_pnpm();
    install(&world);
    session_after(&world, "hello");
    let idle = world.process(Role::Host);
    let mut own = OwnHost::start(&world, "over-idle");
    eventually("the idle host to exit", || !world.processes().contains(&idle));
    own.wait_serving(&world);
    assert_eq!(world.run(&["-c", "-p", "moved"], "").success(), "ECHO moved\n");
    own.press_ctrl_c();
    eventually("its engine to exit", || world.processes().is_empty());

    let turn = world.start(&["-c", "-p", &bash("touch started; until [ -e go ]; do sleep 0.1; done")], "");
    eventually("the command to start", || world.workspace().join("started").exists());
    let (busy, engine) = (world.process(Role::Host), world.process(Role::Engine));
    let mut first = OwnHost::start(&world, "over-busy");
    first.wait_said("background host is still in use");
    let site = Site::log_in(&first.url());
    let models = || site.get("/plugins/input-optimizer/models");
    eventually("a call to be refused with the reason", || models().body.contains("background host is still in use"));
    // A crash of its engine is not the end of a host.
    engine.signal(Signal::KILL);
    eventually("a new engine", || status(&world)["enginePid"].as_u64().is_some_and(|pid| pid != u64::from(engine.pid)));
    assert_eq!(status(&world)["pid"], busy.pid);
    let client = Peer::connect(&world);
    world.write("go", "");
    assert_eq!(turn.wait().success(), "TOOL-DONE\n");
    drop(client);
    first.wait_said("Sotto's features are on");
    first.wait_serving(&world);
    assert_eq!(models().status, 200);

    let mut second = OwnHost::start(&world, "over-own");
    second.wait_said("Another DSH already runs Sotto");
    assert_eq!(status(&world)["pid"], first.process.id());
    first.press_ctrl_c();
    second.wait_serving(&world);
    second.press_ctrl_c();
}
