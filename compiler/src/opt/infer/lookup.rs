//! Where a key may be found, along the prototypes of a group of values, and where a store puts it.

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use playc_syntax::JsString;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

use super::dispatch::{DispatchTest, Group};
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::Inference;
use crate::ir::{
    FieldId, KeyId, Kinds, MAX_LENGTH, Module, PropertyKey, Prototype, Role, ShapeId, ShapeKind, SiteId, Slot, Stamp,
};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    SLOT_IS_NEVER_ABSENT else "the property may be deleted, or not yet there";
    PROTOTYPE_IS_FIRST else "the object may have been given another prototype";
    DELETION_LEAVES_NO_HOLE else "the key may be an index";
}

/// A computed key that is not known is of one of three classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyClass {
    Named(KeyId),
    /// What a number, a boolean, `null` or `undefined` converts to.
    Scalar,
    AnyString,
    AnySymbol,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Purpose {
    Read,
    Write,
}

/// One place where the key may be.
#[derive(Clone)]
pub struct Hit {
    /// `None` unless it is one slot.
    pub field: Option<FieldId>,
    pub role: Role,
    /// For an accessor, its function.
    pub stamp: Stamp,
    /// The objects that hold it: those of the group, or prototypes.
    pub holders: Stamp,
    pub is_own: bool,
    /// Whether every value of the group finds it here.
    pub is_sure: bool,
    /// It may be impossible to delete or to define anew.
    pub is_permanent: bool,
}

#[derive(Clone, Default)]
pub struct Found {
    pub hits: SmallVec<[Hit; 1]>,
    pub may_miss: bool,
    /// The lookup may pass a built-in that has this member in Node only.
    pub may_be_unsupported: bool,
    /// The proxies that it may pass.
    pub proxies: SmallVec<[Stamp; 1]>,
}

impl Found {
    pub fn add(&mut self, field: Option<FieldId>, role: Role, stored: &Stamp, holders: &Stamp) -> &mut Hit {
        let (stamp, holders) = (stored.without(Kinds::HOLE), holders.clone());
        self.hits.push(Hit { field, role, stamp, holders, is_own: false, is_sure: false, is_permanent: false });
        self.hits.last_mut().expect("it was just added")
    }

    /// Adds what a lookup on prototypes has found.
    fn inherit(&mut self, other: Self) {
        self.hits.extend(other.hits.into_iter().map(|hit| Hit { is_own: false, is_sure: false, ..hit }));
        self.proxies.extend(other.proxies);
        self.may_miss |= other.may_miss;
        self.may_be_unsupported |= other.may_be_unsupported;
    }

    pub fn is_trapped(&self) -> bool {
        !self.proxies.is_empty()
    }
}

/// For objects that are known to have one shape.
pub fn sites_of(stamp: &Stamp) -> &[SiteId] {
    stamp.sites().expect("pooled objects have no one shape")
}

/// Finds the slots of a shape that a key may name.
pub struct SlotIndex {
    /// The first slot and their number: a pair of accessors has two.
    named: FxHashMap<(ShapeId, KeyId), (u32, u32)>,
    scalar: SecondaryMap<ShapeId, Vec<u32>>,
    scalar_keys: EntitySet<KeyId>,
    shapes_indexed: usize,
}

impl SlotIndex {
    pub fn new(module: &Module) -> Self {
        let mut index = Self {
            named: FxHashMap::default(),
            scalar: SecondaryMap::new(),
            scalar_keys: EntitySet::new(),
            shapes_indexed: 0,
        };
        let scalar = module.keys().filter(|(_, key)| matches!(key, PropertyKey::Public(name) if may_be_scalar(name)));
        index.scalar_keys.extend(scalar.map(|(id, _)| id));
        index.add_new_shapes(module);
        index
    }

    pub fn add_new_shapes(&mut self, module: &Module) {
        let first = std::mem::replace(&mut self.shapes_indexed, module.shapes.len());
        (first..module.shapes.len()).for_each(|shape| self.add(module, ShapeId::new(shape)));
    }

    fn add(&mut self, module: &Module, shape: ShapeId) {
        for (slot, Slot { field, .. }) in (0..).zip(&module.shapes[shape].slots) {
            let key = module.fields[*field].key;
            self.named.entry((shape, key)).or_insert((slot, 0)).1 += 1;
            if self.is_scalar(key) {
                self.scalar[shape].push(slot);
            }
        }
    }

