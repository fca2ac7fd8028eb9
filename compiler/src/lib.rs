//! An optimizing compiler from TypeScript to x86-64.
//!
//! [`compile`] turns a program into a [`Compilation`]. Making an executable of that needs `as` and `cc` on `PATH`.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let (source, executable) = (folder.path().join("answer.ts"), folder.path().join("answer"));
//! std::fs::write(&source, "const half: number = 21; console.log(half * 2);")?;
//!
//! let mut options = playc::Options::default();
//! options.checked = true;
//! playc::compile(&source, &options)?.write_executable(&executable)?;
//!
//! assert_eq!(std::process::Command::new(executable).output()?.stdout, b"42\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compilation;
mod cores;
mod driver;
mod dump;
mod error;
mod graph_builder;
mod identity;
mod ir;
mod opt;
mod options;
mod profile;
mod toolchain;
mod tuning;
mod x64;

pub use compilation::Compilation;
pub use driver::{check, compile};
pub use error::Error;
pub use options::{Level, Options};

/// For playfuzz. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub use crate::driver::{compile_aloud, load, stops};
    pub use crate::graph_builder::build;
    pub use crate::identity::version;
    pub use crate::profile::Profile;
    pub use crate::toolchain::{MemoryFile, Tool, link_executable};

    pub mod dump {
        pub use crate::dump::*;
    }
    pub mod ir {
        pub use crate::ir::*;
    }
    pub mod x64 {
        pub use crate::x64::*;
    }
    pub mod tuning {
        pub use crate::tuning::*;
    }
    pub mod opt {
        pub use crate::opt::*;
    }
}
