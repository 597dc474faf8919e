//! How changed files look. A preview is printed into the scrollback, so that all of it can be read before choosing.

use sotto_i18n::Text;
use sotto_protocol::branches::{ChangedFile, FileFate, FilePreview};
use sotto_term::{Line, diff, wrap};

use super::strings;
use crate::app::App;
use crate::plain;
use crate::style::{PLAIN, THEME, indent, inert, marked};

const FILE_ROWS: usize = 40;
const DIFF_ROWS: usize = 400;

/// Compares the texts on another thread, prints the preview, and hands it to `then`.
pub fn print(
    app: &mut App,
    title: Text,
    preview: FilePreview,
    then: impl FnOnce(&mut App, FilePreview) + Send + 'static,
) {
    let (mailbox, width) = (app.mailbox.clone(), if plain::is_on() { plain::WIDTH } else { app.display.width() });
    tokio::task::spawn_blocking(move || {
        let mut lines = lines(&title, &preview, width);
        if plain::is_on() {
            lines = lines.iter().map(|line| Line::plain(plain::words(line))).collect();
        }
        mailbox.post(|app| {
            app.display.print(lines);
            then(app, preview);
        });
    });
}

/// A line for each file, and their diffs.
pub fn describe(files: &[ChangedFile], width: usize) -> (Vec<Line>, Vec<Line>) {
    let (mut list, mut diffs) = (Vec::new(), Vec::new());
    for file in files {
        let changes = file.texts.as_ref().map(|texts| diff::file(&file.path, &texts.old, &texts.new, 0, &THEME));
        let (added, removed) = changes.as_ref().map_or((0, 0), |changes| (changes.added, changes.removed));
        list.extend(summary(file, added, removed, width));
        let Some(changes) = changes.filter(|changes| !changes.lines.is_empty() && diffs.len() < DIFF_ROWS) else {
            continue;
        };
        diffs.extend([Line::default(), wrap::truncate(&name(file).over(THEME.strong), width)]);
        diffs.extend(changes.lines.iter().take(FILE_ROWS).map(|line| wrap::truncate(line, width)));
        if changes.lines.len() > FILE_ROWS {
            diffs.push(Line::styled(strings::more_lines(changes.lines.len() - FILE_ROWS), THEME.muted));
        }
    }
    (list, diffs)
}

/// The diffs come first, so that what has to be weighed is next to the choices.
fn lines(title: &Text, preview: &FilePreview, width: usize) -> Vec<Line> {
    let (list, diffs) = describe(&preview.files, width.saturating_sub(2));
    let heading = |marker, style, text: Text| {
        [Line::default()].into_iter().chain(marked(marker, style, &Line::styled(text, THEME.strong), width))
    };
    let item = |text: &str| wrap::hang(&Line::plain("  "), &inert(text, PLAIN), width);
    let mut lines: Vec<_> = heading("◆", THEME.accent, title.clone()).chain(diffs.into_iter().map(indent)).collect();
    if !preview.irreversible.is_empty() {
        lines.extend(heading("!", THEME.warning.bold(), strings::irreversible()));
        lines.extend(preview.irreversible.iter().flat_map(|what| item(what.as_str())));
    }
    if !list.is_empty() {
        lines.extend(heading("·", THEME.muted, strings::restoring_would()).chain(list.into_iter().map(indent)));
        lines.extend(
            (preview.unlisted > 0).then(|| indent(Line::styled(strings::more_files(preview.unlisted), THEME.muted))),
        );
    }
    if let Some(note) = &preview.restore_note {
        lines.extend(heading("·", THEME.muted, strings::restoring_adds()).chain(item(note)));
    }
    if let Some(note) = &preview.note {
        lines.extend(heading("·", THEME.muted, strings::keeping_adds()).chain(item(note)));
    }
    lines
}

fn summary(file: &ChangedFile, added: usize, removed: usize, width: usize) -> Vec<Line> {
    let (verb, style) = match file.fate {
        FileFate::Added => (strings::create(), THEME.success),
        FileFate::Modified => (strings::change(), THEME.accent),
        FileFate::Removed => (strings::delete(), THEME.error),
    };
    let mut line = name(file);
    for (count, sign, style) in [(added, '+', THEME.success), (removed, '−', THEME.error)] {
        if count > 0 {
            line.push(format!(" {sign}{count}"), style);
        }
    }
    let is_opaque = file.texts.is_none() && !file.path.ends_with('/');
    for detail in file.permissions.clone().into_iter().chain(is_opaque.then(|| strings::no_diff().into())) {
        line.push(format!(" · {detail}"), THEME.muted);
    }
    if let Some(mark) = file.by.mark() {
        line.push(format!("  ! {mark}"), THEME.warning);
    }
    wrap::hang(&Line::styled(format!("{verb} "), style), &line, width)
}

fn name(file: &ChangedFile) -> Line {
    inert(&file.path.replace(char::is_control, "?"), PLAIN)
}
