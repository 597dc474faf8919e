//! Spreads a slice over the processor's cores.

use std::iter;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

const MAX_THREADS: usize = 8;

/// Runs `work` on chunks of `size` items until it returns `None`, and joins the results in order. Chunks are begun in order
/// too, so work that stops because it has found enough has covered the start of the slice.
pub fn chunks<'a, T: Sync, R: Send>(
    items: &'a [T],
    size: usize,
    work: impl Fn(&'a [T]) -> Option<Vec<R>> + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_chunks = || {
        let one = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            Some((index, work(items.chunks(size).nth(index)?)?))
        };
        iter::from_fn(one).collect::<Vec<_>>()
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let threads = cores.min(MAX_THREADS).min(items.len().div_ceil(size));
    let mut done = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(take_chunks)).collect();
        let mut done = take_chunks();
        done.extend(others.into_iter().flat_map(|other| other.join().expect("the work does not panic")));
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    let unbroken = done.into_iter().enumerate().take_while(|(place, (index, _))| place == index);
    unbroken.flat_map(|(_, (_, results))| results).collect()
}
