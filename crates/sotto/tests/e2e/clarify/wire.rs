//! `clarify.wire/1`, as an existing client speaks it.

use std::thread;

use serde_json::{Value, json};
use sotto_testkit::{Gate, Kind, Peer, Reply, Site, World, eventually};

use super::{COLUMNS, FORMAT, READY, calls, last_prompt, round, script, script_stall, world};
use crate::backend::{assert_has, last_request, session_after, text};

struct Client(Site);

impl Client {
    #[track_caller]
    fn wrapper(&self, method: &str, args: Value) -> Value {
        let mut response = self.0.remote(&format!("clarify/{method}"), args).json();
        assert_eq!(
            [&response["type"], &response["result"]["ok"]],
            [&json!("server-response"), &json!(true)],
            "{response}"
        );
        let wrapper = response["result"]["value"].take();
        assert_eq!(wrapper["protocol"], "clarify.wire/1");
        wrapper
    }

    #[track_caller]
    fn ok(&self, method: &str, args: Value) -> Value {
        let mut wrapper = self.wrapper(method, args);
        assert_eq!(wrapper["ok"], true, "{wrapper}");
        wrapper["value"].take()
    }

    /// `expected` is the code and the category. Gives the message.
    #[track_caller]
    fn fails(&self, method: &str, args: Value, expected: &str) -> String {
        let wrapper = self.wrapper(method, args.clone());
        let error = &wrapper["error"];
        assert_eq!(wrapper["ok"], false, "{args}: {wrapper}");
        assert_eq!(format!("{} {}", text(&error["code"]), text(&error["category"])), expected, "{args}");
        text(&error["message"]).to_owned()
    }

    fn start(&self, world: &World, session: &str) -> Value {
        script(world, FORMAT, "Export it.", &[]);
        self.ok("start", json!({ "sessionId": session, "seedText": "export it" }))
    }
}

/// The named fields of a round, and `more`.
fn args(live: &Value, names: &[&str], mut more: Value) -> Value {
    for name in names {
        let value = if *name == "questionId" { &live["question"][name] } else { &live[name] };
        more.as_object_mut().unwrap().entry(*name).or_insert(value.clone());
    }
    more
}

fn process(live: &Value) -> Value {
    args(live, &["processId"], json!({}))
}

fn version(live: &Value, more: Value) -> Value {
    args(live, &["processId", "previewVersion"], more)
}

fn answer(live: &Value, more: Value) -> Value {
    args(live, &["processId", "previewVersion", "questionId"], more)
}

fn keys(value: &Value) -> String {
    let mut keys: Vec<_> = value.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys.join(" ")
}

