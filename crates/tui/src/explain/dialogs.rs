//! What is done less often: seeing and correcting inferences, exporting, and forgetting.

use sotto_i18n::Text;
use sotto_protocol::explain::{
    CorrectInference, ExportLessons, ForgetLearning, Inference, LessonCard, LessonFormat, ReadInferences,
};

use super::strings;
use super::thread::Thread;
use crate::app::App;
use crate::panels::{Field, Item, Menu};
use crate::reading::export;
use crate::style::Tone;

pub fn more(app: &mut App, card: Option<LessonCard>) {
    let forget_topic = card.map(|LessonCard { topic, .. }| {
        let note = topic.key.clone();
        let choose = |app: &mut App| forget(app, strings::confirm_topic(topic.title), Some(topic.key));
        Item::new(strings::forget_topic(), choose).note(note).key('f')
    });
    let items = [
        Some(Item::new(strings::inferred(), inferences).key('i')),
        Some(Item::new(strings::export_markdown(), |app| save(app, LessonFormat::Markdown)).key('e')),
        Some(Item::new(strings::export_anki(), |app| save(app, LessonFormat::Anki)).key('a')),
        forget_topic,
        Some(Item::new(strings::forget_all(), |app| forget(app, strings::confirm_all(), None))),
    ];
    Menu::new(strings::title(), items.into_iter().flatten().collect()).on_cancel(back).open(app);
}

fn back(app: &mut App) {
    Thread::open(app, "", None);
}

fn inferences(app: &mut App) {
    app.request(ReadInferences {}, |app, inferences| {
        if inferences.is_empty() {
            back(app);
            return app.inform(strings::nothing_inferred());
        }
        let item = |inference: Inference| {
            let (text, about) = (inference.text.as_str().replace('\n', " "), name(&inference));
            Item::new(text, |app| examine(app, inference)).note(about)
        };
        Menu::new(strings::inferred_title(), inferences.into_iter().map(item).collect()).on_cancel(back).open(app);
    });
}

fn name(inference: &Inference) -> Text {
    if inference.stated { strings::stated(&inference.about) } else { inference.about.clone() }
}

fn examine(app: &mut App, inference: Inference) {
    let title = Text::verbatim(format!("{}: {}", name(&inference), inference.text.as_str().replace('\n', " ")));
    let Inference { id, about, text, .. } = inference;
    let removed = id.clone();
    let edit = move |app: &mut App| {
        let field = Field::new(about, strings::correct_help(), |app, text| correct(app, id, text));
        field.holding(text.as_str()).on_cancel(inferences).open(app);
    };
    let remove = |app: &mut App| correct(app, removed, String::new());
    let items = vec![Item::new(strings::correct_it(), edit).key('c'), Item::new(strings::remove_it(), remove).key('r')];
    Menu::new(title, items).on_cancel(inferences).open(app);
}

fn correct(app: &mut App, id: String, text: String) {
    app.call(CorrectInference { id, text }, |app, outcome| {
        outcome.unwrap_or_else(|failure| app.note(Tone::Error, &failure.message));
        inferences(app);
    });
}

fn save(app: &mut App, format: LessonFormat) {
    let (title, name) = match format {
        LessonFormat::Markdown => (strings::export_markdown(), "learning.md"),
        LessonFormat::Anki => (strings::export_anki(), "learning.csv"),
    };
    let accept = move |app: &mut App, typed: String| export::stream_to(app, typed.trim(), ExportLessons { format });
    Field::new(title, strings::export_where(), accept).holding(name).on_cancel(back).open(app);
}

fn forget(app: &mut App, question: Text, topic_key: Option<String>) {
    let erase = |app: &mut App| {
        back(app);
        app.call(ForgetLearning { topic_key }, |app, outcome| match outcome {
            Ok(()) => app.inform(strings::erased()),
            Err(failure) => app.note(Tone::Error, &failure.message),
        });
    };
    Menu::new(question, vec![Item::new(strings::keep(), back), Item::new(strings::erase(), erase)])
        .on_cancel(back)
        .open(app);
}
