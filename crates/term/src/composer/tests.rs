use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::Edit::*;
use super::*;

fn typed(text: &str) -> Composer {
    let mut composer = Composer::default();
    text.graphemes(true).for_each(|cluster| composer.insert(cluster));
    composer
}

/// The draft after `edits`, with `|` at the caret and `#` for each chip.
fn after(composer: &mut Composer, edits: &[Edit]) -> String {
    edits.iter().for_each(|&edit| assert!(composer.apply(edit), "{edit:?} did nothing"));
    let (before, after) = composer.draft.folded().split_at(composer.caret);
    format!("{before}|{after}").replace('\u{1a}', "#")
}

fn view(composer: &mut Composer, width: usize, max_rows: usize) -> View {
    composer.view(width, max_rows, &Theme::PALETTE, &|lines, chars| format!("[{lines}/{chars}]"))
}

fn rows(view: &View) -> Vec<String> {
    view.rows.iter().map(Line::text).collect()
}

fn log() -> String {
    "a\tb\n".repeat(13)
}

#[test]
fn the_caret_moves_by_clusters_and_is_measured_in_cells() {
    let mut composer = typed("修复a");
    composer.apply(Left);
    assert_eq!(view(&mut composer, 20, 5).caret, (0, 4));
    assert_eq!(after(&mut typed("❤️👩‍💻🇨🇳"), &[Backspace, Left]), "❤️|👩‍💻");
}

#[test]
fn readline_edits() {
    assert_eq!(after(&mut typed("fix my_bug, now"), &[WordLeft, WordLeft]), "fix |my_bug, now");
    assert_eq!(after(&mut typed("先看，修复bug"), &[DeleteWordBack, WordLeft]), "先看，|修复");
    assert_eq!(after(&mut typed("one two"), &[LineStart, DeleteWordForward, WordRight]), " two|");
    assert_eq!(
        after(&mut typed("a b\nc d"), &[KillToStart, KillToStart, DeleteWordBack, Yank, Yank]),
        "a b\nc db\nc d|"
    );
    assert_eq!(after(&mut typed("ab\r\ncd"), &[Up, LineStart, KillToEnd]), "|\r\ncd");
    assert_eq!(after(&mut typed("teh"), &[Transpose]), "the|");
    assert_eq!(after(&mut typed("甲乙丙"), &[Left, Left, Transpose]), "乙甲|丙");
}

#[test]
fn undo_takes_back_words_and_runs_of_deletion() {
    assert_eq!(after(&mut typed("one two three"), &[Undo]), "one two |");
    assert_eq!(after(&mut typed("先看，再改"), &[Undo]), "先看，|");
    assert_eq!(after(&mut typed("one two"), &[Undo, Undo, Redo]), "one |");
    assert_eq!(after(&mut typed("abcd"), &[Left, Backspace, Backspace, Delete, Undo]), "abc|d");
}

#[test]
fn undo_forgets_the_oldest_steps_but_never_the_last() {
    let mut composer = Composer::default();
    for megabytes in [3, 4, 5, 9] {
        composer.paste(&"x".repeat(megabytes << 20));
        composer.clear();
    }
    assert_eq!(after(&mut composer, &[Undo]), "#|");
    assert!(!composer.apply(Undo));
}

#[test]
fn a_large_paste_is_one_chip_that_keeps_its_text() {
    let mut composer = typed("see ");
    composer.paste(&log());
    composer.insert("ok");
    assert_eq!(rows(&view(&mut composer, 20, 5)), ["see [13/52]ok"]);
    assert_eq!(after(&mut composer, &[WordLeft, Backspace, Undo, Left]), "see |#ok");
    assert_eq!(after(&mut composer, &[LineStart, ExpandChip]), format!("see {}|ok", log()));
    assert!(!composer.has_chips());
    composer.apply(Undo);
    assert_eq!((composer.has_chips(), composer.text()), (true, format!("see {}ok", log())));
}

#[test]
fn controls_are_kept_but_drawn_as_symbols() {
    let mut composer = Composer::default();
    let text = "\x1b[2J\ta\u{1a}\u{200b}";
    composer.paste(text);
    assert_eq!(rows(&view(&mut composer, 20, 5)), ["␛[2J    a␚◌"]);
    assert_eq!(composer.text(), text);
}

#[test]
fn a_draft_is_stored_as_readable_parts() {
    let json = r#"[{"text":"see "},{"chip":"a\nb"},{"chip":"c"},{"text":"!"}]"#;
    let draft: Draft = serde_json::from_str(json).unwrap();
    assert_eq!(draft.text(), "see a\nbc!");
    assert_eq!(serde_json::to_string(&draft).unwrap(), json);
}

