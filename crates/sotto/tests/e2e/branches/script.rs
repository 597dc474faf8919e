use std::fs;

use serde_json::json;
use sotto_testkit::{Gate, Kind, Model, Output, Peer, Reply, Role, Signal, World, eventually};

use super::{last_sent, listed, read, tree, will_run, world};
use crate::backend::{
    assert_fails, assert_has, bash, error, last_request, result, session_after, set, stop_host, text,
};
use crate::in_order;

fn git(world: &World, line: &str) {
    let args: Vec<_> =
        ["-c", "user.name=t", "-c", "user.email=t@example.com"].into_iter().chain(line.split(' ')).collect();
    Output::of(world.program("git".as_ref(), &args), "").success();
}

#[test]
fn a_shell_edit_and_the_users_own_are_listed_never_overwritten_silently_and_can_be_had_back() {
    let world = world();
    let files = ["a.txt", "新 文件", "notes.md", ".env"];
    for (path, content) in [("a.txt", "one\r\n"), ("notes.md", "mine"), (".gitignore", ".env\n")] {
        world.write(path, content);
    }
    git(&world, "init -q -b main");
    will_run(&world, "echo two > a.txt; echo new > '新 文件'", "FIRST-REPLY");
    let original = session_after(&world, "first");
    world.write("notes.md", "mine, edited");
    git(&world, "commit -q --allow-empty -m moved");
    world.model.enqueue(Kind::Agent, Reply::new().tool("write", json!({ "file_path": ".env", "content": "KEY" })));
    world.run(&["-c", "-p", "second"], "").success();
    let changed = read(&world, files);
    eventually("the title", || listed(&world, &original)["title"] == Model::TITLE);
    // Checkpoints outlast the host.
    stop_host(&world);

    let edit = ["-r", &original, "branches", "edit", "better", "--turn", "1"];
    let refusal = error(&world, &edit, "");
    let parts = [
        "effect of $ echo two",
        "not recorded: .env",
        "HEAD has moved",
        "notes.md (last changed by you",
        "changes a.txt\n",
        "deletes 新 文件\n",
        "--restore-files",
    ];
    in_order(text(&refusal["message"]), &parts);
    assert_eq!(error(&world, &[&edit[..], &["--restore-files"]].concat(), "")["code"], "NEEDS_FORCE");
    assert_eq!(read(&world, files), changed);
    assert_eq!(result(&world, &["sessions"], "").as_array().unwrap().len(), 1);

    let edited = result(&world, &[&edit[..], &["--restore-files", "--force"]].concat(), "");
    assert_eq!(edited["reply"], "ECHO better");
    assert_eq!(read(&world, files), ["one\r\n", "", "mine", "KEY"]);
    assert!(!last_sent(&world).contains("FIRST-REPLY"));
    assert_eq!(listed(&world, text(&edited["session"]))["title"], "Scripted session (1)");
    assert_eq!(tree(&world, &[]), ["better: original edited*"]);
    assert_eq!(tree(&world, &["--full"]), ["better: original edited*", "second:"]);

    assert_eq!(result(&world, &["branches", "undo"], "")["restored"], 3);
    assert_eq!(read(&world, files), changed);

    let mut viewer = Peer::connect(&world);
    viewer.send("session/follow", json!({ "session": edited["session"] }));
    viewer.update(|update| update.get("status").cloned());
    world.run(&["-r", &original, "branches", "retry", "--turn", "1", "--keep-files"], "").success();
    in_order(
        last_request(&world, Kind::Agent).last_user_text(),
        &["first\n\n(These files have changed", ".env, a.txt, notes.md, 新 文件)"],
    );
    assert_eq!(read(&world, files), changed);
    assert_eq!(tree(&world, &["-r", &original]), ["second:", "first: original edited regenerated*"]);
    assert_eq!(listed(&world, text(&edited["session"]))["archived"], false, "it is still on show");
    world.process(Role::Engine).signal(Signal::KILL);
    eventually("the next engine", || world.run(&["sessions"], "").code == 0);
    eventually("the branch that was left to be archived", || {
        listed(&world, text(&edited["session"]))["archived"] == true
    });
    assert_eq!(listed(&world, &original)["archived"], false);
}

