//! Completes paths after `@`.

mod rank;
mod score;
#[cfg(test)]
mod tests;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sotto_protocol::Result;
use sotto_protocol::files::{Candidate, Complete};
use sotto_protocol::rpc::Router;
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use self::walk::{Reach, Walk};
use crate::caller::Caller;
use crate::compute;

/// How long a folder's list outlives its last use.
const KEPT_FOR: Duration = Duration::from_secs(120);
/// A key after this much quiet begins a new completion, as a bare `@` does.
const PAUSE: Duration = Duration::from_secs(3);
/// A tree with more entries is answered from its last list while it is walked again. A smaller one is waited for.
const LARGE: usize = 5_000;
/// Matching takes time and memory by the length of the query.
const MAX_QUERY_BYTES: usize = 512;

pub fn routes(router: &mut Router<Caller>) {
    router.on(async |caller: Caller, request: Complete| {
        let home = caller.environment()?.remove(sotto_os::files::HOME_VARIABLE).map(PathBuf::from);
        caller.engine.files.complete(request, home).await
    });
}

/// The tree of the folder last completed in. People type in one terminal at a time.
#[derive(Default)]
pub struct Files(Arc<Mutex<Option<Kept>>>);

struct Kept {
    folder: PathBuf,
    latest: Walk,
    earlier: Option<Walk>,
    used: Instant,
    _expiry: AbortOnDropHandle<()>,
}

impl Files {
    async fn complete(&self, request: Complete, home: Option<PathBuf>) -> Result<Vec<Candidate>> {
        let (folder, query, limit) = (Path::new(&request.folder), request.query.trim(), request.limit as usize);
        if query.len() > MAX_QUERY_BYTES {
            return Ok(Vec::new());
        }
        let (place, name) = query.split_at(query.rfind('/').map_or(0, |slash| slash + 1));
        let in_place = async || {
            let root = match place.strip_prefix("~/").zip(home.as_ref()) {
                Some((rest, home)) => home.join(rest),
                None => folder.join(place),
            };
            let mut entries = best(Walk::start(root, Reach::Entries), name, limit).await?;
            for entry in &mut entries {
                entry.path.insert_str(0, place);
                entry.matched.iter_mut().for_each(|offset| *offset += place.len() as u32);
            }
            Ok(entries)
        };
        if ["/", "~/", "./", "../"].iter().any(|start| query.starts_with(start)) {
            return in_place().await;
        }

        let tree = self.tree(folder, query.is_empty());
        if name.is_empty() {
            let entries = in_place().await?;
            return if entries.is_empty() && !query.is_empty() { best(tree, query, limit).await } else { Ok(entries) };
        }
        let found = best(tree, query, limit).await?;
        // The tree leaves out ignored and linked folders, which can still be entered by name.
        if found.is_empty() && !place.is_empty() { in_place().await } else { Ok(found) }
    }

    /// The walk to answer from. A new completion also starts another, so that new files appear.
    fn tree(&self, folder: &Path, begins: bool) -> Walk {
        let walk = || Walk::start(folder.to_owned(), Reach::Tree);
        let mut slot = self.0.lock().unwrap();
        let (latest, earlier) = match slot.take().filter(|kept| kept.folder == folder) {
            None => (walk(), None),
            Some(kept) => match kept.latest.total() {
                None => (kept.latest, kept.earlier),
                Some(total) if begins || kept.used.elapsed() > PAUSE => {
                    (walk(), (total > LARGE).then_some(kept.latest))
                }
                Some(_) => (kept.latest, None),
            },
        };
        let answer = earlier.as_ref().unwrap_or(&latest).clone();
        let shared = self.0.clone();
        let _expiry = AbortOnDropHandle::new(tokio::spawn(async move {
            tokio::time::sleep(KEPT_FOR).await;
            shared.lock().unwrap().take();
        }));
        *slot = Some(Kept { folder: folder.to_owned(), latest, earlier, used: Instant::now(), _expiry });
        answer
    }
}

async fn best(mut walk: Walk, query: &str, limit: usize) -> Result<Vec<Candidate>> {
    walk.wait_a_moment().await;
    let query = query.to_owned();
    compute(move || rank::best(&walk.found(), &query, limit)).await
}
