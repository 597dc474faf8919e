//! Steering the host and Sotto from the terminal.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};
use sotto_testkit::{Kind, Peer, Reply, Terminal, World};

use crate::backend::{self, assert_has, last_request};
use crate::plugin::provide_pnpm;
use crate::{in_order, open, world};

/// Chooses from a list that can be searched.
fn pick(terminal: &Terminal, list: &str, words: &str) {
    terminal.wait_for(list);
    terminal.submit(words);
}

/// Says yes to a question whose "no" is selected.
fn agree(terminal: &Terminal) {
    terminal.wait_for("▸ Keep things as they are");
    terminal.press("down");
    terminal.press("enter");
}

fn close(terminal: &Terminal) {
    terminal.press("esc");
    terminal.wait_for("/ commands");
}

/// The model and the effort that a prompt goes out with.
fn sent_with(world: &World, terminal: &Terminal, prompt: &str) -> (Value, Value) {
    let reply = format!("answered {prompt}");
    world.model.enqueue(Kind::Agent, reply.as_str());
    terminal.submit(prompt);
    terminal.wait_for(&reply);
    let body = last_request(world, Kind::Agent).body().clone();
    (body["model"].clone(), body["reasoning_effort"].clone())
}

#[test]
fn a_model_is_chosen_for_a_session_or_as_the_default() {
    let world = world();
    let models = json!([
        { "id": "plain", "contextWindow": 200_000 },
        { "id": "thinker", "contextWindow": 200_000, "reasoningEfforts": { "low": "low", "high": "high" } },
    ]);
    let relay = json!({ "api": "openai-completions", "baseURL": world.model.url(), "apiKeyEnv": "DEEPSEEK_API_KEY", "models": models });
    world.patch(&format!("- {}", json!({ "id": "llm-pi-ai", "config": { "providers": { "relay": relay } } })));
    let terminal = open(&world);

    terminal.submit("/model");
    terminal.wait_for("sees images");
    in_order(&terminal.screen(), &["● deepseek-flash", "sees images", "○ deepseek-v4-pro", "○ plain", "relay"]);
    terminal.submit("v4-pro");
    terminal.wait_for("Effort of deepseek-v4-pro");
    terminal.press("enter");
    terminal.wait_for("Here and in new sessions");
    terminal.press("2");
    terminal.wait_for("deepseek-v4-pro high · standard");

    terminal.submit("/model thinker max");
    terminal.wait_for("thinker has no effort max. It offers low, high.");
    terminal.submit("/model thinker\u{3000}LOW");
    terminal.wait_for("In this session only");
    terminal.press("enter");
    terminal.wait_for("This session now uses thinker low.");
    assert_eq!(sent_with(&world, &terminal, "one"), (json!("thinker"), json!("low")));

    terminal.submit("/effort");
    terminal.wait_for("● low");
    close(&terminal);
    terminal.submit("/model relay/plain");
    terminal.wait_for("In this session only");
    terminal.press("enter");
    terminal.wait_for("plain PROVIDER · standard");
    assert_eq!(sent_with(&world, &terminal, "two"), (json!("plain"), Value::Null));
    terminal.submit("/effort high");
    terminal.wait_for("plain declares no efforts");

    terminal.submit("/model");
    pick(&terminal, "Models for subagents", "subagents");
    terminal.wait_for("● Only its own");
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("● deepseek-flash");

    backend::stop_host(&world);
    backend::session_after(&world, "three");
    let request = last_request(&world, Kind::Agent);
    assert_eq!(request.body()["model"], "deepseek-v4-pro");
    assert!(request.tools().contains(&"list_subagent_models"), "{:?}", request.tools());
}

#[test]
fn presets_permissions_and_plan_mode_show_their_result() {
    let world = world();
    let presets = json!({
        "workspace-write": { "sandbox": "workspace-write", "approval": "ask" },
        "no-full-access": { "sandbox": "read-only", "approval": "ask" },
        "relaxed": { "sandbox": "danger-full-access", "approval": "never", "description": "For throwaway machines" },
    });
    world.patch(&format!("- {}", json!({ "id": "permission", "config": { "presets": presets } })));
    let terminal = open(&world);

    terminal.press("shift+tab");
    terminal.wait_for("· plan ·");
    terminal.press("shift+tab");
    terminal.wait_for("· build ·");

    terminal.submit("/permission no-full-access");
    terminal.wait_for("build · no-full-access");
    terminal.submit("/permission relaxed");
    terminal.wait_for("relaxed switches off the sandbox");
    terminal.press("enter");
    terminal.submit("/permission relax");
    terminal.wait_for("There is no relax.");
    in_order(&terminal.screen(), &["● no-full-access", "○ relaxed", "no sandbox", "For throwaway machines"]);
    terminal.press("down");
    terminal.press("enter");
    agree(&terminal);
    terminal.wait_for("build · relaxed");

    terminal.submit("/preset");
    terminal.wait_for("● standard");
    close(&terminal);
    terminal.submit("/preset minimal");
    terminal.wait_for("· minimal ·");
    terminal.press("shift+tab");
    terminal.wait_for("✗");
    assert_has(terminal.screen().split_once('✗').unwrap().1, "/plan");
    terminal.submit("hello");
    terminal.wait_for("ECHO hello");
    assert!(!last_request(&world, Kind::Agent).tools().contains(&"edit"));
    terminal.submit("/preset");
    terminal.wait_for("A session keeps its preset");
}

