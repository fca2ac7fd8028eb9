//! The failures that have one cause.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::failure::Kind;
use crate::triage::Cause;

pub const FINDINGS: &str = "findings";

/// The failures that have one cause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// The name of its folder. Unless it starts with `unreduced-`, the same cause has it in every campaign.
    pub id: String,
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
    /// Of every program that failed.
    pub(crate) seeds: BTreeSet<u64>,
    /// The one under which the reproducer fails. Empty if the compiler died before that was known.
    pub(crate) variant: String,
    /// Whether the reproducer has yet to be reduced and blamed.
    pub(crate) pending: bool,
    /// Whether the cause, and so the id, waits for a reduced program.
    pub(crate) provisional: bool,
    /// Whether the engine that differs is the witness, and not that of `--against`.
    #[serde(default)]
    pub(crate) by_witness: bool,
    /// Whether `--known` listed it when the summary was written.
    #[serde(default)]
    pub(crate) known: bool,
}

impl Finding {
    pub(crate) fn cause(&self) -> Cause {
        Cause { passes: self.passes.clone(), detail: self.detail.clone() }
    }

    pub(crate) fn title(&self) -> String {
        self.cause().title(self.kind)
    }

    /// Relative to the campaign's folder.
    pub(crate) fn folder(&self) -> PathBuf {
        Path::new(FINDINGS).join(&self.id)
    }

    /// Counts the failures of another finding, which has the same cause.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.count += other.count;
        self.seeds.extend(&other.seeds);
    }

    /// Gives it the id of its cause, for good.
    pub(crate) fn settle_on(&mut self, cause: Cause) {
        (self.id, self.provisional) = (cause.id(), false);
        Cause { passes: self.passes, detail: self.detail } = cause;
    }
}

/// It differs from every final id, and from that of any other `mark`.
pub fn provisional_id(mark: impl std::fmt::Display) -> String {
    format!("unreduced-{mark}")
}
