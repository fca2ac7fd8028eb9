//! What Node has on each built-in, as `scripts/node-members.mjs` found it.

use rustc_hash::FxHashMap;

use crate::WellKnown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeMember {
    /// `@@iterator` for a well-known symbol.
    pub name: &'static str,
    /// Of an accessor, whether it has a setter.
    pub writable: bool,
    pub enumerable: bool,
    pub configurable: bool,
    /// The `length` of its value, if that is a function.
    pub length: Option<u32>,
    /// The owner and name of the member whose function this is. The library defines only that one.
    pub same_as: Option<(&'static str, &'static str)>,
}

impl NodeMember {
    pub fn symbol(&self) -> Option<WellKnown> {
        WellKnown::from_name(self.name.strip_prefix("@@")?)
    }

    fn parse(entry: &'static str) -> Self {
        let mut parts = entry.split(':');
        let (name, attributes) = parts.next().zip(parts.next()).expect("a member has a name and attributes");
        Self {
            name,
            writable: attributes.contains('w'),
            enumerable: attributes.contains('e'),
            configurable: attributes.contains('c'),
            length: parts.next().map(|length| length.parse().expect("a length is a number")),
            same_as: parts.next().zip(parts.next()),
        }
    }
}

/// The table has a line for each object: its name, then `name:attributes[:length[:owner:name]]` for each property.
pub(crate) fn by_owner(table: &'static str) -> FxHashMap<&'static str, Vec<NodeMember>> {
    let row = |line: &'static str| {
        let mut words = line.split(' ');
        Some((words.next()?, words.map(NodeMember::parse).collect()))
    };
    table.lines().filter(|line| !line.starts_with('#')).filter_map(row).collect()
}
