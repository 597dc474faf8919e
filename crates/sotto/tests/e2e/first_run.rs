//! Starting with nothing set up.

use sotto_testkit::{Kind, World};

use crate::{draft, open, world};

#[test]
fn the_first_prompt_asks_for_a_key_and_then_goes() {
    let mut world = world();
    world.unset_env("DEEPSEEK_API_KEY");
    world.model.require_key(World::KEY);
    let terminal = world.terminal(&["hello there"]);
    terminal.wait_for("DeepSeek API key");
    terminal.press("esc");
    terminal.wait_until("the prompt back in the draft", |terminal| draft(terminal) == "hello there");

    terminal.press("enter");
    terminal.wait_for("Sign in");
    terminal.press("enter");
    terminal.wait_for("Paste your DeepSeek API key");
    terminal.submit("sk-wrong-key");
    terminal.wait_for("refused the API key");

    terminal.submit("/login");
    terminal.wait_for("Sign in");
    terminal.paste(&format!(" {}\n", World::KEY));
    terminal.wait_for("••••••");
    terminal.press("enter");
    terminal.wait_until("the second key", |terminal| terminal.history().matches("Key saved").count() == 2);
    terminal.submit("once more");
    terminal.wait_for("ECHO once more");

    let raw = String::from_utf8_lossy(&terminal.raw()).into_owned();
    assert!(!raw.contains(World::KEY) && !raw.contains("sk-wrong"));
    assert!(std::fs::read_to_string(world.home().join(".credentials.yaml")).unwrap().contains(World::KEY));
    terminal.submit("/login sk-typed-in-the-open");
    terminal.wait_for("••••••");
    assert!(!std::fs::read_to_string(world.home().join("sotto/history.jsonl")).unwrap().contains("sk-"));
}

#[test]
fn an_openai_compatible_endpoint_can_be_the_provider() {
    let mut world = world();
    world.unset_env("DEEPSEEK_API_KEY");
    world.model.require_key("lab-key");
    let terminal = world.terminal(&["hello lab"]);
    terminal.wait_for("Sign in");
    terminal.press("2");
    terminal.submit(&format!("{}/", world.model.url()));
    terminal.submit("lab-key");
    terminal.wait_for("▸ scripted");
    terminal.press("enter");
    terminal.wait_for("ECHO hello lab");
    assert_eq!(world.model.requests_of(Kind::Agent)[0].header("authorization"), Some("Bearer lab-key"));

    world.model.enqueue(Kind::Side, "Hello, lab.");
    let rewritten = world.run(&["rewrite"], "hello lab");
    assert!(rewritten.stderr.contains("custom-127-0-0-1"), "{}", rewritten.stderr);
    assert_eq!(rewritten.success(), "Hello, lab.\n");
}

#[test]
fn what_is_missing_or_broken_is_said_at_the_start() {
    let mut world = world();
    world.set_env("PATH", world.workspace());
    world.run(&["config", "ui.language", "en"], "").success();
    std::fs::write(world.home().join("sotto/settings.toml"), "[terminal]\nhistory ＝ false\n").unwrap();
    let terminal = open(&world);
    terminal.wait_for("full-width ＝");
    terminal.wait_for("Install bubblewrap");
    terminal.submit("still works");
    terminal.wait_for("ECHO still works");
    assert!(!world.home().join("sotto/history.jsonl").exists());
}

#[test]
fn a_host_that_cannot_be_had_leaves_the_prompt_in_the_draft() {
    let mut world = world();
    world.unset_env("SOTTO_DSH");
    world.set_env("PATH", world.workspace());
    let terminal = world.terminal(&["keep me"]);
    terminal.wait_for("found neither");
    terminal.wait_until("the prompt back in the draft", |terminal| draft(terminal) == "keep me");
}
