//! Where a key may be found, along the prototypes of a group of values, and where a store puts it.

use cranelift_entity::{EntitySet, SecondaryMap};
use playc_syntax::JsString;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::dispatch::{Group, Test};
use super::places::Place;
use super::solver::Solver;
use crate::ir::{
    FieldId, KeyId, Kinds, MAX_LENGTH, Module, PropertyKey, Prototype, Role, ShapeId, ShapeKind, SiteId, Slot, Stamp,
};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    SLOT_IS_NEVER_ABSENT else "the property may be deleted, or not yet there";
    DELETION_LEAVES_NO_HOLE else "the key may be an index";
}

/// Stamps do not tell strings apart, so a computed key is one of two classes.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Named(KeyId),
    /// What a number, a boolean, `null` or `undefined` converts to.
    Scalar,
    AnyString,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Read,
    Write,
}

/// One place where the key may be.
pub struct Hit {
    /// `None` outside a slot.
    pub slot: Option<Slot>,
    /// For an accessor, its function.
    pub stamp: Stamp,
    /// The objects that hold it: those of the group, or prototypes.
    pub holders: Stamp,
    pub is_own: bool,
    /// Whether every value of the group finds it here.
    pub is_sure: bool,
}

impl Hit {
    pub fn role(&self) -> Role {
        self.slot.map_or(Role::Data, |slot| slot.role)
    }
}

#[derive(Default)]
pub struct Found {
    pub hits: SmallVec<[Hit; 1]>,
    pub may_miss: bool,
    /// The lookup may pass a built-in that has this member in Node only.
    pub may_be_unsupported: bool,
}

pub fn sites_of(stamp: &Stamp) -> &[SiteId] {
    stamp.sites().expect("the solver stops at objects from unknown sites")
}

/// Finds the slots of a shape that a key may name.
pub struct SlotIndex {
    /// The first slot and their number: a pair of accessors has two.
    named: FxHashMap<(ShapeId, KeyId), (u32, u32)>,
    scalar: SecondaryMap<ShapeId, Vec<u32>>,
    scalar_keys: EntitySet<KeyId>,
}

impl SlotIndex {
    pub fn new(module: &Module) -> Self {
        let mut index =
            Self { named: FxHashMap::default(), scalar: SecondaryMap::new(), scalar_keys: EntitySet::new() };
        let scalar = module.keys().filter(|(_, key)| matches!(key, PropertyKey::Public(name) if may_be_scalar(name)));
        index.scalar_keys.extend(scalar.map(|(id, _)| id));
        module.shapes.keys().for_each(|shape| index.add(module, shape));
        index
    }

    pub fn add(&mut self, module: &Module, shape: ShapeId) {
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

    fn matching(&self, module: &Module, shape: ShapeId, key: Key) -> SmallVec<[u32; 2]> {
        match key {
            Key::Named(key) => {
                self.named.get(&(shape, key)).iter().flat_map(|(first, count)| *first..first + count).collect()
            }
            Key::Scalar => self.scalar[shape].as_slice().into(),
            Key::AnyString => {
                let slots = (0..).zip(&module.shapes[shape].slots);
                slots
                    .filter(|(_, slot)| is_public(module, module.fields[slot.field].key))
                    .map(|(index, _)| index)
                    .collect()
            }
        }
    }
}

fn may_be_scalar(name: &JsString) -> bool {
    let numeric = name.first().is_some_and(|&unit| matches!(u8::try_from(unit), Ok(b'-' | b'0'..=b'9')));
    numeric || ["NaN", "Infinity", "true", "false", "null", "undefined"].iter().any(|word| name.is(word))
}

fn is_public(module: &Module, key: KeyId) -> bool {
    matches!(module.key(key), PropertyKey::Public(_))
}

impl Solver<'_> {
    pub fn is_private(&self, key: Key) -> bool {
        matches!(key, Key::Named(key) if matches!(self.module.key(key), PropertyKey::Private(..)))
    }

    fn may_be_scalar(&self, key: Key) -> bool {
        !matches!(key, Key::Named(key) if !self.slots.is_scalar(key))
    }

    /// The first slot with this key in objects of one shape.
    pub fn own_slot(&self, objects: &Stamp, key: KeyId) -> Option<Slot> {
        let shape = self.module.sites[*sites_of(objects).first()?].shape;
        let (first, _) = self.slots.named.get(&(shape, key))?;
        Some(self.module.shapes[shape].slots[*first as usize])
    }

