//! Counts over programs, which add up in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How many programs have each name.
pub type Counts = BTreeMap<String, u64>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// How many programs have each number of lines.
    pub sizes: BTreeMap<u64, u64>,
    pub statements: u64,
    pub statements_executed: u64,
    pub uncaught: u64,
    pub witnessed: u64,
    /// By the origin of their ancestors.
    pub mutants: Counts,
    /// The mutants that had a screen on the way to those.
    pub screened: u64,
    /// By reason.
    pub discards: Counts,
    pub skips: Counts,
    pub passes: Counts,
    pub rules: Counts,
    /// Where each was the only one to fail.
    pub conditions: Counts,
    pub features: Counts,
    pub extras: Counts,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        add_counts(&mut self.sizes, &other.sizes);
        self.statements += other.statements;
        self.statements_executed += other.statements_executed;
        self.uncaught += other.uncaught;
        self.witnessed += other.witnessed;
        self.screened += other.screened;
        add_counts(&mut self.mutants, &other.mutants);
        add_counts(&mut self.discards, &other.discards);
        add_counts(&mut self.skips, &other.skips);
        add_counts(&mut self.conditions, &other.conditions);
        add_counts(&mut self.passes, &other.passes);
        add_counts(&mut self.rules, &other.rules);
        add_counts(&mut self.features, &other.features);
        add_counts(&mut self.extras, &other.extras);
    }

    pub fn median_lines(&self) -> u64 {
        let half = self.sizes.values().sum::<u64>().div_ceil(2);
        let mut seen = 0;
        let is_median = |(_, programs): &(&u64, &u64)| {
            seen += **programs;
            seen >= half
        };
        self.sizes.iter().find(is_median).map_or(0, |(&lines, _)| lines)
    }

    /// Without what the campaign does not try.
    pub fn coverage(&self) -> Vec<(&'static str, &Counts)> {
        let Self { rules, conditions, features, passes, extras, .. } = self;
        let titles = ["Rules", "Conditions that failed alone", "Features", "Passes", "Extra tests"];
        titles.into_iter().zip([rules, conditions, features, passes, extras]).filter(|(_, it)| !it.is_empty()).collect()
    }
}

fn add_counts<K: Clone + Ord>(sum: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    for (key, count) in more {
        *sum.entry(key.clone()).or_default() += count;
    }
}

/// The counts of one program.
pub fn once_each(names: impl IntoIterator<Item = impl Into<String>>) -> Counts {
    names.into_iter().map(|name| (name.into(), 1)).collect()
}

pub fn rarest_first(counts: &Counts) -> Vec<(&str, u64)> {
    let mut rows: Vec<_> = counts.iter().map(|(name, &count)| (name.as_str(), count)).collect();
    rows.sort_by_key(|&(_, count)| count);
    rows
}

pub fn rule_name(pass: &str, rule: &str) -> String {
    format!("{pass}/{rule}")
}
