//! The random program generator of playfuzz.

mod feature;

use arbitrary::Unstructured;

pub use feature::Feature;

/// The part of the language that a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Core,
    Full,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// About how many lines to write.
    pub lines: usize,
    pub dialect: Dialect,
}

impl Default for Config {
    fn default() -> Self {
        Self { lines: 120, dialect: Dialect::Core }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generated {
    pub source: String,
    /// What the program uses, in the order of [`Feature::ALL`].
    pub features: Vec<Feature>,
}

/// The program that a fuzzer's bytes describe. Any bytes describe one.
pub fn generate(bytes: &mut Unstructured, _config: &Config) -> Generated {
    let (a, b): (i16, i16) = bytes.arbitrary().unwrap_or_default();
    Generated { source: format!("let a = {a};\nconsole.log(a + {b});\n"), features: vec![Feature::Arithmetic] }
}

/// The program that a seed describes.
pub fn from_seed(seed: u64, config: &Config) -> Generated {
    generate(&mut Unstructured::new(&seed.to_le_bytes()), config)
}
