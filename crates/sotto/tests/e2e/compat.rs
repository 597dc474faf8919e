//! The HTTP routes that scripts for the community plugins call.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};
use sotto_testkit::{Kind, Reply, Site, eventually};

use crate::backend::{assert_has, last_request, result, session_after, set, text};
use crate::world;

const MODELS: &str = "/plugins/input-optimizer/models";
const OPTIMIZE: &str = "/plugins/input-optimizer/optimize";

#[test]
fn the_optimizers_routes_have_their_shapes_and_statuses() {
    let world = world();
    let site = Site::log_in(&world.web(&[]));
    let draft = json!({ "text": "plz fix a_b.rs" });
    assert_eq!([site.anonymous().get(MODELS).status, site.anonymous().post(OPTIMIZE, &draft).status], [401, 401]);
    assert_eq!([site.get(OPTIMIZE).status, site.post(MODELS, "").status], [405, 405]);

    let listed = site.get(MODELS).json();
    let (provider, model) = (&listed["providers"][0], &listed["providers"][0]["models"][1]);
    assert_eq!(listed, json!({ "ok": true, "providers": [provider] }));
    assert_eq!(*provider, json!({ "id": "deepseek-official", "name": "DeepSeek", "models": provider["models"] }));
    assert_eq!(*model, json!({ "id": "deepseek-v4-pro", "name": text(&model["name"]) }));

    for (asked, used) in [("deepseek-v4-pro", "deepseek-v4-pro"), ("", "deepseek-flash")] {
        world.model.enqueue(Kind::Side, "请修复 a_b.rs。");
        let session = (!asked.is_empty()).then(|| json!({ "provider": "deepseek-official", "model": asked }));
        let answer = site.post(OPTIMIZE, json!({ "text": "修下 a_b.rs", "session": session }));
        let expected = json!({ "ok": true, "text": "请修复 a_b.rs。", "provider": "deepseek-official", "model": used });
        assert_eq!((answer.status, answer.json()), (200, expected));
        assert_eq!(last_request(&world, Kind::Side).body()["model"], used);
    }

    let refused = |body: &dyn ToString, status: u16, code: &str| {
        let answer = site.post(OPTIMIZE, body.to_string());
        let error = json!({ "code": code, "message": text(&answer.json()["error"]["message"]) });
        assert_eq!((answer.status, answer.json()), (status, json!({ "ok": false, "error": error })));
    };
    refused(&"text=hi", 400, "BAD_JSON");
    refused(&json!({ "text": " 　" }), 400, "EMPTY_INPUT");
    refused(&json!({ "text": "字".repeat(200_001) }), 413, "INPUT_TOO_LARGE");
    refused(&json!({ "text": "a".repeat(5 << 20) }), 413, "INPUT_TOO_LARGE");
    assert_eq!(world.model.requests_of(Kind::Side).len(), 2);
    for (replies, code) in [
        (vec![Reply::status(402)], "LLM_ERROR"),
        (vec![Reply::from("Please fix").max_tokens()], "MAX_TOKENS"),
        (vec![Reply::new()], "EMPTY_RESPONSE"),
        (vec![Reply::from("Please fix ab.rs."); 2], "LITERALS_CHANGED"),
    ] {
        replies.into_iter().for_each(|reply| world.model.enqueue(Kind::Side, reply));
        refused(&draft, 502, code);
    }

    world.model.answer_with(|_| Some(Reply::new().stall()));
    let (address, body) = (site.origin.trim_start_matches("http://"), json!({ "text": "leaving" }).to_string());
    let head =
        format!("Host: {address}\r\nCookie: {}\r\nContent-Length: {}", site.cookie.as_ref().unwrap(), body.len());
    let mut script = TcpStream::connect(address).unwrap();
    write!(script, "POST {OPTIMIZE} HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    world.model.wait_for(|request| request.draft() == Some("leaving"));
    drop(script);
    eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);

    set(&world, "rewrite.timeoutMs", "1000");
    refused(&draft, 504, "TIMEOUT");
    set(&world, "rewrite.provider", "nobody");
    set(&world, "rewrite.model", "nothing");
    refused(&draft, 400, "NO_MODEL");
}

