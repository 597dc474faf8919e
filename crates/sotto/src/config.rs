//! `sotto config`: lists, reads and changes settings. It needs no host.

use std::process::ExitCode;

use serde_json::{Map, json};
use sotto_i18n::Text;
use sotto_protocol::Result;
use sotto_settings::{Field, Settings, SettingsFile, Value};

use crate::context::{Context, failed};
use crate::{cli, output, strings};

pub fn run(context: &Context, words: &[String]) -> Result<ExitCode> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let shown = match words[..] {
        [] | ["get"] => list(context),
        ["set"] | ["set", _] | ["get", _, _, ..] => return Ok(cli::wrong_usage(&strings::config_usage())),
        ["get", key] | [key] => get(context, key),
        ["set", key, value] | [key, value] => set(context, key, value),
        _ => return Ok(cli::wrong_usage(&strings::config_usage())),
    };
    let (value, text) = shown.map_err(failed)?;
    context.output.result(&value, &text)?;
    Ok(ExitCode::SUCCESS)
}

type Shown = Result<(serde_json::Value, String), Text>;

fn list(context: &Context) -> Shown {
    let file = SettingsFile::open(&context.location.home.data_dir())?;
    let settings = file.settings()?;
    file.ignored().iter().for_each(output::progress);
    let (mut all, mut text) = (Map::new(), format!("# {}\n", file.path().display()));
    for field in Settings::fields() {
        let value = to_json(field.get(&settings));
        text += &format!("{:<62}  # {}\n", format!("{} = {value}", field.key()), field.about());
        all.insert(field.key(), value);
    }
    Ok((all.into(), text))
}

fn get(context: &Context, key: &str) -> Shown {
    let value = Field::find(key)?.get(&Settings::load(&context.location.home.data_dir())?);
    Ok((to_json(value.clone()), format!("{value}\n")))
}

/// Only this value has to be right, so it can mend a file that has a wrong one.
fn set(context: &Context, key: &str, value: &str) -> Shown {
    let field = Field::find(key)?;
    let value = field.parse(value)?;
    if field.table == "keys" {
        sotto_tui::parse_keys(&value.to_string())?;
    }
    context.location.home.prepare()?;
    let mut file = SettingsFile::open(&context.location.home.data_dir())?;
    file.set(field, value.clone())?;
    file.save()?;
    Ok((to_json(value), String::new()))
}

fn to_json(value: Value) -> serde_json::Value {
    match value {
        Value::Switch(on) => json!(on),
        Value::Number(number) => json!(number),
        Value::Fraction(fraction) => json!(fraction),
        Value::Text(text) => json!(text),
        Value::Folders(folders) => json!(folders),
    }
}
