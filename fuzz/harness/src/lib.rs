//! Differential fuzzing for playc.

mod blame;
mod error;
mod external;
mod failure;
mod fault;
mod guard;
mod interpret;
mod native;
mod pipeline;
mod process;
mod reduce;
mod runner;
mod subject;
mod triage;
mod variant;

pub use error::Error;
pub use failure::Kind;

/// For this crate's tests. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub use crate::failure::{Behaviour, Ending, Failure};
    pub use crate::fault::{Damage, FAULTS, Fault};
    pub use crate::runner::Runner;
    pub use crate::subject::{Rejection, Subject};
    pub use crate::variant::{Engine, Setup, Variant};
}
