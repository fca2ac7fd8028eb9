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
use rustc_hash::FxHashMap;

use super::{Limits, protocol};
use crate::Error;
use crate::failure::{Behaviour, Ending};
use crate::native::Encodings;

/// A child that runs out of time gets a second run with this many times as much.
const SECOND_CHANCE: u32 = 3;

#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// A program of the loaded image.
    Loaded { address: u64, stress: bool },
    /// A path, then arguments.
    Command(&'a [&'a OsStr]),
}

/// Code and then data, linked for [`protocol::IMAGE_ADDRESS`].
pub struct Image {
    pub bytes: Vec<u8>,
    /// A multiple of the page size.
    pub code_bytes: usize,
}

pub struct Server {
    /// They are kept with the server because one thread at a time has it.
    pub encodings: Encodings,
    symbols: FxHashMap<String, u64>,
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
            Ok(Self { encodings: Encodings::default(), symbols: FxHashMap::default(), process, socket, stdout, stderr })
        };
        start().map_err(Error::Server)
    }

    /// The address of a symbol of the runtime or the C library.
    pub fn find(&mut self, name: &str) -> Result<Option<u64>, Error> {
        if !self.symbols.contains_key(name) {
            let address = self.ask(protocol::FIND, 0, &[name.as_ref()], Limits::COMMAND).map_err(Error::Server)?;
            self.symbols.insert(name.into(), address as u64);
        }
        Ok(Some(self.symbols[name]).filter(|&address| address != 0))
    }

    pub fn load(&mut self, image: &Image) -> Result<(), Error> {
        let file = MemoryFile::new(&image.bytes)?;
        match self.ask(protocol::LOAD, image.code_bytes as u64, &[file.path.as_os_str()], Limits::COMMAND) {
            Ok(protocol::LOADED) => Ok(()),
            reply => Err(Error::Server(reply.err().unwrap_or_else(|| io::Error::other("cannot map machine code")))),
        }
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
            Start::Loaded { address, stress: false } => self.ask(protocol::RUN, address, &[], limits),
            Start::Loaded { address, stress: true } => self.ask(protocol::RUN_STRESSED, address, &[], limits),
            Start::Command(arguments) => self.ask(protocol::EXECUTE, 0, arguments, limits),
        };
        let ending = match reply? {
            protocol::FAILED => return Err(io::Error::other("the system has no room for another process")),
            protocol::STALLED => Ending::Hang,
            status => ending_of(ExitStatus::from_raw(status as i32)),
        };
        let stderr = String::from_utf8_lossy(&drain(&mut self.stderr)?).into();
        Ok(Behaviour { stdout: drain(&mut self.stdout)?, stderr, ending })
    }

    fn ask(&mut self, action: u64, operand: u64, strings: &[&OsStr], limits: Limits) -> io::Result<i64> {
        let text: Vec<u8> = strings.iter().flat_map(|string| string.as_bytes().iter().copied().chain([0])).collect();
        if text.len() > protocol::MAX_TEXT_BYTES {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let [cpu, stall] = [limits.cpu, limits.stall].map(|time| time.as_millis() as u64);
        let words: [u64; protocol::REQUEST_WORDS] =
            [action, operand, cpu, stall, limits.memory_bytes, limits.output_bytes, text.len() as u64];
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
