//! `settings.toml`: read whole, edited in place so that comments stay, and saved all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sotto_i18n::Text;
use toml_edit::{DocumentMut, Item, TomlError};

use crate::{Field, Settings, Value, strings};

/// The engine reads the file for each call that depends on it.
const MAX_BYTES: usize = 1 << 20;

pub struct SettingsFile {
    path: PathBuf,
    /// The revision that an edit starts from.
    loaded: String,
    document: DocumentMut,
}

impl Settings {
    pub fn load(data_dir: &Path) -> Result<Self, Text> {
        SettingsFile::open(data_dir)?.settings()
    }
}

impl SettingsFile {
    /// A missing file is an empty one.
    pub fn open(data_dir: &Path) -> Result<Self, Text> {
        let path = Self::path_in(data_dir);
        let malformed = |why| strings::malformed(path.display(), &why);
        let loaded = read(&path).map_err(|error| malformed(describe(&error)))?;
        let document = loaded.parse().map_err(|error| malformed(syntax_error(&error, &loaded)))?;
        Ok(Self { path, loaded, document })
    }

    pub fn path_in(data_dir: &Path) -> PathBuf {
        data_dir.join("settings.toml")
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn settings(&self) -> Result<Settings, Text> {
        let mut settings = Settings::default();
        for field in Settings::fields() {
            if let Some(value) = self.value(field).map_err(|why| strings::malformed(self.path.display(), &why))? {
                (field.write)(&mut settings, value);
            }
        }
        Ok(settings)
    }

    /// One setting, whatever is wrong with the others.
    pub fn get(&self, field: &Field) -> Result<Value, Text> {
        Ok(self.value(field)?.unwrap_or_else(|| field.get(&Settings::default())))
    }

    /// A message for each key that is no setting: a typing mistake, or one of another version.
    pub fn ignored(&self) -> Vec<Text> {
        let keys = self.document.iter().flat_map(|(table, item)| match item.as_table_like() {
            Some(entries) => entries.iter().map(|(name, _)| format!("{table}.{name}")).collect(),
            None => vec![table.to_owned()],
        });
        keys.filter(|key| Field::find(key).is_err()).map(|key| strings::ignored_key(key, self.path.display())).collect()
    }

    pub fn set(&mut self, field: &Field, value: Value) -> Result<(), Text> {
        let mut new: toml_edit::Value = match value {
            Value::Switch(on) => on.into(),
            Value::Number(number) => number.cast_signed().into(),
            Value::Fraction(fraction) => fraction.into(),
            Value::Text(text) => text.into(),
            Value::Folders(folders) => folders.into_iter().collect(),
        };
        if self.document.is_empty() {
            // Comments in a file with no table count as its end, and would move below the new one.
            let mut first = toml_edit::Table::new();
            first.decor_mut().set_prefix(self.document.trailing().clone());
            self.document.set_trailing("");
            self.document.insert(field.table, Item::Table(first));
        }
        let table = self.document.entry(field.table).or_insert_with(toml_edit::table);
        let table = table.as_table_like_mut().ok_or_else(|| strings::not_a_table(field.table))?;
        let item = table.entry(field.name).or_insert(Item::None);
        if let Some(old) = item.as_value() {
            *new.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(new);
        Ok(())
    }

    /// Refuses if the file has changed since it was opened.
    pub fn save(self) -> Result<(), Text> {
        match self.replace() {
            Ok(true) => Ok(()),
            Ok(false) => Err(strings::stale(self.path.display())),
            Err(error) => Err(strings::unwritable(self.path.display(), &describe(&error))),
        }
    }

    fn replace(&self) -> io::Result<bool> {
        let lock = File::create(self.path.with_extension("lock"))?;
        lock.lock()?;
        if read(&self.path)? != self.loaded {
            return Ok(false);
        }
        let content = self.document.to_string();
        check_size(content.len())?;
        // A file kept with the user's dotfiles is a link, and must stay one.
        let target = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut next = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        next.write_all(content.as_bytes())?;
        next.as_file().sync_all()?;
        next.persist(target)?;
        Ok(true)
    }

    fn value(&self, field: &Field) -> Result<Option<Value>, Text> {
        let Some(table) = self.document.get(field.table) else { return Ok(None) };
        let table = table.as_table_like().ok_or_else(|| strings::not_a_table(field.table))?;
        let Some(item) = table.get(field.name) else { return Ok(None) };
        let value = (item.as_bool().map(Value::Switch))
            .or_else(|| item.as_integer()?.try_into().ok().map(Value::Number))
            .or_else(|| item.as_float().map(Value::Fraction))
            .or_else(|| {
                let folders = item.as_array()?.iter().map(|folder| folder.as_str().map(str::to_owned));
                folders.collect::<Option<_>>().map(Value::Folders)
            })
            .or_else(|| item.as_str().map(|text| Value::Text(text.replace("\r\n", "\n"))));
        let written =
            item.as_value().map_or_else(|| item.type_name().into(), |v| v.clone().decorated("", "").to_string());
        field.check(value, &written).map(Some)
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        file => check_size(file?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?)?,
    }
    String::from_utf8(bytes).map_err(|_| io::ErrorKind::InvalidData.into())
}

fn check_size(bytes: usize) -> io::Result<()> {
    if bytes > MAX_BYTES { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(()) }
}

fn describe(error: &io::Error) -> Text {
    match error.kind() {
        io::ErrorKind::FileTooLarge => strings::too_large(MAX_BYTES >> 20),
        io::ErrorKind::InvalidData => strings::not_utf8(),
        _ => Text::verbatim(error.to_string()),
    }
}

/// An input method's punctuation looks almost right, so the parser's own message would be a riddle.
fn syntax_error(error: &TomlError, source: &str) -> Text {
    let message = error.to_string();
    let before = error.span().and_then(|span| source.get(..span.start));
    let line = before.and_then(|before| source.lines().nth(before.matches('\n').count()));
    match line.and_then(|line| line.chars().find(|c| "“”‘’＝【】［］＃\u{3000}\u{a0}".contains(*c))) {
        Some(character) => {
            let hint = if character == '\u{a0}' { strings::no_break_space() } else { strings::full_width(character) };
            Text { en: format!("{message}{}", hint.en), zh: format!("{message}{}", hint.zh) }
        }
        None => Text::verbatim(message.trim_end()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(content: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), content).unwrap();
        folder
    }

    fn edited(folder: &Path, key: &str, value: &str) -> SettingsFile {
        let (mut file, field) = (SettingsFile::open(folder).unwrap(), Field::find(key).unwrap());
        file.set(field, field.parse(value).unwrap()).unwrap();
        file
    }

    #[test]
    fn every_default_can_be_written_and_read_back() {
        let folder = folder_with("");
        for field in Settings::fields() {
            edited(folder.path(), &field.key(), &field.get(&Settings::default()).to_string()).save().unwrap();
        }
        assert_eq!(Settings::load(folder.path()).unwrap(), Settings::default());
        assert_eq!(SettingsFile::open(folder.path()).unwrap().ignored(), []);
    }

    #[test]
    fn saving_keeps_comments_and_unknown_keys() {
        let folder = folder_with("# mine\n[rewrite]\n# slow relay\ntimeoutMs = 5000 # ms\nlater = 1\n");
        edited(folder.path(), "rewrite.timeoutMs", "9_000").save().unwrap();
        let file = SettingsFile::open(folder.path()).unwrap();
        assert_eq!(file.loaded, "# mine\n[rewrite]\n# slow relay\ntimeoutMs = 9000 # ms\nlater = 1\n");
        assert!(file.ignored()[0].en.starts_with("rewrite.later in"));

        let folder = folder_with("# only a comment\n");
        edited(folder.path(), "ui.language", "zh").save().unwrap();
        assert_eq!(SettingsFile::open(folder.path()).unwrap().loaded, "# only a comment\n[ui]\nlanguage = \"zh\"\n");
    }

    #[test]
    fn a_stale_edit_is_refused() {
        let folder = folder_with("");
        let late = edited(folder.path(), "ui.language", "en");
        edited(folder.path(), "ui.language", "zh").save().unwrap();
        assert!(late.save().unwrap_err().en.contains("nothing was saved"));
        assert_eq!(Settings::load(folder.path()).unwrap().ui.language, "zh");
    }

    #[test]
    fn a_file_from_windows_reads_like_a_clean_one() {
        let folder = folder_with("\u{feff}[terminal]\r\nhistory = false\r\n[rewrite]\r\nsystemPrompt = '''a\r\nb'''");
        let settings = Settings::load(folder.path()).unwrap();
        assert_eq!((settings.terminal.history, settings.rewrite.system_prompt.as_str()), (false, "a\nb"));
    }

    #[test]
    fn a_file_past_the_limit_is_neither_read_nor_written() {
        let largest = "#".repeat(MAX_BYTES);
        let folder = folder_with(&largest);
        assert!(edited(folder.path(), "ui.language", "zh").save().unwrap_err().en.contains("1 MiB"));
        assert_eq!(SettingsFile::open(folder.path()).unwrap().loaded, largest);
        assert!(Settings::load(folder_with(&(largest + "#")).path()).unwrap_err().en.contains("1 MiB"));
    }

    #[test]
    fn mistakes_are_named() {
        for (content, expected) in [
            ("[rewrite]\ntimeoutMs = 5 # ms", "rewrite.timeoutMs takes a whole number from 1000 to 600000, not 5"),
            ("[rewrite]\ntimeoutMs = -5", "not -5"),
            ("[terminal]\nhistory = \"no\"", "takes true or false"),
            ("rewrite = 1", "must be a table"),
            ("[ui]\nlanguage = “zh”", "full-width “"),
            ("[ui]\nlanguage =\u{a0}\"zh\"", "no-break space"),
            ("[ui\n", "line 1"),
            (&format!("a = {}{}", "[".repeat(1_000), "]".repeat(1_000)), "recurs"),
        ] {
            let message = Settings::load(folder_with(content).path()).unwrap_err().en;
            assert!(message.contains(expected) && message.contains("settings.toml"), "{message}");
        }
    }
}
