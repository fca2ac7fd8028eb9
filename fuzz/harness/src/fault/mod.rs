//! Deliberate bugs for `--inject`, which show what the harness can find.
//!
//! Each is modelled on a kind of bug that real compilers have had. The generator knows nothing of them.

mod algebra;
mod assembly;
mod control;
mod corners;
mod forgotten;
mod memory;
pub mod reach;
mod rule;
mod stamps;
pub mod survey;

use std::sync::LazyLock;

use playc::internals::opt::Pass;
use playc::internals::tuning::{Condition, all_conditions};
use playc::internals::x64::{Contents, Symbol};
use rustc_hash::FxHashMap;

#[derive(Debug)]
pub struct Fault {
    pub name: &'static str,
    pub summary: &'static str,
    pub damage: Damage,
}

#[derive(Debug)]
pub enum Damage {
    /// A wrong pass, which follows each run of the pass named `after`, in the same phase. Like any pass it has a
    /// name of its own, and changes nothing without asking `Context::allow`.
    Pass { pass: Pass, after: &'static str },
    /// An edit of each function and datum of every native variant.
    Assembly(fn(&Symbol, &mut Contents)),
    /// An edit of the text that `as` is given for an executable.
    Text(fn(&str) -> String),
    /// A condition of the compiler is taken to hold.
    Waiver(&'static Condition),
}

impl Fault {
    /// The pass or part of the compiler that it makes wrong.
    pub fn place(&self) -> &'static str {
        match self.damage {
            Damage::Pass { after, .. } => after,
            Damage::Assembly(_) | Damage::Text(_) => "x64",
            Damage::Waiver(condition) => condition.name.pass,
        }
    }
}

/// Those that are modelled on a bug, and named after it.
pub static MODELLED: LazyLock<Vec<&Fault>> = LazyLock::new(|| {
    [
        forgotten::FAULTS,
        algebra::FAULTS,
        corners::FAULTS,
        stamps::FAULTS,
        memory::FAULTS,
        control::FAULTS,
        assembly::FAULTS,
    ]
    .into_iter()
    .flatten()
    .collect()
});

/// One for each condition.
pub static WAIVERS: LazyLock<Vec<Fault>> = LazyLock::new(|| {
    let waiver = |&condition: &&'static Condition| Fault {
        name: format!("waive:{}", condition.name).leak(),
        summary: format!("overlooks that {}", condition.doubt).leak(),
        damage: Damage::Waiver(condition),
    };
    all_conditions().iter().map(waiver).collect()
});

pub static FAULTS: LazyLock<Vec<&Fault>> = LazyLock::new(|| MODELLED.iter().copied().chain(&*WAIVERS).collect());

pub fn find(name: &str) -> Option<&'static Fault> {
    FAULTS.iter().copied().find(|fault| fault.name == name)
}

fn find_condition(name: &str) -> Option<&'static Condition> {
    static BY_NAME: LazyLock<FxHashMap<String, &Condition>> =
        LazyLock::new(|| all_conditions().iter().map(|&each| (each.name.to_string(), each)).collect());
    BY_NAME.get(name).copied()
}
