//! The stamps of everything that outlasts a node, and who has read them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::solver::{At, InstanceId};
use crate::ir::{FunctionId, GlobalId, KeyId, Kinds, LARGEST_INT, Module, SiteId, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// How often the range of a place may grow before it is widened.
    EXACT_ROUNDS = 3;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Holds the hole if the property may be absent.
    Slot(SiteId, u32),
    /// A named property that has no slot.
    Extra(SiteId, KeyId),
    /// What was stored under computed strings.
    Computed(SiteId),
    /// All of `Computed` and of each public `Extra`.
    Dictionary(SiteId),
    /// What lies under the keys that a primitive other than a string converts to, and an array's holes.
    Elements(SiteId),
    /// `true` once something was stored under one of those keys that was not given as a number.
    OddKeys(SiteId),
    /// `true` once it may be frozen.
    Frozen(SiteId),
    Global(GlobalId),
    Parameter(InstanceId, u32),
    Result(InstanceId),
    /// One of several results.
    Part(FunctionId, u32),
    /// `true` once it may return.
    Returns(InstanceId),
    Thrown(InstanceId),
}

#[derive(Default)]
struct Cell {
    stamp: Stamp,
    readers: SmallVec<[At; 2]>,
    /// In how many rounds its range grew, and the last of them.
    growths: u32,
    grown_in: u32,
}

/// Growth is passed on in rounds, so that a thousand stores to one place cost its readers one look.
#[derive(Default)]
pub struct Places {
    cells: FxHashMap<Place, Cell>,
    round: u32,
    /// Readers that saw nothing, and need not wait for the next round.
    pub woken: Vec<At>,
    outdated: Vec<At>,
}

impl Places {
    /// `reader` is run again when the place changes.
    pub fn read(&mut self, module: &Module, place: Place, reader: At) -> Stamp {
        let cell = self.cells.entry(place).or_insert_with(|| Cell::new(module, place));
        if cell.readers.last() != Some(&reader) {
            cell.readers.push(reader);
        }
        cell.stamp.clone()
    }

    pub fn write(&mut self, module: &Module, place: Place, value: &Stamp) {
        let cell = self.cells.entry(place).or_insert_with(|| Cell::new(module, place));
        // Nothing reads a place while it is unset.
        let value = &value.without(Kinds::UNSET);
        if cell.stamp.includes(value) {
            return;
        }
        let mut grown = cell.stamp.union(value);
        if grown.range() != cell.stamp.range() {
            cell.growths += u32::from(std::mem::replace(&mut cell.grown_in, self.round) != self.round);
            if cell.growths as usize > EXACT_ROUNDS.get() {
                grown = widen(&cell.stamp, &grown);
            }
        }
        // An absent property is as good as nothing: its readers are still waiting for the first value.
        let readers = if cell.stamp.is(Kinds::HOLE) { &mut self.woken } else { &mut self.outdated };
        readers.extend(cell.readers.drain(..));
        cell.stamp = grown;
    }

    /// The readers that have yet to see the last round's growth.
    pub fn next_round(&mut self) -> Vec<At> {
        self.round += 1;
        std::mem::take(&mut self.outdated)
    }

    pub fn get(&self, module: &Module, place: Place) -> Stamp {
        self.cells.get(&place).map_or_else(|| Cell::new(module, place).stamp, |cell| cell.stamp.clone())
    }

    /// What the top level, which is the first instance, may throw.
    pub fn uncaught(&self, module: &Module) -> Stamp {
        self.get(module, Place::Thrown(InstanceId::default()))
    }
}

impl Cell {
    fn new(module: &Module, place: Place) -> Self {
        let initial = match place {
            Place::Slot(site, slot) => module.sites[site].contents.as_ref().map(|contents| &contents[slot as usize]),
            Place::Global(global) => Some(&module.globals[global].initial),
            _ => None,
        };
        Self { stamp: initial.map(Stamp::of_constant).unwrap_or_default().without(Kinds::UNSET), ..Self::default() }
    }
}

/// Moves each bound that has grown to the next one that matters to a representation or a rule.
pub fn widen(old: &Stamp, grown: &Stamp) -> Stamp {
    const LOWS: [f64; 5] = [1.0, 0.0, -1.0, i32::MIN as f64, -LARGEST_INT];
    const HIGHS: [f64; 4] = [u16::MAX as f64, i32::MAX as f64, (1u64 << 32) as f64, LARGEST_INT];
    let (Some((old_low, old_high)), Some((mut low, mut high))) = (old.range(), grown.range()) else {
        return grown.clone();
    };
    let (lows, highs) =
        if grown.may_be(Kinds::FRACTION) { (&LOWS[1..2], &HIGHS[..0]) } else { (&LOWS[..], &HIGHS[..]) };
    if low < old_low {
        low = lows.iter().copied().find(|&bound| bound <= low).unwrap_or(f64::NEG_INFINITY);
    }
    if high > old_high {
        high = highs.iter().copied().find(|&bound| bound >= high).unwrap_or(f64::INFINITY);
    }
    grown.with_range(low, high)
}
