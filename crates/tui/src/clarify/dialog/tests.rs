use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sotto_protocol::clarify::ClarifyWriting;
use sotto_protocol::side_call::Route;

use super::*;
use crate::keymap::Keymap;

fn question(id: &str) -> ClarifyQuestion {
    let options = vec!["CSV".into(), "表格".into(), "JSON".into()];
    ClarifyQuestion { id: id.into(), text: "Which?".into(), options, multiple: true, optional: false }
}

fn round(version: &str, question: Option<ClarifyQuestion>) -> ClarifyRound {
    let input =
        (version != "1").then(|| ClarifyInput { question: Some("Who?".into()), text: "me".into(), typed: true });
    ClarifyRound { version: version.into(), input, question, draft: format!("draft {version}"), changes: Vec::new() }
}

fn state(rounds: Vec<ClarifyRound>) -> ClarifyState {
    ClarifyState {
        process: "p".into(),
        route: Route { provider: "p".into(), model: "m".into(), effort: None },
        status: ClarifyStatus::Running,
        seed: "seed".into(),
        rounds,
        input: None,
        writing: None,
        failure: None,
        needs_setup: false,
    }
}

fn show(dialog: &mut Dialog, state: ClarifyState) {
    assert!(matches!(dialog.update(ClarifyUpdate::State(Box::new(state))), Effect::None));
}

fn showing(state: ClarifyState) -> Dialog {
    let mut dialog = Dialog::new("seed", Text::default());
    show(&mut dialog, state);
    dialog
}

/// What the last key sends. A name that is no key is typed.
fn keys(dialog: &mut Dialog, names: &[&str]) -> Option<ClarifyAction> {
    let press = |name: &&str| match crate::parse_keys(name).as_deref() {
        Ok(&[key]) => dialog.input(&Input::Key(key, Keymap::default().action(key))),
        _ => dialog.input(&Input::Text((*name).into())),
    };
    let effects: Vec<_> = names.iter().map(press).collect();
    match effects.into_iter().next_back()? {
        Effect::Act(act) | Effect::Close(Some(act)) => Some(act.action),
        _ => None,
    }
}

#[test]
fn ticks_and_words_make_one_answer_which_is_sent_once_and_kept_until_it_is_taken() {
    let mut dialog = showing(state(vec![round("1", Some(question("q")))]));
    let expected = ClarifyAction::Say { question: "q".into(), text: "表格\n30 days".into() };
    assert_eq!(keys(&mut dialog, &["down", " ", "30", " ", "days", "enter"]), Some(expected));
    assert_eq!(keys(&mut dialog, &["enter"]), None);
    let _ = dialog.acted(Err(Failure::new(Category::Conflict, "PROCESS_BUSY", Text::default())));
    assert_eq!(dialog.field.text(), "30 days");
}

#[test]
fn only_the_version_that_was_read_can_be_accepted() {
    let mut dialog = showing(state(vec![round("1", None)]));
    assert_eq!(keys(&mut dialog, &["enter"]), None);
    show(&mut dialog, state(vec![round("1", None), round("2", None)]));
    assert_eq!(keys(&mut dialog, &["enter"]), None);
    assert_eq!(keys(&mut dialog, &["enter"]), Some(ClarifyAction::Accept { version: "2".into() }));

    let writing = Some(ClarifyWriting { question: None, draft: "unchecked".into() });
    assert_eq!(keys(&mut showing(ClarifyState { writing, ..state(vec![round("1", None)]) }), &["enter"; 3]), None);
}

#[test]
fn a_lost_engine_costs_neither_answers_nor_half_typed_text() {
    let rounds = vec![round("1", Some(question("a"))), round("2", Some(question("b")))];
    let mut dialog = showing(state(rounds.clone()));
    keys(&mut dialog, &["half"]);
    let _ = dialog.ended(Err(Failure::disconnected()));
    assert_eq!(keys(&mut dialog, &[" typed", "esc"]), None);
    assert!(matches!(dialog.enter(), Effect::Start) && dialog.start(None).rounds == rounds);
    show(&mut dialog, state(rounds));
    assert_eq!(
        keys(&mut dialog, &["enter"]),
        Some(ClarifyAction::Say { question: "b".into(), text: "half typed".into() })
    );
}

#[test]
fn after_enough_questions_enter_leads_to_the_review() {
    let mut dialog = showing(state(vec![round("1", Some(ClarifyQuestion { optional: true, ..question("q") }))]));
    assert!(keys(&mut dialog, &["enter"]).is_none() && matches!(dialog.phase(), Phase::Reviewing));
}

#[test]
fn a_spoken_line_is_numbers_or_words() {
    let sent = |line| match showing(state(vec![round("1", Some(question("q")))])).answer(line) {
        Effect::Act(act) => Some(act.action),
        _ => None,
    };
    assert_eq!(sent("３，1"), Some(ClarifyAction::Choose { question: "q".into(), options: vec![0, 2] }));
    assert_eq!(sent("30"), Some(ClarifyAction::Say { question: "q".into(), text: "30".into() }));
    assert_eq!(sent("4"), None);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 96, ..Config::default() })]

    #[test]
    fn it_fits_any_window_and_model_text_stays_text(
        text in "[a-z 中\n\u{1b}\\[]{1,200}",
        pressed in prop::collection::vec(prop::sample::select(&["up", "down", "tab", "enter", "esc", "pagedown", "字"][..]), 0..6),
        (width, height, is_writing) in (0..60_usize, 1..30_usize, any::<bool>()),
    ) {
        let asked = Some(ClarifyQuestion { text: text.clone(), options: vec![text.clone(); 5], ..question("q") });
        let last = ClarifyRound { draft: text.clone(), changes: vec![text.clone()], ..round("2", asked.clone()) };
        let writing = is_writing.then_some(ClarifyWriting { question: asked, draft: text });
        let mut dialog = showing(ClarifyState { writing, ..state(vec![round("1", None), last]) });
        keys(&mut dialog, &pressed);
        let (rows, caret) = dialog.view(width, height);
        prop_assert!(rows.len() <= height && caret.is_none_or(|(row, _)| row < rows.len()));
        prop_assert!(rows.iter().all(|row| !row.text().contains(char::is_control) && (width < 12 || row.width() <= width)));
    }
}
