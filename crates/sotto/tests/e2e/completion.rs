//! `/` and `@` in the composer.

use sotto_testkit::Kind;

use crate::{open, wait_draft, world};

#[test]
fn a_slash_lists_our_commands_the_hosts_and_skills() {
    let world = world();
    world.write(
        ".agents/skills/ship-it/SKILL.md",
        "---\nname: ship-it\ndescription: Release the build\n---\nTag, then push.\n",
    );
    let terminal = open(&world);
    terminal.type_text("/co");
    terminal.wait_for("Summarise the conversation");
    terminal.press("ctrl+u");

    terminal.type_text("/shi");
    terminal.wait_for("skill · Release the build");
    terminal.press("enter");
    wait_draft(&terminal, "/ship-it");
    assert!(world.model.requests().is_empty(), "choosing a skill only fills in the draft");
    terminal.submit("today");
    terminal.wait_for("ECHO /ship-it today");
    assert!(world.model.requests_of(Kind::Agent)[0].body().to_string().contains("Tag, then push."));

    terminal.submit("/shipit now");
    terminal.wait_for("Did you mean /ship-it?");
    terminal.press("ctrl+u");
    terminal.submit("/tmp is full");
    terminal.wait_for("ECHO /tmp is full");
    terminal.submit("/status of the build?");
    terminal.wait_for("/status takes nothing after it");
    terminal.press("ctrl+u");
    terminal.type_text("/stat");
    terminal.wait_for("▸ /status");
    terminal.press("enter");
    terminal.wait_for("Official (agent)");
    assert_eq!(world.model.requests_of(Kind::Agent).len(), 2);
}

#[test]
fn an_at_sign_completes_paths_as_the_agent_expects_them() {
    let world = world();
    world.write("src/cache/lru_store.rs", "");
    world.write("设计 文档/缓存策略.md", "");
    let terminal = open(&world);
    terminal.type_text("compare @lrust");
    terminal.wait_for("▸ src/cache/lru_store.rs");
    terminal.press("tab");
    wait_draft(&terminal, "compare @src/cache/lru_store.rs");
    terminal.type_text("和@缓存");
    terminal.wait_for("▸ 设计 文档/缓存策略.md");
    terminal.press("enter");
    wait_draft(&terminal, "compare @src/cache/lru_store.rs 和@\"设计 文档/缓存策略.md\"");

    terminal.type_text("@sr");
    terminal.wait_for("▸ src/");
    terminal.press("esc");
    terminal.wait_gone("▸ src/");
    terminal.press("enter");
    terminal.wait_for("ECHO compare");
}
