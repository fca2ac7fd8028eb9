//! From a seed to a program.

use playfuzz_generator::{Config, Feature, Generated};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// The core of the language, which is quick to compile
    Core,
    /// The whole language and its library
    Full,
    /// Full for one program in eight, Core for the rest
    #[default]
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::Args)]
pub struct Recipe {
    /// About how many lines a program has
    #[arg(long, value_name = "N", default_value_t = Self::default().size)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=200_000))]
    pub size: u32,
    /// The part of the language that programs use
    #[arg(long, value_enum, default_value_t)]
    pub dialect: Dialect,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { size: Config::default().lines as u32, dialect: Dialect::default() }
    }
}

impl Recipe {
    /// A few statements, for a fuzzer that needs hundreds of runs a second.
    pub const SNIPPET: Self = Self { size: 16, dialect: Dialect::Core };

    pub fn program(self, seed: u64) -> Generated {
        playfuzz_generator::from_seed(seed, &self.config(seed))
    }

    /// The program that a fuzzer's input describes.
    pub fn program_of_bytes(self, bytes: &[u8]) -> Generated {
        let config = self.config(bytes.first().map_or(0, |&byte| byte.into()));
        playfuzz_generator::generate(&mut arbitrary::Unstructured::new(bytes), &config)
    }

    /// The seed settles a mixed dialect.
    pub fn config(self, seed: u64) -> Config {
        let is_full = self.dialect == Dialect::Full || self.dialect == Dialect::Mixed && seed % 8 == 7;
        let dialect = if is_full { playfuzz_generator::Dialect::Full } else { playfuzz_generator::Dialect::Core };
        Config { lines: self.size as usize, dialect }
    }

    /// Those that its programs can have.
    pub fn features(self) -> impl Iterator<Item = Feature> {
        let is_possible =
            move |feature: &Feature| self.dialect != Dialect::Core || feature.is_in(playfuzz_generator::Dialect::Core);
        Feature::ALL.iter().copied().filter(is_possible)
    }
}

/// The seed of a campaign's program. Neighbouring campaigns share none, and a JSON reader takes it without rounding.
pub fn program_seed(campaign: u64, index: u64) -> u64 {
    fastrand::Rng::with_seed(campaign).u64(..).wrapping_add(index) % (1 << 52)
}
