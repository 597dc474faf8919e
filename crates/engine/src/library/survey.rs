//! Tells which sessions have changed from the sizes and times of their files, which are never opened. The host's own
//! list says the same, but opens every session to do so.

use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// A stamp for each folder below `root` that has only files, by the folder's name. What cannot be seen is left out.
pub fn stamps(root: &Path) -> HashMap<String, String> {
    let (mut stamps, mut folders) = (HashMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        let (mut files, mut is_leaf) = (Vec::new(), folder != root);
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
                is_leaf = false;
            } else if let Ok(about) = entry.metadata() {
                files.push((entry.file_name(), about.len(), about.modified().ok()));
            }
        }
        if let Some(name) = folder.file_name().filter(|_| is_leaf && !files.is_empty()) {
            files.sort();
            let mut hasher = DefaultHasher::new();
            files.hash(&mut hasher);
            stamps.insert(name.to_string_lossy().into_owned(), hasher.finish().to_string());
        }
    }
    stamps
}
