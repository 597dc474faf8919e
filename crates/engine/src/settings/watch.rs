//! Tells features that the settings have changed, whoever saved them.

use std::fs;
use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use sotto_settings::SettingsFile;
use tokio::sync::watch;

pub struct Watcher {
    changed: watch::Sender<()>,
    _files: Option<RecommendedWatcher>,
}

impl Watcher {
    /// Where files cannot be watched, a change still applies to whatever starts after it.
    pub fn start(data_dir: &Path) -> Self {
        let changed = watch::Sender::new(());
        let files = watch_file(SettingsFile::path_in(data_dir), changed.clone());
        Self { changed, _files: files.inspect_err(|error| eprintln!("sotto: cannot watch the settings: {error}")).ok() }
    }

    pub fn subscribe(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }
}

fn watch_file(path: PathBuf, changed: watch::Sender<()>) -> notify::Result<RecommendedWatcher> {
    // The file may be a link into the user's dotfiles. A save replaces it, so it is the folders that are watched.
    let paths = [fs::canonicalize(&path).unwrap_or_else(|_| path.clone()), path];
    let names = paths.clone().map(|path| path.file_name().map(ToOwned::to_owned));
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let is_ours = |path: &PathBuf| names.iter().any(|name| name.as_deref() == path.file_name());
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            changed.send_replace(());
        }
    })?;
    for folder in paths.iter().filter_map(|path| path.parent()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}

#[cfg(all(test, unix))]
mod tests {
    use sotto_settings::{Field, Value};

    use super::*;

    #[tokio::test]
    async fn a_save_is_noticed_also_through_a_link() {
        let (data_dir, dotfiles) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        fs::write(dotfiles.path().join("sotto.toml"), "").unwrap();
        std::os::unix::fs::symlink(dotfiles.path().join("sotto.toml"), SettingsFile::path_in(data_dir.path())).unwrap();
        let watcher = Watcher::start(data_dir.path());
        let mut changes = watcher.subscribe();

        let mut file = SettingsFile::open(data_dir.path()).unwrap();
        file.set(Field::find("search.index").unwrap(), Value::Switch(false)).unwrap();
        file.save().unwrap();
        tokio::time::timeout(std::time::Duration::from_secs(60), changes.changed()).await.unwrap().unwrap();
    }
}
