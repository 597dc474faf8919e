//! `/settings`: a form made from the schema. Each change is saved and applied by itself.

use std::cell::Cell;
use std::rc::Rc;

use sotto_i18n::Text;
use sotto_protocol::controls::{FindModels, Models};
use sotto_settings::{Field, Kind, Settings, SettingsFile, Value};
use sotto_term::{line, wrap};
use tokio_util::task::AbortOnDropHandle;

use super::{choice, column, notes, route_choices, strings};
use crate::app::App;
use crate::panels::{self, Item, Menu};
use crate::parse_keys;
use crate::style::{PLAIN, inert, padded};

const VALUE_CELLS: usize = 40;
const SECOND_OPINIONS: [&str; 2] = ["advisor.enabled", "review.enabled"];

/// The request for what the host offers.
struct Offers {
    editing: Editing,
    _request: AbortOnDropHandle<()>,
}

/// One setting being changed, and the revision of the file that the user was shown.
#[derive(Clone)]
struct Editing {
    field: &'static Field,
    current: Value,
    default: Value,
    file: Rc<Cell<Option<SettingsFile>>>,
}

pub fn run(app: &mut App, key: &str) {
    match Field::find(key) {
        Ok(field) => edit(app, field),
        Err(_) if key.is_empty() => list(app, None),
        Err(_) => {
            list(app, None);
            app.refuse(strings::no_such_choice(key));
        }
    }
}

/// With the setting selected that the user comes back from.
fn list(app: &mut App, from: Option<&Field>) {
    app.load_settings();
    let (cells, defaults) = (column(app, Settings::fields().map(Field::key)), Settings::default());
    let item = |field: &'static Field| {
        let value = field.get(&app.settings);
        let changed = (value != field.get(&defaults)).then(strings::changed);
        let note = notes([Some(show(&value)), changed, Some(field.about())]);
        Item::new(padded(&field.key(), cells), move |app| edit(app, field)).note(note)
    };
    let row = from.and_then(|from| Settings::fields().position(|field| field.key() == from.key())).unwrap_or_default();
    let items = Settings::fields().map(item).chain([both_opinions(app, cells)]).collect();
    Menu::new(strings::settings(), items).searchable().at(row).open(app);
}

/// One switch for the advisor and the review.
fn both_opinions(app: &App, cells: usize) -> Item {
    let is_on = app.settings.advisor.enabled || app.settings.review.enabled;
    let switch = move |app: &mut App| {
        let saved = SettingsFile::open(&app.data_dir).and_then(|mut file| {
            SECOND_OPINIONS.iter().try_for_each(|key| file.set(Field::find(key)?, Value::Switch(!is_on)))?;
            file.save()
        });
        list(app, None);
        match saved {
            Ok(()) => app.inform(strings::setting_saved(SECOND_OPINIONS.join(", "), &show(&Value::Switch(!is_on)))),
            Err(why) => app.refuse(why),
        }
    };
    let note = notes([Some(show(&Value::Switch(is_on))), Some(strings::switches_both())]);
    Item::new(padded("advisor + review", cells), switch).note(note)
}

fn show(value: &Value) -> Text {
    match value {
        Value::Switch(true) => strings::on(),
        Value::Switch(false) => strings::off(),
        value if value.to_string().is_empty() => strings::empty(),
        value => Text::verbatim(wrap::truncate(&inert(&value.to_string(), PLAIN), VALUE_CELLS).text()),
    }
}

fn edit(app: &mut App, field: &'static Field) {
    let file = match SettingsFile::open(&app.data_dir) {
        Ok(file) => file,
        Err(why) => return app.refuse(why),
    };
    // A file with one wrong value can still be mended here.
    let current = field.get(file.settings().as_ref().unwrap_or(&app.settings));
    let default = field.get(&Settings::default());
    let editing = Editing { field, current, default, file: Rc::new(Cell::new(Some(file))) };
    let items = match field.kind {
        Kind::Switch => editing.choices(app, [true, false].map(Value::Switch).into()),
        Kind::OneOf(names) => editing.choices(app, names.iter().map(|name| Value::Text((*name).to_owned())).collect()),
        Kind::Number(..) | Kind::NumberOrAuto(..) | Kind::Fraction(..) | Kind::Shaped(..) => return editing.ask(app),
        Kind::Text | Kind::Route(_) | Kind::Folders(_) => editing.text_choices(app, Vec::new()),
    };
    let menu = Menu::new(editing.title(), items).on_cancel(move |app| list(app, Some(field)));
    match field.kind {
        Kind::Route(_) => menu.holding(editing.ask_for_offers(app)).open(app),
        _ => menu.open(app),
    }
}

