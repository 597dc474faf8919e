//! `/export`: the session as Markdown or as the host's archive. The file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sotto_i18n::Text;
use sotto_protocol::Method;
use sotto_protocol::reading::{ExportZip, ReadAllEntries};
use sotto_protocol::session::SessionId;
use sotto_protocol::transcript::Entry;
use sotto_term::sanitize;
use tempfile::{TempDir, TempPath};

use super::source::Markdown;
use super::strings;
use crate::app::App;
use crate::panels::{Item, Menu};
use crate::style::{Tone, short_path};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
const MAX_NAME_CHARS: usize = 40;

pub fn run(app: &mut App, argument: &str) {
    let Some(session) = app.conversation.session.clone() else { return app.refuse(crate::strings::no_session()) };
    let path = resolve(argument, Path::new(&app.folder), std::env::home_dir().as_deref());
    if !path.is_dir() {
        return export_session(app, session, path);
    }
    let title = app.status().and_then(|status| status.title.as_deref());
    let stem = title.map(file_stem).filter(|stem| !stem.is_empty()).unwrap_or_else(|| file_stem(&session.0));
    let item = |label: Text, extension| {
        let (session, name) = (session.clone(), format!("{stem}.{extension}"));
        let path = path.join(&name);
        Item::new(label, |app| export_session(app, session, path)).note(name)
    };
    let formats = vec![item(strings::as_markdown(), "md").key('m'), item(strings::as_zip(), "zip").key('z')];
    Menu::new(strings::export_as(), formats).open(app);
}

/// Writes the text that `request` streams to the path that the user typed.
pub fn stream_to<M: Method<Item = String, Result = ()>>(app: &mut App, typed: &str, request: M) {
    let path = resolve(typed, Path::new(&app.folder), std::env::home_dir().as_deref());
    confirm(app, path, |export, app| export.write(app, "", request, |piece| piece));
}

fn export_session(app: &mut App, session: SessionId, path: PathBuf) {
    confirm(app, path, |export, app| export.start(app, session));
}

fn confirm(app: &mut App, path: PathBuf, start: impl FnOnce(Export, &mut App) -> io::Result<()> + 'static) {
    if path.symlink_metadata().is_err() {
        return export(app, path, false, start);
    }
    let title = strings::file_exists(sanitize::plain(&shown(&path)));
    let replace = Item::new(strings::replace_it(), |app| export(app, path, true, start));
    Menu::new(title, vec![Item::new(strings::keep_it(), |_| {}), replace]).open(app);
}

fn export(app: &mut App, path: PathBuf, replace: bool, start: impl FnOnce(Export, &mut App) -> io::Result<()>) {
    let name = shown(&path);
    app.inform(strings::exporting());
    if let Err(error) = Export::beside(path, replace).and_then(|export| start(export, app)) {
        app.flash = None;
        app.note(Tone::Error, &strings::cannot_export(name, error));
    }
}

struct Export {
    path: PathBuf,
    replace: bool,
    /// Holds the file until it is whole.
    workshop: TempDir,
}

impl Export {
    fn beside(path: PathBuf, replace: bool) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(&path);
        // Said plainly here, the error does not name the temporary folder.
        let workshop = tempfile::Builder::new().prefix(".sotto-").tempdir_in(folder).map_err(|error| error.kind())?;
        Ok(Self { path, replace, workshop })
    }

    fn start(self, app: &mut App, session: SessionId) -> io::Result<()> {
        if self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            let path = self.draft().to_string_lossy().into_owned();
            app.call(ExportZip { session, path }, |app, end| self.finish(app, end.map_err(io::Error::other)));
            return Ok(());
        }
        let mut markdown = Markdown::default();
        let title = app.status().and_then(|status| status.title.as_deref()).unwrap_or(&session.0);
        let heading = format!("# {}\n\n", sanitize::plain(title));
        let sections = move |entries: Vec<Entry>| entries.iter().map(|entry| markdown.section(&entry.body)).collect();
        self.write(app, &heading, ReadAllEntries { session }, sections)
    }

    fn write<M: Method<Result = ()>>(
        self,
        app: &mut App,
        heading: &str,
        request: M,
        mut text: impl FnMut(M::Item) -> String + Send + 'static,
    ) -> io::Result<()> {
        let mut file = File::create_new(self.draft())?;
        file.write_all(heading.as_bytes())?;
        let failed = Arc::new(Mutex::new(None));
        let note_failure = Arc::clone(&failed);
        let write = move |item| {
            if let Err(error) = file.write_all(text(item).as_bytes()) {
                *note_failure.lock().unwrap() = Some(error);
            }
        };
        app.stream(request, write, move |app, end| {
            self.finish(app, failed.lock().unwrap().take().map_or(end.map_err(io::Error::other), Err));
        });
        Ok(())
    }

    fn finish(self, app: &mut App, written: io::Result<()>) {
        let placed = written.and_then(|()| match self.replace {
            true => fs::rename(self.draft(), &self.path),
            false => Ok(TempPath::try_from_path(self.draft())?.persist_noclobber(&self.path)?),
        });
        app.flash = None;
        match placed {
            Ok(()) => app.note(Tone::Info, &strings::exported(shown(&self.path))),
            Err(error) => app.note(Tone::Error, &strings::cannot_export(shown(&self.path), error)),
        }
    }

    fn draft(&self) -> PathBuf {
        self.workshop.path().join("export")
    }
}

/// A path as people type or drag it in: bare with its spaces, in quotes, or escaped for a shell.
fn resolve(typed: &str, folder: &Path, home: Option<&Path>) -> PathBuf {
    let quoted = QUOTES.iter().find_map(|(open, close)| typed.strip_prefix(*open)?.strip_suffix(*close));
    let path = quoted.map_or_else(|| unescaped(typed), str::to_owned);
    match (path.strip_prefix(['~', '～']), home) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => home.join(rest.trim_start_matches('/')),
        _ => folder.join(path),
    }
}

fn unescaped(text: &str) -> String {
    let mut chars = text.chars();
    std::iter::from_fn(|| chars.next().map(|c| if c == '\\' { chars.next().unwrap_or(c) } else { c })).collect()
}

fn file_stem(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").chars().take(MAX_NAME_CHARS).collect()
}

fn shown(path: &Path) -> String {
    short_path(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_means_the_same_however_it_is_written() {
        let resolved = |typed| resolve(typed, Path::new("/project"), Some(Path::new("/home/u")));
        for typed in ["~/my 笔记.md", "'~/my 笔记.md'", "“～/my 笔记.md”", r"/home/u/my\ 笔记.md"] {
            assert_eq!(resolved(typed), Path::new("/home/u/my 笔记.md"), "{typed}");
        }
        assert_eq!(resolved("it's ~.md"), Path::new("/project/it's ~.md"));
        assert_eq!(file_stem("../Fix: 缓存/bug?"), "Fix-缓存-bug");
    }
}