#[test]
fn a_branch_has_the_right_past_model_permission_and_attachments_and_a_refused_one_changes_nothing() {
    let world = world();
    let original = session_after(&world, "alpha");
    let mut peer = Peer::connect(&world);
    let prompt = |id: &str, text: &str| json!({ "session": original, "requestId": id, "text": text });

    // The third question is queued during the second turn, so a fork cut after that turn has it waiting.
    let gate = Gate::new();
    world.model.enqueue(Kind::Agent, Reply::new().hold(&gate).text("BETA-REPLY"));
    world.model.enqueue(Kind::Agent, Reply::new().tool("write", json!({ "file_path": "out.txt", "content": "agent" })));
    peer.call("session/prompt", prompt("2", "beta"));
    world.model.wait_for(|request| request.last_user_text() == "beta");
    let image = world.root().join("dot.png");
    fs::write(&image, crate::images::PNG).unwrap();
    let mut third = prompt("3", "gamma");
    third["images"] = json!([{ "name": "dot.png", "path": image }]);
    peer.call("session/prompt", third);
    assert_eq!(error(&world, &["branches", "retry"], "")["code"], "TURN_RUNNING");
    gate.open();
    eventually("the third answer", || {
        result(&world, &["branches"], "")["nodes"][0]["question"]["reply"] == "TOOL-DONE"
    });
    world.run(&["-r", &original, "-p", "delta"], "").success();

    let choose = |model: &str| {
        let route = json!({ "provider": "deepseek-official", "model": model, "effort": "low" });
        json!({ "route": route, "session": original, "asDefault": false })
    };
    peer.call("model/choose", choose("deepseek-v4-pro"));
    let edit = ["-r", &original, "branches", "edit", "--turn", "3", "--restore-files"];
    assert_has(text(&error(&world, &edit, "gamma two")["message"]), "does not support image");
    assert_eq!(read(&world, ["out.txt"]), ["agent"]);
    let sessions = result(&world, &["sessions"], "");
    assert_eq!(sessions.as_array().unwrap().iter().filter(|listed| listed["archived"] == false).count(), 1);
    assert_eq!(error(&world, &["-r", &original, "branches", "undo"], "")["code"], "NOTHING_TO_UNDO");

    peer.call("model/choose", choose("deepseek-flash"));
    peer.call("session/command", json!({ "session": original, "line": "/permission read-only" }));
    let fork = result(&world, &edit, "\u{feff}epsilon");
    assert_eq!(fork["reply"], "ECHO epsilon");
    let sent = last_sent(&world);
    in_order(&sent, &["alpha", "BETA-REPLY", "\"image\"", "epsilon"]);
    assert!(!sent.contains("gamma") && !sent.contains("delta"), "{sent}");
    assert_eq!(read(&world, ["out.txt"]), [""]);

    // Nothing differs and no shell ran, so nobody is asked. Made from inside the branch, it joins the same record.
    let blank = result(&world, &["-r", text(&fork["session"]), "branches", "retry"], "");
    let sent = last_sent(&world);
    in_order(&sent, &["\"image\"", "epsilon"]);
    assert!(!sent.contains("alpha"), "{sent}");
    assert_eq!(last_request(&world, Kind::Agent).body()["output_config"]["effort"], "low");
    peer.send("session/follow", json!({ "session": blank["session"] }));
    assert_eq!(peer.update(|update| update.pointer("/status/permission").cloned()), "read-only");
    world.run(&["-r", text(&blank["session"]), "-p", "zeta"], "").success();
    assert_eq!(tree(&world, &[]), ["zeta:", "epsilon: original edited regenerated*", "beta:", "alpha:"]);

    // An inherited question belongs to the session that first asked it, and is drawn once.
    world.run(&["-r", text(&fork["session"]), "branches", "edit", "--turn", "2", "beta two"], "").success();
    let full = tree(&world, &["-r", &original, "--full"]);
    assert_eq!(full, ["zeta:", "delta:", "gamma: original edited regenerated*", "beta: original edited*", "alpha:"]);

    world.model.enqueue(Kind::Agent, Reply::new().stall());
    peer.call("session/prompt", prompt("5", "stall"));
    world.model.wait_for(|request| request.last_user_text() == "stall");
    assert_eq!(error(&world, &["-r", text(&fork["session"]), "branches", "undo"], "")["code"], "FOLDER_BUSY");
    assert_eq!(read(&world, ["out.txt"]), [""]);
}

