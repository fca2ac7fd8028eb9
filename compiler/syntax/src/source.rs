//! Source files, and places in them.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::{Diagnostic, JsString};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);
entity_impl!(FileId, "file");

pub type Sources = PrimaryMap<FileId, SourceFile>;

#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Without a byte order mark.
    pub text: String,
    /// The import that first led to it.
    pub imported_at: Option<Position>,
    /// The places in it that stop the program if it gets there.
    pub stops: Vec<Diagnostic>,
    /// In the order of their starts.
    pub functions: Vec<NamedFunction>,
}

#[derive(Clone, Debug)]
pub struct NamedFunction {
    pub name: JsString,
    extent: RangeInclusive<Position>,
    /// The index of the innermost one around its start.
    outer: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    Own,
    /// It lies in a `node_modules`.
    Package,
    /// It is part of a module of Node, and comes with playc.
    Host,
}

impl SourceFile {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into(), imported_at: None, stops: Vec::new(), functions: Vec::new() }
    }

    /// It must start no earlier than the last one.
    pub(crate) fn add_function(&mut self, name: JsString, extent: RangeInclusive<Position>) {
        let outer = self.function_at(*extent.start());
        self.functions.push(NamedFunction { name, extent, outer });
    }

    /// The index of the innermost of [`Self::functions`] at a place.
    pub fn function_at(&self, position: Position) -> Option<usize> {
        let latest = self.functions.partition_point(|function| *function.extent.start() <= position).checked_sub(1);
        let mut outwards = std::iter::successors(latest, |&index| self.functions[index].outer);
        outwards.find(|&index| self.functions[index].extent.contains(&position))
    }

    pub fn provenance(&self) -> Provenance {
        if self.imported_at.is_some() && self.path.to_string_lossy().starts_with("node:") {
            Provenance::Host
        } else if self.path.iter().any(|folder| folder == "node_modules") {
            Provenance::Package
        } else {
            Provenance::Own
        }
    }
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
