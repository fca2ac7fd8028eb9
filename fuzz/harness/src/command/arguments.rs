//! The arguments of the `playfuzz` command.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::{Args, Parser};
use playfuzz_generator::Feature;

use super::faults::Faults;
use super::reduce::Reduce;
use super::tell;
use crate::campaign::known::Known;
use crate::campaign::summary::Shard;
use crate::external::engine_words;
use crate::fault::{self, Fault};
use crate::mutate::corpus::Corpus;
use crate::recipe::{Dialect, Recipe, Target};
use crate::runner::Runner;
use crate::variant::Setup;
use crate::{Error, workers};

const EXAMPLES: &str = "\
Examples:
  playfuzz run --time 10m --out tonight      a campaign; the same command resumes it
  playfuzz run --fast-math --programs 100    find the rules that --fast-math makes inexact
  playfuzz run --against 'node {}'           compare Node too
  playfuzz check corpus/core                 the same comparison on given programs
  playfuzz recheck tonight                   replay its findings
  playfuzz reduce big.js -o small.js         a few lines that fail alike, and what is to blame
  playfuzz report tonight                    write tonight/report.html

Exit status: 0 for success, 1 for findings or errors in a program, 2 for a wrong call or a missing tool.
`playfuzz oracle` passes on the program's own status.";

const RUN_EXAMPLES: &str = "\
Examples:
  playfuzz run --time 10m --out tonight --known known.txt
  playfuzz run --time 10m --corpus my-tests --corpus last-night/corpus
  playfuzz run --variant against --against worker:terser --time 10m";

const CHECK_EXAMPLES: &str = "\
Examples:
  playfuzz check corpus/core my.ts
  playfuzz check my.js --against 'qjs {}' --reference 'node {}' --json";