#[test]
fn auxiliary_runtime_adds_up_and_cancels_a_call() {
    let world = world();
    let session = session_after(&world, "hello");
    world.run(&["btw", "why?"], "").success();
    let site = Site::log_in(&world.web(&[]));
    let call =
        |method: &str, args: Value| site.remote(&format!("auxiliary-runtime/{method}"), args).json()["result"].take();
    for method in ["auxiliary-runtime/snapshot", "auxiliary-runtime/cancel"] {
        assert_eq!(site.anonymous().remote(method, json!({})).status, 401);
    }

    let usage = result(&world, &["-c", "usage"], "");
    assert_eq!(usage["auxiliary"]["cacheReadTokens"], last_request(&world, Kind::Side).usage.cache_read);
    let snapshot = json!({
        "official": usage["official"], "auxiliary": usage["auxiliary"], "combined": usage["combined"],
        "capability": { "ok": true, "officialProjection": true, "domain": true },
    });
    assert_eq!(call("snapshot", json!({ "sessionId": session })), json!({ "ok": true, "value": snapshot }));
    for nobody in [json!({ "sessionId": "nobody" }), json!({})] {
        assert_eq!(call("snapshot", nobody)["error"]["code"], "session/not-found");
    }

    world.model.enqueue(Kind::Side, Reply::new().stall());
    let asking = world.start(&["btw", "for ever?"], "");
    world.model.wait_for(|request| request.last_user_text().contains("for ever?"));
    let id = result(&world, &["-c", "usage"], "")["running"][0].take();
    let cancelled =
        json!({ "callId": id, "status": "cancelled", "failure": { "category": "aborted", "code": "CANCELLED" } });
    for _ in 0..2 {
        assert_eq!(call("cancel", json!({ "callId": id }))["value"], cancelled);
    }
    assert_eq!(asking.wait().code, 1);
    eventually("the provider's stream to be aborted", || last_request(&world, Kind::Side).hung_up);
    assert_eq!(call("cancel", json!({ "callId": "1" }))["value"], json!({ "callId": "1", "status": "succeeded" }));
    assert_eq!(call("cancel", json!({ "callId": "1 OR 1" }))["error"]["code"], "CALL_NOT_FOUND");
}

#[test]
fn a_route_that_another_plugin_has_stays_its_own() {
    let world = world();
    let theirs = world.root().join("theirs.mjs");
    let plugin = format!(
        "const service = {{ snapshot: () => 'theirs' }}
        service.typertRemote = {{ service, serviceKey: 'theirs', namespace: 'auxiliary-runtime' }}
        const snapshot = {{ id: 'theirs#snapshot', service: 'theirs', namespace: 'auxiliary-runtime', method: 'snapshot',
          invocation: {{ kind: 'direct' }}, result: {{ mode: 'src-json' }}, parameters: [] }}
        export function apply(ctx) {{
          ctx.provide('theirs', service)
          ctx.inject(['typert'], ({{ typert }}) => void typert.register({{ package: 'theirs', face: 'host', schemas: [],
            model: {{ services: [], events: [], objects: [] }}, invocations: [snapshot] }}))
          ctx.inject(['webServer'], ({{ webServer }}) =>
            void webServer.register({{ kind: 'exact', path: '{OPTIMIZE}', handler: (_, response) => response.end('theirs') }}))
        }}"
    );
    fs::write(&theirs, plugin).unwrap();
    world.patch(&format!("- insert: [{}]", json!({ "id": "theirs", "name": theirs })));

    let opened = world.run(&["web", "--no-open"], "");
    assert_has(&opened.stderr, OPTIMIZE);
    assert_has(&opened.stderr, "/api/auxiliary-runtime");
    let site = Site::log_in(opened.success().trim());
    assert_eq!(site.post(OPTIMIZE, "{}").body, "theirs");
    assert_eq!(site.remote("auxiliary-runtime/snapshot", json!({})).json()["result"]["value"], "theirs");
    assert_eq!(site.get(MODELS).json()["ok"], true);
}
