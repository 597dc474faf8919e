//! `key: value` lines under `### [severity] title` headings.

use std::sync::LazyLock;

use regex::Regex;
use sotto_protocol::review::Severity;

#[derive(Default)]
pub struct Section {
    pub title: String,
    fields: Vec<(String, String)>,
}

impl Section {
    pub fn all(&self, key: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |(name, _)| name == key).map(|(_, value)| value.trim())
    }

    pub fn one(&self, key: &str) -> Option<&str> {
        self.all(key).next().filter(|value| !is_nothing(value))
    }
}

/// What comes before the first annotation, and the annotations.
pub fn sections(answer: &str) -> (Section, Vec<(Severity, Section)>) {
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let keys = "evidence|reason|outcome|ruling|verdict|block|anchor|comment|repeats";
        Regex::new(&format!(r"(?i)^[\s\-*#]*({keys})\**\s*[:：](?:\*\*)?(.*)")).expect("the pattern is valid")
    });
    static NOTE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^[\s#*]*[\[【](blocker|nit)[\]】](?:\*\*)?(.*)").expect("the pattern is valid")
    });
    let (mut head, mut notes, mut continues) = (Section::default(), Vec::<(Severity, Section)>::new(), false);
    for line in answer.lines().filter(|line| !is_fence(line)) {
        let section = notes.last_mut().map_or(&mut head, |(_, section)| section);
        if let Some(field) = FIELD.captures(line) {
            section.fields.push((field[1].to_lowercase(), field[2].to_owned()));
            continues = true;
        } else if let Some(note) = NOTE.captures(line) {
            let severity = if note[1].eq_ignore_ascii_case("nit") { Severity::Nit } else { Severity::Blocker };
            notes.push((severity, Section { title: note[2].trim_end_matches('*').to_owned(), fields: Vec::new() }));
            continues = false;
        } else if let Some((key, value)) = section.fields.last_mut() {
            // Only a comment has paragraphs.
            continues &= key == "comment" || !line.trim().is_empty() && heading(line).is_none();
            if continues {
                value.extend(["\n", line]);
            }
        }
    }
    (head, notes)
}

pub fn heading(line: &str) -> Option<&str> {
    line.trim_start_matches('\u{feff}').trim_start().strip_prefix("##")
}

pub fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

pub fn is_nothing(value: &str) -> bool {
    let bare = value.trim_matches(|c: char| c.is_whitespace() || "-*_.。()（）".contains(c));
    ["", "none", "n/a", "无"].contains(&bare.to_lowercase().as_str())
}

/// The first word, in lower case and without its decoration.
pub fn word(value: &str) -> String {
    value.split(|c: char| !c.is_ascii_alphanumeric()).find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
}
