//! Symbols.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use playc_syntax::WellKnown;

use super::Text;

#[derive(Clone, Debug)]
pub struct Symbol(Rc<(u64, Option<Text>)>);

impl Symbol {
    /// The id tells it from the other symbols of a run. The highest ids are those of the well-known symbols.
    pub fn new(id: u64, description: Option<Text>) -> Self {
        Self(Rc::new((id, description)))
    }

    pub fn well_known(symbol: WellKnown) -> Self {
        Self::new(u64::MAX - symbol as u64, Some(format!("Symbol.{}", symbol.name()).into()))
    }

    pub fn description(&self) -> Option<Text> {
        self.0.1.clone()
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.0.0 == other.0.0
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.hash(state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symbol({})", self.description().unwrap_or_default())
    }
}
