//! Lists what may be captured, shallow folders first, so that one huge subtree cannot crowd out the rest.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use sotto_os::folder::Folder as Handle;
use sotto_os::{EntryKind, real_path};

use super::ignores::{self, Ignores};
use super::read;
use super::roots::Roots;
use crate::secrets;

const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 200_000;
const MAX_LISTED: usize = 2_000;

#[derive(Default)]
pub struct Found {
    /// Those that were named, those in a folder that was named, and the rest.
    pub files: [Vec<String>; 3],
    pub folders: BTreeMap<String, Listing>,
    pub links: BTreeMap<String, String>,
    pub gaps: BTreeSet<String>,
}

/// The permitted names in one folder.
#[derive(Default)]
pub struct Listing {
    folders: Vec<String>,
    files: Vec<String>,
    links: Vec<String>,
    pub is_cut: bool,
}

struct Folder {
    path: String,
    real: PathBuf,
    depth: usize,
    ignores: Ignores,
    /// It was named, or lies in a folder that was.
    is_named: bool,
}

pub fn walk(roots: &Roots, first: &BTreeSet<String>, stop: &AtomicBool) -> Found {
    let tops = roots.iter().map(|root| Folder {
        path: root.name.clone(),
        real: root.real.clone(),
        depth: 0,
        ignores: Ignores::above(&root.real),
        is_named: false,
    });
    let mut walk =
        Walk { roots, first, queues: [tops.collect(), [].into(), [].into()], found: Found::default(), seen: 0 };
    while let Some((rank, folder)) = (0..3).find_map(|rank| Some((rank, walk.queues[rank].pop_front()?))) {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        if folder.depth > MAX_DEPTH || rank > 0 && walk.seen >= MAX_ENTRIES {
            walk.found.gaps.insert(folder.path + "/");
        } else if let Some(handle) = roots.open_folder(&folder.path) {
            walk.visit(folder, &handle);
        }
    }
    walk.found
}

struct Walk<'a> {
    roots: &'a Roots,
    first: &'a BTreeSet<String>,
    /// Folders on the way to a named path, those in a named folder, and the rest.
    queues: [VecDeque<Folder>; 3],
    found: Found,
    seen: usize,
}

impl Walk<'_> {
    fn visit(&mut self, folder: Folder, handle: &Handle) {
        // A name that holds a secret must not be shown.
        let entries = handle.entries().filter(|(name, _)| !secrets::suspected(name));
        let entries: BTreeMap<_, _> = entries.take(MAX_ENTRIES).collect();
        self.seen += entries.len();
        if entries.len() == MAX_ENTRIES {
            self.found.gaps.insert(format!("{}/", folder.path));
        }
        let own = ignores::FILES.into_iter().filter(|name| entries.contains_key(*name));
        let own: Vec<_> = own.filter_map(|name| read::rules(handle, name)).collect();
        let ignores = folder.ignores.with(&folder.real, &own);

        let mut listing = Listing::default();
        for (name, kind) in entries {
            let (path, real) = (format!("{}/{name}", folder.path), folder.real.join(&name));
            let is_folder = kind == EntryKind::Folder;
            if self.roots.excludes(&real)
                || !is_folder && secrets::is_private_file(&name)
                || ignores.matches(&real, is_folder)
            {
                continue;
            }
            let rank = |is_wanted| if is_wanted { 0 } else { 2 - usize::from(folder.is_named) };
            match kind {
                EntryKind::File => self.found.files[rank(self.first.contains(&path))].push(path),
                EntryKind::Folder => {
                    let (is_named, inside) = (self.first.contains(&path), format!("{path}/"));
                    let is_on_the_way =
                        self.first.range(inside.clone()..).next().is_some_and(|named| named.starts_with(&inside));
                    self.queues[rank(is_named || is_on_the_way)].push_back(Folder {
                        path,
                        real,
                        depth: folder.depth + 1,
                        ignores: ignores.clone(),
                        is_named: is_named || folder.is_named,
                    });
                }
                // Nothing is read through a link. It is another name for what is captured under its own.
                EntryKind::Link => {
                    let target = real_path(&real).ok().and_then(|target| self.roots.at(&target));
                    self.found.links.extend(target.map(|target| (path, target)));
                }
                EntryKind::Other => continue,
            }
            listing.add(name, kind);
        }
        self.found.folders.insert(folder.path, listing);
    }
}

impl Listing {
    fn add(&mut self, name: String, kind: EntryKind) {
        self.is_cut = self.folders.len() + self.files.len() + self.links.len() == MAX_LISTED;
        match kind {
            _ if self.is_cut => {}
            EntryKind::Folder => self.folders.push(name),
            EntryKind::Link => self.links.push(name),
            _ => self.files.push(name),
        }
    }

    pub fn describe(&self, path: &str) -> String {
        format!(
            "{path} as seen at review time. Ignored and private entries are left out, so absence proves nothing.\n\
             folders: {}\nlinks: {}\nfiles: {}",
            json!(self.folders),
            json!(self.links),
            json!(self.files)
        )
    }
}