impl Editing {
    fn title(&self) -> Text {
        Text::verbatim(format!("{} · {}", self.field.key(), self.field.about()))
    }

    fn saving(&self, label: impl Into<String>, value: Value) -> Item {
        let editing = self.clone();
        Item::new(label, |app| editing.save(app, value))
    }

    fn choices(&self, app: &App, values: Vec<Value>) -> Vec<Item> {
        let cells = column(app, values.iter().map(|value| String::from(show(value))));
        let item = |value: Value| {
            let note = notes([(value == self.default).then(strings::default)]);
            self.saving(choice(show(&value).as_str(), cells, value == self.current), value).note(note)
        };
        values.into_iter().map(item).collect()
    }

    /// Nothing can be typed for an empty value, so it is a choice of its own.
    fn text_choices(&self, app: &App, offered: Vec<String>) -> Vec<Item> {
        let mut values = [self.default.clone()].into_iter().chain(self.field.parse("")).collect::<Vec<_>>();
        values.dedup();
        if !values.contains(&self.current) {
            values.insert(0, self.current.clone());
        }
        let offered: Vec<_> = offered.into_iter().map(Value::Text).filter(|value| !values.contains(value)).collect();
        values.extend(offered);
        let editing = self.clone();
        [Item::new(strings::type_a_value(), |app| editing.ask(app))]
            .into_iter()
            .chain(self.choices(app, values))
            .collect()
    }

    /// The menu does not wait for the host, which may be down.
    fn ask_for_offers(self, app: &mut App) -> Offers {
        let request = app.call(FindModels { name: String::new(), effort: None }, |app, models| {
            let Ok(Models { offers, .. }) = models else { return };
            let Some(editing) = Menu::fed_by::<Offers>(app).map(|(_, asked)| asked.editing.clone()) else { return };
            let conversation = app.status().and_then(|status| status.route.as_ref());
            let items =
                editing.text_choices(app, route_choices::of(editing.field, &app.settings, conversation, &offers));
            if let Some((menu, _)) = Menu::fed_by::<Offers>(app) {
                menu.refill(items);
            }
        });
        Offers { editing: self, _request: AbortOnDropHandle::new(request) }
    }

    fn ask(self, app: &mut App) {
        let allowed = match self.field.kind {
            Kind::Text | Kind::Route(_) => self.binds_keys().then(strings::key_names),
            kind => Some(strings::allowed(&kind.expects())),
        };
        let help = notes([Some(strings::now_and_default(&show(&self.current), &show(&self.default))), allowed]);
        // Text that is too long to show is too long to type again.
        let long = Some(self.current.to_string()).filter(|text| line::width(text) > VALUE_CELLS);
        let setting = self.field;
        let field = panels::Field::new(self.title(), Text::verbatim(help), |app, typed| match self.read(&typed) {
            Ok(value) => self.save(app, value),
            Err(why) => {
                self.ask(app);
                app.refuse(why);
            }
        });
        let field = match long {
            Some(text) => field.prose().holding(&text),
            None => field,
        };
        field.on_cancel(move |app| list(app, Some(setting))).open(app);
    }

    fn binds_keys(&self) -> bool {
        self.field.table == "keys"
    }

    fn read(&self, typed: &str) -> Result<Value, Text> {
        if self.binds_keys() {
            parse_keys(typed)?;
        }
        self.field.parse(typed.trim())
    }

    fn save(self, app: &mut App, value: Value) {
        let Some(mut file) = self.file.take() else { return };
        let saved = strings::setting_saved(self.field.key(), &show(&value));
        let outcome = file.set(self.field, value).and_then(|()| file.save());
        list(app, Some(self.field));
        match outcome {
            Ok(()) => app.inform(saved),
            Err(why) => app.refuse(why),
        }
    }
}