    pub fn is_scalar(&self, key: KeyId) -> bool {
        self.scalar_keys.contains(key)
    }

    pub fn has_scalar_key(&self, shape: ShapeId) -> bool {
        !self.scalar[shape].is_empty()
    }

    fn matching(&self, module: &Module, shape: ShapeId, key: KeyClass) -> SmallVec<[u32; 2]> {
        match key {
            KeyClass::Named(key) => {
                self.named.get(&(shape, key)).iter().flat_map(|(first, count)| *first..first + count).collect()
            }
            KeyClass::Scalar => self.scalar[shape].as_slice().into(),
            KeyClass::AnyString | KeyClass::AnySymbol => {
                let slots = (0..).zip(&module.shapes[shape].slots);
                slots
                    .filter(|(_, slot)| widest_class(module, module.fields[slot.field].key) == Some(key))
                    .map(|(index, _)| index)
                    .collect()
            }
        }
    }
}

pub fn may_be_scalar(name: &JsString) -> bool {
    let numeric = name.first().is_some_and(|&unit| matches!(u8::try_from(unit), Ok(b'-' | b'0'..=b'9')));
    numeric || ["NaN", "Infinity", "true", "false", "null", "undefined"].iter().any(|word| name.is(word))
}

/// The computed keys that may name it, if any.
fn widest_class(module: &Module, key: KeyId) -> Option<KeyClass> {
    match module.key(key) {
        PropertyKey::Public(_) => Some(KeyClass::AnyString),
        PropertyKey::Symbol(_) => Some(KeyClass::AnySymbol),
        PropertyKey::Hidden(_) | PropertyKey::Private(..) => None,
    }
}

