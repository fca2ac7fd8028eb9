//! What a campaign has done so far. It is the contents of `summary.json`, and all that resuming needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use playc::internals::opt::PASSES;
use playc::internals::tuning::all_conditions;
use serde::{Deserialize, Serialize};

use super::finding::Finding;
use super::stints::Stints;
use super::tally::{Tally, rule_name};
use super::timeline::Timeline;
use super::{twin, witness};
use crate::matrix::EXTRAS;
use crate::mutate;
use crate::recipe::{Recipe, program_seed};
use crate::variant::Setup;
use crate::{Error, fault};

pub const FORMAT_VERSION: u32 = 2;

/// It displays as the closing lines of `playfuzz run`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    version: u32,
    /// The discarded ones included.
    pub programs: u64,
    /// Programs that ran out of fuel or have no single right answer.
    pub discarded: u64,
    /// Programs that could not be given to the other engine, or to the only variant that was asked for.
    #[serde(default)]
    pub skipped: u64,
    /// Programs on which Node was compared as a witness.
    #[serde(default)]
    pub witnessed: u64,
    /// Native runs that were made and compared.
    pub executions: u64,
    /// The lines of all programs.
    pub lines: u64,
    /// One for each cause, in the order of their first programs.
    pub findings: Vec<Finding>,
    pub(crate) campaign: Identity,
    pub(crate) builds: Stints,
    /// The last run is still going, or was stopped before it reached its count of programs or its time.
    #[serde(default)]
    pub(crate) cut_short: bool,
    pub(crate) shards: Shards,
    pub(crate) tally: Tally,
    pub(crate) timeline: Timeline,
}

/// All that the results depend on, beside the build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub seed: u64,
    #[serde(flatten)]
    pub recipe: Recipe,
    pub inject: Option<String>,
    pub fast_math: bool,
    pub against: Option<String>,
    #[serde(default)]
    pub variant: Option<String>,
    /// The digest of what `--corpus` gave.
    #[serde(default)]
    pub corpus: Option<String>,
    /// The build that began the campaign. Any other may go on with it.
    pub compiler: String,
}

/// Program `i` of a campaign belongs to shard `i % count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

/// The shards whose results a folder holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shards {
    pub count: u32,
    pub held: BTreeSet<u32>,
    pub merged: bool,
}

impl Summary {
    pub(crate) fn new(campaign: Identity, shards: Shards) -> Self {
        Self {
            version: FORMAT_VERSION,
            programs: 0,
            discarded: 0,
            skipped: 0,
            witnessed: 0,
            executions: 0,
            lines: 0,
            findings: Vec::new(),
            campaign,
            builds: Stints::default(),
            cut_short: false,
            shards,
            tally: Tally::default(),
            timeline: Timeline::default(),
        }
    }

    /// Gives a count, of zero if it has none, to all that the campaign can exercise.
    pub(crate) fn list_what_this_build_has(&mut self) {
        fn zeros(names: impl Iterator<Item = impl ToString>) -> BTreeMap<String, u64> {
            names.map(|name| (name.to_string(), 0)).collect()
        }
        let features = zeros(self.campaign.recipe.features().map(|feature| feature.name()));
        self.tally.add(&Tally { features, ..Tally::default() });
        if self.campaign.variant.is_none() {
            let rules = PASSES.iter().flat_map(|it| (it.rules)().into_iter().map(|rule| rule_name(it.name, rule)));
            self.tally.add(&Tally {
                passes: zeros(PASSES.iter().map(|pass| pass.name)),
                rules: zeros(rules),
                conditions: zeros(all_conditions().iter().map(|condition| &condition.name)),
                extras: zeros(EXTRAS.iter().map(|extra| extra.name).chain([twin::NAME])),
                ..Tally::default()
            });
        }
    }

    pub(crate) fn count(&mut self, tally: &Tally, executions: u64) {
        self.programs += tally.sizes.values().sum::<u64>();
        self.lines += tally.sizes.iter().map(|(lines, programs)| lines * programs).sum::<u64>();
        self.discarded += tally.discards.values().sum::<u64>();
        self.skipped += tally.skips.values().sum::<u64>();
        self.witnessed += tally.witnessed;
        self.executions += executions;
        self.tally.add(tally);
    }

    pub(crate) fn finding(&mut self, id: &str) -> Option<&mut Finding> {
        self.findings.iter_mut().find(|finding| finding.id == id)
    }

    /// The one under which a finding's reproducer fails.
    pub(crate) fn setup_of(&self, finding: &Finding) -> Result<Setup, Error> {
        let Identity { inject, fast_math, against, .. } = &self.campaign;
        let find = |name| fault::find(name).ok_or_else(|| Error::Usage(format!("this build has no fault `{name}`")));
        let setup =
            Setup { fault: inject.as_deref().map(find).transpose()?, fast_math: *fast_math, against: against.clone() };
        Ok(if finding.by_witness { witness::setup() } else { setup })
    }

