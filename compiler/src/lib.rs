//! An optimizing compiler from TypeScript to x86-64.

mod ir;
mod opt;
mod x64;

/// For playfuzz. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub mod ir {
        pub use crate::ir::*;
    }
    pub mod x64 {
        pub use crate::x64::*;
    }
    pub mod opt {
        pub use crate::opt::*;
    }
}
