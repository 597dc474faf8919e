//! Answers from files. Their writer may take longer than any deadline of the product, so no request is kept waiting:
//! one with no answer yet is written out and refused. Files are named by their content, so a run can be taken up again,
//! and after a change to a prompt only the requests that changed are new.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::{fs, io};

use anyhow::{Context, Result};
use regex::Regex;
use sotto_testkit::{Model, Reply};

pub struct Relay {
    /// Where the answer belongs, and the request.
    unanswered: Receiver<(PathBuf, String)>,
}

impl Relay {
    /// The arms have a folder each, so that whoever answers the plain prompts need never see Sotto's.
    pub fn serve(model: &Model, folder: PathBuf) -> Result<Self> {
        let [ours, plain] = ["sotto", "plain"].map(|arm| folder.join(arm));
        fs::create_dir_all(&ours)
            .and_then(|()| fs::create_dir_all(&plain))
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        let varying = Regex::new(r#"call_\d+|"review_time":\{[^}]*\}"#)?;
        let (note, unanswered) = mpsc::channel();
        model.answer_with(move |request| {
            let (text, mut name) = (request.readable(), DefaultHasher::new());
            varying.replace_all(&text, "").hash(&mut name);
            let folder = if request.system().is_empty() { &plain } else { &ours };
            let path = folder.join(format!("{:012}.answer.txt", name.finish() % 1_000_000_000_000));
            Some(answer_in(&path).map(|answer| Reply::relayed(&answer)).unwrap_or_else(|| {
                let _ = note.send((path, text));
                Reply::status(400)
            }))
        });
        Ok(Self { unanswered })
    }

    /// Writes out the requests that were refused since the last call, and gives the paths of their answers.
    pub fn take_unanswered(&self) -> io::Result<Vec<PathBuf>> {
        let post = |(answer, request): (PathBuf, String)| {
            // Renamed into place, so that a watcher never reads half a request.
            let partial = answer.with_extension("partial");
            fs::write(&partial, request)?;
            fs::rename(partial, answer.with_extension("").with_extension("request.md"))?;
            Ok(answer)
        };
        self.unanswered.try_iter().map(post).collect()
    }
}

pub fn answer_in(path: &Path) -> Option<String> {
    fs::read(path).ok().filter(|bytes| !bytes.is_empty()).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}