    /// Labels and values.
    pub(crate) fn figures(&self) -> Vec<(&'static str, String)> {
        let Self { programs, discarded, skipped, witnessed, executions, tally, .. } = self;
        let percent = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
        let of_programs = |count| format!("{count} ({})", percent(count, *programs));
        vec![
            ("programs", programs.to_string()),
            ("mutants", of_programs(tally.mutants.values().sum())),
            ("mutants screened", tally.screened.to_string()),
            ("executions", executions.to_string()),
            ("time", format!("{:.1} s", self.timeline.seconds())),
            ("median lines", tally.median_lines().to_string()),
            ("statements executed", percent(tally.statements_executed, tally.statements)),
            ("throw as expected", of_programs(tally.uncaught)),
            ("discarded", of_programs(*discarded)),
            ("skipped", of_programs(*skipped)),
            ("witnessed by Node", of_programs(*witnessed)),
            ("findings", self.findings.len().to_string()),
        ]
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (title, counts) in self.tally.coverage() {
            let exercised = counts.values().filter(|&&count| count > 0).count();
            writeln!(f, "{title}: {exercised} of {} exercised; programs for each:", counts.len())?;
            write_wrapped(f, super::tally::rarest_first(counts).iter().map(|(name, count)| format!("{name} {count}")))?;
        }
        writeln!(f)?;
        self.builds.all().iter().try_for_each(|stint| writeln!(f, "{}", stint.describe()))?;
        self.builds.unevenness().map_or(Ok(()), |warning| writeln!(f, "{warning}"))?;
        writeln!(f)?;
        for (label, value) in self.figures() {
            writeln!(f, "{label:<21}{value}")?;
            let reasons = [("discarded", &self.tally.discards), ("skipped", &self.tally.skips)];
            for (reason, count) in reasons.into_iter().filter(|&(of, _)| of == label).flat_map(|(_, counts)| counts) {
                writeln!(f, "{count:>7} x {reason}")?;
            }
        }
        for finding in &self.findings {
            let state = match finding {
                Finding { known: true, .. } => " (known)",
                Finding { pending: true, .. } => " (not yet reduced)",
                _ => "",
            };
            writeln!(
                f,
                "{:>7} x {}\n          {}{state}",
                finding.count,
                finding.title(),
                finding.reproducer.display()
            )?;
        }
        Ok(())
    }
}

fn write_wrapped(f: &mut fmt::Formatter<'_>, items: impl Iterator<Item = String>) -> fmt::Result {
    const WIDTH: usize = 116;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut().filter(|line| line.len() + item.len() < WIDTH) {
            Some(line) => *line += &format!(", {item}"),
            None => lines.push(item),
        }
    }
    lines.iter().try_for_each(|line| writeln!(f, "  {line}"))
}

impl Identity {
    /// The seed of the program with this index.
    pub fn program_seed(&self, index: u64) -> u64 {
        let is_plain = self.against.is_none() && self.variant.is_none() && self.recipe.is_unrestricted();
        let share = match self.corpus {
            Some(_) => mutate::SHARE_WITH_CORPUS,
            None if is_plain => mutate::USUAL_SHARE,
            None => 0,
        };
        mutate::mark_share(program_seed(self.seed, index), share, is_plain)
    }

    /// The first way in which it is another campaign than `wanted`.
    pub fn difference_from(&self, wanted: &Self) -> Option<String> {
        let [own, wanted] = [self, wanted].map(|identity| serde_json::to_value(identity).unwrap_or_default());
        let (key, value) = own.as_object()?.iter().find(|(key, value)| *key != "compiler" && wanted[key] != **value)?;
        Some(format!("its {key} is {value}, not {}", wanted[key]))
    }
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// The campaign's index of this shard's program.
    pub fn program(self, position: u64) -> u64 {
        position * u64::from(self.count) + u64::from(self.index)
    }

    /// How many of the campaign's first programs are this shard's.
    pub fn share_of(self, programs: u64) -> u64 {
        programs.saturating_sub(self.index.into()).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse =
            |(index, count): (&str, &str)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? });
        let shard = text.split_once('/').and_then(parse).filter(|shard| shard.index < shard.count);
        shard.ok_or("expected K/N with K from 0 to N - 1")
    }
}

impl From<Shard> for Shards {
    fn from(Shard { index, count }: Shard) -> Self {
        Self { count, held: [index].into(), merged: false }
    }
}

impl Shards {
    /// Such as `1/4, 3/4`, or nothing if none is missing.
    pub fn missing(&self) -> Option<String> {
        const MOST_NAMED: usize = 1000;
        let missing = (0..self.count).filter(|index| !self.held.contains(index)).take(MOST_NAMED);
        Some(self.name(missing)).filter(|names| !names.is_empty())
    }

    fn name(&self, indices: impl Iterator<Item = u32>) -> String {
        indices.map(|index| format!("{index}/{}", self.count)).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Shards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.merged { "a merge of shards" } else { "shard" };
        write!(f, "{what} {}", self.name(self.held.iter().copied()))
    }
}
