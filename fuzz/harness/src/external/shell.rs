//! Runs an engine in a process of its own, within limits.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use crate::Error;
use crate::failure::{Behaviour, Ending};
use crate::process::{Limits, Server, Servers, Start};

/// Starts every script. Colours and the user's locale would change what a correct engine prints.
pub const NEUTRAL: &str = "unset FORCE_COLOR CLICOLOR_FORCE; export NO_COLOR=1 LC_ALL=C.UTF-8; ";

#[derive(Default)]
pub struct Shell(OnceLock<Servers>);

impl Shell {
    /// Runs `command` with a file that holds `text` in place of `{}`.
    pub fn with_file(&self, command: &str, text: &str, cpu: Duration, scratch: &Path) -> Result<Behaviour, Error> {
        self.run(text, scratch, |server, file| server.shell(&[NEUTRAL, command].concat(), file, limits(cpu)))
    }

    /// Runs `command` with `text` as its standard input.
    pub fn with_input(&self, command: &str, text: &str, cpu: Duration, scratch: &Path) -> Result<Behaviour, Error> {
        let script = format!("exec <\"$1\"; shift; {NEUTRAL}{command}");
        let [shell, flag, script] = ["/bin/sh", "-c", &script].map(OsStr::new);
        self.run(text, scratch, |server, file| {
            server.run(Start::Command(&[shell, flag, script, shell, file.as_os_str()]), limits(cpu))
        })
    }

    fn run(
        &self,
        text: &str,
        scratch: &Path,
        start: impl FnOnce(&mut Server, &Path) -> Result<Behaviour, Error>,
    ) -> Result<Behaviour, Error> {
        let unwritable = Error::file("write to", scratch);
        let file = tempfile::Builder::new().prefix("playfuzz-").suffix(".mjs").tempfile_in(scratch);
        let mut file = file.map_err(&unwritable)?;
        file.write_all(text.as_bytes()).map_err(&unwritable)?;
        let servers = match self.0.get() {
            Some(servers) => servers,
            None => Servers::new().map(|servers| self.0.get_or_init(|| servers))?,
        };
        let mut behaviour = servers.with(|server| start(server, file.path()))?;
        if let Ending::Exit(status) = behaviour.ending {
            behaviour.ending = ending(status);
        }
        // The file's name is random, and gone by the time that anyone reads this.
        behaviour.stderr = behaviour.stderr.replace(&*file.path().to_string_lossy(), "program.mjs");
        Ok(behaviour)
    }
}

fn limits(cpu: Duration) -> Limits {
    Limits { cpu, stall: Limits::COMMAND.stall + cpu.saturating_sub(Limits::COMMAND.cpu), ..Limits::COMMAND }
}

/// A shell reports the signal that ended its command as a status.
pub fn ending(status: i32) -> Ending {
    match status - 128 {
        libc::SIGXCPU => Ending::Hang,
        libc::SIGXFSZ => Ending::Flood,
        signal @ 1..32 => Ending::Signal(signal),
        _ => Ending::Exit(status),
    }
}
