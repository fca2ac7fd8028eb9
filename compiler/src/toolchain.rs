//! The system's assembler and linker.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::Error;

/// A program of the C tool chain, found on `PATH`.
pub struct Tool {
    name: &'static str,
    command: Command,
}

impl Tool {
    pub fn new(name: &'static str) -> Self {
        Self { name, command: Command::new(name) }
    }

    pub fn flags(mut self, flags: &[&str]) -> Self {
        self.command.args(flags);
        self
    }

    pub fn input(mut self, path: &Path) -> Self {
        self.command.arg(path);
        self
    }

    /// Keeps a terminal's Ctrl-C from the tool, for a caller that stops in its own time.
    pub fn uninterruptible(mut self) -> Self {
        self.command.process_group(0);
        self
    }

    pub fn produce(self, output: &Path) -> Result<(), Error> {
        let Self { name: tool, mut command } = self;
        let result = command.arg("-o").arg(output).stdin(Stdio::null()).output();
        let result = result.map_err(|cause| Error::MissingTool { tool, cause })?;
        if result.status.success() {
            return Ok(());
        }
        let message = format!("{}\n{}", result.status, String::from_utf8_lossy(&result.stderr).trim_end());
        Err(Error::ToolFailed { tool, message })
    }
}

pub(crate) fn link_executable(assembly: &str) -> Result<File, Error> {
    let folder = tempfile::tempdir().map_err(Error::file("write to", &std::env::temp_dir()))?;
    let [source, object, runtime, executable] =
        ["program.s", "program.o", "runtime.o", "program"].map(|name| folder.path().join(name));
    fs::write(&source, assembly).map_err(Error::file("write", &source))?;
    fs::write(&runtime, b"" /* playc_runtime::OBJECT */).map_err(Error::file("write", &runtime))?;
    Tool::new("as").flags(&["--noexecstack"]).input(&source).produce(&object)?;
    Tool::new("cc").input(&object).input(&runtime).flags(&["-lm", "-Wl,--gc-sections"]).produce(&executable)?;
    File::open(&executable).map_err(Error::file("read", &executable))
}