#[test]
fn the_six_methods_have_their_shapes_their_errors_and_their_order_of_checks() {
    let world = world();
    let client = Client(Site::log_in(&world.web(&[])));
    let session = session_after(&world, "hello");
    assert_eq!(client.0.anonymous().remote("clarify/start", json!({ "sessionId": session })).status, 401);
    assert_eq!(client.0.anonymous().get("/clarify").status, 401);
    let probe = json!({ "processId": "__clarify_absent_probe__", "previewVersion": "probe" });
    client.fails("fetchDraft", process(&probe), "PROCESS_NOT_FOUND conflict");
    client.fails("refine", version(&probe, json!({ "feedback": "probe" })), "PROCESS_NOT_FOUND conflict");
    client.fails("start", json!({ "sessionId": " " }), "SESSION_ID_REQUIRED protocol");
    client.fails("start", json!({ "sessionId": "unknown" }), "PROCESS_NOT_FOUND protocol");
    world.model.enqueue(Kind::Side, Reply::status(401));
    let refused = client.fails("start", json!({ "sessionId": session }), "INFERENCE_UNAVAILABLE configuration");
    assert!(refused.ends_with("(AUTH)"), "{refused}");

    let live = client.start(&world, &session);
    let echo = "contextVersion modelRouteId previewVersion processId sessionId status";
    let fields = "contextVersion draftPreview kind materialChanges modelRouteId previewVersion processId question sessionId status";
    assert_eq!([keys(&live), keys(&live["question"])], [fields, "allowCustom multiple options questionId text"]);
    assert_eq!([&live["status"], &live["kind"], &live["materialChanges"][0]], ["running", "ask", "Said more"]);
    let [csv, other] = [0, 1].map(|index| &live["question"]["options"][index]["optionId"]);
    for (more, expected) in [
        (json!({ "previewVersion": "", "questionId": "old" }), "INVALID_ANSWER invalid-request"),
        (json!({ "previewVersion": "old", "questionId": "old" }), "PREVIEW_OUTDATED conflict"),
        (json!({ "questionId": "old" }), "INVALID_ANSWER conflict"),
        (json!({ "selectedOptionIds": [], "customText": "" }), "INVALID_ANSWER invalid-request"),
        (json!({ "selectedOptionIds": [csv], "customText": "x" }), "INVALID_ANSWER invalid-request"),
        (json!({ "customText": " " }), "INVALID_ANSWER invalid-request"),
        (json!({ "selectedOptionIds": [csv, "unknown"] }), "INVALID_ANSWER invalid-request"),
        (json!({ "selectedOptionIds": [csv, csv] }), "INVALID_ANSWER invalid-request"),
        (json!({ "selectedOptionIds": [csv, other] }), "INVALID_ANSWER invalid-request"),
    ] {
        client.fails("answer", answer(&live, more), expected);
    }
    client.fails("refine", version(&live, json!({ "feedback": "\n" })), "INVALID_ANSWER invalid-request");
    client.fails("accept", version(&live, json!({ "previewVersion": "" })), "PREVIEW_OUTDATED conflict");

    let choose = answer(&live, json!({ "selectedOptionIds": [csv], "customText": "" }));
    let tool = || Reply::new().tool("bash", json!({ "command": "touch ran" }));
    for (replies, expected) in [
        (vec![Reply::new()], "INFERENCE_UNAVAILABLE retryable"),
        (vec![Reply::from(FORMAT).max_tokens()], "INFERENCE_UNAVAILABLE retryable"),
        (vec![tool(), tool()], "INFERENCE_UNAVAILABLE retryable"),
        (vec!["{\"junk\":".into(), "READY\n<request>\ncut".into()], "INVALID_ANSWER retryable"),
    ] {
        replies.into_iter().for_each(|reply| world.model.enqueue(Kind::Side, reply));
        client.fails("answer", choose.clone(), expected);
        assert_eq!(client.ok("fetchDraft", process(&live)), live);
    }

    let (gate, before) = (Gate::new(), calls(&world));
    world.model.enqueue(Kind::Side, Reply::new().hold(&gate).text(&round(READY, "Export it as CSV.", &["CSV"])));
    let ready = thread::scope(|scope| {
        let first = scope.spawn(|| client.ok("answer", choose.clone()));
        eventually("the round to begin", || calls(&world) > before);
        client.fails("answer", answer(&live, json!({ "previewVersion": "old" })), "PROCESS_BUSY conflict");
        client.fails("accept", version(&live, json!({})), "PROCESS_BUSY conflict");
        client.fails("accept", version(&live, json!({ "previewVersion": "old" })), "PREVIEW_OUTDATED conflict");
        gate.open();
        first.join().unwrap()
    });
    assert_eq!([keys(&ready), text(&ready["kind"]).into()], [fields.replace(" question", ""), "await_accept".into()]);
    assert_eq!(last_prompt(&world).matches("Chose: CSV").count(), 1);
    client.fails("answer", version(&ready, json!({ "questionId": "x", "customText": "x" })), "INVALID_ANSWER conflict");

    script(&world, COLUMNS, "As CSV, export it.", &["CSV"]);
    let refined = client.ok("refine", version(&ready, json!({ "feedback": " format first " })));
    assert_has(&last_prompt(&world), "<feedback>\nformat first\n");
    let accepted = client.ok("accept", version(&refined, json!({})));
    assert_eq!([keys(&accepted).as_str(), text(&accepted["status"])], [echo, "complete"]);
    assert_eq!(client.ok("accept", version(&refined, json!({}))), accepted);
    assert_eq!(client.ok("cancel", process(&live)), accepted);
    client.fails("accept", version(&ready, json!({})), "PREVIEW_OUTDATED conflict");
    assert_eq!(client.ok("fetchDraft", process(&live))["draft"], "As CSV, export it.");

    // None of that reached the session, so the next process sees the same context.
    let (replaced, before) = (client.start(&world, &session), calls(&world));
    assert_eq!(replaced["contextVersion"], live["contextVersion"]);
    script_stall(&world, READY);
    let live = thread::scope(|scope| {
        let interrupted = scope.spawn(|| client.ok("answer", answer(&replaced, json!({ "customText": "XML" }))));
        eventually("the round to begin", || calls(&world) > before);
        let live = client.start(&world, &session);
        let echo = interrupted.join().unwrap();
        assert_eq!(
            [keys(&echo).as_str(), text(&echo["status"])],
            ["contextVersion modelRouteId processId sessionId status", "cancelled"]
        );
        live
    });
    world.model.wait_for(|request| request.hung_up);

    let (gate, before) = (Gate::new(), calls(&world));
    world.model.enqueue(Kind::Side, Reply::new().hold(&gate).text(&round(READY, "Export XML.", &["XML"])));
    let stale = thread::scope(|scope| {
        let dropped = scope.spawn(|| client.ok("answer", answer(&live, json!({ "customText": "XML" }))));
        eventually("the round to begin", || calls(&world) > before);
        world.run(&["-r", &session, "-p", "meanwhile"], "").success();
        gate.open();
        dropped.join().unwrap()
    });
    assert_eq!(keys(&stale), "contextVersion modelRouteId processId sessionId staleReason status");
    assert_eq!([&stale["status"], &stale["staleReason"]], ["stale", "new-official-message"]);
    assert_eq!(client.ok("accept", version(&live, json!({}))), stale);

    let live = client.start(&world, &session);
    let route = json!({ "provider": "deepseek-official", "model": "deepseek-v4-pro" });
    Peer::connect(&world).call("model/choose", json!({ "route": route, "session": session, "asDefault": false }));
    assert_eq!(client.ok("fetchDraft", process(&live))["staleReason"], "route-changed");
    assert!(!world.workspace().join("ran").exists());
    assert!(!String::from_utf8_lossy(last_request(&world, Kind::Agent).raw()).contains("xport it"));
}

