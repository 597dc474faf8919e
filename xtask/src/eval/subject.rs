//! What is scored: the real product in a throwaway home that borrows the user's providers, default model and keys.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Stdio;
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Value, json};
use sotto_testkit::{Model, Peer, World};

const PATCH: &str = "cordis.patch.yml";
const PLAIN_SOCKET: &str = "plain.sock";

pub struct Subject {
    pub route: String,
    /// How many cases run at once.
    pub jobs: u8,
    world: World,
    spent_plainly: Mutex<Tokens>,
}

/// Input includes what the provider's cache served.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Tokens {
    pub input: u64,
    pub output: u64,
}

impl Tokens {
    pub fn since(self, before: Self) -> Self {
        Self { input: self.input - before.input, output: self.output - before.output }
    }
}

/// Why a case has no result.
pub type Failed = String;

impl Subject {
    /// `stage` runs first, on the scripted model. With no `jobs` that model stays, for a relay, and nothing of the user's is read.
    pub fn new(sotto: &Path, jobs: Option<u8>, stage: impl FnOnce(&World)) -> Result<Self> {
        let (mut world, relayed) = (World::new(sotto), jobs.is_none());
        fs::set_permissions(world.root(), fs::Permissions::from_mode(0o700))?;
        let set = |world: &World, key, value| world.run(&["config", "set", key, value], "").success();
        set(&world, "branches.checkpoints", "false");
        // A script reads no question, so there is no wait to fill.
        set(&world, "clarify.prepareNext", "false");
        // One call at a time makes a review's requests the same in every pass.
        set(&world, "sideCalls.maxConcurrent", if relayed { "1" } else { "64" });
        stage(&world);
        world.run(&["host", "stop"], "").success();
        if !relayed {
            borrow_models(&mut world)?;
        }
        let plugin = world.root().join("plain.mjs");
        fs::write(&plugin, include_str!("plain.mjs"))?;
        let config = json!({ "socket": world.root().join(PLAIN_SOCKET) });
        add_row(&world, json!({ "insert": [{ "id": "plain", "name": plugin, "config": config }] }))?;

        world.run(&["usage"], "").success();
        let readiness = Peer::connect(&world).call("setup/check", json!({}));
        let part = |name: &str| readiness["blank"]["route"][name].as_str().context("the host has no default model");
        let (provider, model) = (part("provider")?, part("model")?);
        let is_ready = readiness["providers"].as_array().is_some_and(|ready| ready.contains(&json!(provider)));
        ensure!(is_ready, "{provider} has no key; start sotto and use /login");
        set(&world, "review.criticProvider", provider);
        set(&world, "review.criticModel", model);
        let (route, jobs) = (format!("{provider}/{model}"), jobs.unwrap_or(1));
        Ok(Self { route, jobs, world, spent_plainly: Mutex::default() })
    }

    pub fn scripted_model(&self) -> &Model {
        &self.world.model
    }

    /// What `sotto --json` prints in this folder of the workspace. The product's own deadlines bound the wait.
    pub fn sotto(&self, folder: &str, args: &[&str], stdin: &str) -> Result<Value, Failed> {
        let run = || {
            let mut command = self.world.command(&[&["--json"], args].concat());
            command.current_dir(self.world.workspace().join(folder));
            let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
            child.stdin.take().expect("stdin is piped").write_all(stdin.as_bytes())?;
            child.wait_with_output()
        };
        let output = run().map_err(|error| error.to_string())?;
        let result: Value =
            serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
        match (result["error"]["code"].as_str(), result["error"]["message"].as_str()) {
            (Some(code), Some(message)) => Err(format!("{code}: {message}")),
            _ => Ok(result),
        }
    }

    /// The model's reply to `prompt` alone, with no instruction, check or second try.
    pub fn plain(&self, prompt: &str) -> Result<String, Failed> {
        #[derive(Deserialize)]
        struct Answer {
            text: String,
            tokens: Tokens,
            failure: Option<Failed>,
        }
        let ask = || -> io::Result<Answer> {
            let mut socket = UnixStream::connect(self.world.root().join(PLAIN_SOCKET))?;
            writeln!(socket, "{}", json!(prompt))?;
            let mut line = String::new();
            BufReader::new(socket).read_line(&mut line)?;
            Ok(serde_json::from_str(&line)?)
        };
        let Answer { text, tokens, failure } = ask().map_err(|error| error.to_string())?;
        let mut spent = self.spent_plainly.lock().unwrap();
        *spent = Tokens { input: spent.input + tokens.input, output: spent.output + tokens.output };
        failure.map_or(Ok(text), Err)
    }

    /// So far, by both arms.
    pub fn spent(&self) -> Result<Tokens> {
        let usage = self.sotto("", &["usage"], "").map_err(|failed| anyhow!(failed))?;
        let count = |bucket: &str| usage["auxiliary"][bucket].as_u64().context("the usage lacks a count");
        let input = count("uncachedInputTokens")? + count("cacheReadTokens")? + count("cacheWriteTokens")?;
        let plain = *self.spent_plainly.lock().unwrap();
        Ok(Tokens { input: input + plain.input, output: count("outputTokens")? + plain.output })
    }
}

fn borrow_models(world: &mut World) -> Result<()> {
    let location = sotto_host::locate().map_err(|problem| anyhow!("{problem}"))?;
    let (theirs, ours) = (location.home.root(), world.home());
    // Sotto makes its profile anew, and takes the rows that configure models from the profile `web`.
    let profiles = ours.join("profiles");
    fs::create_dir_all(profiles.join("web"))?;
    if profiles.join("sotto").exists() {
        fs::remove_dir_all(profiles.join("sotto"))?;
    }
    let patches = ["sotto", "web"].map(|profile| theirs.join("profiles").join(profile).join(PATCH));
    if let Some(patch) = patches.iter().find(|patch| patch.exists()) {
        fs::copy(patch, profiles.join("web").join(PATCH))?;
    }
    let shared = if theirs.join(PATCH).exists() { fs::read_to_string(theirs.join(PATCH))? } else { String::new() };
    fs::write(ours.join(PATCH), shared.lines().filter(|line| line.trim() != "[]").collect::<Vec<_>>().join("\n"))?;

    // Keys stay where they are, so none is left behind and a renewed token reaches its owner.
    add_row(world, json!({ "id": "credentials", "config": { "dshHome": theirs } }))?;
    symlink(theirs.join(".env"), ours.join(".env"))?;
    world.unset_env("DEEPSEEK_BASE_URL");
    world.unset_env("DEEPSEEK_API_KEY");
    for (name, value) in env::vars_os().filter(|(name, _)| name != "DSH_HOME" && name != "SOTTO_DSH") {
        world.set_env(name, value);
    }
    Ok(())
}

fn add_row(world: &World, row: Value) -> io::Result<()> {
    writeln!(fs::File::options().append(true).open(world.home().join(PATCH))?, "\n- {row}")
}
