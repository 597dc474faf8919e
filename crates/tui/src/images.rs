//! Attaching images: from the clipboard, a pasted or dropped path, or `/attach`.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;

use sotto_i18n::Text;
use sotto_os::clipboard::{self, NoImage};
use sotto_protocol::session::{CheckImages, Image};
use sotto_term::composer::{Attachment, Draft};

use crate::app::App;
use crate::strings;

const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "webp"];
/// Above any limit of the host's, whose own are checked later. It keeps a wrong path from filling the disk.
const MAX_BYTES: u64 = 64 << 20;
/// Our copies are for drafts and history. The host keeps its own of what was sent.
const KEPT_FOR: Duration = Duration::from_secs(90 * 24 * 3600);

pub fn of(draft: &Draft) -> Vec<Image> {
    draft.attachments().map(|Attachment { name, path }| Image { name: name.clone(), path: path.clone() }).collect()
}

/// `/attach PATH…`, or with no path the clipboard.
pub fn command(app: &mut App, argument: &str) -> bool {
    if argument.is_empty() {
        from_clipboard(app);
        return true;
    }
    match files_named(argument, &app.folder) {
        Some(paths) => attach_files(app, &paths),
        None => {
            app.refuse(strings::no_such_file(argument));
            false
        }
    }
}

/// Attaches a paste that is nothing but paths of images, which is what dropping files on a terminal gives.
pub fn take_paste(app: &mut App, text: &str) -> bool {
    let is_image = |path: &PathBuf| {
        path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    // A relative name such as `logo.png` is more likely being talked about.
    let paths = files_named(text, "").filter(|paths| paths.iter().all(|path| path.is_absolute() && is_image(path)));
    paths.is_some_and(|paths| attach_files(app, &paths))
}

pub fn from_clipboard(app: &mut App) {
    let (mailbox, data_dir) = (app.mailbox.clone(), app.data_dir.clone());
    std::thread::spawn(move || {
        let stored = match clipboard::image() {
            Ok(png) => store(&data_dir, "clipboard.png", png.as_slice()),
            Err(NoImage::NoTool) => Err(strings::no_clipboard_tool()),
            Err(NoImage::OtherContent) => Err(strings::clipboard_has_no_image()),
        };
        mailbox.post(|app| _ = attach(app, stored.map(|one| vec![one])));
    });
}

fn attach_files(app: &mut App, paths: &[PathBuf]) -> bool {
    let copy = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        store(&app.data_dir, &name, File::open(path).map_err(|error| strings::cannot_attach(&name, error))?)
    };
    let stored = paths.iter().map(copy).collect();
    attach(app, stored)
}

fn attach(app: &mut App, stored: Result<Vec<Attachment>, Text>) -> bool {
    let Ok(attachments) = stored.map_err(|why| app.refuse(why)) else { return false };
    attachments.into_iter().for_each(|attachment| app.composer.attach(attachment));
    // Sending checks again. This is so that the user hears before writing the rest.
    app.ask(CheckImages { session: app.conversation.session.clone(), images: of(&app.composer.draft()) });
    true
}

/// A copy, because a screenshot's temporary file may be gone by the time that the draft is sent.
fn store(data_dir: &Path, name: &str, content: impl Read) -> Result<Attachment, Text> {
    let folder = data_dir.join("images");
    for old in fs::read_dir(&folder).into_iter().flatten().flatten() {
        if old.metadata().and_then(|file| file.modified()).is_ok_and(|at| at.elapsed().is_ok_and(|age| age > KEPT_FOR))
        {
            let _ = fs::remove_file(old.path());
        }
    }
    let copy = || {
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new().prefix("image-").tempfile_in(&folder)?;
        if io::copy(&mut content.take(MAX_BYTES + 1), &mut file)? > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        io::Result::Ok(file.keep()?.1)
    };
    let path = copy().map_err(|error| strings::cannot_attach(name, error))?;
    Ok(Attachment { name: name.to_owned(), path: path.to_string_lossy().into_owned() })
}

/// The files that `text` names, if that is all it does: one a line as they are, or quoted as for a shell.
fn files_named(text: &str, folder: &str) -> Option<Vec<PathBuf>> {
    let text = Some(text.trim()).filter(|text| (1..16_384).contains(&text.len()))?;
    let file = |name: &str| {
        let name = name.trim().trim_matches(['“', '”']);
        let path = match (name.strip_prefix("file://"), name.strip_prefix("~/")) {
            (Some(encoded), _) => PathBuf::from(&*percent_encoding::percent_decode_str(encoded).decode_utf8().ok()?),
            (_, Some(rest)) => std::env::home_dir()?.join(rest),
            _ => Path::new(folder).join(name),
        };
        path.is_file().then_some(path)
    };
    let as_they_are = text.lines().map(file).collect::<Option<Vec<_>>>();
    // Where a backslash separates names it escapes nothing.
    let quoted = text.replace(MAIN_SEPARATOR, "/");
    as_they_are
        .or_else(|| shlex::split(&quoted)?.iter().map(|word| file(word)).collect())
        .filter(|paths| !paths.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_read_as_terminals_and_people_write_them() {
        let folder = tempfile::tempdir().unwrap();
        let (root, file) = (folder.path().to_str().unwrap(), folder.path().join("屏幕 截图.png"));
        fs::write(&file, "").unwrap();
        for text in [
            format!("{root}/屏幕 截图.png\n"),
            format!("'{root}/屏幕 截图.png' "),
            #[cfg(unix)]
            format!("{root}/屏幕\\ 截图.png"),
            format!("file://{root}/%E5%B1%8F%E5%B9%95%20截图.png\r\n"),
            "“屏幕 截图.png”".to_owned(),
        ] {
            assert_eq!(files_named(&text, root), Some(vec![file.clone()]), "{text}");
        }
        for text in ["", "# a comment", "look at '屏幕 截图.png'", root] {
            assert_eq!(files_named(text, root), None, "{text}");
        }
    }
}