const RECHECK_EXAMPLES: &str = "\
Examples:
  playfuzz recheck tonight
  playfuzz recheck tonight/findings/87c24ecc";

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
    #[command(after_help = format!("{RUN_EXAMPLES}\n\n{VARIANT_WORDS}"))]
    Run(RunArguments),
    /// Make the same comparison on given programs, and against NAME.out where it exists
    #[command(after_help = format!("{CHECK_EXAMPLES}\n\n{VARIANT_WORDS}"))]
    Check(Check),
    /// Replay findings as they were found; the status is 1 if one still fails
    #[command(after_help = RECHECK_EXAMPLES)]
    Recheck(Recheck),
    /// Print one generated program
    #[command(
        after_help = "Examples:\n  playfuzz gen --seed 7 --size 300 --dialect full\n  playfuzz gen --seed 7 --like cli.ts > cli-7.js"
    )]
    Gen(Gen),
    /// List what the generator writes, by the names that --without-feature takes
    #[command(after_help = "Example:\n  playfuzz features | grep class")]
    Features,
    /// Run a program in the reference interpreter
    #[command(after_help = "Example:\n  playfuzz oracle count.ts -- words.txt")]
    Oracle {
        /// The main module
        file: PathBuf,
        /// What the program finds in process.argv
        #[arg(last = true, value_name = "ARGS")]
        arguments: Vec<String>,
    },
    /// Make a failing program, or an artifact of cargo-fuzz, as small as possible
    Reduce(Reduce),
    /// Name the passes and the one transformation that make a program fail
    #[command(after_help = format!("Example:\n  playfuzz blame small.js --fast-math\n\n{VARIANT_WORDS}"))]
    Blame(CaseArguments),
    /// List the deliberate bugs for --inject, each with the pass that it follows
    #[command(after_help = "Example:\n  playfuzz faults | grep waive:licm")]
    Faults(Faults),
    /// Join the folders of a campaign's shards
    #[command(after_help = "Example:\n  playfuzz merge part0 part1 --out all")]
    Merge {
        /// The folder of each shard
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// The folder to write
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        conclusion: Conclusion,
    },
    /// Write DIR/report.html
    #[command(after_help = "Example:\n  playfuzz report tonight")]
    Report {
        /// A campaign's folder; it may still be running
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

#[derive(Args)]
#[command(mut_arg("inject", |inject| inject.help("For a mutant: the fault that its campaign had")))]
#[command(mut_arg("fast_math", |flag| flag.help("For a mutant: its campaign had this flag")))]
#[command(mut_arg("against", |against| against.help("The other engine that its campaign had")))]
#[command(mut_arg("jobs", |jobs| jobs.hide(true)))]
pub struct Gen {
    /// Decides the program; a finding lists those of its programs. From 2^52 to 2^53, it names a mutant
    #[arg(long, value_name = "S")]
    pub seed: u64,
    /// Print an equivalent variant of this program instead, with its modules and packages in one file
    #[arg(long, value_name = "FILE")]
    pub like: Option<PathBuf>,
    /// For a mutant: the only variant that its campaign had
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub kind: Programs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct RunArguments {
    /// Decides every program and variant [default: that of the campaign in DIR, or a random one]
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
    /// Run only this variant; `against` alone compiles nothing
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    /// Send no programs to Node, even if version 24 is on the path
    #[arg(long)]
    pub no_witness: bool,
    #[command(flatten)]
    pub kind: Programs,
    #[command(flatten)]
    pub conclusion: Conclusion,
    #[command(flatten)]
    pub common: Common,
}

/// What kind of programs to generate.
#[derive(Args)]
pub struct Programs {
    /// About how many lines a program has
    #[arg(long, value_name = "N", default_value_t = Recipe::default().size)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=200_000))]
    size: u32,
    /// The part of the language that programs use
    #[arg(long, value_enum, default_value_t)]
    dialect: Dialect,
    /// What programs may rely on [default: portable with --against, and playc without]
    #[arg(long, value_enum)]
    target: Option<Target>,
    /// Never write these; `playfuzz features` lists them
    #[arg(long, value_name = "NAME[,NAME]", value_delimiter = ',', value_parser = find_feature)]
    without_feature: Vec<Feature>,
    /// Mutate these programs too, or those that a campaign kept in its folder `corpus`; DIR is only read
    #[arg(long, value_name = "DIR")]
    corpus: Vec<PathBuf>,
    /// Check only what the generator writes: many more programs a second, which find less
    #[arg(long, conflicts_with = "corpus")]
    no_mutants: bool,
}

/// How a campaign's results are told.
#[derive(Args)]
pub struct Conclusion {
    /// Findings listed there do not make the status 1; an id starts each line
    #[arg(long, value_name = "FILE")]
    known: Option<PathBuf>,
    /// Print the summary as summary.json holds it
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Check {
    /// Programs, or folders to search for them; a campaign's findings are replayed as by recheck
    #[arg(required = true, value_name = "FILE|DIR")]
    pub paths: Vec<PathBuf>,
    /// Run only this variant, such as 'O2 without=gvn checked'
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub reference: ReferenceArgument,
}

#[derive(Args)]
pub struct Recheck {
    /// The folder of a campaign, or of one of its findings
    #[arg(required = true, value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// Run this in place of the other engine that findings were made with, such as a newer version
    #[arg(long, value_name = "'CMD {}'", value_parser = engine_words)]
    pub against: Option<String>,
    /// Print the verdicts as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub reference: ReferenceArgument,
}

/// One program that fails.
#[derive(Args)]
pub struct CaseArguments {
    /// The program, or an artifact of cargo-fuzz
    pub file: PathBuf,
    /// The variant under which it fails [default: the first of those that `check` tries]
    #[arg(long, value_name = "WORDS")]
    pub variant: Option<String>,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    reference: ReferenceArgument,
}

#[derive(Args)]
pub struct ReferenceArgument {
    /// Take the right answer from this engine, in place of the oracle
    #[arg(id = "reference", long = "reference", value_name = "'CMD {}'", value_parser = engine_words)]
    pub words: Option<String>,
}

#[derive(Args)]
pub struct Jobs {
    /// How many programs to work on at once [default: one for each processor]
    #[arg(long, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

/// For every command that compares.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    jobs: Jobs,
    /// Give the compiler a deliberate bug; `playfuzz faults` lists them
    #[arg(long, value_name = "FAULT", value_parser = find_fault)]
    inject: Option<&'static Fault>,
    /// Let rules waive their conditions on NaN, infinities, -0 and rounding
    #[arg(long)]
    fast_math: bool,
    /// Also run another engine: a shell command with a self-contained JavaScript file in place of {}, or worker:NAME
    /// for node, terser, uglify-js, swc, esbuild, oxc-minify, babel or typescript
    #[arg(long, value_name = "'CMD {}'", value_parser = engine_words)]
    against: Option<String>,
}

impl Programs {
    /// Nothing under `out` is read.
    pub fn corpus(&self, out: Option<&Path>) -> Result<Arc<Corpus>, Error> {
        let mut warn = |file: &Path, reason: &str| tell(&format!("{}: not mutated, because {reason}", file.display()));
        Corpus::read(&self.corpus, out, &mut warn).map(Arc::new)
    }

    pub fn recipe(&self, usual: Target) -> Recipe {
        let names: BTreeSet<String> = self.without_feature.iter().map(|feature| feature.name().into()).collect();
        let Self { size, dialect, target, no_mutants: without_mutants, .. } = *self;
        let without_features = names.into_iter().collect();
        Recipe { size, dialect, target: target.unwrap_or(usual), without_features, without_mutants }
    }
}

impl Conclusion {
    pub fn known(&self) -> Result<Known, Error> {
        self.known.as_deref().map_or(Ok(Known::default()), Known::read)
    }
}

impl CaseArguments {
    pub fn runner(&self) -> Runner {
        Runner::new(self.common.setup()).with_reference(self.reference.words.as_deref())
    }
}

impl Jobs {
    pub fn count(&self) -> NonZeroUsize {
        self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or_else(workers::processors)
    }
}

impl Common {
    pub fn usual_target(&self) -> Target {
        if self.against.is_some() { Target::Portable } else { Target::Playc }
    }

    pub fn setup(&self) -> Setup {
        Setup { fault: self.inject, fast_math: self.fast_math, against: self.against.clone() }
    }

    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.count()
    }
}

fn find_feature(name: &str) -> Result<Feature, &'static str> {
    Feature::named(name.trim()).ok_or("there is no such feature; `playfuzz features` lists them")
}

fn find_fault(name: &str) -> Result<&'static Fault, &'static str> {
    fault::find(name).ok_or("there is no such fault; `playfuzz faults` lists them")
}

pub fn command_with_file(command: &str) -> Result<String, &'static str> {
    if command.contains("{}") { Ok(command.into()) } else { Err("put {} where the file's name belongs") }
}
