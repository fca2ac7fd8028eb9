//! What a caller asks for, beyond a size and a dialect.

use std::collections::BTreeSet;

use arbitrary::Unstructured;

use crate::draft::Draft;
use crate::{Config, Feature, File, Generated, program};

/// What will run the programs. Each audience is given less than the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Audience {
    /// playc and its oracle.
    #[default]
    Playc,
    /// Node, after the prelude. No result is approximated, and nothing is unsupported.
    Node,
    /// Any engine that conforms to ECMAScript. The host supplies only a `console.log` of one ASCII string.
    Engine,
    /// Such an engine after a minifier, so nothing breaks what minifiers assume by design.
    Portable,
}

/// A kind of program.
///
/// ```
/// use playfuzz_generator::{Audience, Config, Feature, Request};
///
/// let request = Request::new(Config::default()).audience(Audience::Portable).without([Feature::Switch]);
/// assert!(!request.program(7).source.contains("switch"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub(crate) config: Config,
    pub(crate) audience: Audience,
    without: BTreeSet<Feature>,
}

impl Request {
    pub fn new(config: Config) -> Self {
        Self { config, audience: Audience::default(), without: BTreeSet::new() }
    }

    #[must_use]
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }

    /// Leaves out these features too, and with them all that cannot be written without them.
    #[must_use]
    pub fn without(mut self, features: impl IntoIterator<Item = Feature>) -> Self {
        self.without.extend(features);
        self
    }

    /// Whether a feature is in the dialect, suits the audience and was not left out.
    pub fn allows(&self, feature: Feature) -> bool {
        feature.is_in(self.config.dialect) && !self.bans(feature)
    }

    pub(crate) fn bans(&self, feature: Feature) -> bool {
        self.without.contains(&feature) || self.audience > feature.last_audience()
    }

    /// Like [`from_seed`](crate::from_seed).
    pub fn program(&self, seed: u64) -> Generated {
        self.draft(seed).generated()
    }

    /// Like [`generate`](crate::generate).
    pub fn program_of_bytes(&self, bytes: &mut Unstructured) -> Generated {
        let words = std::iter::from_fn(|| if bytes.is_empty() { None } else { bytes.arbitrary().ok() });
        program::write(words, self).generated()
    }

    /// The [`program`](Self::program) of this seed, and the same as TypeScript or as several modules if it has such features.
    ///
    /// The entry comes first. The files must print and end as the one JavaScript file does.
    pub fn forms(&self, seed: u64) -> (Generated, Option<Vec<File>>) {
        let draft = self.draft(seed);
        (draft.generated(), draft.files())
    }

    fn draft(&self, seed: u64) -> Draft {
        let mut random = fastrand::Rng::with_seed(seed);
        program::write(std::iter::repeat_with(|| random.u64(..)), self)
    }
}
