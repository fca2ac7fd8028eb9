//! The stamps of everything that outlasts a node, and who has read them.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lookup::KeyClass;
use super::pool::{FEW_SITES, MOST_SITES, Pools};
use super::solver::{InstanceId, InstanceStep, Readers};
use crate::ir::{FunctionId, GlobalId, KeyId, Kinds, LARGEST_INT, Module, Role, SiteId, Stamp};
use crate::tuning::thresholds;

thresholds! {
    "infer":
    /// How often the range of a place may grow before it is widened.
    EXACT_ROUNDS = 3;
}

/// Objects whose properties are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keeper {
    Site(SiteId),
    /// The [pooled](super::pool) objects of one kind.
    Pool(Kinds),
}

impl From<SiteId> for Keeper {
    fn from(site: SiteId) -> Self {
        Self::Site(site)
    }
}

impl Keeper {
    pub fn all(objects: &Stamp) -> impl Iterator<Item = Self> {
        let pools = if objects.sites().is_some() { Kinds::empty() } else { objects.kinds() & Kinds::OBJECT };
        objects.sites().unwrap_or_default().iter().copied().map(Self::Site).chain(pools.objects().map(Self::Pool))
    }

    pub fn kinds(self) -> Kinds {
        match self {
            Self::Site(site) => site.kinds(),
            Self::Pool(kinds) => kinds,
        }
    }
}

/// What an object has besides its slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ObjectPart {
    /// A named property that has no slot.
    Extra(KeyId),
    /// What was stored under computed strings.
    Computed,
    /// All of `Computed` and of each public `Extra`.
    Dictionary,
    /// What lies under the keys that a primitive other than a string converts to, and an array's holes.
    Elements,
    /// `true` once something was stored under one of those keys that was not given as a number.
    OddKeys,
    /// What was stored under computed symbols.
    Symbolic,
    /// All of `Symbolic` and of each `Extra` whose key is a symbol.
    Symbols,
    /// `true` once it may take no new properties. It may then be sealed or frozen as well.
    Frozen,
    /// `true` once the elements of an array may move to its table.
    Sparse,
    /// The getters that reflection gives it under such keys, or under any. `undefined` once it redefines one at all.
    Getters(Option<KeyClass>),
    Setters(Option<KeyClass>),
    /// What reflection makes its prototype.
    Prototypes,
    /// `true` once it may be a proxy.
    Proxy,
}

impl ObjectPart {
    /// Those that every object has. The others come by the key.
    const UNKEYED: [Self; 10] = [
        Self::Computed,
        Self::Dictionary,
        Self::Elements,
        Self::OddKeys,
        Self::Symbolic,
        Self::Symbols,
        Self::Frozen,
        Self::Sparse,
        Self::Prototypes,
        Self::Proxy,
    ];

