//! Deliberate bugs for `--inject`, which show what the harness can find.

use playc::internals::opt::Pass;

#[derive(Debug)]
pub struct Fault {
    pub name: &'static str,
    pub summary: &'static str,
    pub damage: Damage,
}

#[derive(Debug)]
pub enum Damage {
    /// A wrong pass, which follows each run of the pass named `after`. Like any pass it has a name of its own, and
    /// changes nothing without asking `Context::allow`.
    Pass { pass: Pass, after: &'static str },
    /// An edit of the assembly of every native variant.
    Assembly(fn(&str) -> String),
}

pub const FAULTS: &[Fault] = &[];

pub fn find(name: &str) -> Option<&'static Fault> {
    FAULTS.iter().find(|fault| fault.name == name)
}