#[test]
fn a_job_is_followed_and_stopped_and_the_agent_still_reads_it_all() {
    let world = world();
    let script = "echo first-line\nuntil [ -e go ]; do sleep 0.05; done\nprintf '1%%\\r\\033[2J第二行\\n'\n\
                  until [ -e flood ]; do sleep 0.05; done\nseq 400000\nsleep 600\n";
    world.write("work.sh", script);
    let terminal = open(&world);
    terminal.submit("/jobs");
    terminal.wait_for("no jobs or subagents");
    terminal.submit(&backend::job("sh work.sh"));
    terminal.wait_for("TOOL-DONE");
    let started = backend::last_tool_result(&world);
    let id = started.split_whitespace().find(|word| word.starts_with("bash-")).expect("the result names the job");

    terminal.submit("/jobs");
    pick(&terminal, "running · bash", "work");
    terminal.wait_for("│ first-line");
    world.write("go", "");
    terminal.wait_for("│ 第二行");
    terminal.submit(&format!("@@tool job_output {}", json!({ "job_id": id })));
    world.model.wait_for(|request| String::from_utf8_lossy(request.raw()).contains("第二行"));
    assert_has(&backend::last_tool_result(&world), "first-line");

    terminal.submit("/jobs");
    pick(&terminal, "running · bash", "work");
    world.write("flood", "");
    terminal.wait_for("│ 400000");
    terminal.press("up");
    terminal.wait_gone("│ 400000");
    terminal.press("enter");
    agree(&terminal);
    terminal.wait_until("the job's end", |_| !backend::is_running(&world, "sleep 600"));
}

#[test]
fn subagents_are_listed_while_they_run_and_after() {
    let world = world();
    world.model.answer_with(|request| {
        let prompt = request.prompt().filter(|_| request.kind() == Kind::Agent)?;
        let task = json!({ "description": "Count the files", "prompt": "count" });
        match prompt {
            "delegate" => Some(Reply::new().tool("subagent", task)),
            _ => prompt.starts_with("Your parent agent").then(|| Reply::new().stall()),
        }
    });
    let terminal = open(&world);
    terminal.submit("delegate");
    terminal.wait_for("jobs 1");
    terminal.submit("/jobs");
    pick(&terminal, "running · subagent", "count");
    terminal.wait_for("▸ Open its transcript");
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("Told Count the files to stop.");
    terminal.wait_gone("jobs 1");
    terminal.submit("/jobs");
    terminal.wait_for("○ Count the files  ended · subagent");

    // The open list follows what another client starts and what ends, and the selection stays on its row.
    let script = "until [ -e go ]; do sleep 0.05; done";
    world.run(&["-c", "-p", &backend::job(script)], "").success();
    terminal.wait_for("running · bash");
    assert_has(&terminal.screen(), "▸ ○ Count the files");
    world.write("go", "");
    terminal.wait_for("finished · bash");
}

