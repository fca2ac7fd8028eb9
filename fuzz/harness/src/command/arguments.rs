//! The arguments of the `playfuzz` command.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser};

use super::faults::Faults;
use super::reduce::Reduce;
use crate::campaign::summary::Shard;
use crate::fault::{self, Fault};
use crate::recipe::Recipe;
use crate::variant::Setup;
use crate::workers;

const EXAMPLES: &str = "\
Examples:
  playfuzz run --time 10m --out tonight      a campaign; the same command resumes it
  playfuzz run --fast-math --programs 100    find the rules that --fast-math makes inexact
  playfuzz run --against 'node {}'           compare Node too
  playfuzz check corpus/core                 the same comparison on given programs
  playfuzz reduce big.js -o small.js         a few lines that fail alike, and what is to blame
  playfuzz report tonight                    write tonight/report.html

Exit status: 0 for success, 1 for findings or errors in a program, 2 for a wrong call or a missing tool.
`playfuzz oracle` passes on the program's own status.";

pub const VARIANT_WORDS: &str = "\
A variant is some of these words:
  O0, O2                           no pass, or all of them (the default)
  without=PASS,..  only=PASS,..    O2 less some passes
  passes=PASS,..                   exactly this schedule
  thresholds=N,N,N,N               for inlining, unrolling, dispatch and frames
  PASS/NAME=N                      any one threshold; `playfuzz faults --thresholds` lists them
  limit=N  checked                 as playc's --opt-limit and --checked
  stress                           collect garbage at every allocation
  executable                       link as `playc build` does
  graph  oracle  against           the graph interpreter, the oracle, or the command of --against";

/// Differential fuzzing for playc and other JavaScript engines
#[derive(Parser)]
#[command(name = "playfuzz", version, after_help = EXAMPLES)]
pub enum Command {
    /// Generate programs, and compare each across the oracle and the compiler's variants
    Run(Run),
    /// Make the same comparison on given programs, and against NAME.out where it exists
    #[command(after_help = VARIANT_WORDS)]
    Check(Check),
    /// Print one generated program
    Gen {
        #[arg(long, value_name = "S")]
        seed: u64,
        #[command(flatten)]
        recipe: Recipe,
    },
    /// Run a program in the reference interpreter
    Oracle {
        file: PathBuf,
        /// What the program finds in process.argv
        #[arg(last = true, value_name = "ARGS")]
        arguments: Vec<String>,
    },
    /// Make a failing program, or an artifact of cargo-fuzz, as small as possible
    Reduce(Reduce),
    /// Name the passes and the one transformation that make a program fail
    #[command(after_help = VARIANT_WORDS)]
    Blame(Case),
    /// List the deliberate bugs for --inject, each with the pass that it follows
    Faults(Faults),
    /// Join the folders of a campaign's shards
    Merge {
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// The folder to write
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Write DIR/report.html
    Report {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Args)]
pub struct Run {
    /// [default: that of the campaign in DIR, or a random one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Stop at this many programs, over all shards [default: 1000, unless --time is given]
    #[arg(long, value_name = "N")]
    pub programs: Option<u64>,
    /// Stop after this long, such as 90s, 10m or 2h
    #[arg(long, value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    /// Where the results go; a campaign that is there already is resumed [default: a new folder in playfuzz-out]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Check only every Nth program, from the Kth; K counts from 0
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub recipe: Recipe,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Check {
    #[arg(required = true, value_name = "FILE|DIR")]
    pub paths: Vec<PathBuf>,
    /// Run only this variant, such as 'O2 without=gvn checked'
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

/// One program that fails.
#[derive(Args)]
pub struct Case {
    pub file: PathBuf,
    /// The variant under which it fails [default: the first of those that `check` tries]
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

/// For every command that compares.
#[derive(Args)]
pub struct Common {
    /// How many programs to work on at once [default: one for each processor]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Give the compiler a deliberate bug; `playfuzz faults` lists them
    #[arg(long, value_name = "FAULT", value_parser = find_fault)]
    inject: Option<&'static Fault>,
    /// Let rules waive their conditions on NaN, infinities, -0 and rounding
    #[arg(long)]
    fast_math: bool,
    /// Also run this shell command, with a self-contained JavaScript file in place of {}
    #[arg(long, value_name = "'CMD {}'", value_parser = crate::external::engine_words)]
    against: Option<String>,
}

impl Common {
    pub fn setup(&self) -> Setup {
        Setup { fault: self.inject, fast_math: self.fast_math, against: self.against.clone() }
    }

    /// Also sizes rayon's global pool, in which programs are reduced.
    pub fn jobs(&self) -> NonZeroUsize {
        let jobs = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or_else(workers::processors);
        // This fails only if the pool has its size already.
        _ = rayon::ThreadPoolBuilder::new().num_threads(jobs.get()).build_global();
        jobs
    }
}

fn find_fault(name: &str) -> Result<&'static Fault, &'static str> {
    fault::find(name).ok_or("there is no such fault; `playfuzz faults` lists them")
}

pub fn command_with_file(command: &str) -> Result<String, &'static str> {
    if command.contains("{}") { Ok(command.into()) } else { Err("put {} where the file's name belongs") }
}
