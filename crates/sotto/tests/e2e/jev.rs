//! Jev, against a stand-in on loopback. No test here switches a check on while the default endpoint is in force.

use sotto_testkit::{Jev, World};

use crate::backend::{assert_has, error, set, text};
use crate::{open, world};

pub const KEY: &str = "stand-in-key-1234";

#[test]
fn a_key_belongs_to_one_endpoint_and_is_never_shown() {
    let (mut world, jev) = (world(), Jev::start());
    world.set_env("TYPESAFE_API_KEY", "from-the-environment");
    let terminal = open(&world);
    terminal.submit("/jev");
    terminal.wait_for("Jev uses TYPESAFE_API_KEY");
    terminal.press("esc");
    terminal.wait_gone("Enter a key");

    let unencrypted = error(&world, &["config", "set", "review.jevEndpoint", "http://jev.example/v1"], "");
    assert_has(text(&unencrypted["message"]), "https://");
    set(&world, "review.jevEndpoint", &jev.url());
    terminal.submit("/jev");
    terminal.wait_for(&format!("Jev has no key for {}", jev.url()));
    terminal.paste(&format!("{KEY}\r\n"));
    terminal.wait_for("not encrypted");
    terminal.press("enter");
    terminal.wait_for("Jev has a key");
    assert_has(&credentials(&world), KEY);
    assert!(!String::from_utf8_lossy(&terminal.raw()).contains(KEY));

    terminal.submit("/jev");
    terminal.wait_for("Clear the key");
    terminal.press("2");
    terminal.wait_for("· Jev has no key");
    assert!(!credentials(&world).contains(KEY) && jev.requests().is_empty());
}

fn credentials(world: &World) -> String {
    std::fs::read_to_string(world.home().join(".credentials.yaml")).unwrap()
}
