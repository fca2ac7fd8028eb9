//! One page with the source beside each graph after each pass.
//!
//! This module records and lays out the graphs. The scripts in `assets` draw them, from the data that
//! `assets/data.d.ts` describes.

mod comparison;
mod layout;
mod markup;
mod snapshot;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use playc_syntax::{Position, Sources};
use serde::{Serialize, Serializer};

use self::comparison::{NodeChange, StepComparison};
use self::layout::Layouts;
use self::snapshot::{BlockView, Rows, Snapshot};
use super::inlining::{Destinations, InlinedInto};
use super::line_of;
use super::remarks::Remarks;
use crate::ir::{Function, FunctionId, Module};
use crate::opt::{self, Transformation};

#[derive(Default, Serialize)]
pub(super) struct Page {
    steps: Vec<ViewStep>,
    /// By function.
    histories: BTreeMap<u32, History>,
    rows: Rows,
    layouts: Layouts,
}

#[derive(Serialize)]
struct ViewStep {
    name: &'static str,
    summary: Option<&'static str>,
}

#[derive(Serialize)]
struct History {
    label: String,
    name: String,
    line: SourceLine,
    column: u32,
    pinned: bool,
    versions: Vec<Version>,
    inlinings: Vec<Inlining>,
    #[serde(skip)]
    latest: Snapshot,
}

/// A function after a step that changed it.
#[derive(Serialize)]
struct Version {
    step: usize,
    /// How often each rule was applied.
    rules: BTreeMap<&'static str, usize>,
    blocks: Vec<BlockView>,
    changes: BTreeMap<u32, NodeChange>,
    layout: usize,
}

#[derive(Serialize)]
struct Inlining {
    caller: u32,
    label: String,
    line: SourceLine,
    column: u32,
}

impl Page {
    pub fn add_step(&mut self, name: &'static str, module: &Module, shown: &[FunctionId], made: &[Transformation]) {
        let mut rules = BTreeMap::<FunctionId, BTreeMap<&str, usize>>::new();
        made.iter().for_each(|each| *rules.entry(each.function).or_default().entry(each.rule).or_default() += 1);
        for &id in shown {
            self.histories.entry(id.as_u32()).or_insert_with(|| History::of(&module.functions[id]));
        }
        for (&id, history) in &mut self.histories {
            let id = FunctionId::from_u32(id);
            let snapshot = Snapshot::take(module, id, &mut self.rows);
            if snapshot != history.latest {
                let StepComparison { blocks, changes } = StepComparison::new(&history.latest, &snapshot, &self.rows);
                let (step, layout) = (self.steps.len(), self.layouts.add(&blocks, &self.rows));
                history.versions.push(Version {
                    step,
                    rules: rules.remove(&id).unwrap_or_default(),
                    blocks,
                    changes,
                    layout,
                });
                history.latest = snapshot;
            }
        }
        self.steps.push(ViewStep { name, summary: opt::find_pass(name).map(|pass| pass.summary) });
    }

    pub fn is_empty(&self) -> bool {
        self.histories.is_empty()
    }

    pub fn finish(
        mut self,
        path: &Path,
        sources: &Sources,
        destinations: &Destinations,
        remarks: &Remarks,
        shows_remarks: bool,
    ) -> String {
        self.steps.push(ViewStep { name: "result", summary: None });
        for (&id, history) in &mut self.histories {
            history.inlinings = destinations.of(FunctionId::from_u32(id)).map(Inlining::at).collect();
        }
        markup::document(&self, path, sources, remarks, shows_remarks)
    }
}

impl History {
    fn of(function: &Function) -> Self {
        Self {
            label: function.label.to_string(),
            name: function.name.to_string(),
            line: SourceLine::of(function.position),
            column: function.position.column,
            pinned: function.pinned,
            versions: Vec::new(),
            inlinings: Vec::new(),
            latest: Snapshot::default(),
        }
    }
}

impl Inlining {
    fn at(InlinedInto { call, caller, label }: &InlinedInto) -> Self {
        Self { caller: caller.as_u32(), label: label.to_string(), line: SourceLine::of(*call), column: call.column }
    }
}

/// A source line. It is written as the id of its element.
#[derive(PartialEq, Eq, Hash)]
struct SourceLine(Position);

impl SourceLine {
    fn of(position: Position) -> Self {
        Self(line_of(position))
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0.file, self.0.line)
    }
}

impl Serialize for SourceLine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
