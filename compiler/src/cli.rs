//! The arguments of the `playc` command.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use playc::internals::dump::Query;
use playc::{Level, Options};

const EXAMPLES: &str = "\
Examples:
  playc run primes.ts -- 1000             compile it, and run it with an argument
  playc build primes.ts -o primes         make an executable
  playc build primes.ts -o primes.s --emit asm --remarks
  playc ir primes.ts --function sieve --after inline

Exit status: 0 for success, 1 for errors in the program, 2 for a wrong call or a missing tool.
`playc run` passes on the program's own status.";

const RUN_EXAMPLES: &str = "\
Examples:
  playc run primes.ts -- 1000             run it with an argument
  playc run primes.ts --without inline    leave a pass out
  playc run primes.ts --profile           find out why it is slow";

const BUILD_EXAMPLES: &str = "\
Examples:
  playc build primes.ts -o primes                           make an executable
  playc build primes.ts -o primes.s --emit asm --remarks    write assembly, and explain each decision";

const CHECK_EXAMPLES: &str = "\
Examples:
  playc check primes.ts    print its errors; the status is 1 if it has any";

const IR_EXAMPLES: &str = "\
Examples:
  playc ir primes.ts --function sieve --after inline    one function, part of the way
  playc ir primes.ts --remarks                          all functions, and each decision at its source line
  playc ir primes.ts --format html > primes.html        a page that steps through the passes
  playc ir primes.ts --format dot > primes.dot          for `dot -Tsvg`";

const PASSES_EXAMPLES: &str = "\
Examples:
  playc passes    the names that --without and --after take";

const FILE: &str = "The program's main module, in TypeScript or JavaScript";

/// An optimizing compiler from TypeScript to x86-64
#[derive(Parser)]
#[command(name = "playc", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program and run it
    #[command(after_help = RUN_EXAMPLES)]
    Run {
        #[arg(help = FILE)]
        file: PathBuf,
        /// End with the hottest source lines on standard error, and what stayed generic or on the heap in each
        #[arg(long)]
        profile: bool,
        /// What the program finds in process.argv
        #[arg(last = true, value_name = "ARGS")]
        arguments: Vec<OsString>,
    },
    /// Compile a program to a file
    #[command(after_help = BUILD_EXAMPLES)]
    Build {
        #[arg(help = FILE)]
        file: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
        /// What to write
        #[arg(long, value_enum, default_value_t)]
        emit: Emit,
    },
    /// Report a program's errors, and what its packages cannot do
    #[command(after_help = CHECK_EXAMPLES)]
    Check {
        #[arg(help = FILE)]
        file: PathBuf,
    },
    /// Print a program's graphs
    #[command(after_help = IR_EXAMPLES)]
    Ir {
        #[arg(help = FILE)]
        file: PathBuf,
        #[command(flatten)]
        query: Query,
    },
    /// List the optimizer's passes
    #[command(after_help = PASSES_EXAMPLES)]
    Passes,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Emit {
    /// A standalone executable
    #[default]
    Exe,
    /// GNU assembly, without the runtime
    Asm,
}

#[derive(Args)]
#[command(next_help_heading = "Compiler options")]
pub struct Flags {
    /// -O0 runs no pass, -O2 all of them
    #[arg(short = 'O', global = true, value_parser = ["0", "2"], default_value = "2", overrides_with = "level")]
    level: String,
    /// Leave these passes out
    #[arg(long, global = true, value_name = "PASS[,PASS]", value_delimiter = ',')]
    without: Vec<String>,
    /// Skip the type checker
    #[arg(long, global = true)]
    no_check: bool,
    /// Print the time that each stage takes
    #[arg(long, global = true)]
    pub time_passes: bool,
    /// Let rules waive their conditions on NaN, infinities, -0 and rounding
    #[arg(long, global = true)]
    fast_math: bool,
    /// Print each decision of the optimizer at its source line, with the reason
    #[arg(long, global = true)]
    remarks: bool,
    /// Make only the first N transformations
    #[arg(long, global = true, value_name = "N")]
    opt_limit: Option<usize>,
    /// Verify after every pass; the program asserts stamps and escape verdicts as it runs
    #[arg(long, global = true)]
    checked: bool,
    /// End the program with a JSON line on standard error that counts objects, bytes, locks and collections
    #[arg(long, global = true)]
    stats: bool,
    /// Put the C library into the executable, so that it runs on a system with another one
    #[arg(long = "static", global = true)]
    link_statically: bool,
}

impl Flags {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.level = if self.level == "0" { Level::O0 } else { Level::O2 };
        options.without.clone_from(&self.without);
        options.no_check = self.no_check;
        options.fast_math = self.fast_math;
        options.remarks = self.remarks;
        options.opt_limit = self.opt_limit;
        options.checked = self.checked;
        options.stats = self.stats;
        options.link_statically = self.link_statically;
        options
    }
}
