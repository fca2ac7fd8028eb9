//! The bodies of the cargo-fuzz targets. Each panics on a finding.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;
use playc::internals::MemoryFile;
use playc_oracle::Fuel;
use playfuzz_generator::{Feature, Generated};

use crate::Error;
use crate::failure::Failure;
use crate::matrix::{self, Matrix};
use crate::mutate::breed::{Individual, Relation};
use crate::mutate::{corpus, digest, screen};
use crate::process::signal_stack;
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::subject::{self, Rejection, Subject};
use crate::variant::{Engine, Setup};
use crate::workers::pool_of;

/// A fuzzer learns more from many short runs than from a few long ones.
const FUEL: Fuel = Fuel { steps: 100_000, ..Fuel::DEFAULT };
/// An input that starts so is a program's text. Any other is bytes for the generator.
const TEXT_MARK: &str = "// mutant\n";
/// Enough for the generator to write three statements.
const FRESH_BYTES: usize = 32;
/// One input in this many gets a campaign's whole matrix, which costs about ten screens.
const WHOLE_MATRIX_ONE_IN: u32 = 32;

static RUNNER: LazyLock<Runner> = LazyLock::new(|| Runner::new(Setup::default()));

/// Starting a thread with a large stack would cost more than most inputs do.
static THREAD: LazyLock<rayon::ThreadPool> = LazyLock::new(|| pool_of(1).expect("the system starts a thread"));

/// Lets libFuzzer save an input that overflows the stack. Call it before libFuzzer sets its handlers.
pub fn initialize() {
    THREAD.install(signal_stack::handle_overflow_aside).expect("the system sets a stack for signals");
}

/// The program that a fuzzer's input describes.
pub struct FuzzInput<const IS_SNIPPET: bool = false> {
    pub source: String,
    /// Only a generated program is sure to be valid and supported.
    is_mutant: bool,
    /// The generator meant it to stop with `unsupported`.
    may_stop: bool,
}

pub type Snippet = FuzzInput<true>;

impl<const IS_SNIPPET: bool> FuzzInput<IS_SNIPPET> {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let recipe = if IS_SNIPPET { Recipe::SNIPPET } else { Recipe::default() };
        match bytes.strip_prefix(TEXT_MARK.as_bytes()) {
            Some(text) => Self { source: String::from_utf8_lossy(text).into(), is_mutant: true, may_stop: false },
            None => {
                let Generated { source, features } = recipe.program_of_bytes(bytes);
                Self { source, is_mutant: false, may_stop: features.contains(&Feature::UnsupportedOperations) }
            }
        }
    }

    /// The body of a custom mutator. `mutate_bytes` is libFuzzer's own, which suits the generator's inputs alone.
    pub fn mutate(
        data: &mut [u8],
        size: usize,
        max_size: usize,
        seed: u32,
        mutate_bytes: impl FnOnce(&mut [u8], usize, usize) -> usize,
    ) -> usize {
        let mut dice = Rng::with_seed(seed.into());
        let parent = Self::from_bytes(&data[..size]);
        if !parent.is_mutant && dice.bool() {
            return mutate_bytes(data, size, max_size.min(size.max(2 * FRESH_BYTES)));
        }
        // Now and then a new ancestor comes in, or all programs would descend from the first few.
        let ancestor = THREAD.install(|| match dice.u8(..32) {
            0 if !IS_SNIPPET => corpus::built_in(&mut dice),
            0..8 => None,
            _ => Some(&*parent.source),
        });
        let input = THREAD.install(|| mutant(ancestor?, &mut dice)).map(|source| format!("{TEXT_MARK}{source}"));
        let fitting = input.filter(|input| input.len() <= max_size).map(String::into_bytes);
        let input = fitting.unwrap_or_else(|| fresh_bytes(&mut dice, max_size));
        data[..input.len()].copy_from_slice(&input);
        input.len()
    }

    /// Chooses the variants.
    fn dice(&self) -> Rng {
        Rng::with_seed(digest(&self.source))
    }

    fn test(&self, failure: impl FnOnce(&Subject) -> Result<Option<Failure>, Error> + Send) {
        let options = playc_oracle::Options { fuel: Some(FUEL), ..Default::default() };
        THREAD.install(|| {
            let subject = match Subject::parse(Path::new("program.js"), &self.source, &options) {
                Ok(subject) if self.is_mutant && subject.unsupported().is_some() => return,
                Ok(subject) => subject,
                Err(Rejection::Invalid(_)) if self.is_mutant => return,
                Err(Rejection::OutOfFuel | Rejection::Ambiguous(_)) => return,
                Err(rejection) => panic!("{rejection}"),
            };
            if let Some(failure) = failure(&subject).unwrap_or_else(|error| panic!("{error}")) {
                let variant = RUNNER.setup.describe(&failure.variant);
                panic!("{} under `{variant}`\n{}", failure.kind, failure.difference());
            }
        });
    }
}