    pub fn of(self, keeper: impl Into<Keeper>) -> FlowPlace {
        FlowPlace::Part(keeper.into(), self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FlowPlace {
    /// Holds the hole if the property may be absent.
    Slot(SiteId, u32),
    Part(Keeper, ObjectPart),
    Global(GlobalId),
    Parameter(InstanceId, u32),
    Result(InstanceId),
    /// One of several results. Such a function is no longer cloned.
    ResultPart(FunctionId, u32),
    /// `true` once it may return.
    Returns(InstanceId),
    Thrown(InstanceId),

    /// What the slots hold that a key may name in a pool's members and their static prototypes.
    PoolSlots(Kinds, Role, KeyClass),
    /// What is stored to the members' slots through the pool.
    PoolStores(Kinds, KeyClass),
    /// The hole, once the key may be deleted through the pool.
    PoolDeletions(Kinds, KeyClass),
    /// What is written to a part of the pool, on its way to the members.
    PoolInbox(Kinds, ObjectPart),
    PoolParameter(u32),
    PoolResult,
    PoolThrown,
    PoolInstances,
    /// The static prototypes of the members, and `null` if one has none.
    PoolPrototypes(Kinds),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct RecordId(u32);
entity_impl!(RecordId);

/// Finds the record of a place. Those of one instance or site lie in a row, which is quicker than hashing.
#[derive(Default)]
struct Directory {
    rows: Vec<SmallVec<[PackedOption<RecordId>; 8]>>,
    others: FxHashMap<FlowPlace, PackedOption<RecordId>>,
}

impl Directory {
    fn row_and_column(place: FlowPlace) -> Option<(usize, usize)> {
        let of_instance = |instance: InstanceId, column| Some((2 * instance.index(), column));
        let of_site = |site: SiteId, column| Some((2 * site.index() + 1, column));
        match place {
            FlowPlace::Result(instance) => of_instance(instance, 0),
            FlowPlace::Returns(instance) => of_instance(instance, 1),
            FlowPlace::Thrown(instance) => of_instance(instance, 2),
            FlowPlace::Parameter(instance, index) => of_instance(instance, 3 + index as usize),
            FlowPlace::Part(Keeper::Site(site), ObjectPart::Elements) => of_site(site, 0),
            FlowPlace::Part(Keeper::Site(site), ObjectPart::Frozen) => of_site(site, 1),
            FlowPlace::Part(Keeper::Site(site), ObjectPart::Computed) => of_site(site, 2),
            FlowPlace::Slot(site, index) => of_site(site, 3 + index as usize),
            _ => None,
        }
    }

    fn get(&self, place: FlowPlace) -> Option<RecordId> {
        match Self::row_and_column(place) {
            Some((row, column)) => self.rows.get(row)?.get(column)?.expand(),
            None => self.others.get(&place)?.expand(),
        }
    }

    fn entry(&mut self, place: FlowPlace) -> &mut PackedOption<RecordId> {
        let Some((row, column)) = Self::row_and_column(place) else { return self.others.entry(place).or_default() };
        if self.rows.len() <= row {
            self.rows.resize_with(row + 1, SmallVec::new);
        }
        let row = &mut self.rows[row];
        if row.len() <= column {
            row.resize(column + 1, None.into());
        }
        &mut row[column]
    }
}

#[derive(Default)]
struct PlaceRecord {
    stamp: Stamp,
    readers: Readers,
    /// The places that hold all that this one does.
    feeds: SmallVec<[RecordId; 4]>,
    is_ahead_of_feeds: bool,
    /// It feeds all members of a pool, so it must not grow often.
    is_broadcast: bool,
    /// In how many rounds its range grew, and the last of them.
    growths: u32,
    grown_in: u32,
}

/// Growth is passed on in rounds, so that a thousand stores to one place cost its readers one look.
#[derive(Default)]
pub struct FlowPlaces {
    directory: Directory,
    records: PrimaryMap<RecordId, PlaceRecord>,
    /// The parts by key that each site has so far.
    keyed: FxHashMap<SiteId, SmallVec<[ObjectPart; 4]>>,
    pub pools: Pools,
    round: u32,
    /// Readers that saw nothing, and need not wait for the next round.
    pub woken: Vec<InstanceStep>,
    outdated: Vec<InstanceStep>,
    ahead_of_feeds: Vec<RecordId>,
}

impl FlowPlaces {
    /// `reader` is run again when the place changes.
    pub fn read(&mut self, module: &Module, place: FlowPlace, reader: InstanceStep) -> Stamp {
        let id = self.record(module, place);
        let record = &mut self.records[id];
        reader.wait_among(&mut record.readers);
        record.stamp.clone()
    }

    pub fn write(&mut self, module: &Module, place: FlowPlace, value: &Stamp) {
        let place = if let FlowPlace::Part(Keeper::Pool(kinds), part) = place {
            FlowPlace::PoolInbox(kinds, part)
        } else {
            place
        };
        let id = self.record(module, place);
        // Nothing reads a place while it is unset.
        if value.may_be(Kinds::UNSET) { self.grow(id, &value.without(Kinds::UNSET)) } else { self.grow(id, value) }
    }

    /// Makes a place forget its sites, and returns what it then holds.
    pub fn pool_sites(&mut self, module: &Module, place: FlowPlace) -> Stamp {
        let id = self.record(module, place);
        self.grow(id, &self.records[id].stamp.at_any_site());
        self.records[id].stamp.clone()
    }

    /// From now on `to` holds all that `from` does.
    pub fn link(&mut self, module: &Module, from: FlowPlace, to: FlowPlace) {
        let (from, to) = (self.record(module, from), self.record(module, to));
        self.records[from].feeds.push(to);
        self.grow(to, &self.records[from].stamp.clone());
    }

    /// The parts of a site that have been touched, or that need no key.
    pub fn parts(&self, site: SiteId) -> impl Iterator<Item = ObjectPart> + use<> {
        self.keyed.get(&site).cloned().unwrap_or_default().into_iter().chain(ObjectPart::UNKEYED)
    }

    /// Links a site's parts to its pools. One that is made later links itself.
    pub fn link_parts(&mut self, module: &Module, site: SiteId) {
        for part in self.parts(site) {
            self.pools.links(site, part).for_each(|(from, to)| self.link(module, from, to));
        }
    }

    fn record(&mut self, module: &Module, place: FlowPlace) -> RecordId {
        self.directory.get(place).unwrap_or_else(|| self.new_record(module, place))
    }

    fn new_record(&mut self, module: &Module, place: FlowPlace) -> RecordId {
        let is_broadcast =
            matches!(place, FlowPlace::PoolStores(..) | FlowPlace::PoolInbox(..) | FlowPlace::PoolParameter(_));
        let id =
            self.records.push(PlaceRecord { stamp: initial(module, place), is_broadcast, ..PlaceRecord::default() });
        *self.directory.entry(place) = id.into();
        match place {
            FlowPlace::PoolInbox(kinds, part) => self.link(module, place, part.of(Keeper::Pool(kinds))),
            FlowPlace::Part(
                Keeper::Site(site),
                part @ (ObjectPart::Extra(_) | ObjectPart::Getters(_) | ObjectPart::Setters(_)),
            ) => {
                self.keyed.entry(site).or_default().push(part);
                if !self.pools.is_empty() {
                    self.pools.links(site, part).for_each(|(from, to)| self.link(module, from, to));
                }
            }
            _ => {}
        }
        id
    }

    fn grow(&mut self, id: RecordId, value: &Stamp) {
        let record = &mut self.records[id];
        if self.pools.covers(&record.stamp, value) {
            return;
        }
        let limit = if record.is_broadcast { &FEW_SITES } else { &MOST_SITES };
        let mut grown = self.pools.grown(&record.stamp, value, limit);
        if grown.range() != record.stamp.range() {
            record.growths += u32::from(std::mem::replace(&mut record.grown_in, self.round) != self.round);
            if record.growths as usize > EXACT_ROUNDS.get() {
                grown = widen(&record.stamp, &grown);
            }
        }
        // An absent property is as good as nothing: its readers are still waiting for the first value.
        let readers = if record.stamp.is(Kinds::HOLE) { &mut self.woken } else { &mut self.outdated };
        readers.extend(std::mem::take(&mut record.readers));
        if !record.feeds.is_empty() && !std::mem::replace(&mut record.is_ahead_of_feeds, true) {
            self.ahead_of_feeds.push(id);
        }
        record.stamp = grown;
    }

    /// Whether some growth has yet to be passed on.
    pub fn is_unsettled(&self) -> bool {
        !self.ahead_of_feeds.is_empty() || !self.outdated.is_empty()
    }

    /// Wakes the readers that have yet to see the last round's growth.
    pub fn next_round(&mut self) {
        for id in std::mem::take(&mut self.ahead_of_feeds) {
            self.records[id].is_ahead_of_feeds = false;
            let (stamp, feeds) = (self.records[id].stamp.clone(), self.records[id].feeds.clone());
            feeds.into_iter().for_each(|fed| self.grow(fed, &stamp));
        }
        self.round += 1;
        self.woken.extend(self.outdated.drain(..).rev());
    }

    /// What a place holds in the end. An `Extra` that nothing has touched needs [`FlowPlaces::last`].
    pub fn get(&self, module: &Module, place: FlowPlace) -> Stamp {
        self.directory.get(place).map_or_else(|| initial(module, place), |id| self.records[id].stamp.clone())
    }

    /// The same, with what a pool would have given it.
    pub fn last(&mut self, module: &Module, place: FlowPlace) -> Stamp {
        let id = self.record(module, place);
        self.records[id].stamp.clone()
    }

    /// What the top level, which is the first instance, may throw.
    pub fn uncaught(&self, module: &Module) -> Stamp {
        self.get(module, FlowPlace::Thrown(InstanceId::default()))
    }
}

fn initial(module: &Module, place: FlowPlace) -> Stamp {
    let first = match place {
        FlowPlace::Slot(site, slot) => module.sites[site].contents.as_ref().map(|contents| &contents[slot as usize]),
        FlowPlace::Part(Keeper::Site(site), ObjectPart::Elements) if site.kinds() == Kinds::ARRAY => {
            return module.sites[site].contents.as_deref().map(Stamp::of_constants).unwrap_or_default();
        }
        FlowPlace::Global(global) => Some(&module.globals[global].initial),
        _ => None,
    };
    first.map(Stamp::of_constant).unwrap_or_default().without(Kinds::UNSET)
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