#[test]
fn chips_fold_again_wherever_they_survive_a_rewrite() {
    let draft: Draft = serde_json::from_str(r#"[{"chip":"log"},{"chip":"long log"},{"chip":"gone"}]"#).unwrap();
    let rewritten = serde_json::to_string(&draft.with_text("long log, log, log")).unwrap();
    assert_eq!(rewritten, r#"[{"chip":"long log"},{"text":", "},{"chip":"log"},{"text":", log"}]"#);
}

#[test]
fn rows_wrap_at_words_and_scroll_to_the_caret() {
    let mut composer = typed("alpha beta gamma\nx\n中文也能换行");
    let bottom = view(&mut composer, 11, 3);
    assert_eq!(rows(&bottom), ["x", "中文也能换", "行"]);
    assert_eq!((bottom.caret, bottom.hidden_above, bottom.hidden_below), ((2, 2), 2, 0));
    assert_eq!(after(&mut composer, &[Up, Up, Up, Up]), "al|pha beta gamma\nx\n中文也能换行");
    assert!(!composer.apply(Up));
    let top = view(&mut composer, 11, 3);
    assert_eq!(rows(&top), ["alpha beta ", "gamma", "x"]);
    assert_eq!((top.caret, top.hidden_above, top.hidden_below), ((0, 2), 0, 2));
}

#[test]
fn typing_in_a_huge_line_leaves_its_far_rows_alone() {
    let text: String = ('一'..).take(10_000).collect();
    let mut composer = Composer::default();
    composer.replace(text.as_str().into());
    let before = rows(&view(&mut composer, 21, usize::MAX));
    composer.apply(LineStart);
    composer.insert("甲");
    let after = rows(&view(&mut composer, 21, usize::MAX));
    assert_eq!(after.concat(), format!("甲{text}"));
    assert_eq!(after[201..], before[200..]);
}

#[derive(Clone, Debug)]
enum Action {
    Insert(String),
    Paste,
    Replace(String),
    Apply(Edit),
}

fn text() -> impl Strategy<Value = String> {
    let pieces = [
        "a", "word", " ", " ", "字", "。", "(", "\n", "\r", "\t", "\u{301}", "\u{200d}", "👩", "🇨", "\u{1a}", "\u{600}",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..8).prop_map(|pieces| pieces.concat())
}

fn action() -> impl Strategy<Value = Action> {
    #[rustfmt::skip]
    let edits = vec![
        Left, Right, Up, Down, WordLeft, WordRight, LineStart, LineEnd, Backspace, Delete, DeleteWordBack,
        DeleteWordForward, KillToStart, KillToEnd, Yank, Transpose, Newline, Undo, Redo, ExpandChip,
    ];
    prop_oneof![
        10 => text().prop_map(Action::Insert),
        1 => Just(Action::Paste),
        1 => text().prop_map(Action::Replace),
        20 => prop::sample::select(edits).prop_map(Action::Apply),
    ]
}

proptest! {
    #![proptest_config(crate::property_config())]

    #[test]
    fn any_edits_keep_the_invariants(width in 1..14usize, actions in prop::collection::vec(action(), 0..40)) {
        let mut composer = Composer::default();
        for action in actions {
            let (draft, revision) = (composer.draft(), composer.revision());
            match action {
                Action::Insert(text) => composer.insert(&text),
                Action::Paste => composer.paste(&log()),
                Action::Replace(text) => composer.replace(draft.with_text(&text)),
                Action::Apply(edit) => drop(composer.apply(edit)),
            }
            prop_assert_eq!(composer.revision() == revision, composer.draft() == draft);

            let text = composer.draft.folded();
            let mut edges = text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]);
            prop_assert!(edges.any(|edge| edge == composer.caret));

            let shown = view(&mut composer, width, usize::MAX);
            prop_assert!(shown.caret.1 < width);
            prop_assert!(shown.rows.iter().all(|row| row.width() <= width && !row.text().contains(char::is_control)));
            view(&mut composer, width + 1, 1);
            prop_assert_eq!(view(&mut composer, width, usize::MAX), shown, "wrapped afresh, and edit by edit");
        }
        let end = composer.draft();
        let steps = std::iter::from_fn(|| composer.apply(Undo).then_some(())).count();
        prop_assert!(composer.is_empty());
        prop_assert!((0..steps).all(|_| composer.apply(Redo)));
        prop_assert_eq!(composer.draft(), end);
    }
}