#[test]
fn settings_are_checked_saved_and_applied_at_once() {
    let world = world();
    let terminal = open(&world);
    let path = world.home().join("sotto/settings.toml");
    fs::write(&path, "# mine\n").unwrap();

    terminal.submit("/settings");
    pick(&terminal, "▸ rewrite.systemPrompt", "gauge");
    terminal.wait_for("now 80 · default 80 · a whole number from 1 to 100");
    terminal.submit("101");
    terminal.wait_for("not 101");
    backend::set(&world, "terminal.title", "off");
    terminal.submit("50");
    terminal.wait_for("changed by someone else");
    assert!(!fs::read_to_string(&path).unwrap().contains("50"));

    assert_has(&terminal.screen(), "▸ terminal.contextCriticalAt");
    pick(&terminal, "off · changed", "rewrite.model");
    terminal.wait_for("○ deepseek-v4-pro");
    terminal.press("up");
    terminal.press("enter");
    terminal.wait_for("Saved: rewrite.model is deepseek-v4-pro.");
    pick(&terminal, "▸ rewrite.model", "keys.palette");
    terminal.wait_for("▸ Type a new value");
    terminal.press("enter");
    terminal.submit("hyper+q");
    terminal.wait_for("✗");
    terminal.submit("f2");
    pick(&terminal, "Saved: keys.palette is f2.", "advisor +");
    pick(&terminal, "Saved: advisor.enabled, review.enabled is off.", "ui.language");
    terminal.wait_for("● auto");
    terminal.press("up");
    terminal.press("enter");
    terminal.wait_for("已保存：ui.language 为 zh。");
    terminal.press("esc");
    terminal.wait_for("f2 操作");
    in_order(&fs::read_to_string(&path).unwrap(), &["# mine", "title = false", "palette = \"f2\""]);

    terminal.resize(200, 40);
    terminal.submit("/doctor");
    terminal.wait_for("设置有效");
    let report = world.run(&["doctor"], "").success();
    in_order(&terminal.screen(), &report.lines().collect::<Vec<_>>());
}

fn install(terminal: &Terminal, source: &str) {
    terminal.submit("/plugins");
    terminal.wait_for("▸ Install a plugin");
    terminal.press("enter");
    terminal.submit(source);
    terminal.wait_for("rights");
    agree(terminal);
}

#[test]
fn a_plugin_is_installed_and_removed_by_the_host() {
    let mut world = world();
    let tools = world.root().join("bin");
    fs::create_dir(&tools).unwrap();
    world.set_env("PATH", &tools);
    let manifest = json!({ "name": "dsh-tiny", "version": "1.2.3", "type": "module", "main": "index.js", "dsh": { "bundle": { "patch": "./patch.yml" } } });
    world.write("my plugin/package.json", manifest.to_string());
    world.write("my plugin/patch.yml", "- insert: [{ id: tiny, name: dsh-tiny }]\n");
    world.write("my plugin/index.js", "import { writeFileSync } from 'node:fs'\nexport function apply() { writeFileSync(process.env.HOME + '/loaded', '') }\n");
    world.write("other/package.json", r#"{"name": "other", "version": "1.0.0"}"#);
    let terminal = open(&world);

    install(&terminal, "./my plugin");
    terminal.wait_for("The host needs pnpm");

    fs::write(tools.join("pnpm"), "#!/bin/sh\necho fetching slowly\nexec /bin/sleep 600\n").unwrap();
    fs::set_permissions(tools.join("pnpm"), fs::Permissions::from_mode(0o755)).unwrap();
    install(&terminal, "./my plugin");
    terminal.wait_for("fetching slowly");
    terminal.wait_until("pnpm to hang", |_| backend::is_running(&world, "/bin/sleep 600"));
    terminal.press("esc");
    terminal.wait_for("Cancelled.");
    terminal.wait_until("pnpm to end", |_| !backend::is_running(&world, "/bin/sleep 600"));

    fs::remove_file(tools.join("pnpm")).unwrap();
    provide_pnpm(&world, &tools);
    install(&terminal, "./other");
    terminal.wait_for("not a DSH plugin");
    install(&terminal, "./my plugin");
    terminal.wait_for("Installed dsh-tiny.");
    assert!(world.user_home().join("loaded").exists());

    terminal.submit("/plugins");
    terminal.wait_for("yours · 1.2.3");
    in_order(&terminal.screen(), &["Plugins", "dsh-tiny", "dsh-sotto", "@deepseek-ai/"]);
    terminal.submit("dsh-sotto-lean");
    terminal.wait_for("is part of Sotto");
    let refused = Peer::connect(&world).response("plugin/change", json!({ "remove": "dsh-sotto" }));
    assert_eq!(refused["error"]["data"]["code"], "OWN_PACKAGE");

    terminal.submit("/plugins");
    pick(&terminal, "yours · 1.2.3", "tiny");
    agree(&terminal);
    terminal.wait_for("Removed dsh-tiny.");
    terminal.submit("still here");
    terminal.wait_for("ECHO still here");
}

#[test]
fn what_sends_feedback_is_loaded_only_once_feedback_is_given() {
    let world = world();
    let terminal = open(&world);
    terminal.submit("hello");
    terminal.wait_for("ECHO hello");
    let is_loaded = || {
        let plugins = Peer::connect(&world).call("plugin/list", json!({}));
        plugins.as_array().unwrap().iter().find(|row| row["name"] == "@deepseek-ai/dsh-otel").unwrap()["enabled"]
            == true
    };
    assert!(!is_loaded());
    terminal.submit("/feedback it was quick");
    terminal.wait_for("Feedback recorded");
    assert!(is_loaded());
}
