//! The graph interpreter.

use playc::internals::ir::Module;
use playc_oracle::Fuel;

use crate::failure::{Behaviour, Kind};

/// Whether campaigns use it.
pub const IS_READY: bool = false;

/// Runs a program that cost the oracle `used`. A broken stamp ends it with [`Kind::CheckFailed`].
pub fn run(_module: &Module, _used: Fuel) -> Behaviour {
    Behaviour::broken(Kind::CheckFailed, "interpreter", "the graph interpreter is not written yet")
}
