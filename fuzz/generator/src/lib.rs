//! The random program generator of playfuzz: bytes in, a JavaScript program out.
//!
//! Every program but the [`drills`] terminates, has one right output and is free of data races. Most of what it can say
//! is data, in `grammar/`; the code here fills the holes of those templates with what is in scope, and writes the functions and
//! classes whose signatures later code must know. `docs/generator.md` describes the notation and the invariants.
//!
//! ```
//! use playfuzz_generator::{Config, from_seed};
//!
//! let program = from_seed(7, &Config::default());
//! assert!(program.source.contains("console.log("));
//! ```

mod class;
mod dice;
mod draft;
mod drill;
mod edge;
mod expression;
mod feature;
mod function;
mod generator;
mod grammar;
mod header;
mod layout;
mod modules;
mod printer;
mod program;
mod repeat;
mod request;
mod scope;
mod signs;
mod statement;
mod swarm;
mod template;
mod twin;
mod types;
mod typescript;

use arbitrary::Unstructured;

pub use drill::{drills, object_drills, workout};
pub use feature::Feature;
pub use request::{Audience, Request};

/// The part of the language that a program may use. Each has all of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Core,
    /// Core and more.
    Full,
    /// Full and the whole object model. Two statements in three are about that.
    Objects,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// About how many lines to write.
    pub lines: usize,
    pub dialect: Dialect,
}

impl Default for Config {
    fn default() -> Self {
        Self { lines: 100, dialect: Dialect::Core }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub source: String,
    /// What the program uses, in the order of [`Feature::ALL`].
    pub features: Vec<Feature>,
}

/// One of the files that [`Request::forms`] gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// Without a folder. The files import each other by these names.
    pub name: String,
    pub text: String,
}

/// The program that a fuzzer's bytes describe. Any bytes describe one; it ends early if they run out.
///
/// The first eight bytes choose the program's features, and each further eight write one top-level statement.
pub fn generate(bytes: &mut Unstructured, config: &Config) -> Generated {
    Request::new(config.clone()).program_of_bytes(bytes)
}

/// The program that a seed describes: that of an endless stream of random bytes.
pub fn from_seed(seed: u64, config: &Config) -> Generated {
    Request::new(config.clone()).program(seed)
}