impl Inference<'_> {
    pub fn is_private(&self, key: KeyClass) -> bool {
        matches!(key, KeyClass::Named(key) if matches!(self.module.key(key), PropertyKey::Private(..)))
    }

    pub fn may_be_scalar(&self, key: KeyClass) -> bool {
        match key {
            KeyClass::Named(key) => self.slots.is_scalar(key),
            KeyClass::Scalar | KeyClass::AnyString => true,
            KeyClass::AnySymbol => false,
        }
    }

    /// The keys that may name a slot which has this one.
    pub fn keys_naming(&self, key: KeyId) -> impl Iterator<Item = KeyClass> + use<> {
        let classes = [widest_class(self.module, key), self.slots.is_scalar(key).then_some(KeyClass::Scalar)];
        classes.into_iter().flatten().chain([KeyClass::Named(key)])
    }

    /// The first slot with this key in objects of one shape.
    pub fn own_slot(&self, objects: &Stamp, key: KeyId) -> Option<Slot> {
        let shape = self.module.sites[*objects.sites()?.first()?].shape;
        let (first, _) = self.slots.named.get(&(shape, key))?;
        Some(self.module.shapes[shape].slots[*first as usize])
    }

    pub fn slot_named(&self, objects: &Stamp, key: KeyId) -> Option<FieldId> {
        self.own_slot(objects, key).map(|slot| slot.field)
    }

    pub fn is_visible(&self, key: KeyClass) -> bool {
        !matches!(key, KeyClass::Named(key) if !self.module.key(key).is_visible())
    }

    /// The objects where a lookup on the group's values starts.
    pub fn start_of(&self, group: &Group) -> Stamp {
        let mut starts = self.module.builtins().primitive_prototypes().into_iter();
        let start = starts.find(|&(kinds, _)| group.test == DispatchTest::Kinds(kinds));
        start.map_or_else(|| group.stamp.clone(), |(_, prototype)| Stamp::of_site(prototype))
    }

    pub fn lookup(&mut self, group: &Group, key: KeyClass, purpose: Purpose) -> Found {
        if group.stamp.sites().is_none() {
            return self.lookup_in_pools(group.stamp.kinds(), key, purpose);
        }
        let mut found = Found::default();
        let is_own = group.stamp.is(Kinds::OBJECT);
        if !is_own && self.find_builtin_property(&group.stamp, true, key, &mut found) {
            (found.hits[0].is_own, found.hits[0].is_sure) = (true, true);
            return found;
        }
        self.walk_prototypes(self.start_of(group), is_own, key, purpose, found)
    }

    /// Adds to `found` what objects of one shape or pool have, and their prototypes.
    pub fn walk_prototypes(
        &mut self,
        start: Stamp,
        mut is_own: bool,
        key: KeyClass,
        purpose: Purpose,
        mut found: Found,
    ) -> Found {
        let mut pending: SmallVec<[Stamp; 2]> = smallvec![start];
        // Prototypes that are not static may branch, and as sites even form a cycle.
        let mut dynamic: Option<FxHashSet<Keeper>> = None;
        while let Some(holders) = pending.pop() {
            let earlier = found.hits.len();
            self.find_reflected(&holders, key, &mut found);
            let is_sure = self.find_builtin_property(&holders, is_own, key, &mut found)
                && found.hits.len() == earlier + 1
                || self.find_in(&holders, key, purpose, &mut found);
            let is_only = found.hits.len() == 1 && dynamic.is_none() && !found.is_trapped();
            for hit in &mut found.hits[earlier..] {
                (hit.is_own, hit.is_sure) = (is_own, is_sure && is_only);
            }
            is_own = false;
            if is_sure {
                continue;
            }
            found.may_be_unsupported |= holders.sites().is_none_or(|sites| self.is_left_out(sites[0], key));
            let prototypes = self.next_holders(&holders, key);
            let is_static = |sites: &[SiteId]| matches!(self.module.shape_of(sites[0]).prototype, Prototype::Static(_));
            if dynamic.is_none()
                && holders.sites().is_some_and(is_static)
                && prototypes.as_constant().is_some()
                && prototypes.is(Kinds::OBJECT)
            {
                pending.push(prototypes);
                continue;
            }
            found.may_miss |= !prototypes.is(Kinds::OBJECT);
            if prototypes.may_be(Kinds::OBJECT) {
                let seen = dynamic.get_or_insert_default();
                if prototypes.sites().is_none() && self.pool_lookups.reader.is_none() {
                    let pooled = prototypes.only(Kinds::OBJECT);
                    if Keeper::all(&pooled).filter(|&keeper| seen.insert(keeper)).count() > 0 {
                        found.inherit(self.lookup_in_pools(pooled.kinds(), key, purpose));
                        let passes_length = key == KeyClass::Named(KeyId::LENGTH) && pooled.may_be(Kinds::TYPED);
                        pending.extend(passes_length.then(|| pooled.only(Kinds::TYPED)));
                    }
                    continue;
                }
                for Group { stamp, .. } in self.groups(&prototypes.only(Kinds::OBJECT)) {
                    if Keeper::all(&stamp).filter(|&keeper| seen.insert(keeper)).count() > 0 {
                        pending.push(stamp);
                    }
                }
            }
        }
        found
    }

    /// Where a lookup goes on from objects of one shape or pool. `null` if it may end there.
    fn next_holders(&mut self, holders: &Stamp, key: KeyClass) -> Stamp {
        let (end, is_visible) = (Stamp::of(Kinds::NULL), self.is_visible(key));
        let first = match holders.sites().map(|sites| (sites, self.module.shape_of(sites[0]).prototype)) {
            // The pool has shown what its static prototypes hold.
            None => {
                let in_slots = FlowPlace::PoolSlots(holders.kinds(), Role::Data, KeyClass::Named(KeyId::PROTOTYPE));
                self.read(in_slots).with(Kinds::NULL)
            }
            Some(_) if holders.is(Kinds::FUNCTION) && self.is_private(key) => end,
            Some((_, Prototype::None)) => end,
            Some((_, Prototype::Chosen)) if !is_visible => end,
            Some((_, Prototype::Static(prototype))) => Stamp::of_site(prototype),
            Some((sites, Prototype::InSlot | Prototype::Chosen)) => {
                self.read_all(sites.iter().map(|&site| FlowPlace::Slot(site, 0)))
            }
        };
        let later = if is_visible { self.later_prototypes(holders) } else { Stamp::EMPTY };
        let all = if requires!(PROTOTYPE_IS_FIRST = later.is_empty()) { first } else { self.join(&[first, later]) };
        if holders.sites().is_some() { all } else { self.inherit_in_pool(holders.kinds(), is_visible, all) }
    }

    fn is_left_out(&self, holder: SiteId, key: KeyClass) -> bool {
        let Some(lacking) = self.module.lacking(self.module.shape_of(holder)) else { return false };
        match key {
            KeyClass::Named(key) => match self.module.key(key) {
                PropertyKey::Public(name) => lacking.split(' ').any(|each| each.len() == name.len() && name.is(each)),
                PropertyKey::Symbol(symbol) => {
                    lacking.split(' ').any(|it| it.strip_prefix("Symbol.") == Some(symbol.name()))
                }
                PropertyKey::Hidden(_) | PropertyKey::Private(..) => false,
            },
            KeyClass::Scalar => lacking.split(' ').any(|each| matches!(each, "NaN" | "Infinity" | "undefined")),
            KeyClass::AnyString => true,
            KeyClass::AnySymbol => lacking.contains("Symbol."),
        }
    }

    /// The properties that strings, arrays and functions have without a place. Returns whether that settles the lookup.
    fn find_builtin_property(&mut self, holders: &Stamp, is_own: bool, key: KeyClass, found: &mut Found) -> bool {
        // The heirs of a typed array pass over its `length`, and meet the getter.
        if holders.is(Kinds::PLAIN) || !is_own && holders.is(Kinds::TYPED) && key == KeyClass::Named(KeyId::LENGTH) {
            return false;
        }
        let names = |name| key == KeyClass::Named(name) || key == KeyClass::AnyString;
        let is_function = holders.is(Kinds::FUNCTION);
        let is_indexed = holders.is(Kinds::STRING | Kinds::ARRAY | Kinds::TYPED);
        let mut stamp = Stamp::EMPTY;
        if names(KeyId::LENGTH) && (is_indexed || is_function) {
            stamp = Stamp::integers(0.0, MAX_LENGTH);
        }
        if names(KeyId::NAME) && is_function || self.may_be_scalar(key) && holders.is(Kinds::STRING) {
            stamp = stamp.with(Kinds::STRING);
        }
        if holders.is(Kinds::TYPED) && self.may_be_scalar(key) {
            stamp = stamp.union(&self.typed_kind(holders).map_or(Stamp::of(Kinds::NUMBER), Stamp::of_typed_element));
        }
        if !stamp.is_empty() {
            let role = if holders.is(Kinds::ARRAY) || key == KeyClass::Scalar { Role::Data } else { Role::ReadOnly };
            found.add(None, role, &stamp, holders).is_permanent = is_indexed;
        }
        is_indexed && key == KeyClass::Named(KeyId::LENGTH)
    }

    /// For objects of one shape or pool.
    pub fn typed_kind(&self, objects: &Stamp) -> Option<playc_syntax::TypedKind> {
        if let ShapeKind::Typed(kind) = self.module.shape_of(*objects.sites()?.first()?).kind {
            Some(kind)
        } else {
            None
        }
    }

    /// Looks among the own properties of objects of one shape or pool. Returns whether they surely have the key.
    pub fn find_in(&mut self, holders: &Stamp, key: KeyClass, purpose: Purpose, found: &mut Found) -> bool {
        let Some(sites) = holders.sites() else {
            self.find_in_pool(holders, key, found);
            return false;
        };
        let shape = self.module.sites[sites[0]].shape;
        let matching = self.slots.matching(self.module, shape, key);
        let is_named = matches!(key, KeyClass::Named(_));
        let (mut is_sure, mut in_dictionary) = (false, !is_named || matching.is_empty());
        for &index in &matching {
            let slot = self.module.shapes[shape].slots[index as usize];
            let stored = self.read_all(sites.iter().map(|&site| FlowPlace::Slot(site, index)));
            is_sure = is_named && requires!(SLOT_IS_NEVER_ABSENT = !stored.may_be(Kinds::HOLE));
            in_dictionary |= matches!(slot.role, Role::Getter | Role::Setter);
            let is_paired = is_named && matching.len() == 2;
            match (slot.role, purpose) {
                _ if stored.kinds() == Kinds::HOLE => {}
                (Role::Setter, Purpose::Read) | (Role::Getter, Purpose::Write) if is_paired => {}
                _ => found.add(Some(slot.field), slot.role, &stored, holders).is_permanent = !slot.configurable,
            }
        }
        if in_dictionary {
            self.find_outside_slots(holders, key, found);
        }
        is_sure
    }

    /// Looks among the members of one pool and their static prototypes.
    fn find_in_pool(&mut self, holders: &Stamp, key: KeyClass, found: &mut Found) {
        for role in [Role::Data, Role::ReadOnly, Role::Getter, Role::Setter] {
            let stored = self.read(FlowPlace::PoolSlots(holders.kinds(), role, key));
            if !stored.is(Kinds::HOLE) {
                found.add(None, role, &stored, holders).is_permanent =
                    role == Role::ReadOnly || holders.is(Kinds::FUNCTION);
            }
        }
        self.find_outside_slots(holders, key, found);
    }

    pub fn find_outside_slots(&mut self, holders: &Stamp, key: KeyClass, found: &mut Found) {
        let parts: &[ObjectPart] = match key {
            KeyClass::AnyString => &[ObjectPart::Dictionary, ObjectPart::Elements],
            KeyClass::AnySymbol => &[ObjectPart::Symbols],
            KeyClass::Named(name) if !self.may_be_scalar(key) => match widest_class(self.module, name) {
                None => &[ObjectPart::Extra(name)],
                Some(KeyClass::AnySymbol) => &[ObjectPart::Extra(name), ObjectPart::Symbolic],
                Some(_) => &[ObjectPart::Extra(name), ObjectPart::Computed],
            },
            KeyClass::Named(_) | KeyClass::Scalar => &[ObjectPart::Elements],
        };
        let stored =
            self.read_all(Keeper::all(holders).flat_map(|keeper| parts.iter().map(move |part| part.of(keeper))));
        if !stored.is(Kinds::HOLE) {
            found.add(None, Role::Data, &stored, holders);
        }
    }

    /// Makes or changes an own data property.
    pub fn store(&mut self, keeper: Keeper, key: KeyClass, value: &Stamp) {
        // The program would end there.
        if matches!(keeper, Keeper::Site(site) if self.module.shape_of(site).is_fixed) && self.is_visible(key) {
            return;
        }
        let has_slot = self.store_in_slots(keeper, key, value);
        match key {
            KeyClass::Named(_) if has_slot => return,
            KeyClass::Named(name) if !self.may_be_scalar(key) => {
                self.write(ObjectPart::Extra(name).of(keeper), value);
                return match widest_class(self.module, name) {
                    None => {}
                    Some(KeyClass::AnySymbol) => self.write(ObjectPart::Symbols.of(keeper), value),
                    Some(_) => self.write(ObjectPart::Dictionary.of(keeper), value),
                };
            }
            KeyClass::AnySymbol => {
                return [ObjectPart::Symbolic, ObjectPart::Symbols]
                    .into_iter()
                    .for_each(|part| self.write(part.of(keeper), value));
            }
            KeyClass::Named(_) => self.set(ObjectPart::OddKeys.of(keeper)),
            KeyClass::AnyString => {
                self.set(ObjectPart::OddKeys.of(keeper));
                [ObjectPart::Computed, ObjectPart::Dictionary]
                    .into_iter()
                    .for_each(|part| self.write(part.of(keeper), value));
            }
            KeyClass::Scalar => {}
        }
        self.write(ObjectPart::Elements.of(keeper), &value.with(Kinds::HOLE));
    }

    /// Returns whether each of the objects has a slot that takes the value.
    fn store_in_slots(&mut self, keeper: Keeper, key: KeyClass, value: &Stamp) -> bool {
        let Keeper::Site(site) = keeper else {
            self.write(FlowPlace::PoolStores(keeper.kinds(), key), value);
            return false;
        };
        let shape = self.module.sites[site].shape;
        let mut matching = self.slots.matching(self.module, shape, key);
        matching.retain(|index| {
            matches!(self.module.shapes[shape].slots[*index as usize].role, Role::Data | Role::ReadOnly)
        });
        matching.iter().for_each(|&index| self.write(FlowPlace::Slot(site, index), value));
        !matching.is_empty()
    }

    pub fn delete(&mut self, keeper: Keeper, key: KeyClass) {
        let hole = Stamp::of(Kinds::HOLE);
        match keeper {
            Keeper::Site(site) if self.module.shape_of(site).is_fixed => return,
            Keeper::Site(site) => {
                let matching = self.slots.matching(self.module, self.module.sites[site].shape, key);
                matching.into_iter().for_each(|index| self.write(FlowPlace::Slot(site, index), &hole));
            }
            Keeper::Pool(kinds) => self.write(FlowPlace::PoolDeletions(kinds, key), &hole),
        }
        if !requires!(DELETION_LEAVES_NO_HOLE = !self.may_be_scalar(key)) {
            self.write(ObjectPart::Elements.of(keeper), &hole);
        }
    }
}
