//! The bodies of the cargo-fuzz targets. Each panics on a finding.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use arbitrary::{Arbitrary, Unstructured};
use playc::internals::MemoryFile;
use playc_oracle::Fuel;

use crate::matrix::{self, Matrix};
use crate::recipe::Recipe;
use crate::runner::Runner;
use crate::subject::{Rejection, Subject};
use crate::variant::{Engine, Setup, Variant};

/// A fuzzer learns more from many short runs than from a few long ones.
const FUEL: Fuel = Fuel { steps: 100_000, ..Fuel::DEFAULT };

static RUNNER: LazyLock<Runner> = LazyLock::new(|| Runner::new(Setup::default()));

/// Starting a thread with a large stack would cost more than most inputs do.
static THREAD: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let spawn = |worker: rayon::ThreadBuilder| {
        std::thread::Builder::new().spawn(|| playc_syntax::on_large_stack(|| worker.run())).map(drop)
    };
    rayon::ThreadPoolBuilder::new().num_threads(1).spawn_handler(spawn).build().expect("the system starts a thread")
});

/// The program that a fuzzer's bytes describe.
pub struct Program<const IS_SNIPPET: bool = false> {
    source: String,
    /// Chooses the variants.
    seed: u64,
}

pub type Snippet = Program<true>;

impl<const IS_SNIPPET: bool> Program<IS_SNIPPET> {
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let recipe = if IS_SNIPPET { Recipe::SNIPPET } else { Recipe::default() };
        let seed = bytes.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        Self { source: recipe.program_of_bytes(bytes).source, seed }
    }
}

impl<const IS_SNIPPET: bool> Arbitrary<'_> for Program<IS_SNIPPET> {
    fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
        bytes.bytes(bytes.len()).map(Self::from_bytes)
    }
}

/// What `cargo fuzz fmt` shows.
impl<const IS_SNIPPET: bool> fmt::Debug for Program<IS_SNIPPET> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)
    }
}

/// A campaign's comparison: the oracle against native code.
pub fn differential(program: &Program) {
    compare(&program.source, |subject| Matrix::sampled(&RUNNER.setup, subject, program.seed).variants);
}

/// The oracle against the graph interpreter after `-O2` or a random schedule, all in this process.
pub fn passes(program: &Snippet) {
    let mut dice = fastrand::Rng::with_seed(program.seed);
    let variant = if dice.bool() { RUNNER.setup.optimized() } else { matrix::random(&RUNNER.setup, &mut dice) };
    compare(&program.source, |_| vec![variant.on(Engine::Graph)]);
}

fn compare(source: &str, variants: impl FnOnce(&Subject) -> Vec<Variant> + Send) {
    let options = playc_oracle::Options { fuel: Some(FUEL), ..Default::default() };
    THREAD.install(|| {
        let subject = match Subject::parse(Path::new("program.js"), source, &options) {
            Ok(subject) => subject,
            Err(Rejection::OutOfFuel | Rejection::Ambiguous(_)) => return,
            Err(rejection) => panic!("{rejection}"),
        };
        let comparison = RUNNER.compare(&subject, &variants(&subject)).unwrap_or_else(|error| panic!("{error}"));
        if let Some(failure) = comparison.failure {
            panic!("{} under `{}`\n{}", failure.kind, RUNNER.setup.describe(&failure.variant), failure.difference());
        }
    });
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
