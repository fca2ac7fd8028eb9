//! The `playc` command: a thin shell around the library.

mod cli;
mod progress;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::Parser;
use cli::{Cli, Command, Emit, Flags};
use playc::internals::{Profile, compile_aloud, dump, opt, stops};
use playc::{Compilation, Error};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { command, flags } = match Cli::try_parse() {
        Err(request) if request.kind() == clap::error::ErrorKind::DisplayVersion => {
            return ExitCode::from(print(&format!("playc {}\n", playc::internals::version())).map_or(2, |()| 0));
        }
        parsed => parsed.unwrap_or_else(|error| error.exit()),
    };
    if let Err(reason) = playc_syntax::check_address_space() {
        return fail(2, &format!("error: {reason}"));
    }
    match execute(command, &flags) {
        Ok(status) => ExitCode::from(status),
        Err(Error::File { cause, .. }) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Error::Program(diagnostics)) => fail(1, &diagnostics.styled()),
        Err(error @ Error::Internal { .. }) => fail(1, &format!("error: {error}")),
        Err(error) => fail(2, &format!("error: {error}")),
    }
}

fn execute(command: Command, flags: &Flags) -> Result<u8, Error> {
    let done = match command {
        Command::Run { file, profile: true, arguments } => return profile(&file, flags, &arguments),
        Command::Run { file, profile: false, arguments } => become_program(&compile(&file, flags)?, &file, &arguments),
        Command::Build { file, output, emit: Emit::Exe } => compile(&file, flags)?.write_executable(&output),
        Command::Build { file, output, emit: Emit::Asm } => compile(&file, flags)?.write_assembly(&output),
        Command::Check { file } => print(&stops(&file)?.iter().flat_map(|stop| [stop, "\n"]).collect::<String>()),
        Command::Ir { file, query } => print(&dump::dump(&file, &flags.options(), &query)?),
        Command::Passes => {
            print(&opt::PASSES.iter().map(|pass| format!("{:<16}{}\n", pass.name, pass.summary)).collect::<String>())
        }
    };
    done.map(|()| 0)
}

fn compile(file: &Path, flags: &Flags) -> Result<Compilation, Error> {
    let compilation = progress::shown(|announce| compile_aloud(file, &flags.options(), announce))?;
    tell_of(&compilation, flags);
    Ok(compilation)
}

fn tell_of(compilation: &Compilation, flags: &Flags) {
    compilation.remarks().for_each(|remark| tell(&remark));
    if flags.time_passes {
        compilation
            .timings()
            .for_each(|(stage, time)| tell(&format!("{stage:<16}{:>9.2} ms", time.as_secs_f64() * 1e3)));
    }
}

/// Replaces this process, so that signals and the exit status are the program's own.
fn become_program(compilation: &Compilation, file: &Path, arguments: &[OsString]) -> Result<(), Error> {
    let executable = compilation.link()?;
    Err(cannot_run(file, command_for(&executable, file, arguments).exec()))
}

/// Gives the program's status, as a shell would.
fn profile(file: &Path, flags: &Flags, arguments: &[OsString]) -> Result<u8, Error> {
    let profile = progress::shown(|announce| Profile::compile(file, &flags.options(), announce))?;
    tell_of(&profile.compilation, flags);
    let executable = profile.compilation.link()?;
    // Ctrl-C then ends only the program, and the report still comes.
    let status = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::new(AtomicBool::new(false)))
        .and_then(|_| command_for(&executable, file, arguments).status())
        .map_err(|cause| cannot_run(file, cause))?;
    tell(&profile.report()?);
    Ok(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}

fn command_for(executable: &File, file: &Path, arguments: &[OsString]) -> process::Command {
    let mut command = process::Command::new(format!("/proc/self/fd/{}", executable.as_raw_fd()));
    command.arg0(std::path::absolute(file).unwrap_or_else(|_| file.into())).args(arguments);
    command
}

fn cannot_run(file: &Path, cause: io::Error) -> Error {
    Error::File { action: "run the executable of", path: file.into(), cause }
}

fn print(text: &str) -> Result<(), Error> {
    let failed = |cause| Error::File { action: "write to", path: "standard output".into(), cause };
    io::stdout().write_all(text.as_bytes()).map_err(failed)
}

fn tell(message: &str) {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(anstream::stderr(), "{message}");
}

fn fail(status: u8, message: &str) -> ExitCode {
    tell(message);
    ExitCode::from(status)
}
