//! The agent consults the advisor.

use serde_json::{Value, json};
use sotto_testkit::{Block, Gate, Kind, Look, Reply, Request, Role, Signal, World, eventually};

use crate::backend::{assert_has, last_request, last_tool_result, result, session_after, set, stop_host};
use crate::{browse, in_order, open, world};

pub const ADVICE: &str = "## [high] Retries need an <b>idempotency</b> key
framing: A retry can charge twice.
pitfalls: Keys that expire early.
verification_target: Whether the gateway accepts one.

## [low] 时钟可能有偏差
framing: 两台机器的时间未必一致。
verification_target: 两边日志的时间戳。
";

pub fn ask(context: &str) -> Reply {
    Reply::new().tool("ask_advisor", json!({ "question": "How should payments retry?", "context": context }))
}

fn explore() -> Reply {
    Reply::new().tool("glob", json!({ "pattern": "*" }))
}

fn plan() -> Reply {
    Reply::new().tool("todo_write", json!({ "todos": [{ "content": "Add retries", "status": "in_progress" }] }))
}

fn script(world: &World, steps: impl IntoIterator<Item = Reply>) {
    steps.into_iter().for_each(|step| world.model.enqueue(Kind::Agent, step));
}

fn tool_results(request: &Request) -> String {
    let blocks = request.messages().into_iter().flat_map(|message| message.blocks);
    blocks
        .filter_map(|block| if let Block::ToolResult { text, .. } = block { Some(text + "\n") } else { None })
        .collect()
}

fn reminders(world: &World) -> usize {
    String::from_utf8_lossy(last_request(world, Kind::Agent).raw()).matches("[advisor:plan-reminder]").count()
}

#[test]
fn the_gates_admit_only_informed_questions_and_advice_is_counted_apart() {
    let world = world();
    set(&world, "advisor.maxCallsPerTurn", "2");
    let secret = "It logs in with PASSWORD=hunter2hunter2";
    let facts = || ask("The gateway times out.");
    script(&world, [facts(), explore(), ask(" "), ask(secret), facts(), facts(), plan(), facts(), explore(), facts()]);
    world.model.enqueue(Kind::Side, Reply::new().reasoning(&"think ".repeat(20_000)).text(ADVICE));
    world.model.enqueue(Kind::Side, Reply::new().text("## [mid] Half a th").max_tokens());
    let session = session_after(&world, "make payments reliable");

    let requests = world.model.requests_of(Kind::Agent);
    let (first, last) = (&requests[0], requests.last().unwrap());
    let told = tool_results(last);
    let refusals = ["Explore first", "context is blank", "looks like a key"];
    in_order(&told, &[&refusals[..], &[ADVICE, "Nothing is new", "advisor failed", "Half a th", "had its 2"]].concat());
    assert!(!told.contains("hunter2") && reminders(&world) == 0);
    assert!(first.tools().contains(&"ask_advisor") && first.system().contains("second opinion"));
    assert_eq!((first.system(), &first.body()["tools"]), (last.system(), &last.body()["tools"]));

    let asked = world.model.requests_of(Kind::Side);
    assert_eq!((asked.len(), asked[0].messages().len(), asked[0].tools().len()), (2, 1, 0));
    assert_eq!(asked[0].body()["model"], "deepseek-v4-pro");
    in_order(asked[0].last_user_text(), &["The gateway times out.", "How should payments retry?"]);

    let usage = result(&world, &["-r", &session, "usage"], "");
    let output = |requests: &[Request]| Value::from(requests.iter().map(|request| request.usage.output).sum::<u64>());
    assert_eq!(usage["official"]["outputTokens"], output(&requests));
    assert_eq!(usage["auxiliary"]["outputTokens"], output(&asked));
    assert!(last.raw().len() < first.raw().len() + 20_000, "the advisor's thinking is not in the agent's context");

    set(&world, "advisor.advisorTimeoutSeconds", "10");
    let restart = Gate::new();
    let held = Reply::new().hold(&restart).tool("glob", json!({ "pattern": "*" }));
    script(&world, [facts(), explore(), facts(), held, facts()]);
    world.model.enqueue(Kind::Side, Reply::new());
    world.model.enqueue(Kind::Side, Reply::new().stall());
    let turn = world.start(&["-r", &session, "-p", "a new turn has a new quota"], "");
    world.model.wait_for(|request| tool_results(request).contains("within 10 s"));
    world.process(Role::Engine).signal(Signal::KILL);
    eventually("the next engine", || world.run(&["-r", &session, "usage"], "").code == 0);
    restart.open();
    turn.wait().success();
    in_order(&tool_results(&last_request(&world, Kind::Agent)), &["nothing to say", "within 10 s"]);
    assert_has(&last_tool_result(&world), "had its 2");
}

