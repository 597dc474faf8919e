//! Attaching images.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use sotto_testkit::{Kind, Reply, World, eventually};

use crate::{open, wait_draft, world};

/// One red pixel.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0\x90wS\xde\0\0\0\x0cIDATx\x9cc\xf8\xcf\xc0\0\0\x03\x01\x01\0\xc9\xfe\x92\xef\0\0\0\0IEND\xaeB`\x82";

fn images_sent(world: &World) -> usize {
    let last = world.model.requests_of(Kind::Agent).pop();
    last.map_or(0, |request| request.body()["messages"].to_string().matches(r#""type":"image""#).count())
}

#[test]
fn images_come_from_a_path_a_drop_or_the_clipboard() {
    let mut world = world();
    world.write("屏幕 截图.png", PNG);
    world.write("fake.png", "not a picture");
    world.write("bin/wl-paste", "#!/bin/sh\ncat '屏幕 截图.png'\n");
    fs::set_permissions(world.workspace().join("bin/wl-paste"), fs::Permissions::from_mode(0o755)).unwrap();
    world.set_env("PATH", format!("{}/bin:/usr/bin:/bin", world.workspace().display()));
    let terminal = open(&world);

    terminal.submit("/attach fake.png");
    terminal.wait_for("not an image of a kind");
    terminal.submit("what is this?");
    terminal.wait_for("not an image of a kind");
    wait_draft(&terminal, "[fake.png] what is this?");
    assert!(world.model.requests().is_empty());

    terminal.press("ctrl+c");
    terminal.paste(&format!("'{}/屏幕 截图.png' ", world.workspace().display()));
    terminal.press("ctrl+v");
    wait_draft(&terminal, "[屏幕 截图.png] [clipboard.png]");
    fs::remove_file(world.workspace().join("屏幕 截图.png")).unwrap();
    terminal.submit("compare");
    terminal.wait_for("ECHO");
    assert_eq!(images_sent(&world), 2);

    terminal.wait_gone("Working");
    world.write("goal.png", PNG);
    world.model.enqueue(Kind::Agent, Reply::new().stall());
    terminal.submit("/attach goal.png");
    terminal.submit("/compact");
    terminal.wait_for("/compact takes no images");
    (0..7).for_each(|_| terminal.press("backspace"));
    terminal.submit("goal match this");
    eventually("the goal's image", || images_sent(&world) == 3);
}

#[test]
fn a_model_that_reads_no_images_is_never_sent_one() {
    let world = world();
    world.patch("- { id: agent-default-model, config: { provider: deepseek-official, model: deepseek-v4-pro } }\n");
    world.write("a.png", PNG);
    let terminal = world.terminal(&["/attach a.png"]);
    terminal.wait_for("deepseek-v4-pro cannot read images");
    terminal.submit("look");
    terminal.wait_for("deepseek-v4-pro cannot read images");
    wait_draft(&terminal, "[a.png] look");

    terminal.press("ctrl+a");
    terminal.press("delete");
    terminal.press("enter");
    terminal.wait_for("ECHO look");
    assert_eq!(images_sent(&world), 0);
}
