//! The panel, and `sotto clarify`.

use std::fs;

use serde_json::json;
use sotto_testkit::{Gate, Kind, Reply, Role, Signal, Terminal};

use super::{COLUMNS, FORMAT, READY, calls, last_prompt, round, script, script_stall, world};
use crate::backend::{assert_fails, assert_has, result, session_after, set};
use crate::{SOTTO, draft, in_order, open, wait_draft};

/// The round is whole, and the last action has been taken.
fn wait_round(terminal: &Terminal, question: &str) {
    terminal.wait_until(question, |terminal| {
        let screen = terminal.screen();
        [question, "Said more", "enter "].iter().all(|part| screen.contains(part))
    });
}

#[test]
fn a_vague_draft_in_a_blank_session_becomes_a_request_that_is_not_sent() {
    let world = world();
    let (terminal, gate) = (open(&world), Gate::new());
    let first = Reply::new().text(&format!("{FORMAT}<request>\nExport the")).hold(&gate);
    world.model.enqueue(Kind::Side, first.text(" orders in db/a_b.rs.\n</request>"));
    script(&world, COLUMNS, "Export the orders in db/a_b.rs as JSON.", &["as JSON"]);
    terminal.submit("export db/a_b.rs /clarify");
    terminal.wait_for("│ Export the");
    in_order(
        &terminal.screen(),
        &["question 1", "deepseek-flash", "Which format?", "▸ CSV  (recommended)", "writing…"],
    );
    terminal.press("down");
    terminal.press("enter");
    terminal.wait_for("once the draft is written");
    gate.open();
    wait_round(&terminal, "Which columns?");
    assert_has(&terminal.screen(), "✓ Which format? JSON");
    assert!(terminal.style_at("as JSON").underline);

    terminal.press("shift+tab");
    terminal.wait_for("▸ CSV");
    terminal.wait_for("enter choose");
    assert_eq!(calls(&world), 2);
    // The first draft loses the path and its repair loses the decision.
    script(&world, COLUMNS, "Export the orders as CSV.", &["as CSV"]);
    script(&world, COLUMNS, "Export the orders in db/a_b.rs.", &["as CSV"]);
    terminal.press("enter");
    terminal.wait_for("left out one of your answers");
    terminal.wait_for("enter retry");
    assert_has(&last_prompt(&world), "db/a_b.rs");
    assert!(!terminal.screen().contains("Which columns?"));
    script(&world, COLUMNS, "Export the orders in db/a_b.rs as CSV.", &["as CSV"]);
    terminal.press("enter");
    wait_round(&terminal, "Which columns?");

    script(&world, READY, "Export the names and dates in db/a_b.rs as CSV.", &["as CSV", "names and dates"]);
    for key in ["space", "up", "space", "enter"] {
        terminal.press(key);
    }
    wait_round(&terminal, "Nothing more to ask.");
    in_order(&last_prompt(&world), &["Chose: CSV", "Chose: Names; Dates"]);
    let request = "Please export the names and dates in db/a_b.rs as CSV.";
    script(&world, READY, request, &["as CSV", "names and dates"]);
    terminal.submit("be polite");
    wait_round(&terminal, "Please export");
    terminal.press("enter");
    terminal.wait_for("Replace the text in the composer");
    assert_eq!(draft(&terminal), "export db/a_b.rs /clarify");
    terminal.press("enter");
    wait_draft(&terminal, request);
    terminal.press("ctrl+_");
    wait_draft(&terminal, "export db/a_b.rs /clarify");

    script_stall(&world, FORMAT);
    terminal.press("ctrl+x");
    terminal.press("l");
    terminal.wait_for("Half written");
    terminal.press("esc");
    assert_has(world.model.wait_for(|request| request.hung_up).last_user_text(), "<seed>\nexport db/a_b.rs\n</seed>");
    assert_eq!(draft(&terminal), "export db/a_b.rs /clarify");

    script(&world, FORMAT, "Export db/a_b.rs.", &[]);
    script(&world, COLUMNS, "Export db/a_b.rs as CSV.", &["as CSV"]);
    terminal.press("enter");
    wait_round(&terminal, "Which format?");
    terminal.press("enter");
    wait_round(&terminal, "Which columns?");
    drop(terminal);
    let next = open(&world);
    next.submit("/clarify export db/a_b.rs");
    next.wait_for("✓ Which format? CSV");
    wait_round(&next, "Which columns?");
    next.paste(&"far too many words ".repeat(3_000));
    next.wait_for("many words");
    next.press("enter");
    next.wait_for("Shorten it");
    next.press("shift+tab");
    wait_round(&next, "Which columns?");
    assert!(world.model.requests_of(Kind::Agent).is_empty());
}

#[test]
fn answers_and_half_typed_text_outlast_an_expiry_a_new_message_a_lost_engine_and_a_refused_key() {
    let world = world();
    let session = session_after(&world, "hello");
    let terminal = world.terminal(&["-r", &session]);
    terminal.wait_for("ECHO hello");
    script(&world, FORMAT, "Export it.", &[]);
    script(&world, COLUMNS, "Export it as CSV.", &["as CSV"]);
    terminal.submit("/clarify export it");
    wait_round(&terminal, "Which format?");
    terminal.press("enter");
    wait_round(&terminal, "Which columns?");
    terminal.type_text("only the");
    terminal.wait_for("▸ only the");

    set(&world, "clarify.idleSeconds", "1");
    world.process(Role::Engine).signal(Signal::KILL);
    terminal.wait_for("enter go on");
    // The terminal has reconnected once it shows a turn that began afterwards.
    world.run(&["-r", &session, "-p", "back again"], "").success();
    terminal.wait_for("ECHO back again");
    terminal.press("enter");
    terminal.wait_for("Paused while you were away. Your answers are kept.");
    set(&world, "clarify.idleSeconds", "900");
    terminal.submit(" totals");
    wait_round(&terminal, "Which columns?");
    assert_eq!(calls(&world), 2);

    world.run(&["-r", &session, "-p", "meanwhile"], "").success();
    terminal.press("enter");
    terminal.wait_for("A new message was sent in this session.");
    terminal.wait_for("enter go on");
    world.model.enqueue(Kind::Side, Reply::status(401));
    terminal.press("enter");
    terminal.wait_for("refused the API key");

    script(&world, READY, "Export only the totals as CSV.", &["as CSV", "only the totals"]);
    terminal.press("enter");
    wait_round(&terminal, "Nothing more to ask.");
    in_order(&last_prompt(&world), &["Chose: CSV", "Typed: only the totals"]);
    terminal.press("esc");
    terminal.wait_for("Press Esc again");
    terminal.press("esc");
    terminal.wait_gone("✦ Clarify");
    assert_eq!(draft(&terminal), "/clarify export it");
}

