//! From modules to machine code that a server can run.

use playc::internals::ir::Module;
use playc::internals::{MemoryFile, Tool, link_executable, x64};

use crate::Error;
use crate::failure::{Behaviour, Kind};
use crate::fault::{Damage, Fault};
use crate::guard::guarded;
use crate::process::{Limits, Server, Start};

/// Stands for a program's prefix until it has a place in a library, so that equal programs have equal text. The back
/// end escapes this character in strings.
const ANY_PREFIX: &str = "\u{1}";
const EXECUTABLE_PREFIX: &str = "program";

/// The distinct programs that the variants of one subject compile to. One `as` and one `ld` serve them all.
pub struct Batch {
    fault: Option<&'static Fault>,
    cache: x64::Cache,
    programs: Vec<String>,
    loaded: Loaded,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Loaded {
    Nothing,
    All,
    /// Some program does not assemble, so each is loaded when its turn comes.
    OneByOne,
}

impl Batch {
    pub fn new(fault: Option<&'static Fault>) -> Self {
        Self { fault, cache: x64::Cache::default(), programs: Vec::new(), loaded: Loaded::Nothing }
    }

    /// Gives the number of the module's program.
    pub fn add(&mut self, module: &Module, checked: bool) -> Result<usize, Behaviour> {
        let program = self.emit(module, &x64::Options { prefix: ANY_PREFIX.into(), checked, ..Default::default() })?;
        Ok(self.programs.iter().position(|known| *known == program).unwrap_or_else(|| {
            self.programs.push(program);
            self.programs.len() - 1
        }))
    }

    /// The assembly of a standalone executable.
    pub fn standalone(&mut self, module: &Module, checked: bool) -> Result<String, Behaviour> {
        let options =
            x64::Options { prefix: EXECUTABLE_PREFIX.into(), checked, debug_info: true, ..Default::default() };
        Ok(Self::new(self.fault).emit(module, &options)? + &x64::main_stub(EXECUTABLE_PREFIX))
    }

    fn emit(&mut self, module: &Module, options: &x64::Options) -> Result<String, Behaviour> {
        let assembly = guarded("x64", || x64::emit_with(&mut self.cache, module, options))?;
        let assembly = assembly.map_err(|error| Behaviour::broken(Kind::BackEndError, "x64", error))?;
        Ok(match self.fault {
            Some(Fault { damage: Damage::Assembly(edit), .. }) => edit(&assembly),
            _ => assembly,
        })
    }

    /// Every call must be given the same server, and come after the last [`Self::add`].
    pub fn run(
        &mut self,
        server: &mut Server,
        number: usize,
        stress: bool,
        limits: Limits,
    ) -> Result<Behaviour, Error> {
        if self.loaded == Loaded::Nothing {
            self.loaded = self.load(server, 0..self.programs.len())?.map_or(Loaded::OneByOne, |()| Loaded::All);
        }
        if self.loaded == Loaded::OneByOne
            && let Err(broken) = self.load(server, number..number + 1)?
        {
            return Ok(broken);
        }
        server.run(Start::Loaded { symbol: &symbol(number), stress }, limits)
    }

    fn load(&self, server: &mut Server, numbers: std::ops::Range<usize>) -> Result<Result<(), Behaviour>, Error> {
        let assembly: String =
            numbers.map(|number| self.programs[number].replace(ANY_PREFIX, &symbol(number))).collect();
        let link = |object: MemoryFile| Tool::new("ld").flags(&["-shared", "-s"]).input(&object).produce();
        Ok(match refusal_apart(Tool::assemble(&assembly).and_then(link))? {
            Ok(library) => server.load(&library)?.map_err(refused),
            Err(broken) => Err(broken),
        })
    }
}

pub fn run_standalone(server: &mut Server, assembly: &str, limits: Limits) -> Result<Behaviour, Error> {
    match refusal_apart(link_executable(assembly))? {
        Ok(executable) => server.run(Start::Command(&[executable.path.as_os_str()]), limits),
        Err(broken) => Ok(broken),
    }
}

fn symbol(number: usize) -> String {
    format!("v{number}_")
}

/// A tool that refuses the assembly has found a bug. One that does not run, or is killed, has not.
fn refusal_apart<T>(result: Result<T, playc::Error>) -> Result<Result<T, Behaviour>, Error> {
    match result {
        Err(playc::Error::ToolFailed { message, .. }) if !message.starts_with("signal") => Ok(Err(refused(message))),
        result => Ok(Ok(result?)),
    }
}

fn refused(message: String) -> Behaviour {
    Behaviour::broken(Kind::AssemblerError, "link", message)
}
