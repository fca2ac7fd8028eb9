//! Source files, and places in them.

use std::path::PathBuf;

use cranelift_entity::{PrimaryMap, entity_impl};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

pub type Sources = PrimaryMap<FileId, SourceFile>;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Without a byte order mark.
    pub text: String,
}

/// Lines and columns count from 1. The default, with line 0, is no place: code in the library has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn is_known(self) -> bool {
        self.line != 0
    }
}