#[test]
fn another_plugins_names_are_left_to_it_and_a_small_window_loses_the_oldest_messages() {
    let world = world();
    let other = r#"export const inject = ['typert']
        export function apply(ctx) {
          const service = { start: () => 'theirs' }, json = { mode: 'src-json' }
          service.typertRemote = { service, serviceKey: 'theirs', namespace: 'clarify' }
          ctx.provide('theirs', service)
          ctx.typert.register({ package: 'theirs', face: 'host', schemas: [], model: { services: [], events: [], objects: [] },
            invocations: [{ id: 'theirs#start', service: 'theirs', namespace: 'clarify', method: 'start',
              invocation: { kind: 'direct' }, result: json, parameters: [] }] })
          ctx.inject(['webServer'], (ctx) => {
            ctx.webServer.register({ kind: 'exact', path: '/clarify', handler: (_, response) => response.end('theirs') })
          })
        }"#;
    world.write("other.mjs", other);
    let lab = json!({
        "api": "openai-completions", "baseURL": world.model.url(), "apiKeyEnv": "DEEPSEEK_API_KEY",
        "models": [{ "id": "small", "contextWindow": 40_000 }],
    });
    world.patch(&format!("- {}", json!({ "id": "llm-pi-ai", "config": { "providers": { "lab": lab } } })));
    world
        .patch(&format!("- {}", json!({ "insert": [{ "id": "other", "name": world.workspace().join("other.mjs") }] })));

    let site = Site::log_in(&world.web(&[]));
    assert_eq!(site.remote("clarify/start", json!({})).json()["result"]["value"], "theirs");
    assert_eq!(site.get("/clarify").body, "theirs");
    let session = session_after(&world, "OLDEST");
    world.run(&["-r", &session, "-p"], &format!("{}\n@@say \"Noted.\"", "A long message. ".repeat(10_000))).success();
    world.run(&["-r", &session, "-p", "NEWEST"], "").success();
    let route = json!({ "provider": "lab", "model": "small" });
    Peer::connect(&world).call("model/choose", json!({ "route": route, "session": session, "asDefault": false }));

    // With the agent's tools on offer, a request in this protocol passes for the agent's.
    world.model.enqueue(Kind::Agent, "READY\nUNCHANGED");
    let output = world.run(&["-r", &session, "clarify", "Fix it."], "");
    assert_has(&output.stderr, "/api/clarify");
    assert_eq!(output.success(), "Fix it.\n");
    let request = last_request(&world, Kind::Agent);
    let sent = String::from_utf8_lossy(request.raw());
    crate::in_order(&sent, &["was left out here", "NEWEST", "<seed>"]);
    assert!(!sent.contains("OLDEST") && !sent.contains("A long message") && !request.system().is_empty());

    let log = format!("```\n{}```", "upload failed\n".repeat(10_000));
    assert_eq!(crate::backend::error(&world, &["-r", &session, "clarify"], &log)["code"], "CANNOT_FIT");
}
