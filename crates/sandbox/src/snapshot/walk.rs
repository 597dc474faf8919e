//! Lists what may be captured, shallow folders first, so that one huge subtree cannot crowd out the rest.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use sotto_os::folder::Folder as Handle;
use sotto_os::{EntryKind, real_path};

use super::ignores::{self, Ignores};
use super::read;
use super::roots::Roots;
use super::siblings::Siblings;
use super::spool::Spool;
use super::{Listed, MAX_BATCH};
use crate::secrets;

const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 200_000;
const MAX_LISTED: usize = 2_000;

#[derive(Default)]
pub struct Found {
    /// Those that were named, those in a folder that was named, and the rest.
    pub files: [Vec<Siblings>; 3],
    pub folders: BTreeMap<Arc<str>, Listed>,
    pub links: BTreeMap<String, String>,
    /// Folders that were not listed to their end.
    pub unfinished: Vec<String>,
}

/// The permitted names in one folder.
#[derive(Default)]
struct Listing<'a> {
    folders: Vec<&'a str>,
    files: Vec<&'a str>,
    links: Vec<&'a str>,
    is_cut: bool,
}

struct Folder {
    path: String,
    depth: usize,
    ignores: Ignores,
    /// It was named, or lies in a folder that was.
    is_named: bool,
}

pub fn walk(roots: &Roots, spool: &Spool, first: &BTreeSet<String>, stop: &AtomicBool) -> io::Result<Found> {
    let tops = roots.iter().map(|root| Folder {
        path: root.name.clone(),
        depth: 0,
        ignores: Ignores::above(&root.real),
        is_named: false,
    });
    let mut walk =
        Walk { roots, spool, first, queues: [tops.collect(), [].into(), [].into()], found: Found::default(), seen: 0 };
    while let Some((rank, folder)) = (0..3).find_map(|rank| Some((rank, walk.queues[rank].pop_front()?))) {
        if stop.load(Ordering::Relaxed) {
            break;
        }
        if folder.depth > MAX_DEPTH || rank > 0 && walk.seen >= MAX_ENTRIES {
            walk.found.unfinished.push(folder.path);
        } else if let Some(handle) = roots.open_folder(&folder.path) {
            walk.visit(folder, &handle)?;
        }
    }
    Ok(walk.found)
}

struct Walk<'a> {
    roots: &'a Roots,
    spool: &'a Spool,
    first: &'a BTreeSet<String>,
    /// Folders on the way to a named path, those in a named folder, and the rest.
    queues: [VecDeque<Folder>; 3],
    found: Found,
    seen: usize,
}

impl Walk<'_> {
    fn visit(&mut self, folder: Folder, handle: &Handle) -> io::Result<()> {
        let here = self.roots.real_path(&folder.path).expect("the walk stays within the roots");
        // A name that holds a secret must not be shown.
        let entries = handle.entries().filter(|(name, _)| !secrets::suspected(name));
        let entries: BTreeMap<_, _> = entries.take(MAX_ENTRIES).collect();
        self.seen += entries.len();
        if entries.len() == MAX_ENTRIES {
            self.found.unfinished.push(folder.path.clone());
        }
        let own = ignores::FILES.into_iter().filter(|name| entries.contains_key(*name));
        let own: Vec<_> = own.filter_map(|name| read::rules(handle, name)).collect();
        let ignores = folder.ignores.with(&here, &own);

        let (mut listing, mut files) = (Listing::default(), [const { Vec::new() }; 3]);
        for (name, &kind) in &entries {
            let (path, real) = (format!("{}/{name}", folder.path), here.join(name));
            let is_folder = kind == EntryKind::Folder;
            if self.roots.excludes(&real)
                || !is_folder && secrets::is_private_file(name)
                || ignores.matches(&real, is_folder)
            {
                continue;
            }
            let rank = |is_wanted| if is_wanted { 0 } else { 2 - usize::from(folder.is_named) };
            match kind {
                EntryKind::File => files[rank(self.first.contains(&path))].push(name.as_str()),
                EntryKind::Folder => {
                    let (is_named, inside) = (self.first.contains(&path), format!("{path}/"));
                    let is_on_the_way =
                        self.first.range(inside.clone()..).next().is_some_and(|named| named.starts_with(&inside));
                    self.queues[rank(is_named || is_on_the_way)].push_back(Folder {
                        path,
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
        let path: Arc<str> = folder.path.into();
        for (found, names) in self.found.files.iter_mut().zip(files) {
            for names in names.chunks(MAX_BATCH) {
                found.push(Siblings::new(self.spool, &path, names)?);
            }
        }
        let listed = Listed { description: self.spool.add(&listing.describe(&path))?, is_cut: listing.is_cut };
        self.found.folders.insert(path, listed);
        Ok(())
    }
}

impl<'a> Listing<'a> {
    fn add(&mut self, name: &'a str, kind: EntryKind) {
        self.is_cut = self.folders.len() + self.files.len() + self.links.len() == MAX_LISTED;
        match kind {
            _ if self.is_cut => {}
            EntryKind::Folder => self.folders.push(name),
            EntryKind::Link => self.links.push(name),
            _ => self.files.push(name),
        }
    }

    fn describe(&self, path: &str) -> String {
        format!(
            "{path} as seen at review time. Ignored and private entries are left out, so absence proves nothing.\n\
             folders: {}\nlinks: {}\nfiles: {}",
            json!(self.folders),
            json!(self.links),
            json!(self.files)
        )
    }
}