    pub fn slot_named(&self, objects: &Stamp, key: KeyId) -> Option<FieldId> {
        self.own_slot(objects, key).map(|slot| slot.field)
    }

    pub fn lookup(&mut self, group: &Group, key: Key, purpose: Purpose) -> Found {
        let mut found = Found::default();
        if self.find_builtin_property(group, key, &mut found) {
            return found;
        }
        let builtins = self.module.builtins();
        let mut pending: SmallVec<[Stamp; 2]> = smallvec![match group.test {
            Test::Kinds(Kinds::STRING) => Stamp::of_site(builtins.string_prototype),
            Test::Kinds(Kinds::NUMBER) => Stamp::of_site(builtins.number_prototype),
            Test::Kinds(_) => Stamp::of_site(builtins.boolean_prototype),
            Test::Shape(_) => group.stamp.clone(),
        }];
        let mut is_own = matches!(group.test, Test::Shape(_));
        // Prototypes in slots may branch, and as sites even form a cycle.
        let mut dynamic: Option<Stamp> = None;
        while let Some(holders) = pending.pop() {
            let earlier = found.hits.len();
            let is_sure = self.find_in(&holders, key, purpose, &mut found);
            let is_only = found.hits.len() == 1 && dynamic.is_none();
            for hit in &mut found.hits[earlier..] {
                (hit.is_own, hit.is_sure) = (is_own, is_sure && is_only);
            }
            is_own = false;
            let shape = self.module.shape_of(sites_of(&holders)[0]);
            match shape.prototype {
                _ if is_sure => continue,
                _ if holders.is(Kinds::FUNCTION) && self.is_private(key) => found.may_miss = true,
                Prototype::None => found.may_miss = true,
                Prototype::Static(prototype) => pending.push(Stamp::of_site(prototype)),
                Prototype::InSlot => {
                    let prototypes = self.read_all(sites_of(&holders).iter().map(|&site| Place::Slot(site, 0)));
                    found.may_miss |= !prototypes.is(Kinds::OBJECT);
                    let seen = dynamic.take().unwrap_or_default();
                    let unseen = prototypes.filter_sites(|site| !sites_of(&seen).contains(&site)).only(Kinds::OBJECT);
                    pending.extend(self.groups(&unseen).into_iter().map(|group| group.stamp));
                    dynamic = Some(seen.union(&unseen));
                }
            }
            found.may_be_unsupported |= self.is_left_out(sites_of(&holders)[0], key);
        }
        found
    }

    fn is_left_out(&self, holder: SiteId, key: Key) -> bool {
        let Some(owner) = &self.module.shape_of(holder).builtin else { return false };
        match key {
            Key::Named(key) => match self.module.key(key) {
                PropertyKey::Public(name) => {
                    playc_syntax::library().node_members(owner).iter().any(|each| name.is(each))
                }
                PropertyKey::Hidden(_) | PropertyKey::Private(..) => false,
            },
            Key::Scalar => false,
            Key::AnyString => true,
        }
    }

    /// The properties that strings, arrays and functions have without a place. Returns whether that settles the lookup.
    fn find_builtin_property(&mut self, group: &Group, key: Key, found: &mut Found) -> bool {
        let names = |name| key == Key::Named(name) || key == Key::AnyString;
        let is_function = group.stamp.is(Kinds::FUNCTION);
        let is_indexed = group.stamp.is(Kinds::STRING | Kinds::ARRAY | Kinds::TYPED);
        let mut stamp = Stamp::EMPTY;
        if names(KeyId::LENGTH) && (is_indexed || is_function) {
            stamp = Stamp::integers(0.0, MAX_LENGTH);
        }
        if names(KeyId::NAME) && is_function || self.may_be_scalar(key) && group.stamp.is(Kinds::STRING) {
            stamp = stamp.with(Kinds::STRING);
        }
        if let Some(kind) = self.typed_kind(group).filter(|_| self.may_be_scalar(key)) {
            stamp = stamp.union(&Stamp::of_typed_element(kind));
        }
        let is_sure = is_indexed && key == Key::Named(KeyId::LENGTH);
        if !stamp.is_empty() {
            found.hits.push(Hit { slot: None, stamp, holders: group.stamp.clone(), is_own: true, is_sure });
        }
        is_sure
    }

