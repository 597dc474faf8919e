//! Installs Sotto in each way that a user can, with an empty home and cache, and has it do its main job.

use std::os::unix::fs::symlink;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sotto_testkit::{Kind, World, eventually};

use super::{ROOT, output};
use crate::cargo;

/// None of these is on the new user's `PATH`.
const HIDDEN: [&str; 9] = ["cargo", "rustc", "node", "nodejs", "npm", "npx", "pnpm", "dsh", "sotto"];
/// What is kept of our environment, by a part of the name: the way to the package index.
const NETWORK: [&str; 5] = ["PIP_", "UV_", "_PROXY", "SSL_CERT", "CA_BUNDLE"];

#[derive(clap::Args)]
#[group(id = "checking")]
pub struct Args {
    /// Then install in these ways and run a turn and a side question; each fetches the host anew
    #[arg(long, value_name = "WAY", num_args = 0.., default_missing_values = ["archive", "plugin", "cargo"])]
    check: Vec<Way>,
    /// Run each check as this user too; it takes root
    #[arg(long, value_name = "NAME", requires = "check")]
    user: Option<String>,
    /// Have `cargo install` build without optimisation
    #[arg(long, requires = "check")]
    debug: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Way {
    Archive,
    /// The package, in DSH's stock `web` profile
    Plugin,
    /// `cargo install --git`, of this checkout's last commit
    Cargo,
}

pub fn run(args: &Args, archive: &Path, package: &Path) -> Result<()> {
    for &way in &args.check {
        let installed = tempfile::tempdir()?;
        let sotto = match way {
            Way::Archive | Way::Plugin => unpack(archive, installed.path())?,
            Way::Cargo => cargo_install(installed.path(), args.debug)?,
        };
        let readable_package = installed.path().join("dsh-sotto.tgz");
        fs::copy(package, &readable_package)?;
        output(Command::new("chmod").args(["-R", "a+rX"]).arg(installed.path()))?;
        for name in [None].into_iter().chain(args.user.as_deref().map(Some)) {
            let user = NewUser::new(&sotto, name)?;
            match way {
                Way::Plugin => user.in_own_host(&readable_package)?,
                _ => user.main_job()?,
            }
            println!("ok: {way:?}, as {}", name.unwrap_or("you"));
        }
    }
    Ok(())
}

fn unpack(archive: &Path, folder: &Path) -> Result<PathBuf> {
    let checksum = archive.with_added_extension("sha256");
    output(Command::new("sha256sum").arg("--check").arg(checksum).current_dir(archive.parent().unwrap_or(folder)))?;
    output(Command::new("tar").args(["--strip-components=1", "-xf"]).arg(archive).current_dir(folder))?;
    Ok(folder.join("sotto"))
}

fn cargo_install(folder: &Path, debug: bool) -> Result<PathBuf> {
    let commit = output(Command::new("git").args(["-C", ROOT, "rev-parse", "HEAD"]))?;
    let url = format!("file://{}", Path::new(ROOT).canonicalize()?.display());
    let mut install = cargo::command();
    install.args(["install", "--locked", "--git", &url, "--rev", commit.trim(), "sotto", "--root"]).arg(folder);
    ensure!(cargo::succeeds(install.args(debug.then_some("--debug")).current_dir(folder))?, "cargo install failed");
    Ok(folder.join("bin/sotto"))
}

struct NewUser {
    world: World,
    sotto: PathBuf,
    /// User and group, unless they are ours.
    ids: Option<(u32, u32)>,
}

impl NewUser {
    fn new(sotto: &Path, name: Option<&str>) -> Result<Self> {
        // The sandbox hides `/tmp`, and with it a `PATH` that leads there.
        let mut world = World::new_in(sotto, "/var/tmp");
        let tools = world.root().join("bin");
        fs::create_dir(&tools)?;
        for tool in fs::read_dir("/usr/bin")?.flatten().filter(|tool| !HIDDEN.iter().any(|&h| tool.file_name() == h)) {
            symlink(tool.path(), tools.join(tool.file_name()))?;
        }
        world.set_env("PATH", tools);
        world.unset_env("SOTTO_DSH");
        for (name, value) in env::vars().filter(|(name, _)| NETWORK.iter().any(|n| name.to_uppercase().contains(n))) {
            world.set_env(name, value);
        }
        let ids = name.map(|name| {
            output(Command::new("chown").args(["-hR", &format!("{name}:")]).arg(world.root()))?;
            let id = |which| anyhow::Ok(output(Command::new("id").args([which, name]))?.trim().parse()?);
            anyhow::Ok((id("-u")?, id("-g")?))
        });
        Ok(Self { ids: ids.transpose()?, world, sotto: sotto.into() })
    }

    fn main_job(&self) -> Result<()> {
        let call = json!({ "command": "echo $((6 * 7)) > answer", "description": "Write the answer" });
        self.sotto(&["-p", &format!("@@tool bash {call}")])?;
        let written = fs::read_to_string(self.world.workspace().join("answer")).context("the agent ran no command")?;
        ensure!(written == "42\n", "the agent's command wrote {written:?}");

        self.world.model.enqueue(Kind::Side, "It was 42.");
        let answer = self.sotto(&["btw", "What was the answer?"])?;
        ensure!(answer.contains("It was 42."), "the side question was answered with {answer:?}");
        let report = self.sotto(&["doctor"])?;
        ensure!(!report.contains("\n!"), "the doctor warns:\n{report}");
        Ok(())
    }

    fn in_own_host(&self, package: &Path) -> Result<()> {
        let dsh = PathBuf::from(self.sotto(&["host", "install"])?.trim_end());
        // DSH installs a plugin with pnpm, which needs Node.
        let pnpm =
            Path::new(ROOT).join("plugin/node_modules/.bin").canonicalize().context("run `npm ci` in plugin/")?;
        let path =
            env::join_paths([pnpm].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?;
        output(self.command(&dsh, &["plugin", "--profile", "web", "add"]).arg(package).env("PATH", path))?;

        let mut host = self.command(&dsh, &["--profile", "web", "--no-open", "--port", "0"]);
        let mut host = host.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?;
        eventually("the user's own host to serve the home", || {
            let status = self.sotto(&["--json", "host", "status"]).unwrap_or_default();
            serde_json::from_str::<Value>(&status).is_ok_and(|status| status["startedByUser"] == true)
        });
        let outcome = self.main_job();
        host.kill()?;
        host.wait()?;
        outcome
    }

    fn sotto(&self, args: &[&str]) -> Result<String> {
        output(&mut self.command(&self.sotto, args))
    }

    fn command(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = self.world.program(program, args);
        if let Some((user, group)) = self.ids {
            command.uid(user).gid(group);
        }
        command
    }
}
