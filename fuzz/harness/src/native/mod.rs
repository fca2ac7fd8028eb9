//! From modules to machine code that a server can run.

mod encodings;
mod image;
mod section;

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use playc::internals::ir::Module;
use playc::internals::{link_executable, x64};
use rustc_hash::FxHashMap;

pub use self::encodings::Encodings;
use crate::Error;
use crate::failure::{Behaviour, Kind};
use crate::fault::{Damage, Fault};
use crate::guard::guarded;
use crate::process::{Limits, Server, Start};

const EXECUTABLE_PREFIX: &str = "program";

/// What earlier batches have left for later ones. There are as many as were ever in use at once.
static SPARE: Mutex<Vec<x64::FinishedCode>> = Mutex::new(Vec::new());

/// The programs that the variants of one subject compile to. They share functions, and one image.
pub struct Batch {
    fault: Option<&'static Fault>,
    code: x64::Batch,
    added: usize,
}

impl Batch {
    pub fn new(fault: Option<&'static Fault>) -> Self {
        let mut code = x64::Batch::default();
        *code.finished_code() = SPARE.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
        Self { fault, code, added: 0 }
    }

    /// Gives the program's symbol, which equal programs share.
    pub fn add(&mut self, module: &Module, checked: bool) -> Result<String, Behaviour> {
        self.add_with(module, x64::Options { checked, ..Default::default() })
    }

    pub fn add_with(&mut self, module: &Module, options: x64::Options) -> Result<String, Behaviour> {
        self.added += 1;
        let options = x64::Options { prefix: format!("v{}_", self.added), ..options };
        generate(|| self.code.add(module, &options))
    }

    pub fn probes(&self) -> &[x64::Probe] {
        self.code.probes()
    }

    /// The assembly of a standalone executable.
    pub fn standalone(&self, module: &Module, checked: bool) -> Result<String, Behaviour> {
        let options =
            x64::Options { prefix: EXECUTABLE_PREFIX.into(), checked, debug_info: true, ..Default::default() };
        let mut alone = x64::Batch::default();
        generate(|| alone.add(module, &options))?;
        let text = self.damaged(alone.assembly()).text() + &x64::main_stub(EXECUTABLE_PREFIX);
        Ok(if let Some(Fault { damage: Damage::Text(edit), .. }) = self.fault { edit(&text) } else { text })
    }

    /// Gives the address of each program. The inner error says why the assembly was refused.
    pub fn load(&self, server: &mut Server) -> Result<Result<FxHashMap<String, u64>, Behaviour>, Error> {
        let linked = image::link(&self.damaged(self.code.assembly()), server);
        refusal_apart(linked.and_then(|(image, programs)| Ok(server.load(&image).map(|()| programs)?)))
    }

    fn damaged<'a>(&self, assembly: &'a x64::Assembly) -> Cow<'a, x64::Assembly> {
        let Some(Fault { damage: Damage::Assembly(edit), .. }) = self.fault else { return Cow::Borrowed(assembly) };
        let mut damaged = assembly.clone();
        damaged.units.values_mut().for_each(|unit| edit(&unit.symbol, Arc::make_mut(&mut unit.contents)));
        Cow::Owned(damaged)
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        if let Ok(mut spare) = SPARE.lock() {
            spare.push(std::mem::take(self.code.finished_code()));
        }
    }
}

fn generate(work: impl FnOnce() -> Result<String, x64::Error>) -> Result<String, Behaviour> {
    guarded("x64", work)?.map_err(|error| Behaviour::broken(Kind::BackEndError, "x64", error))
}

pub fn run_standalone(server: &mut Server, assembly: &str, limits: Limits) -> Result<Behaviour, Error> {
    match refusal_apart(link_executable(assembly, false).map_err(Refusal::from))? {
        Ok(executable) => server.run(Start::Command(&[executable.path.as_os_str()]), limits),
        Err(broken) => Ok(broken),
    }
}

/// Why there is no machine code.
pub enum Refusal {
    /// This is a bug of the compiler.
    Assembly(String),
    /// A tool does not run, or was killed.
    Trouble(Error),
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self::Assembly(message.into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Trouble(error)
    }
}

impl From<playc::Error> for Refusal {
    fn from(error: playc::Error) -> Self {
        match error {
            playc::Error::ToolFailed { message, .. } if !message.starts_with("signal") => Self::Assembly(message),
            error => Self::Trouble(error.into()),
        }
    }
}

fn refusal_apart<T>(result: Result<T, Refusal>) -> Result<Result<T, Behaviour>, Error> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Refusal::Assembly(message)) => Ok(Err(Behaviour::broken(Kind::AssemblerError, "link", message))),
        Err(Refusal::Trouble(error)) => Err(error),
    }
}
