use sotto_protocol::clarify::ClarifyContext;
use sotto_protocol::side_call::Route;
use tokio::time::advance;

use super::*;

const MINUTE: Duration = Duration::from_secs(60);

fn binding(context: ClarifyContext) -> Binding {
    let route = Route { provider: "p".into(), model: "m".into(), effort: None };
    Binding { session: None, route, context }
}

fn round(version: &str) -> ClarifyRound {
    ClarifyRound { version: version.into(), input: None, question: None, draft: "draft".into(), changes: Vec::new() }
}

fn process(audience: Audience, context: ClarifyContext) -> Process {
    let start = ClarifyStart { session: None, seed: "seed".into(), rounds: vec![round("1")], input: None };
    Process::new(audience, binding(context), start, 15 * MINUTE)
}

fn respond(process: &mut Process) {
    process.take(typed(None, "shorter").unwrap());
    process.begin(AbortOnDropHandle::new(tokio::spawn(std::future::pending())));
}

#[tokio::test(start_paused = true)]
async fn it_expires_after_a_quarter_hour_and_only_the_wire_forgets_the_answers() {
    for audience in [Audience::Wire, Audience::Own] {
        let mut process = process(audience, ClarifyContext::default());
        advance(10 * MINUTE).await;
        assert_eq!(process.due(), Some(Instant::now() + 5 * MINUTE));
        respond(&mut process);
        assert_eq!(process.due(), None);
        process.publish(round("2"));
        assert_eq!(process.due(), Some(Instant::now() + 15 * MINUTE));

        advance(15 * MINUTE).await;
        process.end(Stale::Expired);
        assert!(process.due().is_some());
        process.attend();
        assert_eq!(process.due(), (audience == Audience::Wire).then(|| Instant::now() + 15 * MINUTE));
        process.end(ClarifyStatus::Cancelled);
        assert_eq!(process.state().status == ClarifyStatus::Cancelled, audience == Audience::Own);
    }
}

#[tokio::test]
async fn a_round_that_fails_or_loses_its_client_keeps_the_input_until_a_step_back() {
    let mut process = process(Audience::Own, ClarifyContext::default());
    process.attend();
    respond(&mut process);
    assert_eq!(process.check_idle().unwrap_err().code, "PROCESS_BUSY");
    process.leave();
    let state = process.state();
    assert!(process.work.is_none() && state.failure.is_some() && state.input.is_some() && !state.needs_setup);
    assert_eq!(state.rounds, [round("1")]);

    respond(&mut process);
    process.publish(round("2"));
    respond(&mut process);
    for expected in ["2", "1", "1"] {
        process.step_back();
        assert!(process.check_version(expected).and(process.check_idle()).is_ok() && process.state().input.is_none());
    }
}

#[test]
fn the_first_cause_of_going_stale_is_named() {
    let changed = ClarifyContext { version: "2".into(), ..ClarifyContext::default() };
    let prompted = ClarifyContext { last_prompt: Some("a".into()), ..changed.clone() };
    let recalled = ClarifyContext { last_recall: Some("b".into()), ..prompted.clone() };
    let compacted = ClarifyContext { last_compaction: Some("c".into()), ..recalled.clone() };
    let mut rerouted = binding(compacted.clone());
    rerouted.route.effort = Some("max".into());
    let beside_a_turn = || ClarifyContext { turn_running: true, ..ClarifyContext::default() };
    for (now, expected) in [
        (None, Some(Stale::Session)),
        (Some(rerouted), Some(Stale::Route)),
        (Some(binding(compacted)), Some(Stale::Compaction)),
        (Some(binding(recalled)), Some(Stale::Recall)),
        (Some(binding(prompted)), Some(Stale::Message)),
        (Some(binding(changed)), Some(Stale::Context)),
        (Some(binding(ClarifyContext::default())), None),
    ] {
        assert_eq!(process(Audience::Wire, beside_a_turn()).staleness(now.as_ref()), expected);
        assert_eq!(process(Audience::Own, ClarifyContext::default()).staleness(now.as_ref()), expected);
        let tolerant = process(Audience::Own, beside_a_turn()).staleness(now.as_ref());
        assert_eq!(tolerant, expected.filter(|stale| *stale != Stale::Context));
    }
}

#[test]
fn text_is_taken_as_people_save_it() {
    assert_eq!(tidy("\u{feff}\r\n    if x:\r\n        y\r\n").unwrap(), "    if x:\n        y");
    assert_eq!(tidy("\u{3000}导出 ").unwrap(), "导出");
    assert_eq!(tidy(&"x".repeat(MAX_DRAFT_CHARS + 1)).unwrap_err().code, "INPUT_TOO_LARGE");
}
