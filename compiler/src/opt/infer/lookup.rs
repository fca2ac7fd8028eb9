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
    DELETION_LEAVES_NO_HOLE else "the key may be an index";
}

/// A computed key whose string is not known is of one of two classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KeyClass {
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
}

#[derive(Default)]
pub struct Found {
    pub hits: SmallVec<[Hit; 1]>,
    pub may_miss: bool,
    /// The lookup may pass a built-in that has this member in Node only.
    pub may_be_unsupported: bool,
}

impl Found {
    fn add(&mut self, field: Option<FieldId>, role: Role, stored: &Stamp, holders: &Stamp) {
        let stamp = stored.without(Kinds::HOLE);
        self.hits.push(Hit { field, role, stamp, holders: holders.clone(), is_own: false, is_sure: false });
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
            KeyClass::AnyString => {
                let slots = (0..).zip(&module.shapes[shape].slots);
                slots
                    .filter(|(_, slot)| is_public(module, module.fields[slot.field].key))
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

fn is_public(module: &Module, key: KeyId) -> bool {
    matches!(module.key(key), PropertyKey::Public(_))
}

impl Inference<'_> {
    pub fn is_private(&self, key: KeyClass) -> bool {
        matches!(key, KeyClass::Named(key) if matches!(self.module.key(key), PropertyKey::Private(..)))
    }

    fn may_be_scalar(&self, key: KeyClass) -> bool {
        !matches!(key, KeyClass::Named(key) if !self.slots.is_scalar(key))
    }

    /// The keys that may name a slot which has this one.
    pub fn keys_naming(&self, key: KeyId) -> impl Iterator<Item = KeyClass> + use<> {
        let classes = [
            is_public(self.module, key).then_some(KeyClass::AnyString),
            self.slots.is_scalar(key).then_some(KeyClass::Scalar),
        ];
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

    pub fn lookup(&mut self, group: &Group, key: KeyClass, purpose: Purpose) -> Found {
        let mut found = Found::default();
        if self.find_builtin_property(group, key, &mut found) {
            return found;
        }
        let builtins = self.module.builtins();
        let mut pending: SmallVec<[Stamp; 2]> = smallvec![match group.test {
            DispatchTest::Kinds(Kinds::STRING) => Stamp::of_site(builtins.string_prototype),
            DispatchTest::Kinds(Kinds::NUMBER) => Stamp::of_site(builtins.number_prototype),
            DispatchTest::Kinds(Kinds::BOOLEAN) => Stamp::of_site(builtins.boolean_prototype),
            _ => group.stamp.clone(),
        }];
        let mut is_own = group.stamp.is(Kinds::OBJECT);
        // Prototypes in slots may branch, and as sites even form a cycle.
        let mut dynamic: Option<FxHashSet<Keeper>> = None;
        while let Some(holders) = pending.pop() {
            let prototypes = if let Some(sites) = holders.sites() {
                let earlier = found.hits.len();
                let is_sure = self.find_in(&holders, key, purpose, &mut found);
                let is_only = found.hits.len() == 1 && dynamic.is_none();
                for hit in &mut found.hits[earlier..] {
                    (hit.is_own, hit.is_sure) = (is_own, is_sure && is_only);
                }
                is_own = false;
                if is_sure {
                    continue;
                }
                found.may_be_unsupported |= self.is_left_out(sites[0], key);
                let is_never_inherited = holders.is(Kinds::FUNCTION) && self.is_private(key);
                match self.module.shape_of(sites[0]).prototype {
                    Prototype::InSlot if !is_never_inherited => {
                        self.read_all(sites.iter().map(|&site| FlowPlace::Slot(site, 0)))
                    }
                    Prototype::Static(prototype) if !is_never_inherited => {
                        pending.push(Stamp::of_site(prototype));
                        continue;
                    }
                    _ => {
                        found.may_miss = true;
                        continue;
                    }
                }
            } else {
                is_own = false;
                self.find_in_pool(&holders, key, &mut found);
                self.read(FlowPlace::PoolSlots(holders.kinds(), Role::Data, KeyClass::Named(KeyId::PROTOTYPE)))
            };
            found.may_miss |= !prototypes.is(Kinds::OBJECT);
            let seen = dynamic.get_or_insert_default();
            for Group { stamp, .. } in self.groups(&prototypes.only(Kinds::OBJECT)) {
                if Keeper::all(&stamp).filter(|&keeper| seen.insert(keeper)).count() > 0 {
                    pending.push(stamp);
                }
            }
        }
        found
    }

    fn is_left_out(&self, holder: SiteId, key: KeyClass) -> bool {
        let Some(owner) = &self.module.shape_of(holder).builtin else { return false };
        match key {
            KeyClass::Named(key) => match self.module.key(key) {
                PropertyKey::Public(name) => {
                    playc_syntax::library().node_members(owner).iter().any(|each| name.is(each))
                }
                PropertyKey::Hidden(_) | PropertyKey::Private(..) => false,
            },
            KeyClass::Scalar => false,
            KeyClass::AnyString => true,
        }
    }

    /// The properties that strings, arrays and functions have without a place. Returns whether that settles the lookup.
    fn find_builtin_property(&mut self, group: &Group, key: KeyClass, found: &mut Found) -> bool {
        let names = |name| key == KeyClass::Named(name) || key == KeyClass::AnyString;
        let is_function = group.stamp.is(Kinds::FUNCTION);
        let is_indexed = group.stamp.is(Kinds::STRING | Kinds::ARRAY | Kinds::TYPED);
        let mut stamp = Stamp::EMPTY;
        if names(KeyId::LENGTH) && (is_indexed || is_function) {
            stamp = Stamp::integers(0.0, MAX_LENGTH);
        }
        if names(KeyId::NAME) && is_function || self.may_be_scalar(key) && group.stamp.is(Kinds::STRING) {
            stamp = stamp.with(Kinds::STRING);
        }
        if group.stamp.is(Kinds::TYPED) && self.may_be_scalar(key) {
            stamp = stamp.union(&self.typed_kind(group).map_or(Stamp::of(Kinds::NUMBER), Stamp::of_typed_element));
        }
        let is_sure = is_indexed && key == KeyClass::Named(KeyId::LENGTH);
        if !stamp.is_empty() {
            found.hits.push(Hit {
                field: None,
                role: Role::Data,
                stamp,
                holders: group.stamp.clone(),
                is_own: true,
                is_sure,
            });
        }
        is_sure
    }

    pub fn typed_kind(&self, group: &Group) -> Option<playc_syntax::TypedKind> {
        let DispatchTest::Shape(shape) = group.test else { return None };
        if let ShapeKind::Typed(kind) = self.module.shapes[shape].kind { Some(kind) } else { None }
    }

    /// Looks among the own properties of objects of one shape. Returns whether they surely have the key.
    fn find_in(&mut self, holders: &Stamp, key: KeyClass, purpose: Purpose, found: &mut Found) -> bool {
        let sites = sites_of(holders);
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
                _ => found.add(Some(slot.field), slot.role, &stored, holders),
            }
        }
        if in_dictionary {
            self.find_outside_slots(holders, key, found);
        }
        is_sure
    }

    /// Looks among the members of one pool and their static prototypes.
    fn find_in_pool(&mut self, holders: &Stamp, key: KeyClass, found: &mut Found) {
        (found.may_miss, found.may_be_unsupported) = (true, true);
        for role in [Role::Data, Role::ReadOnly, Role::Getter, Role::Setter] {
            let stored = self.read(FlowPlace::PoolSlots(holders.kinds(), role, key));
            if !stored.is(Kinds::HOLE) {
                found.add(None, role, &stored, holders);
            }
        }
        self.find_outside_slots(holders, key, found);
    }

    fn find_outside_slots(&mut self, holders: &Stamp, key: KeyClass, found: &mut Found) {
        let parts: &[ObjectPart] = match key {
            KeyClass::AnyString => &[ObjectPart::Dictionary, ObjectPart::Elements],
            KeyClass::Named(name) if !is_public(self.module, name) => &[ObjectPart::Extra(name)],
            KeyClass::Named(name) if !self.may_be_scalar(key) => &[ObjectPart::Extra(name), ObjectPart::Computed],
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
        let has_slot = self.store_in_slots(keeper, key, value);
        match key {
            KeyClass::Named(_) if has_slot => return,
            KeyClass::Named(name) if !self.may_be_scalar(key) => {
                self.write(ObjectPart::Extra(name).of(keeper), value);
                if is_public(self.module, name) {
                    self.write(ObjectPart::Dictionary.of(keeper), value);
                }
                return;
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
