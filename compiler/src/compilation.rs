//! A compiled program, and the files that can be made of it.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use playc_syntax::Sources;

use crate::driver::Timings;
use crate::opt::Remark;
use crate::{Error, toolchain};

#[derive(Debug)]
pub struct Compilation {
    assembly: String,
    sources: Arc<Sources>,
    is_static: bool,
    remarks: Vec<Remark>,
    timings: Timings,
}

impl Compilation {
    pub(crate) fn new(
        assembly: String,
        sources: Arc<Sources>,
        mut remarks: Vec<Remark>,
        timings: Timings,
        is_static: bool,
    ) -> Self {
        // A pass that runs twice, or sees two copies of a function, may say the same thing again.
        remarks.sort();
        remarks.dedup();
        Self { assembly, sources, is_static, remarks, timings }
    }

    /// The program for GNU `as`, without the runtime.
    pub fn assembly(&self) -> &str {
        &self.assembly
    }

    /// The optimizer's decisions in source order, each as `FILE:LINE:COLUMN: PASS: MESSAGE`.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.remarks.iter().map(|Remark { position, pass, message, .. }| {
            let file = self.sources[position.file].path.display();
            format!("{file}:{}:{}: {pass}: {message}", position.line, position.column)
        })
    }

    /// The time that each stage and pass took.
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        self.timings.0.iter().map(|(&stage, &time)| (stage, time))
    }

    /// Assembles and links the program. The result is open for reading and has no name, so nothing is left to remove.
    pub fn link(&self) -> Result<File, Error> {
        toolchain::link_executable(&self.assembly, self.is_static)?.open()
    }

    /// A failure leaves `path` as it was. A source file of the program is refused.
    pub fn write_executable(&self, path: &Path) -> Result<(), Error> {
        self.write(path, self.link()?, 0o777)
    }

    /// A failure leaves `path` as it was. A source file of the program is refused.
    pub fn write_assembly(&self, path: &Path) -> Result<(), Error> {
        self.write(path, self.assembly.as_bytes(), 0o666)
    }

    fn write(&self, path: &Path, contents: impl Read, mode: u32) -> Result<(), Error> {
        let identity = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
        let output = identity(path);
        if output.is_some() && self.sources.values().any(|source| identity(&source.path) == output) {
            return Err(Error::OutputIsSource(path.into()));
        }
        replace(path, contents, mode).map_err(Error::file("write", path))
    }
}

/// Replaces a file in one step. A device or a pipe is written to instead.
fn replace(path: &Path, mut contents: impl Read, mode: u32) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return io::copy(&mut contents, &mut File::create(path)?).map(drop);
    }
    let target = if path.exists() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder);
    // The full message would name the draft, which the user never asked for.
    let mut draft = draft.map_err(|error| error.kind())?;
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.persist(target)?;
    Ok(())
}