    pub fn typed_kind(&self, group: &Group) -> Option<playc_syntax::TypedKind> {
        let Test::Shape(shape) = group.test else { return None };
        if let ShapeKind::Typed(kind) = self.module.shapes[shape].kind { Some(kind) } else { None }
    }

    /// Looks among the own properties of objects of one shape. Returns whether they surely have the key.
    fn find_in(&mut self, holders: &Stamp, key: Key, purpose: Purpose, found: &mut Found) -> bool {
        let sites = sites_of(holders);
        let shape = self.module.sites[sites[0]].shape;
        let matching = self.slots.matching(self.module, shape, key);
        let is_named = matches!(key, Key::Named(_));
        let mut hit = |slot, stamp: Stamp| {
            found.hits.push(Hit { slot, stamp, holders: holders.clone(), is_own: false, is_sure: false });
        };
        let (mut is_sure, mut in_dictionary) = (false, !is_named || matching.is_empty());
        for &index in &matching {
            let slot = self.module.shapes[shape].slots[index as usize];
            let stored = self.read_all(sites.iter().map(|&site| Place::Slot(site, index)));
            is_sure = is_named && requires!(SLOT_IS_NEVER_ABSENT = !stored.may_be(Kinds::HOLE));
            in_dictionary |= matches!(slot.role, Role::Getter | Role::Setter);
            let is_paired = is_named && matching.len() == 2;
            match (slot.role, purpose) {
                _ if stored.kinds() == Kinds::HOLE => {}
                (Role::Setter, Purpose::Read) | (Role::Getter, Purpose::Write) if is_paired => {}
                _ => hit(Some(slot), stored.without(Kinds::HOLE)),
            }
        }
        if in_dictionary {
            let places: SmallVec<[Place; 4]> =
                sites.iter().flat_map(|&site| self.dictionary_places(site, key)).collect();
            let stored = self.read_all(places).without(Kinds::HOLE);
            if !stored.is_empty() {
                hit(None, stored);
            }
        }
        is_sure
    }

    fn dictionary_places(&self, site: SiteId, key: Key) -> SmallVec<[Place; 2]> {
        match key {
            Key::AnyString => smallvec![Place::Dictionary(site), Place::Elements(site)],
            Key::Named(name) if !is_public(self.module, name) => smallvec![Place::Extra(site, name)],
            Key::Named(name) if !self.may_be_scalar(key) => smallvec![Place::Extra(site, name), Place::Computed(site)],
            Key::Named(_) | Key::Scalar => smallvec![Place::Elements(site)],
        }
    }

    /// Makes or changes an own data property.
    pub fn store(&mut self, site: SiteId, key: Key, value: &Stamp) {
        let shape = self.module.sites[site].shape;
        let mut has_slot = false;
        for index in self.slots.matching(self.module, shape, key) {
            if matches!(self.module.shapes[shape].slots[index as usize].role, Role::Data | Role::ReadOnly) {
                self.write(Place::Slot(site, index), value);
                has_slot = true;
            }
        }
        match key {
            Key::Named(_) if has_slot => return,
            Key::Named(name) if !self.may_be_scalar(key) => {
                self.write(Place::Extra(site, name), value);
                if is_public(self.module, name) {
                    self.write(Place::Dictionary(site), value);
                }
                return;
            }
            Key::Named(_) => self.set(Place::OddKeys(site)),
            Key::AnyString => {
                self.set(Place::OddKeys(site));
                [Place::Computed(site), Place::Dictionary(site)].into_iter().for_each(|place| self.write(place, value));
            }
            Key::Scalar => {}
        }
        self.write(Place::Elements(site), &value.with(Kinds::HOLE));
    }

    pub fn delete(&mut self, site: SiteId, key: Key) {
        let hole = Stamp::of(Kinds::HOLE);
        for index in self.slots.matching(self.module, self.module.sites[site].shape, key) {
            self.write(Place::Slot(site, index), &hole);
        }
        if !requires!(DELETION_LEAVES_NO_HOLE = !self.may_be_scalar(key)) {
            self.write(Place::Elements(site), &hole);
        }
    }
}
