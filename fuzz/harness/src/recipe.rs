//! From a seed to a program.

use playfuzz_generator::{Audience, Config, Feature, Generated, Request};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// The core of the language, which is quick to compile
    Core,
    /// The rest of the syntax too, and the library
    Full,
    /// Full, and mostly about symbols, prototypes, descriptors, proxies and the like
    Objects,
    /// Of sixteen programs two are Full, five about objects, and the rest Core. Portable ones are all Full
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
        let left_out = self.without_features.iter().filter_map(|name| Feature::named(name));
        Request::new(self.config(seed)).audience(audience).without(left_out)
    }

    fn config(&self, seed: u64) -> Config {
        use playfuzz_generator::Dialect::{Core, Full, Objects};
        let size = self.size as usize;
        let (dialect, lines) = match (self.dialect, seed % 16) {
            (Dialect::Core, _) => (Core, size),
            (Dialect::Full, _) | (Dialect::Mixed, 7 | 15) => (Full, size),
            (Dialect::Objects, _) => (Objects, size),
            (Dialect::Mixed, _) if matches!(self.target, Target::Engine | Target::Portable) => (Full, size),
            // A line about objects costs several of Core's to compile. Who asks for another size gets it.
            (Dialect::Mixed, 1 | 3 | 5 | 9 | 11) if size == Config::default().lines => (Objects, size / 5),
            (Dialect::Mixed, 1 | 3 | 5 | 9 | 11) => (Objects, size),
            (Dialect::Mixed, _) => (Core, size),
        };
        Config { lines, dialect }
    }

    /// Whether programs may be anything, as mutants are.
    pub fn is_unrestricted(&self) -> bool {
        self.target == Target::Playc
            && self.dialect != Dialect::Core
            && self.without_features.is_empty()
            && !self.without_mutants
    }

    /// Whether the mutants of a program that does not reflect may do so.
    pub fn may_reflect(&self) -> bool {
        matches!(self.dialect, Dialect::Objects | Dialect::Mixed)
    }

    /// Those that its programs can have.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        const SEED_OF_THE_WIDEST: u64 = 1;
        let widest = self.request(SEED_OF_THE_WIDEST);
        Feature::ALL.iter().copied().filter(move |&feature| widest.allows(feature))
    }
}

/// The seed of a campaign's program. Neighbouring campaigns share none, and a JSON reader takes it without rounding.
pub fn program_seed(campaign: u64, index: u64) -> u64 {
    fastrand::Rng::with_seed(campaign).u64(..).wrapping_add(index) % (1 << 52)
}
