//! From a seed to a program.

use playfuzz_generator::{Audience, Config, Feature, Generated, Request};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// The core of the language, which is quick to compile
    Core,
    /// The whole language and its library
    Full,
    /// Full for one program in eight, or for every portable one; Core for the rest
    #[default]
    Mixed,
}

/// Whose programs they are. Each is narrower than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// Everything that playc compiles
    #[default]
    Playc,
    /// Nothing that an engine may approximate, but the layout of console.log and the names of functions
    Node,
    /// Nothing that the standard leaves to the host
    Engine,
    /// Nor anything that minifiers change by design
    Portable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// About how many lines a program has.
    pub size: u32,
    pub dialect: Dialect,
    #[serde(default)]
    pub target: Target,
    /// The names of features, sorted.
    #[serde(default)]
    pub without_features: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub without_mutants: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { size: Config::default().lines as u32, dialect: Dialect::default(), ..Self::SNIPPET }
    }
}

impl Recipe {
    /// A few statements, for a fuzzer that needs hundreds of runs a second.
    pub const SNIPPET: Self = Self {
        size: 16,
        dialect: Dialect::Core,
        target: Target::Playc,
        without_features: Vec::new(),
        without_mutants: false,
    };

    pub fn program(&self, seed: u64) -> Generated {
        self.request(seed).program(seed)
    }

    /// The program that a fuzzer's input describes.
    pub fn program_of_bytes(&self, bytes: &[u8]) -> Generated {
        let request = self.request(bytes.first().map_or(0, |&byte| byte.into()));
        request.program_of_bytes(&mut arbitrary::Unstructured::new(bytes))
    }

    /// Whether the program is written so that Node can witness it. That is so whether or not Node is there.
    pub fn is_for_witness(&self, seed: u64) -> bool {
        seed.is_multiple_of(3)
    }

    /// The seed settles a mixed dialect, and whether Node must be able to run the program.
    pub fn request(&self, seed: u64) -> Request {
        let audience = match self.target {
            Target::Playc if !self.is_for_witness(seed) => Audience::Playc,
            Target::Playc | Target::Node => Audience::Node,
            Target::Engine => Audience::Engine,
            Target::Portable => Audience::Portable,
        };
        let is_full = match self.dialect {
            Dialect::Core => false,
            Dialect::Full => true,
            Dialect::Mixed => seed % 8 == 7 || matches!(self.target, Target::Engine | Target::Portable),
        };
        let dialect = if is_full { playfuzz_generator::Dialect::Full } else { playfuzz_generator::Dialect::Core };
        let left_out = self.without_features.iter().filter_map(|name| Feature::named(name));
        Request::new(Config { lines: self.size as usize, dialect }).audience(audience).without(left_out)
    }

    /// Whether programs may be anything, as mutants are.
    pub fn is_unrestricted(&self) -> bool {
        self.target == Target::Playc
            && self.dialect != Dialect::Core
            && self.without_features.is_empty()
            && !self.without_mutants
    }

    /// Those that its programs can have.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        const SEED_OF_THE_WIDEST: u64 = 7;
        let widest = self.request(SEED_OF_THE_WIDEST);
        Feature::ALL.iter().copied().filter(move |&feature| widest.allows(feature))
    }
}

/// The seed of a campaign's program. Neighbouring campaigns share none, and a JSON reader takes it without rounding.
pub fn program_seed(campaign: u64, index: u64) -> u64 {
    fastrand::Rng::with_seed(campaign).u64(..).wrapping_add(index) % (1 << 52)
}
