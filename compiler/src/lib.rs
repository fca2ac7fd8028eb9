//! An optimizing compiler from TypeScript to x86-64.

mod ir;
mod opt;

/// For playfuzz. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub mod ir {
        pub use crate::ir::*;
    }
    pub mod opt {
        pub use crate::opt::*;
    }
}
