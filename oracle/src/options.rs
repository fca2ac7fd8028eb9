//! What a run is given.

/// The default is a run without a fuel limit, cut off from the host.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub fuel: Option<Fuel>,
    /// What follows the program's path in `process.argv`.
    pub arguments: Vec<String>,
    pub host: Host,
    /// Whether to fill in [`Outcome::observations`](crate::Outcome::observations).
    pub observe: bool,
}

impl Options {
    /// The options for a generated program.
    pub fn metered() -> Self {
        Self { fuel: Some(Fuel::DEFAULT), ..Self::default() }
    }
}

/// A limit on a run, or what a run used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fuel {
    /// Statements and expressions evaluated, the library's included.
    pub steps: u64,
    /// An estimate of all that was allocated or printed. Freeing gives nothing back.
    pub bytes: u64,
    /// Calls in progress at once.
    pub depth: u32,
}

impl Fuel {
    /// Ample for a generated program, and spent in a fraction of a second.
    pub const DEFAULT: Self = Self { steps: 3_000_000, bytes: 64 << 20, depth: 400 };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    /// Output is collected in the outcome. Files cannot be read or written, and clocks and random numbers are made up.
    #[default]
    Isolated,
    /// Output is collected in the outcome. Files and clocks are real, and standard input is empty.
    Captured,
    /// Output goes to this process's streams and not into the outcome. Files, clocks and standard input are real.
    Real,
}
