//! What the back end makes: functions and data that refer to each other by number.

use std::sync::Arc;

use cranelift_entity::{PrimaryMap, entity_impl};
use playc_syntax::Sources;

use super::symbol::Symbol;
use super::template::{Address, Statement};

#[derive(Clone, Default)]
pub struct Assembly {
    pub units: PrimaryMap<UnitId, Unit>,
    /// The source files, if it has debug information.
    pub files: Option<Arc<Sources>>,
    /// The table of call sites also has the start of each line, and the end of each function.
    pub marks_lines: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnitId(u32);
entity_impl!(UnitId);

/// One function or datum.
#[derive(Clone)]
pub struct Unit {
    pub symbol: Symbol,
    /// A descriptor has one, which is exported. With debug information all code has one, for tools to show.
    pub name: Option<String>,
    pub contents: Arc<Contents>,
    /// What each [`Address`] in the contents stands for.
    pub references: Vec<UnitId>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Contents {
    Code(Vec<Statement>),
    Data(Vec<DataItem>),
}

/// Each fills whole words.
#[derive(Clone, PartialEq, Eq)]
pub enum DataItem {
    Bits(u64),
    /// An address plus these bits.
    Address(Address, u64),
    /// The same, for the address of the unit that it is in.
    Own(u64),
    Bytes(Vec<u8>),
    Zeros(usize),
    /// The address of the table of call sites, and its length.
    CallSites,
    CallSiteCount,
}