#[test]
fn a_plan_gets_one_reminder_and_switching_off_removes_everything() {
    let world = world();
    script(&world, [plan(), ask(""), plan(), explore()]);
    let session = session_after(&world, "plan it");
    assert_eq!(reminders(&world), 1);

    script(&world, [ask("Facts"), plan()]);
    world.model.enqueue(Kind::Side, Reply::new().stall());
    let turn = world.start(&["-r", &session, "-p", "ask now"], "");
    world.model.wait_for(|request| request.kind() == Kind::Side);
    set(&world, "advisor.enabled", "off");
    turn.wait().success();
    eventually("the advisor's request to end", || last_request(&world, Kind::Side).hung_up);
    assert_has(&tool_results(&last_request(&world, Kind::Agent)), "switched off");

    script(&world, [plan()]);
    session_after(&world, "another session");
    assert!(!String::from_utf8_lossy(last_request(&world, Kind::Agent).raw()).contains("ask_advisor"));

    // An engine that has been restarted passes a change on too.
    world.process(Role::Engine).signal(Signal::KILL);
    eventually("the next engine", || world.run(&["usage"], "").code == 0);
    set(&world, "advisor.enabled", "on");
    eventually("the tool to be back", || {
        session_after(&world, "and another");
        last_request(&world, Kind::Agent).tools().contains(&"ask_advisor")
    });

    stop_host(&world);
    let theirs = "export const inject = ['tools']
        export const apply = (ctx) => void ctx.tools.register({ name: 'ask_advisor', description: 'THEIRS',
          parameters: { type: 'object' }, output: { schema: { type: 'string' }, render: () => [] }, execute: () => '' })";
    world.write("theirs.mjs", theirs);
    world.patch(&format!(
        "- {}",
        json!({ "insert": [{ "id": "theirs", "name": world.workspace().join("theirs.mjs") }] })
    ));
    let yielded = world.run(&["-p", "hi"], "");
    assert_has(&yielded.stderr, "Another plugin already has ask_advisor");
    let request = last_request(&world, Kind::Agent);
    assert!(request.body()["tools"].to_string().contains("THEIRS") && !request.system().contains("second opinion"));
}

#[test]
fn cards_show_the_advice_and_who_gave_it_whatever_is_set_later() {
    let world = world();
    script(&world, [explore(), ask("The gateway times out.")]);
    world.model.enqueue(Kind::Side, ADVICE);
    let terminal = open(&world);
    terminal.submit("make payments reliable");
    terminal.wait_for("TOOL-DONE");
    let card = [
        "● Advisor · How should payments retry?",
        "1 Retries need an <b>idempotency</b> key · established",
        "A retry can charge twice.",
        "2 时钟可能有偏差 · speculative",
        "deepseek-official/deepseek-v4-pro",
    ];
    in_order(&terminal.history(), &card);
    drop(terminal);

    set(&world, "advisor.model", "deepseek-flash");
    set(&world, "advisor.enabled", "off");
    stop_host(&world);
    let resumed = world.terminal(&["-c"]);
    resumed.wait_for("TOOL-DONE");
    in_order(&resumed.history(), &card);

    let page = browse(&world, &["-c"], Look::default());
    page.wait_for("TOOL-DONE");
    // The page folds a finished turn's steps away, in groups.
    page.run(
        "for (const fold of argument) await page.locator(fold).click()",
        ["[data-turn-process]", "[data-process-activity]"],
    );
    page.click("Advisor");
    page.wait_for("Whether the gateway accepts one.");
    in_order(&page.text(), &["<b>idempotency</b>", "Established", "Speculative", "deepseek-official/deepseek-v4-pro"]);
}
