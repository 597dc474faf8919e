//! `sotto rewrite`.

use serde_json::json;
use sotto_protocol::side_call::MAX_DRAFT_CHARS;
use sotto_testkit::{Kind, Output, Peer, Reply, World};

use crate::backend::*;

/// The rewrite of `draft` when the model gives these replies, all of which must be asked for.
#[track_caller]
fn rewritten(world: &World, draft: &str, replies: &[&str]) -> Output {
    let before = world.model.requests_of(Kind::Side).len();
    replies.iter().for_each(|reply| world.model.enqueue(Kind::Side, *reply));
    let output = world.run(&["rewrite"], draft);
    assert_eq!(world.model.requests_of(Kind::Side).len() - before, replies.len(), "{draft:?}: {output:#?}");
    output
}

#[test]
fn a_faithful_reply_is_unwrapped_and_any_other_is_repaired_once_or_refused() {
    let world = crate::world();
    for empty in ["", " \r\n\t", "\u{feff}　\n"] {
        assert_fails(&rewritten(&world, empty, &[]), 1, "nothing to rewrite");
    }

    let (draft, clear) = ("plz bump ./a_b.rs to 0.50", "Please bump ./a_b.rs to 0.50.");
    for wrapping in ["Rewritten: {}", "改写后：\n{}", "```text\n{}\n```", "\"{}\"", "\n<draft>\n{}\n</draft>\n"] {
        assert_eq!(rewritten(&world, draft, &[&wrapping.replace("{}", clear)]).success(), format!("{clear}\n"));
    }
    let fenced = "```sh\nmake all\n```\n";
    let unchanged = rewritten(&world, fenced, &[fenced]);
    assert_has(&unchanged.stderr, "already clear");
    assert_eq!(unchanged.success(), fenced);

    let draft = "keep {id}, 0.50, ./a_b.rs\n```\n\tif x {\n\t\ty()\n\t}\n```";
    let faithful = draft.replace("keep", "Keep");
    let (rounded, untabbed) = (faithful.replace("0.50", "0.5"), faithful.replace('\t', "    "));
    assert_eq!(rewritten(&world, draft, &[&rounded, &faithful]).success(), format!("{faithful}\n"));
    assert_has(last_request(&world, Kind::Side).last_user_text(), "«0.50»");
    for (reply, named) in [(&rounded, "dropped: «0.50». It added: «0.5»"), (&untabbed, "if x {")] {
        let refused = rewritten(&world, draft, &[reply, reply]);
        assert_fails(&refused, 1, named);
        assert_eq!(refused.stdout, "");
    }

    let question = "为啥 cargo test 这么慢？";
    assert_eq!(rewritten(&world, question, &["为什么 cargo test 这么慢？"]).success(), "为什么 cargo test 这么慢？\n");
    for (reply, why) in
        [("cargo test 慢是因为每次都要重新链接。", "asks a question"), ("Why is cargo test so slow?", "language")]
    {
        assert_fails(&rewritten(&world, question, &[reply, reply]), 1, why);
    }
}

#[test]
fn pasted_text_comes_back_byte_for_byte_up_to_the_limit() {
    let world = crate::world();
    world
        .model
        .answer_with(|request| Some(Reply::new().pieces([request.draft()?.replace("teh", "the").replace('\r', "")])));
    let line = |n| format!("2026-03-01 12:00:{:02} ERROR worker[{n}]:\t连接失败 code=E{n}  \n", n % 60);
    let log: String = (0..300).map(line).collect();
    let windows = |text: &str| text.replace('\n', "\r\n");
    let short = "```\nlet a = 1;\nlet b = 2;\n```\n";

    for draft in [
        format!("why does teh job fail?\n\n{log}\nit worked before\n"),
        windows(&format!("why does teh job fail?\n\n{log}\nit worked before\n")),
        format!("why does teh job fail?\n\n{}\n\nit worked before\n", windows(log.trim_end())),
    ] {
        assert_eq!(world.run(&["rewrite"], &format!("\u{feff}{draft}")).success(), draft.replace("teh", "the"));
        let request = last_request(&world, Kind::Side);
        assert!(request.draft().unwrap().contains("⟦1⟧") && request.last_user_text().len() < 500, "{request:?}");
    }
    let unfolded = world.run(&["rewrite"], &format!("fix teh code\n{}", windows(short))).success();
    assert_eq!(unfolded.replace('\r', ""), format!("fix the code\n{short}"));

    let mut largest = format!("why does teh job fail?\n\n{}", log.repeat(13));
    largest = largest.chars().take(MAX_DRAFT_CHARS).collect();
    assert_eq!(largest.chars().count(), MAX_DRAFT_CHARS);
    assert!(text(&result(&world, &["rewrite"], &largest)["text"]) == largest.replace("teh", "the").trim_end());
    assert_eq!(error(&world, &["rewrite"], &(largest + "字"))["code"], "INPUT_TOO_LARGE");
}

#[test]
fn the_model_sees_only_the_instruction_and_the_draft_on_the_route_that_the_settings_choose() {
    let world = crate::world();
    world.patch(&lab_provider(&world));
    world.model.answer_with(|request| request.draft().map(|_| "Fix the bug.".into()));
    let session = session_after(&world, "a private conversation");
    let route = |args: &[&str]| {
        let route = result(&world, &[args, &["rewrite"]].concat(), "fix teh bug")["route"].take();
        assert_eq!(last_request(&world, Kind::Side).body()["model"], route["model"]);
        format!("{}/{}", text(&route["provider"]), text(&route["model"]))
    };

    assert_eq!(route(&["-c"]), "deepseek-official/deepseek-flash");
    let request = last_request(&world, Kind::Side);
    assert_has(&request.system(), "copy editor");
    assert_eq!((request.messages().len(), request.last_user_text()), (1, "<draft>\nfix teh bug\n</draft>"));
    assert_eq!((request.tools().len(), request.header("x-deepseek-harness-session-id")), (0, None));
    let fields: Vec<_> = request.body().as_object().unwrap().keys().collect();
    assert_eq!(fields, ["max_tokens", "messages", "model", "output_config", "stream", "system", "thinking"]);

    set(&world, "rewrite.systemPrompt", "Tidy {{this}} up.");
    set(&world, "rewrite.model", "deepseek-v4-pro");
    assert_eq!(route(&[]), "deepseek-official/deepseek-v4-pro");
    assert_eq!(last_request(&world, Kind::Side).system(), "Tidy {{this}} up.");
    assert_eq!(route(&["-r", &session]), "deepseek-official/deepseek-flash");
    // Under the user's own instruction, a reply need not be an edit.
    let reworded = world.run(&["rewrite"], "something somewhere is not working, please make it go away");
    assert_eq!(reworded.success().trim(), "Fix the bug.");

    set(&world, "rewrite.provider", "lab");
    set(&world, "rewrite.model", "m1");
    let gone = json!({ "draft": "fix teh bug", "selected": { "provider": "removed", "model": "old" } });
    assert_eq!(Peer::connect(&world).call("rewrite/run", gone)["route"]["model"], "m1");
    set(&world, "rewrite.followSession", "false");
    assert_eq!(route(&["-c"]), "lab/m1");

    for (provider, model, message) in
        [("lab", "", "Set both"), ("lab", "m2", "not set up"), ("nowhere", "m1", "not set up")]
    {
        set(&world, "rewrite.provider", provider);
        set(&world, "rewrite.model", model);
        assert_fails(&world.run(&["rewrite"], "fix teh bug"), 1, message);
    }
}