fn fresh_bytes(dice: &mut Rng, max_size: usize) -> Vec<u8> {
    (0..dice.usize(FRESH_BYTES / 2..=FRESH_BYTES).min(max_size)).map(|_| dice.u8(..)).collect()
}

/// The target discards what is unfit, so the oracle runs only on the parent here.
fn mutant(source: &str, dice: &mut Rng) -> Option<String> {
    let parent = Individual::new(source, FUEL).ok()?;
    let other = dice.bool().then(|| Recipe::SNIPPET.program(dice.u64(..)).source);
    let donor = other.and_then(|source| subject::parse(Path::new("donor.js"), &source).ok());
    let relation = if dice.u8(..8) == 0 { Relation::Equivalent } else { Relation::Mutant };
    Some(parent.edited(relation, dice.usize(1..=4), donor.as_ref().unwrap_or(&parent.subject.program), dice))
}

impl<const IS_SNIPPET: bool> Arbitrary<'_> for FuzzInput<IS_SNIPPET> {
    fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self::from_bytes)
    }
}

/// What `cargo fuzz fmt` shows.
impl<const IS_SNIPPET: bool> fmt::Debug for FuzzInput<IS_SNIPPET> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

/// A campaign's comparison: the oracle against native code. Most inputs get only the variant of a mutant's screen.
pub fn differential(program: &FuzzInput) {
    let (mut dice, setup) = (program.dice(), &RUNNER.setup);
    program.test(|subject| {
        let mut variants = match dice.u32(..WHOLE_MATRIX_ONE_IN) {
            0 => Matrix::sampled(setup, subject, dice.u64(..)).variants,
            _ => vec![setup.oracle(), screen::draw_variant(setup, &mut dice)],
        };
        variants.retain(|variant| !program.may_stop || variant.engine != Engine::Oracle);
        Ok(RUNNER.compare(subject, &variants)?.failure)
    });
}

/// The oracle against the graph interpreter after `-O2` or a random schedule, all in this process.
pub fn passes(program: &Snippet) {
    let (mut dice, setup) = (program.dice(), &RUNNER.setup);
    let variant = if dice.bool() { setup.optimized() } else { matrix::random(setup, &mut dice) };
    program.test(|subject| RUNNER.test(subject, &variant.on(Engine::Graph)));
}

/// No text makes the front end or the type checker panic, and what is printed parses to a tree that prints the same.
pub fn frontend(text: &str) {
    THREAD.install(|| {
        let file = MemoryFile::new(text.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
        // Showing the errors is under test too.
        _ = playc::check(&file.path).map_err(|error| error.to_string());
        let Ok(program) = playc_syntax::parse(Path::new("input.ts"), text) else { return };
        let printed = playc_syntax::print(&program);
        // The printer adds braces, which may take a program past the limit on nesting.
        if playc_syntax::input::check_nesting(&printed).is_ok() {
            let again = playc_syntax::parse(Path::new("printed.js"), &printed).expect("what is printed parses");
            assert_eq!(playc_syntax::print(&again), printed);
        }
    });
}
