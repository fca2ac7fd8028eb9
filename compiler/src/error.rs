//! Why a compilation failed.

use std::io;
use std::path::{Path, PathBuf};

use playc_syntax::Diagnostics;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program has errors, or uses what playc refuses.
    #[error(transparent)]
    Program(#[from] Diagnostics),
    #[error("cannot {action} {}: {cause}", path.display())]
    File { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is a source file of the program; choose another output", .0.display())]
    OutputIsSource(PathBuf),
    #[error("there is no pass named `{0}`; `playc passes` lists them")]
    UnknownPass(String),
    #[error("the pass `{0}` does not run with these options")]
    PassDoesNotRun(String),
    #[error("there is no function named `{0}`; it may have been inlined or removed")]
    UnknownFunction(String),
    #[error("cannot run `{tool}`: {cause}; install GCC and binutils (on Debian: `apt install build-essential`)")]
    MissingTool { tool: &'static str, cause: io::Error },
    #[error("`{tool}` failed: {message}")]
    ToolFailed { tool: &'static str, message: String },
    /// A bug in playc.
    #[error("internal error in {stage}: {message}")]
    Internal { stage: &'static str, message: String },
}

impl Error {
    /// For `map_err`.
    pub(crate) fn file(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::File { action, path: path.into(), cause }
    }

    pub(crate) fn internal(stage: &'static str, cause: impl ToString) -> Self {
        Self::Internal { stage, message: cause.to_string() }
    }
}