#[test]
fn without_checkpoints_only_reading_turns_pass_and_mentioned_files_still_count() {
    let world = world();
    set(&world, "branches.checkpoints", "false");
    world.write("spec.md", "one");
    will_run(&world, "true", "DONE");
    let session = session_after(&world, "run it");
    world.model.enqueue(Kind::Agent, Reply::new().tool("read", json!({ "file_path": "spec.md" })));
    world.run(&["-c", "-p", "看看 @spec.md，问问 @alice"], "").success();
    assert!(!world.home().join("sotto/checkpoints").exists());

    let retry = ["-r", &session, "branches", "retry"];
    let blocked = error(&world, &[&retry[..], &["--turn", "1", "--keep-files"]].concat(), "");
    in_order(text(&blocked["message"]), &["the agent used bash,", "branches.checkpoints"]);
    let first_sight = world.run(&retry, "");
    assert_fails(&first_sight, 0, "were not looked at when it was sent");
    world.write("spec.md", "two");
    in_order(
        text(&error(&world, &[&retry[..], &["--restore-files"]].concat(), "")["message"]),
        &["spec.md", "Add --keep-files"],
    );
    world.run(&[&retry[..], &["--keep-files"]].concat(), "").success();
    assert!(last_request(&world, Kind::Agent).last_user_text().ends_with("重新读取：spec.md）"));

    // With them on, an ignored file is not recorded, but its fingerprint is taken as the message is sent.
    set(&world, "branches.checkpoints", "true");
    world.write(".gitignore", "spec.md\n");
    will_run(&world, "true", "DONE");
    world.run(&["-r", &session, "-p", "and @spec.md."], "").success();
    world.write("spec.md", "three");
    assert_has(text(&error(&world, &retry, "")["message"]), "cannot be checked: spec.md");

    assert_fails(&world.run(&["branches", "edit", " \u{3000}"], ""), 1, "blank");
    assert_fails(&world.run(&[&retry[..], &["--turn", "9"]].concat(), ""), 1, "turns 1 to 3");
    assert_fails(&world.run(&["branches", "--keep-files", "retry", "--restore-files"], ""), 2, "--keep-files");
    assert_eq!(error(&world, &["-r", "nowhere", "branches", "retry"], "")["code"], "session/not-found");

    let mut at_home = world.command(&["-p", &bash("true")]);
    at_home.current_dir(world.user_home());
    assert_fails(&Output::of(at_home, ""), 0, "is too broad to record");
}

#[test]
fn what_may_not_be_the_agents_takes_force_and_what_stays_changed_is_told() {
    let world = world();
    for (path, content) in [(".gitignore", ".env\ncfg.ini\n"), (".env", "KEY"), ("cfg.ini", "1"), ("notes.txt", "mine")]
    {
        world.write(path, content);
    }
    let gate = Gate::new();
    let command = json!({ "command": "cp .env config.env; rm .env; echo two > cfg.ini", "description": "Run it" });
    world.model.enqueue(Kind::Agent, Reply::new().tool("bash", command));
    world.model.enqueue(Kind::Agent, Reply::new().hold(&gate).text("DONE"));
    let original = std::thread::scope(|scope| {
        let turn = scope.spawn(|| session_after(&world, "see @cfg.ini"));
        world.model.wait_for(|request| request.body()["messages"].to_string().contains("rm .env"));
        // A file's time can be a tick behind, so this one is made to be clearly after the command.
        let after = std::time::SystemTime::now();
        eventually("an edit after the command", || {
            world.write("notes.txt", "edited while the model answers");
            fs::metadata(world.workspace().join("notes.txt")).unwrap().modified().unwrap()
                > after + std::time::Duration::from_millis(1)
        });
        gate.open();
        turn.join().unwrap()
    });

    let edit = ["-r", &original, "branches", "edit", "again", "--restore-files"];
    let marks = [
        "now gone, perhaps moved: .env",
        "notes.txt (last changed by you",
        "config.env (may be the only copy",
        "--force",
    ];
    in_order(text(&error(&world, &edit, "")["message"]), &marks);
    world.run(&[&edit[..], &["--force"]].concat(), "").success();
    assert!(last_request(&world, Kind::Agent).last_user_text().ends_with("relying on them: cfg.ini, .env)"));
    result(&world, &["branches", "undo"], "");
    in_order(text(&error(&world, &edit, "")["message"]), &marks);

    // All that the redo would change has grown too large to record.
    fs::remove_file(world.workspace().join("config.env")).unwrap();
    fs::File::create(world.workspace().join("notes.txt")).unwrap().set_len(21 << 20).unwrap();
    assert_eq!(error(&world, &["branches", "undo"], "")["code"], "RESTORE_BLOCKED");
}
