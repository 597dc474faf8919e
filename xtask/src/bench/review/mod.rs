//! How soon a review has something to show.

mod first_finding;
mod snapshot;

use super::figure::Figure;
use super::rig::Rig;

pub fn measure(rig: &Rig) -> Vec<Figure> {
    first_finding::measure(rig).into_iter().chain(snapshot::measure(rig)).collect()
}
