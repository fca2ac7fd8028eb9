//! The system's assembler and linker.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::fs::{MemfdFlags, memfd_create};

use crate::Error;

/// A file in memory that other processes can open by its path. However this process ends, nothing is left behind.
pub struct MemoryFile {
    pub file: File,
    pub path: PathBuf,
}

impl MemoryFile {
    pub fn new(contents: &[u8]) -> Result<Self, Error> {
        let create = || -> io::Result<Self> {
            // Linux 6.3 may want to be told that it is to be executed, and an older one refuses to be.
            let create = |flags| memfd_create("playc", MemfdFlags::CLOEXEC | flags);
            let mut file = File::from(create(MemfdFlags::EXEC).or_else(|_| create(MemfdFlags::empty()))?);
            file.write_all(contents)?;
            let process = Path::new("/proc").join(fs::read_link("/proc/self")?);
            Ok(Self { path: process.join(format!("fd/{}", file.as_raw_fd())), file })
        };
        create().map_err(Error::file("make a file in", Path::new("/proc/self/fd")))
    }

    /// Opens it afresh, for reading.
    pub fn open(&self) -> Result<File, Error> {
        File::open(&self.path).map_err(Error::file("read", &self.path))
    }
}

/// A program of the C tool chain, found on `PATH`.
pub struct Tool {
    name: &'static str,
    command: Command,
}

impl Tool {
    pub fn assemble(assembly: &str) -> Result<MemoryFile, Error> {
        Self::new("as").flags(&["--noexecstack"]).input(&MemoryFile::new(assembly.as_bytes())?).produce()
    }

    /// Links an object file and the runtime into an executable.
    pub fn link(object: &MemoryFile, flags: &[&str]) -> Result<MemoryFile, Error> {
        let runtime = MemoryFile::new(playc_runtime::OBJECT)?;
        // lld and mold write beside the output and rename, which needs a real folder.
        let folder = tempfile::tempdir().map_err(Error::file("write to", &std::env::temp_dir()))?;
        let output = folder.path().join("program");
        // glibc before 2.34 keeps threads and `dlopen` apart.
        Self::new("cc").input(object).input(&runtime).flags(&["-lm", "-pthread", "-ldl"]).flags(flags).run(&output)?;
        MemoryFile::new(&fs::read(&output).map_err(Error::file("read", &output))?)
    }

    pub fn new(name: &'static str) -> Self {
        Self { name, command: Command::new(name) }
    }

    pub fn flags(mut self, flags: &[&str]) -> Self {
        self.command.args(flags);
        self
    }

    pub fn input(mut self, file: &MemoryFile) -> Self {
        self.command.arg(&file.path);
        self
    }

    pub fn produce(self) -> Result<MemoryFile, Error> {
        let output = MemoryFile::new(b"")?;
        self.run(&output.path).map(|()| output)
    }

    fn run(self, output: &Path) -> Result<(), Error> {
        let Self { name: tool, mut command } = self;
        // In a group of its own the tool is spared a terminal's Ctrl-C, so a failure is always the input's fault.
        let result = command.arg("-o").arg(output).stdin(Stdio::null()).process_group(0).output();
        let result = result.map_err(|cause| Error::MissingTool { tool, cause })?;
        if result.status.success() {
            return Ok(());
        }
        let message = format!("{}\n{}", result.status, String::from_utf8_lossy(&result.stderr).trim_end());
        Err(Error::ToolFailed { tool, message })
    }
}

pub fn link_executable(assembly: &str, is_static: bool) -> Result<MemoryFile, Error> {
    let flags: &[&str] = if is_static { &["-Wl,--gc-sections", "-static"] } else { &["-Wl,--gc-sections"] };
    Tool::link(&Tool::assemble(assembly)?, flags)
}
