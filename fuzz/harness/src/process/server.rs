//! The harness's end of one fork server.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use playc::internals::MemoryFile;

use super::{Limits, protocol};
use crate::Error;
use crate::failure::{Behaviour, Ending};

/// A child that runs out of time gets a second run with this many times as much.
const SECOND_CHANCE: u32 = 3;

#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// A program of the loaded library.
    Loaded { symbol: &'a str, stress: bool },
    /// A path, then arguments.
    Command(&'a [&'a OsStr]),
}

pub struct Server {
    process: Child,
    socket: UnixStream,
    stdout: File,
    stderr: File,
}

impl Server {
    pub(super) fn start(executable: &MemoryFile) -> Result<Self, Error> {
        let (stdout, stderr) = (MemoryFile::new(b"")?.file, MemoryFile::new(b"")?.file);
        let start = || {
            let (socket, theirs) = UnixStream::pair()?;
            let mut command = Command::new(&executable.path);
            command.stdin(OwnedFd::from(theirs)).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            // A terminal's Ctrl-C must not look like the crash of a program.
            let process = command.arg0("playfuzz-server").env_remove("PLAYC_GC_STRESS").process_group(0).spawn()?;
            Ok(Self { process, socket, stdout, stderr })
        };
        start().map_err(Error::Server)
    }

    /// The inner error is the dynamic linker's complaint.
    pub fn load(&mut self, library: &MemoryFile) -> Result<Result<(), String>, Error> {
        let reply = self.ask(protocol::LOAD, &[library.path.as_os_str()], Limits::COMMAND).map_err(Error::Server)?;
        if reply == protocol::LOADED {
            return Ok(Ok(()));
        }
        Ok(Err(String::from_utf8_lossy(&drain(&mut self.stderr).map_err(Error::Server)?).into()))
    }

    /// A hang counts only if a second run, with more time, confirms it.
    pub fn run(&mut self, start: Start, limits: Limits) -> Result<Behaviour, Error> {
        let first = self.run_once(start, limits).map_err(Error::Server)?;
        // Only something else on the machine sends SIGKILL, as when memory is short.
        if !matches!(first.ending, Ending::Hang | Ending::Signal(libc::SIGKILL)) {
            return Ok(first);
        }
        let longer = Limits { cpu: limits.cpu * SECOND_CHANCE, stall: limits.stall * SECOND_CHANCE, ..limits };
        self.run_once(start, longer).map_err(Error::Server)
    }

    fn run_once(&mut self, start: Start, limits: Limits) -> io::Result<Behaviour> {
        let reply = match start {
            Start::Loaded { symbol, stress: false } => self.ask(protocol::RUN, &[symbol.as_ref()], limits),
            Start::Loaded { symbol, stress: true } => self.ask(protocol::RUN_STRESSED, &[symbol.as_ref()], limits),
            Start::Command(arguments) => self.ask(protocol::EXECUTE, arguments, limits),
        };
        let ending = match reply? {
            protocol::FAILED => return Err(io::Error::other("the system has no room for another process")),
            protocol::STALLED => Ending::Hang,
            status => ending_of(ExitStatus::from_raw(status as i32)),
        };
        let stderr = String::from_utf8_lossy(&drain(&mut self.stderr)?).into();
        Ok(Behaviour { stdout: drain(&mut self.stdout)?, stderr, ending })
    }

    fn ask(&mut self, action: u64, strings: &[&OsStr], limits: Limits) -> io::Result<i64> {
        let text: Vec<u8> = strings.iter().flat_map(|string| string.as_bytes().iter().copied().chain([0])).collect();
        if text.len() > protocol::MAX_TEXT_BYTES {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let [cpu, stall] = [limits.cpu, limits.stall].map(|time| time.as_millis() as u64);
        let words: [u64; protocol::REQUEST_WORDS] =
            [action, cpu, stall, limits.memory_bytes, limits.output_bytes, text.len() as u64];
        self.socket.write_all(&words.into_iter().flat_map(u64::to_ne_bytes).chain(text).collect::<Vec<_>>())?;
        let mut reply = [0; 8];
        self.socket.read_exact(&mut reply)?;
        Ok(i64::from_ne_bytes(reply))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting adds the children's time to this process's. A server that is gone already needs neither step.
        _ = self.socket.shutdown(std::net::Shutdown::Both);
        _ = self.process.wait();
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.signal() {
        None => Ending::Exit(status.code().unwrap_or_default()),
        Some(libc::SIGPROF | libc::SIGXCPU) => Ending::Hang,
        Some(libc::SIGXFSZ) => Ending::Flood,
        Some(signal) => Ending::Signal(signal),
    }
}

/// Takes what children wrote to a file, whose offset they share with this process.
fn drain(file: &mut File) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; file.metadata()?.len() as usize];
    if !bytes.is_empty() {
        file.read_exact_at(&mut bytes, 0)?;
        file.set_len(0)?;
        file.rewind()?;
    }
    Ok(bytes)
}
