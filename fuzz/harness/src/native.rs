//! From modules to machine code that a server can run.

use std::borrow::Cow;

use playc::internals::ir::Module;
use playc::internals::{MemoryFile, Tool, link_executable, x64};

use crate::Error;
use crate::failure::{Behaviour, Kind};
use crate::fault::{Damage, Fault};
use crate::guard::guarded;
use crate::process::{Limits, Server, Start};

const EXECUTABLE_PREFIX: &str = "program";

/// The programs that the variants of one subject compile to. They share functions, one `as` and one `ld`.
pub struct Batch {
    fault: Option<&'static Fault>,
    code: x64::Batch,
    added: usize,
}

impl Batch {
    pub fn new(fault: Option<&'static Fault>) -> Self {
        Self { fault, code: x64::Batch::default(), added: 0 }
    }

    /// Gives the program's symbol, which equal programs share.
    pub fn add(&mut self, module: &Module, checked: bool) -> Result<String, Behaviour> {
        self.added += 1;
        let options = x64::Options { prefix: format!("v{}_", self.added), checked, ..Default::default() };
        generate(|| self.code.add(module, &options))
    }

    /// The assembly of a standalone executable.
    pub fn standalone(&self, module: &Module, checked: bool) -> Result<String, Behaviour> {
        let options =
            x64::Options { prefix: EXECUTABLE_PREFIX.into(), checked, debug_info: true, ..Default::default() };
        let assembly = generate(|| x64::emit(module, &options))?;
        Ok(self.damaged(&assembly).into_owned() + &x64::main_stub(EXECUTABLE_PREFIX))
    }

    /// The inner error says why the assembly was refused.
    pub fn load(&self, server: &mut Server) -> Result<Result<(), Behaviour>, Error> {
        let link = |object: MemoryFile| Tool::new("ld").flags(&["-shared", "-s"]).input(&object).produce();
        Ok(match refusal_apart(Tool::assemble(&self.damaged(self.code.assembly())).and_then(link))? {
            Ok(library) => server.load(&library)?.map_err(refused),
            Err(broken) => Err(broken),
        })
    }

    fn damaged<'a>(&self, assembly: &'a str) -> Cow<'a, str> {
        match self.fault {
            Some(Fault { damage: Damage::Assembly(edit), .. }) => edit(assembly).into(),
            _ => assembly.into(),
        }
    }
}

fn generate(work: impl FnOnce() -> Result<String, x64::Error>) -> Result<String, Behaviour> {
    guarded("x64", work)?.map_err(|error| Behaviour::broken(Kind::BackEndError, "x64", error))
}

pub fn run_standalone(server: &mut Server, assembly: &str, limits: Limits) -> Result<Behaviour, Error> {
    match refusal_apart(link_executable(assembly))? {
        Ok(executable) => server.run(Start::Command(&[executable.path.as_os_str()]), limits),
        Err(broken) => Ok(broken),
    }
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
