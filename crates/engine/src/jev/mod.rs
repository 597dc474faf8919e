//! Optional checks by Jev, an outside judge. Whatever becomes of one, the result that it checks stands.

mod advice;
mod evidence;
mod exchange;
mod key;
pub mod response;
mod strings;

pub use advice::{Advised, check_advice};
pub use evidence::{Claim, check_evidence};
pub use key::routes;
