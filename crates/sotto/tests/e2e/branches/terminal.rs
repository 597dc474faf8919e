use sotto_testkit::{Terminal, eventually};

use super::{last_sent, listed, read, will_run, world};
use crate::backend::{result, text};
use crate::{draft, in_order, open};

/// Takes the choice below the one that backs out.
fn agree(terminal: &Terminal, choice: &str) {
    terminal.wait_for(choice);
    terminal.press("down");
    terminal.wait_for(&format!("▸ {choice}"));
    terminal.press("enter");
}

#[test]
fn a_message_is_edited_with_its_files_and_the_answers_are_compared_opened_and_deleted() {
    let world = world();
    world.write("a.txt", "one\n");
    let terminal = open(&world);
    will_run(&world, "echo two > a.txt", "FIRST-REPLY");
    terminal.submit("change it");
    terminal.wait_for("FIRST-REPLY");
    terminal.wait_gone("esc interrupt");

    terminal.type_text("my draft");
    terminal.press("esc");
    terminal.wait_for("Press esc again");
    terminal.press("esc");
    terminal.wait_for("Edit which message?");
    terminal.press("enter");
    terminal.wait_for("Edit turn 1");
    terminal.submit(" better");
    terminal.wait_for("▸ Back to editing");
    in_order(
        &terminal.history(),
        &["two", "one", "$ echo two > a.txt", "change a.txt +1 −1", "changed since this was first asked"],
    );
    terminal.press("enter");
    terminal.wait_for("▸ change it better");
    assert_eq!(read(&world, ["a.txt"]), ["two\n"]);

    will_run(&world, "echo three >> a.txt", "SECOND-REPLY");
    terminal.press("enter");
    agree(&terminal, "Restore them and send");
    terminal.wait_for("SECOND-REPLY");
    terminal.wait_gone("esc interrupt");
    assert_eq!((read(&world, ["a.txt"]), draft(&terminal)), (["one\nthree\n".into()], "my draft".into()));
    let branch = text(&result(&world, &["branches"], "")["session"]).to_owned();

    terminal.press("ctrl+x");
    terminal.press("t");
    terminal.wait_for("change it better  ‹ 2/2 ›");
    terminal.press("left");
    terminal.wait_for("‹ 1/2 ›");
    terminal.press("c");
    terminal.wait_until("both answers", |terminal| {
        terminal.screen().lines().any(|row| row.starts_with("FIRST-REPLY") && row.ends_with("│ SECOND-REPLY"))
    });
    for (cols, rows) in [(40, 12), (1, 1), (100, 30)] {
        terminal.resize(cols, rows);
    }
    // It is no longer the chosen answer, but it is on show.
    assert_eq!(listed(&world, &branch)["archived"], false);
    terminal.press("o");
    agree(&terminal, "Restore them");
    eventually("the original's files", || read(&world, ["a.txt"]) == ["two\n"]);
    eventually("the branch to be archived", || listed(&world, &branch)["archived"] == true);

    terminal.wait_gone("What about the files?");
    terminal.press("ctrl+u");
    terminal.submit("/undo-restore");
    agree(&terminal, "Restore them");
    eventually("the branch's files", || read(&world, ["a.txt"]) == ["one\nthree\n"]);

    terminal.press("ctrl+o");
    terminal.wait_for("▎ FIRST-REPLY");
    terminal.press("a");
    terminal.wait_for("└ ● edited question");
    terminal.press("end");
    terminal.wait_for("d delete");
    terminal.press("d");
    agree(&terminal, "Delete the branch");
    terminal.wait_until("the tree without it", |terminal| terminal.screen().contains("▸ 1 ● change it\n"));
}

#[test]
fn plain_mode_retries_and_reads_answers_and_a_home_is_not_recorded() {
    let world = world();
    let mut command = world.command(&["--plain"]);
    command.current_dir(world.user_home());
    let terminal = Terminal::spawn(command, 200, 100);
    let say = |line: &str, awaited: &str| {
        terminal.send(format!("{line}\r"));
        terminal.wait_for(awaited);
    };
    say("first", "ECHO first");
    world.model.enqueue(sotto_testkit::Kind::Agent, "SECOND-REPLY");
    say("second", "SECOND-REPLY");
    let session = text(&result(&world, &["sessions"], "")[0]["id"]).to_owned();
    eventually("the turn to end", || listed(&world, &session)["running"] == false);
    say("/retry ２", "ECHO second");
    assert!(!last_sent(&world).contains("first"));

    say("/tree", "2. original: SECOND-REPLY (another conversation)");
    say("2", "2. compare");
    say("1", "Its changes to files are not recorded.");

    will_run(&world, "true", "THIRD-REPLY");
    say("third", "too broad to record");
    say("/edit", "the agent used bash");
    assert!(!world.home().join("sotto/checkpoints").exists());
}