#[test]
fn the_command_prints_a_draft_only_once_it_is_accepted() {
    let world = world();
    assert_fails(&world.run(&["clarify"], " \n"), 2, "Give a draft");
    world.model.enqueue(Kind::Side, "READY\nUNCHANGED");
    assert_eq!(world.run(&["clarify", "Fix this:"], "\u{feff}a\r\nb\r\n").success(), "Fix this:\n\na\nb\n");

    for _ in 0..2 {
        script(&world, FORMAT, "Export it.", &[]);
    }
    let open = world.run(&["clarify", "export it"], "");
    assert_fails(&open, 1, "Which format?\n- CSV\n- JSON");
    assert_eq!(open.stdout, "");
    let open: serde_json::Value = serde_json::from_str(&world.run(&["--json", "clarify"], "export it").stdout).unwrap();
    assert_eq!([&open["accepted"], &open["question"]["options"]], [&json!(false), &json!(["CSV", "JSON"])]);

    let two_rounds = |format: &str| {
        script(&world, FORMAT, "Export it.", &[]);
        script(&world, READY, &format!("Export it as {format}."), &[format]);
    };
    two_rounds("CSV");
    let taken = result(&world, &["clarify", "--yes", "export it"], "");
    assert_eq!(taken["answers"], json!([{ "question": "Which format?", "answer": "CSV" }]));

    let in_a_pipe = |flag| {
        let line = format!("echo export it | \"$0\" clarify {flag} > out");
        Terminal::spawn(world.program("/bin/sh".as_ref(), &["-c", &line, SOTTO]), 80, 24)
    };
    let printed = || fs::read_to_string(world.workspace().join("out")).unwrap();
    two_rounds("XML");
    let mut terminal = in_a_pipe("");
    wait_round(&terminal, "Which format?");
    terminal.submit("XML");
    wait_round(&terminal, "Nothing more to ask.");
    terminal.press("enter");
    terminal.wait_for("Finish with this draft?");
    terminal.press("enter");
    assert!(terminal.wait_exit().success());
    assert_eq!(printed(), "Export it as XML.\n");

    two_rounds("JSON");
    let mut terminal = in_a_pipe("--plain");
    for (said, line) in [("2. JSON", "as\n\n\nJSON\n"), ("1. accept", "１\n"), ("1. confirm", "1\n")] {
        terminal.wait_for(said);
        terminal.send(line);
    }
    assert!(terminal.wait_exit().success() && !terminal.raw().contains(&0x1b));
    assert_eq!(printed(), "Export it as JSON.\n");
    assert_has(&last_prompt(&world), "as\n\n\nJSON");
    let stored = fs::read_dir(world.home().join("sessions")).into_iter().flatten();
    assert_eq!(stored.count(), 0, "no session is left behind");
}

#[test]
fn the_recommended_round_is_prepared_on_the_agents_own_prefix_and_dropped_for_another_choice() {
    let world = crate::world();
    world.run(&["-p"], &"The orders are kept whole. ".repeat(7_500)).success();
    let terminal = world.terminal(&["-c"]);
    terminal.wait_for("ECHO The orders");
    script(&world, FORMAT, "Export it.", &[]);
    script(&world, COLUMNS, "Export it as CSV.", &["as CSV"]);
    script_stall(&world, READY);
    terminal.submit("export it /clarify");
    world.model.wait_for(|request| request.finished && request.last_user_text().contains("Chose: CSV"));
    wait_round(&terminal, "Which format?");
    terminal.press("enter");
    wait_round(&terminal, "Which columns?");
    world.model.wait_for(|request| request.last_user_text().contains("Chose: Names"));
    assert_eq!(calls(&world), 3);

    world.model.enqueue(Kind::Side, round(READY, "Export totals as CSV.", &["as CSV", "totals"]).as_str());
    terminal.press("down");
    terminal.press("enter");
    wait_round(&terminal, "Nothing more to ask.");
    assert_has(world.model.wait_for(|request| request.hung_up).last_user_text(), "Chose: Names");

    let agent = &world.model.requests_of(Kind::Agent)[0];
    for side in world.model.requests_of(Kind::Side) {
        crate::side_calls::assert_extends(&side, agent);
        assert!(agent.raw().len() * 100 >= side.raw().len() * 95 && side.usage.cache_read >= 19 * side.usage.input);
    }
    let ledger = rusqlite::Connection::open(world.home().join("sotto/sotto.db")).unwrap();
    let steps = "SELECT group_concat(step) FROM (SELECT step FROM side_calls WHERE purpose = 'clarify' ORDER BY id)";
    assert_eq!(ledger.query_row(steps, [], |row| row.get::<_, String>(0)).unwrap(), "round,prepared,prepared,round");
}
