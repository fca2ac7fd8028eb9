//! What a campaign has done so far. It is the contents of `summary.json`, and all that resuming needs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use playc::internals::opt::PASSES;
use serde::{Deserialize, Serialize};

use super::tally::{Tally, rule_name};
use super::timeline::Timeline;
use crate::failure::Kind;
use crate::matrix::EXTRAS;
use crate::recipe::Recipe;
use crate::triage::Cause;

pub const FORMAT_VERSION: u32 = 1;

/// It displays as the closing lines of `playfuzz run`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    version: u32,
    /// The discarded ones included.
    pub programs: u64,
    /// Programs that ran out of fuel or have no single right answer.
    pub discarded: u64,
    /// Native runs that were made and compared.
    pub executions: u64,
    /// The lines of all programs.
    pub lines: u64,
    /// One for each cause, in the order of their first programs.
    pub findings: Vec<Finding>,
    pub(crate) campaign: Identity,
    pub(crate) shards: Shards,
    pub(crate) tally: Tally,
    pub(crate) timeline: Timeline,
}

/// The failures that have one cause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    /// Empty where no pass is to blame.
    pub passes: Vec<String>,
    /// How many programs failed in this way.
    pub count: u64,
    /// Relative to the campaign's folder.
    pub reproducer: PathBuf,
    /// What tells it from other findings in the same passes.
    pub(crate) detail: String,
    /// The index of the first program that failed, and its seed.
    pub(crate) program: u64,
    pub(crate) seed: u64,
    /// The one under which the reproducer fails.
    pub(crate) variant: String,
    /// Whether the reproducer has yet to be reduced and blamed.
    pub(crate) pending: bool,
}

/// All that the results depend on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub seed: u64,
    #[serde(flatten)]
    pub recipe: Recipe,
    pub inject: Option<String>,
    pub fast_math: bool,
    pub against: Option<String>,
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
        fn zeros(names: impl Iterator<Item = impl Into<String>>) -> BTreeMap<String, u64> {
            names.map(|name| (name.into(), 0)).collect()
        }
        let rules = PASSES.iter().flat_map(|pass| (pass.rules)().into_iter().map(|rule| rule_name(pass.name, rule)));
        let tally = Tally {
            passes: zeros(PASSES.iter().map(|pass| pass.name)),
            rules: zeros(rules),
            features: zeros(campaign.recipe.features().map(|feature| feature.name())),
            extras: zeros(EXTRAS.iter().map(|extra| extra.name)),
            ..Tally::default()
        };
        let (findings, timeline) = (Vec::new(), Timeline::default());
        let version = FORMAT_VERSION;
        Self {
            version,
            programs: 0,
            discarded: 0,
            executions: 0,
            lines: 0,
            findings,
            campaign,
            shards,
            tally,
            timeline,
        }
    }

    pub(crate) fn count(&mut self, tally: &Tally, executions: u64) {
        self.programs += tally.sizes.values().sum::<u64>();
        self.lines += tally.sizes.iter().map(|(lines, programs)| lines * programs).sum::<u64>();
        self.discarded += tally.discards.values().sum::<u64>();
        self.executions += executions;
        self.tally.add(tally);
    }

    pub(crate) fn finding_with(&mut self, cause: &Cause) -> Option<&mut Finding> {
        self.findings.iter_mut().find(|finding| finding.cause() == *cause)
    }

    /// Labels and values.
    pub(crate) fn figures(&self) -> Vec<(&'static str, String)> {
        let Self { programs, discarded, executions, tally, .. } = self;
        let percent = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
        let of_programs = |count| format!("{count} ({})", percent(count, *programs));
        vec![
            ("programs", programs.to_string()),
            ("executions", executions.to_string()),
            ("time", format!("{:.1} s", self.timeline.seconds())),
            ("median lines", tally.median_lines().to_string()),
            ("statements executed", percent(tally.statements_executed, tally.statements)),
            ("uncaught errors", of_programs(tally.uncaught)),
            ("discarded", of_programs(*discarded)),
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
        for (label, value) in self.figures() {
            writeln!(f, "{label:<21}{value}")?;
        }
        for finding in &self.findings {
            writeln!(f, "{:>7} x {}\n          {}", finding.count, finding.title(), finding.reproducer.display())?;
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

impl Finding {
    pub(crate) fn cause(&self) -> Cause {
        Cause { passes: self.passes.clone(), detail: self.detail.clone() }
    }

    pub(crate) fn title(&self) -> String {
        title(self.kind, &self.cause())
    }

    /// Relative to the campaign's folder. Its name is a hash (FNV-1a) of the cause, and so the same in every campaign.
    pub(crate) fn folder(&self) -> PathBuf {
        let cause = format!("{} {}", self.passes.join(","), self.detail);
        let hash = cause.bytes().fold(0x811c_9dc5u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("findings/{hash:08x}").into()
    }
}

pub fn title(kind: Kind, Cause { passes, detail }: &Cause) -> String {
    let place = if passes.is_empty() { String::new() } else { format!(" in {}", passes.join(" with ")) };
    let kind = kind.to_string();
    match detail.trim_end_matches(&kind).trim_end_matches(": ") {
        "" => format!("{kind}{place}"),
        detail => format!("{kind}{place}: {detail}"),
    }
}

impl Identity {
    /// The first way in which it is another campaign than `wanted`.
    pub fn difference_from(&self, wanted: &Self) -> Option<String> {
        let [own, wanted] = [self, wanted].map(|identity| serde_json::to_value(identity).unwrap_or_default());
        let (key, value) = own.as_object()?.iter().find(|(key, value)| wanted[key] != **value)?;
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
