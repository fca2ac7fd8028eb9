//! Why the harness could not do what it was asked. What goes wrong in the compiler is a finding instead.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A program has errors or cannot be read, or a tool is missing.
    #[error(transparent)]
    Compiler(#[from] playc::Error),
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("cannot run programs: {0}")]
    Server(io::Error),
    /// One of the errors above, which a job met in a process of its own.
    #[error("{0}")]
    Job(String),
    /// A wrong call.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    /// For `map_err`.
    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }
}
