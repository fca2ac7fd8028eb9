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

/// Turns byte offsets in one file into positions, each in logarithmic time however long the line is.
pub struct LineIndex {
    file: FileId,
    line_starts: Vec<u32>,
    /// The offsets of the bytes that continue a character, which columns do not count.
    continuations: Vec<u32>,
}

impl LineIndex {
    pub fn new(file: FileId, text: &str) -> Self {
        let mut index = Self { file, line_starts: vec![0], continuations: Vec::new() };
        for (offset, byte) in (0..).zip(text.bytes()) {
            match byte {
                b'\n' => index.line_starts.push(offset + 1),
                0x80..0xc0 => index.continuations.push(offset),
                _ => {}
            }
        }
        index
    }

    pub fn position(&self, offset: u32) -> Position {
        let characters_before = |end: u32| end - self.continuations.partition_point(|&each| each < end) as u32;
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = characters_before(offset) - characters_before(self.line_starts[line - 1]) + 1;
        Position { file: self.file, line: line as u32, column }
    }
}
