//! Children: every program under test runs in a fork of a small server, within limits.

pub mod allocator;
pub mod interrupt;
pub mod job;
#[path = "../../server/protocol.rs"]
mod protocol;
mod server;
pub mod signal_stack;
pub mod usage;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use playc::internals::{MemoryFile, Tool};
pub use protocol::IMAGE_ADDRESS;
pub use server::{Image, Server, Start};

use crate::Error;
use crate::failure::Behaviour;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Processor time, which the load on the machine does not use up.
    pub cpu: Duration,
    /// How long the child may go without any processor time. A shell that waits for a command uses none.
    pub stall: Duration,
    pub memory_bytes: u64,
    /// For each of the two streams.
    pub output_bytes: u64,
}

impl Limits {
    /// For a command of the user's. Engines map far more memory than they touch, and bound their own heaps.
    pub const COMMAND: Self = Self {
        cpu: Duration::from_secs(10),
        stall: Duration::from_secs(60),
        memory_bytes: u64::MAX,
        output_bytes: 256 << 20,
    };
}

/// Lends each thread that asks a server of its own.
pub struct Servers {
    executable: MemoryFile,
    idle: Mutex<Vec<Server>>,
}

impl Servers {
    pub fn new() -> Result<Self, Error> {
        let object = MemoryFile::new(include_bytes!(concat!(env!("OUT_DIR"), "/server.o")))?;
        // Images find the runtime among the server's symbols. Bound at once, they are not looked up in each child.
        Ok(Self { executable: Tool::link(&object, &["-rdynamic", "-Wl,-z,now"])?, idle: Mutex::default() })
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Server) -> Result<T, Error>) -> Result<T, Error> {
        let idle = self.idle.lock().expect("no holder panics").pop();
        let mut server = idle.map_or_else(|| Server::start(&self.executable), Ok)?;
        let result = work(&mut server)?;
        self.idle.lock().expect("no holder panics").push(server);
        Ok(result)
    }
}

impl Server {
    /// Runs a shell command in which `{}` stands for `file`. The shell never reads the file's name as code.
    pub fn shell(&mut self, command: &str, file: &Path, limits: Limits) -> Result<Behaviour, Error> {
        let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"/._-".contains(byte);
        // A plain name means the same inside any quotes.
        let script = if file.as_os_str().as_bytes().iter().all(is_plain) {
            command.replace("{}", &file.to_string_lossy())
        } else {
            command.replace("'{}'", "{}").replace("\"{}\"", "{}").replace("{}", "\"$1\"")
        };
        let [shell, flag, script] = ["/bin/sh", "-c", &script].map(OsStr::new);
        self.run(Start::Command(&[shell, flag, script, shell, file.as_os_str()]), limits)
    }
}
