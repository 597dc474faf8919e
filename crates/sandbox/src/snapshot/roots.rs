//! The folders that may be captured, and the only way into them: by handle, a name at a time, following no link.

use std::iter;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use sotto_os::folder::Folder;
use sotto_os::{files, real_path};

use super::{CaptureError, Scope};
use crate::secrets;

const NOT_SOURCE: [&str; 3] = [".git", "node_modules", ".venv"];

pub struct Roots {
    roots: Vec<Root>,
    protected: Vec<PathBuf>,
}

pub struct Root {
    /// Its virtual path.
    pub name: String,
    pub real: PathBuf,
    /// As the user knows it, perhaps through a link.
    given: PathBuf,
    handle: Folder,
}

impl Roots {
    pub fn open(scope: &Scope) -> Result<Self, CaptureError> {
        let mut this = Self { roots: Vec::new(), protected: scope.protected.iter().map(real).collect() };
        for (index, given) in iter::once(&scope.project).chain(&scope.additional).cloned().enumerate() {
            let unreadable = |error| CaptureError::Unreadable(given.clone(), error);
            let real = real_path(&given).map_err(unreadable)?;
            if is_too_broad(&real, scope.home.as_deref()) {
                return Err(CaptureError::TooBroad(given));
            }
            if real.ancestors().any(|folder| this.excludes(folder)) {
                return Err(CaptureError::Protected(given));
            }
            if let Some(other) =
                this.iter().find(|other| other.real.starts_with(&real) || real.starts_with(&other.real))
            {
                return Err(CaptureError::Overlap(other.given.clone(), given));
            }
            let handle = Folder::open(&real).map_err(unreadable)?;
            let name = if index == 0 { "/project".to_owned() } else { format!("/external-{index}") };
            this.roots.push(Root { name, real, given, handle });
        }
        Ok(this)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Root> {
        self.roots.iter()
    }

    /// Whether nothing at or below this real path may be captured.
    pub fn excludes(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        secrets::is_private_folder(&name)
            || secrets::is_login_file(&folder, &name)
            || NOT_SOURCE.iter().any(|folder| name.eq_ignore_ascii_case(folder))
            || self.protected.iter().any(|protected| protected.as_os_str().eq_ignore_ascii_case(path))
    }

    /// By the text alone. `None` if it lies under no root.
    pub fn virtual_path(&self, path: &str) -> Option<String> {
        let project = &self.roots[0];
        let mut clean = PathBuf::new();
        for component in project.real.join(path).components() {
            match component {
                Component::ParentDir => drop(clean.pop()),
                component => clean.push(component),
            }
        }
        // A real folder may itself be called `/project`, and then the virtual one wins. The join adds the drive.
        let named = self.iter().find_map(|root| root.name_for(&clean, &project.real.join(&root.name)));
        named.filter(|_| path.starts_with('/')).or_else(|| self.at(&clean))
    }

    /// The virtual path for a real one.
    pub fn at(&self, path: &Path) -> Option<String> {
        self.iter().find_map(|root| root.name_for(path, &root.real).or_else(|| root.name_for(path, &root.given)))
    }

    /// The real path for a virtual one.
    pub fn real_path(&self, path: &str) -> Option<PathBuf> {
        let (root, below) = self.split(path)?;
        Some(root.real.iter().chain(Path::new(below)).collect())
    }

    /// The root of a virtual path, and the rest of it.
    fn split<'a>(&self, path: &'a str) -> Option<(&Root, &'a str)> {
        self.iter().find_map(|root| match path.strip_prefix(&root.name)? {
            "" => Some((root, "")),
            below => Some((root, below.strip_prefix('/')?)),
        })
    }

    pub fn open_folder(&self, path: &str) -> Option<Folder> {
        let (root, below) = self.split(path)?;
        let mut names = below.split('/').map(|name| if name.is_empty() { "." } else { name });
        let top = root.handle.folder(names.next()?)?;
        names.try_fold(top, |folder, name| folder.folder(name))
    }
}

impl Root {
    fn name_for(&self, path: &Path, prefix: &Path) -> Option<String> {
        match path.strip_prefix(prefix).ok()?.to_str()? {
            "" => Some(self.name.clone()),
            below => Some(format!("{}/{}", self.name, below.replace(MAIN_SEPARATOR, "/"))),
        }
    }
}

fn is_too_broad(folder: &Path, home: Option<&Path>) -> bool {
    folder.parent().is_none()
        || files::shared_folders().iter().any(|shared| folder == real(shared))
        || files::system_folders().iter().any(|system| folder.starts_with(real(system)))
        || files::home_parents().iter().map(real).any(|homes| folder == homes || folder.parent() == Some(&homes))
        || home.is_some_and(|home| real(home).starts_with(folder))
}

/// Many of these folders are links: `/tmp` on macOS, `/bin` on Linux.
fn real(path: impl AsRef<Path>) -> PathBuf {
    real_path(&path).unwrap_or_else(|_| path.as_ref().to_owned())
}
