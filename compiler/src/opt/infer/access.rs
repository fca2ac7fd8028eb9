//! Reading, writing, defining, deleting and testing for properties.

use playc_runtime::abi::Trap;
use playc_syntax::JsString;
use smallvec::{SmallVec, smallvec};

use super::dispatch::{Action, Arm, Decision, Dispatch, DispatchTest, Group, merge};
use super::evaluate::Hint;
use super::lookup::{Found, Hit, KeyClass, Purpose, may_be_scalar, sites_of};
use super::places::{Keeper, ObjectPart};
use super::solver::Inference;
use crate::ir::{Bounds, Constant, Graph, KeyId, Kinds, NodeId, Op, Presence, PropertyKey, Role, Shape, SiteId, Stamp};
use crate::tuning::{conditions, requires};

conditions! {
    "infer":
    ACCESSED_HAS_PROPERTIES else "the access may throw on a primitive";
    KEY_IS_NO_STRING else "the computed key may be any name";
    KEY_IS_NUMBER else "the index may be no number";
    KEY_IS_NEVER_OWN else "some object may have the property itself";
    TARGET_IS_NOT_FROZEN else "the object may be frozen";
    STORE_CANNOT_STOP else "the store may end the program as unsupported";
    STORE_SPARES_BUILT_INS else "the store may change a built-in";
    LOOKUP_CANNOT_STOP else "the lookup may end the program as unsupported";
    MISSING_KEY_IS_PUBLIC else "a missing private member throws";
    EVERY_OBJECT_FINDS_IT else "some object may lack the property, or find it elsewhere";
    STORED_IS_PRIMITIVE else "converting the value for a typed array may run code";
    SLOT_IS_PRESENT else "the store may add the property";
    NO_SETTER_IS_INHERITED else "a prototype may have a setter for the key";
    ADDITION_CANNOT_FAIL else "a prototype may forbid the property";
    ODD_KEY_FINDS_NOTHING else "something may be stored under a key such as `true`";
    GENERIC_STORE_CANNOT_FAIL else "the property may be read-only, or the object frozen";
    SETTER_IS_SURE else "the store may miss the setter and make a property";
    STORE_SETS_NO_LENGTH else "the store may set an invalid length";
    INDEXED_HAS_PLAIN_ELEMENTS else "an element may be redefined or inherited";
    ACCESS_MEETS_NO_PROXY else "the object or a prototype may be a proxy";
    DEFINITION_REPLACES_DATA else "the definition may take the place of an accessor";
    NOTHING_RUNS_AFTER_TEST else "the element may be gone since it was tested";
}

/// What one group could do in place of the generic operation.
#[derive(Clone, PartialEq)]
enum AccessShortcut {
    Plain(Action),
    /// Calls this static function.
    Accessor(SiteId),
}

const MISS: AccessShortcut = AccessShortcut::Plain(Action::Constant(Constant::Undefined));

/// The parts of a node that accesses a property, for one of the keys that it may have.
#[derive(Clone, Copy)]
struct PropertyAccess<'a> {
    op: Op,
    key: KeyClass,
    /// The stamp of a computed key.
    computed: Option<&'a Stamp>,
    /// What an accessor gets as `this`, where that is not the object.
    receiver: Option<&'a Stamp>,
    stored: Option<&'a Stamp>,
}

impl PropertyAccess<'_> {
    /// Whether it is a read by a key that is no string, and that runs no code.
    fn reads_scalar(&self) -> bool {
        self.op == Op::GetKeyed
            && self.key == KeyClass::Scalar
            && self.computed.is_some_and(|key| key.is(Kinds::PRIMITIVE - Kinds::STRING))
    }

    fn is_indexed(&self) -> bool {
        self.computed.is_some_and(|key| key.may_be(Kinds::NUMBER)) && self.receiver.is_none()
    }
}

impl Inference<'_> {
    pub fn evaluate_access(&mut self, node: NodeId, inputs: &[Stamp]) -> Stamp {
        let (access, keys) = self.take_apart(node, inputs);
        let takes_primitives = matches!(access.op, Op::GetNamed(_) | Op::GetKeyed);
        let refused = if takes_primitives { Kinds::NULLISH } else { Kinds::VALUE - Kinds::OBJECT };
        if !requires!(ACCESSED_HAS_PROPERTIES = !inputs[0].may_be(refused)) {
            self.raise_type_error();
        }
        let groups = self.groups(&inputs[0]);
        let purpose = if access.stored.is_some() { Purpose::Write } else { Purpose::Read };
        let found: SmallVec<[Found; 2]> = groups.iter().map(|group| self.lookup(group, access.key, purpose)).collect();
        let mut shortcuts: SmallVec<[Option<AccessShortcut>; 2]> =
            groups.iter().zip(&found).map(|(group, found)| self.shortcut(&access, group, found)).collect();
        if shortcuts.contains(&None) {
            // A miss is rare, and not worth a test before the generic access.
            shortcuts.iter_mut().for_each(|each| _ = each.take_if(|each| *each == MISS));
        }
        let arms = merge(groups.iter().map(|group| group.test).zip(shortcuts.iter().cloned()), self.dispatch_width);

        let mut results = SmallVec::<[Stamp; 2]>::new();
        for ((group, found), shortcut) in groups.iter().zip(&found).zip(&shortcuts) {
            if arms.is_none() || !matches!(shortcut, Some(AccessShortcut::Accessor(_))) {
                results.push(self.access_generically(&access, group, found));
            }
        }
        for &key in &keys[1..] {
            for group in &groups {
                let found = self.lookup(group, key, purpose);
                results.push(self.access_generically(&PropertyAccess { key, ..access }, group, &found));
            }
        }
        if let Some(dispatch) = self.by_name(&access, &keys, &groups) {
            self.decision.dispatch = Some(dispatch);
        } else if let Some(arms) = arms {
            let mut dispatch = Dispatch { subject: 0, odd_key: self.odd_key(&access, &groups), arms: SmallVec::new() };
            for (tests, shortcut) in arms {
                let action = match shortcut {
                    None => Action::Generic,
                    Some(AccessShortcut::Plain(action)) => action,
                    Some(AccessShortcut::Accessor(function)) => {
                        let alike = groups.iter().filter(|group| tests.contains(&group.test));
                        let this = access
                            .receiver
                            .cloned()
                            .unwrap_or_else(|| Stamp::union_all(alike.map(|group| &group.stamp)));
                        let (action, result) =
                            self.call_directly(&Stamp::of_site(function), &this, access.stored.cloned().as_slice());
                        results.push(result);
                        action
                    }
                };
                dispatch.arms.push(Arm { tests, action });
            }
            self.decision.dispatch = Some(dispatch);
        }
        let is_element = access.reads_scalar() && inputs[0].is(Kinds::ARRAY);
        match is_element && is_known_present(self.graph(), node) && self.has_plain_elements(&inputs[0]) {
            true => self.elements(&inputs[0]).without(Kinds::HOLE),
            false if access.op.has_value() => self.join(&results),
            false => Stamp::EMPTY,
        }
    }

    /// Turns `object[key]`, where each string of the key names a slot or is to get one, into accesses by name for the next
    /// run to lower.
    fn by_name(&self, access: &PropertyAccess, keys: &[KeyClass], groups: &[Group]) -> Option<Dispatch> {
        let named = match access.op {
            Op::GetKeyed => Op::GetNamed,
            Op::SetKeyed => Op::SetNamed,
            _ => return None,
        };
        access.computed.filter(|key| key.is(Kinds::STRING) && self.cloning.is_on() && !groups.is_empty())?;
        let arms = keys.iter().map(|&key| {
            let KeyClass::Named(key) = key else { return None };
            let is_added = |group: &Group| access.stored.is_some() && group.stamp.is(Kinds::PLAIN);
            let has_slot = groups.iter().all(|group| self.own_slot(&group.stamp, key).is_some() || is_added(group));
            has_slot.then(|| Arm { tests: smallvec![DispatchTest::Spells(key)], action: Action::Named(named(key)) })
        });
        Some(Dispatch { subject: 1, odd_key: None, arms: arms.collect::<Option<_>>()? })
    }

    /// Settles `$hasOwn(object, "key")` where the objects never get the key.
    pub fn evaluate_has_own(&mut self, objects: &Stamp, name: &Stamp) -> Stamp {
        let is_absent = if let Some(Constant::String(name)) = name.as_constant()
            // An error has one under Node, which the runtime knows.
            && !name.is("stack")
            && let key @ KeyClass::Named(_) = self.key_spelled(&name)
        {
            self.groups(objects).iter().all(|group| {
                let found = self.lookup(group, key, Purpose::Read);
                !found.may_be_unsupported && requires!(KEY_IS_NEVER_OWN = found.hits.iter().all(|hit| !hit.is_own))
            })
        } else {
            false
        };
        let dispatch = is_absent.then(|| Dispatch::always(Action::Constant(Constant::Boolean(false))));
        self.decide(Decision { dispatch, ..Decision::default() });
        Stamp::of_boolean(true, !is_absent)
    }

    fn key_spelled(&mut self, name: &JsString) -> KeyClass {
        if may_be_scalar(name) {
            KeyClass::Scalar
        } else {
            KeyClass::Named(self.module.intern_key(PropertyKey::Public(name.clone())))
        }
    }

    /// At least one.
    pub fn keys_of(&mut self, key: &Stamp) -> SmallVec<[KeyClass; 2]> {
        let scalar = key.may_be(Kinds::PRIMITIVE - Kinds::STRING).then_some(KeyClass::Scalar);
        let mut keys: SmallVec<[KeyClass; 2]> = match key.strings() {
            _ if requires!(KEY_IS_NO_STRING = !key.may_be(Kinds::STRING)) => scalar.into_iter().collect(),
            Some(names) => names.iter().map(|name| self.key_spelled(name)).chain(scalar).collect(),
            None => smallvec![KeyClass::AnyString],
        };
        keys.extend(key.may_be(Kinds::SYMBOL).then_some(KeyClass::AnySymbol));
        if keys.is_empty() { smallvec![KeyClass::Scalar] } else { keys }
    }

    /// The access with the first of its keys, and all of them.
    fn take_apart<'s>(&mut self, node: NodeId, inputs: &'s [Stamp]) -> (PropertyAccess<'s>, SmallVec<[KeyClass; 2]>) {
        let op = self.graph()[node].op;
        let (keys, computed, last) = match op {
            Op::GetNamed(key) | Op::SetNamed(key) | Op::DefineNamed { key, .. } | Op::HasPrivate(key) => {
                (smallvec![KeyClass::Named(key)], None, inputs.get(1))
            }
            _ => {
                // What a dictionary gives may be an inherited method, but that never comes back from its conversion.
                let primitive = self.primitive(&inputs[1], Hint::String);
                (self.keys_of(&primitive), Some(&inputs[1]), inputs.get(2))
            }
        };
        let (receiver, stored) = if op.has_value() { (last, None) } else { (None, last) };
        (PropertyAccess { op, key: keys[0], computed, receiver, stored }, keys)
    }

    fn shortcut(&mut self, access: &PropertyAccess, group: &Group, found: &Found) -> Option<AccessShortcut> {
        let typed = self.typed_kind(&group.stamp);
        let is_array = group.stamp.is(Kinds::ARRAY);
        let action = match access.op {
            _ if !requires!(ACCESS_MEETS_NO_PROXY = !found.is_trapped()) => return None,
            Op::SetNamed(_) | Op::SetKeyed | Op::DefineNamed { .. } | Op::DefineKeyed
                if !requires!(TARGET_IS_NOT_FROZEN = !self.may_be_frozen(&group.stamp)) =>
            {
                return None;
            }
            Op::SetNamed(key) | Op::DefineNamed { key, .. }
                if !requires!(
                    STORE_CANNOT_STOP = !self.store_may_stop(group, key, found),
                    STORE_SPARES_BUILT_INS = !self.store_may_tamper(group, key),
                ) =>
            {
                return None;
            }
            Op::GetNamed(KeyId::LENGTH) if access.receiver.is_none() && !group.stamp.may_be(Kinds::PLAIN) => {
                Action::Typed(match group.stamp.kinds() {
                    Kinds::STRING => Op::StringLength,
                    Kinds::ARRAY => Op::ArrayLength,
                    Kinds::TYPED if found.hits.len() == 1 => Op::TypedLength,
                    _ => return None,
                })
            }
            Op::GetNamed(_) => return self.read_shortcut(access.key, found),
            Op::SetNamed(key) => return self.write_shortcut(group, key, found),
            Op::DefineNamed { key, enumerable } => {
                let slot = self.own_slot(&group.stamp, key)?;
                let is_plain = slot.enumerable == enumerable && !self.definition_is_odd(access.key, found);
                is_plain.then(|| Action::Store(slot.field, own_presence(found)))?
            }
            Op::HasPrivate(_) => Action::Constant(self.has_private(access.key, group, found).as_constant()?),
            _ if !access.is_indexed() => return None,
            _ if typed.is_none() && !requires!(INDEXED_HAS_PLAIN_ELEMENTS = self.has_plain_elements(&group.stamp)) => {
                return None;
            }
            Op::GetKeyed if is_array => Action::Typed(Op::LoadElement(Bounds::Checked)),
            Op::GetKeyed if group.stamp.is(Kinds::STRING) => Action::Typed(Op::CharAt),
            Op::GetKeyed => Action::Typed(Op::LoadTyped(typed?, Bounds::Checked)),
            Op::SetKeyed | Op::DefineKeyed if is_array => Action::Typed(Op::StoreElement(Bounds::Checked)),
            Op::SetKeyed if typed.is_some() && requires!(STORED_IS_PRIMITIVE = access.stored?.is(Kinds::PRIMITIVE)) => {
                Action::StoreTyped(typed?)
            }
            Op::HasKeyed if is_array => Action::Typed(Op::HasElement(Bounds::Checked)),
            Op::HasKeyed => Action::HasTyped(typed?),
            _ => return None,
        };
        Some(AccessShortcut::Plain(action))
    }

    /// Whether a definition may find more of its own than an ordinary property, or a private member, to overwrite.
    fn definition_is_odd(&self, key: KeyClass, found: &Found) -> bool {
        let is_odd = |hit: &Hit| match hit.role {
            Role::Data => hit.is_permanent,
            Role::ReadOnly => self.is_visible(key),
            Role::Getter | Role::Setter => !requires!(DEFINITION_REPLACES_DATA = false),
        };
        found.hits.iter().any(|hit| hit.is_own && is_odd(hit))
    }

    /// A hidden key counts only where it is an own one.
    fn has_private(&self, key: KeyClass, group: &Group, found: &Found) -> Stamp {
        let is_inherited = self.is_private(key);
        let counted = || found.hits.iter().filter(|hit| hit.is_own || is_inherited);
        match group.stamp.is(Kinds::OBJECT) {
            true => Stamp::of_boolean(!counted().any(|hit| hit.is_sure), counted().next().is_some()),
            false => Stamp::of(Kinds::BOOLEAN),
        }
    }

    /// Whether the store may end the program as unsupported, which only the generic operation finds out.
    fn store_may_stop(&self, group: &Group, key: KeyId, found: &Found) -> bool {
        found.may_be_unsupported || self.module.key(key).is_visible() && self.may_be_fixed(group)
    }

    /// Whether the store may end what `$isPristine` promises, which the runtime must hear of.
    fn store_may_tamper(&self, group: &Group, key: KeyId) -> bool {
        let (key, mut shapes) = (self.module.key(key), group.stamp.sites().into_iter().flatten());
        let is_watched =
            |shape: &Shape| shape.builtin.is_some() && (shape.is_prototype || matches!(key, PropertyKey::Symbol(_)));
        key.is_visible() && shapes.any(|&site| is_watched(self.module.shape_of(site)))
    }

    fn read_shortcut(&self, key: KeyClass, found: &Found) -> Option<AccessShortcut> {
        requires!(LOOKUP_CANNOT_STOP = !found.may_be_unsupported).then_some(())?;
        let misses_quietly = || requires!(MISSING_KEY_IS_PUBLIC = !self.is_private(key));
        let action = match &found.hits[..] {
            [] if misses_quietly() => Action::Constant(Constant::Undefined),
            [hit] if hit.field.is_some() && requires!(EVERY_OBJECT_FINDS_IT = hit.is_sure) => {
                match (hit.role, hit.stamp.as_constant()) {
                    (Role::Getter, Some(Constant::Object(getter))) => return Some(AccessShortcut::Accessor(getter)),
                    (Role::Getter | Role::Setter, _) => return None,
                    (_, Some(constant @ Constant::Object(_))) => Action::Constant(constant),
                    _ if hit.is_own => Action::Load(hit.field?, Presence::Sure),
                    _ => Action::LoadStatic(sites_of(&hit.holders)[0], hit.field?),
                }
            }
            [hit] if hit.is_own && hit.role == Role::Data && misses_quietly() => {
                Action::Load(hit.field?, Presence::Maybe)
            }
            _ => return None,
        };
        Some(AccessShortcut::Plain(action))
    }

    fn write_shortcut(&mut self, group: &Group, key: KeyId, found: &Found) -> Option<AccessShortcut> {
        if let [hit] = &found.hits[..]
            && let (Role::Setter, true, Some(Constant::Object(setter))) =
                (hit.role, hit.is_sure, hit.stamp.as_constant())
        {
            return group.stamp.is(Kinds::OBJECT).then_some(AccessShortcut::Accessor(setter));
        }
        let slot = self.own_slot(&group.stamp, key).filter(|slot| slot.role == Role::Data)?;
        let presence = own_presence(found);
        let is_plain = presence == Presence::Sure
            || slot.enumerable
                && requires!(
                    ADDITION_CANNOT_FAIL = !self.write_may_fail(KeyClass::Named(key), found),
                    NO_SETTER_IS_INHERITED = found.hits.iter().all(|hit| hit.role != Role::Setter),
                );
        is_plain.then_some(AccessShortcut::Plain(Action::Store(slot.field, presence)))
    }

    /// What an indexed access does with a key that turns out to be no number.
    fn odd_key(&mut self, access: &PropertyAccess, groups: &[Group]) -> Option<Action> {
        access.computed.filter(|key| !requires!(KEY_IS_NUMBER = key.is(Kinds::NUMBER)))?;
        let are_plain = groups.iter().all(|group| self.has_plain_elements(&group.stamp));
        let mut keepers = groups.iter().flat_map(|group| Keeper::all(&group.stamp));
        let has_none = |keeper: Keeper| {
            !keeper.kinds().intersects(Kinds::PLAIN | Kinds::FUNCTION) && !self.is_set(ObjectPart::OddKeys.of(keeper))
        };
        let finds_nothing =
            access.reads_scalar() && are_plain && requires!(ODD_KEY_FINDS_NOTHING = keepers.all(has_none));
        Some(if finds_nothing { Action::Constant(Constant::Undefined) } else { Action::Generic })
    }

    fn access_generically(&mut self, access: &PropertyAccess, group: &Group, found: &Found) -> Stamp {
        let Some(value) = access.stored else {
            return match access.op {
                Op::Delete => {
                    self.spring_trap(Trap::Delete, found, access.key, &[]);
                    let has_fixed_keys = !group.stamp.is(Kinds::PLAIN)
                        && (access.key != KeyClass::Scalar || !group.stamp.is(Kinds::ARRAY));
                    if has_fixed_keys
                        || found.hits.iter().any(|hit| hit.is_permanent)
                        || self.may_be_frozen(&group.stamp)
                    {
                        self.raise_type_error();
                    }
                    Keeper::all(&group.stamp).for_each(|keeper| self.delete(keeper, access.key));
                    Stamp::of(Kinds::TRUE)
                }
                Op::HasPrivate(_) => self.has_private(access.key, group, found),
                Op::HasKeyed => {
                    self.spring_trap(Trap::Has, found, access.key, &[]);
                    self.decision.calls |= found.may_be_unsupported;
                    Stamp::of(Kinds::BOOLEAN)
                }
                _ => self.read_found(found, access.key, access.receiver.unwrap_or(&group.stamp)),
            };
        };

        let is_definition = matches!(access.op, Op::DefineNamed { .. } | Op::DefineKeyed);
        let is_odd = is_definition && self.definition_is_odd(access.key, found);
        let may_set_length = matches!(access.key, KeyClass::Named(KeyId::LENGTH) | KeyClass::AnyString);
        // A shorter length deletes elements.
        let may_touch_elements = group.stamp.is(Kinds::ARRAY) && (may_set_length || self.may_be_scalar(access.key));
        let may_fail = self.may_be_frozen(&group.stamp)
            || if is_definition { is_odd } else { self.write_may_fail(access.key, found) }
            || may_touch_elements && !self.has_plain_elements(&group.stamp);
        match is_definition {
            true => self.spring_trap(Trap::Define, found, access.key, &[value]),
            false => self.spring_trap(Trap::Set, found, access.key, &[value, &group.stamp]),
        };
        if !requires!(GENERIC_STORE_CANNOT_FAIL = !may_fail) {
            self.raise_type_error();
        }
        for setter in found.hits.iter().filter(|hit| hit.role == Role::Setter && !is_definition) {
            self.call_generically(&setter.stamp, &group.stamp, std::slice::from_ref(value), None);
            if requires!(SETTER_IS_SURE = setter.is_sure) {
                return Stamp::EMPTY;
            }
        }
        // A typed array converts the value even where it is only a prototype.
        let meets_typed = group.stamp.is(Kinds::TYPED) || found.hits.iter().any(|hit| hit.holders.may_be(Kinds::TYPED));
        if meets_typed || group.stamp.is(Kinds::ARRAY) && may_set_length {
            self.coerce(value, Hint::Number);
        }
        if self.has_array_length(group) && !requires!(STORE_SETS_NO_LENGTH = !may_set_length) {
            self.raise(&Stamp::of_site(self.module.builtins().range_error));
        }
        let is_numeric = access.computed.is_some_and(|key| key.is(Kinds::NUMBER));
        if may_set_length {
            self.note_length(&group.stamp, &value.to_number());
        }
        if let Some(key) = access.computed.filter(|_| self.may_be_scalar(access.key)) {
            self.note_index(&group.stamp, &key.to_number());
        }
        for keeper in Keeper::all(&group.stamp) {
            if is_odd {
                self.delete(keeper, access.key);
            }
            match keeper.kinds() {
                Kinds::ARRAY if access.key == KeyClass::Named(KeyId::LENGTH) => self.delete(keeper, KeyClass::Scalar),
                Kinds::TYPED if is_numeric => {}
                _ => self.store(keeper, access.key, value),
            }
            match (access.op, access.key, keeper) {
                (Op::DefineNamed { enumerable: false, key }, _, Keeper::Site(site)) => {
                    self.solution.hidden.insert((self.module.sites[site].shape, key));
                }
                (Op::SetNamed(_) | Op::SetKeyed | Op::DefineNamed { .. }, KeyClass::Named(key), _) => {
                    self.note_addition(keeper, key);
                }
                _ => {}
            }
            if access.computed.is_some() && !is_numeric {
                self.set(ObjectPart::OddKeys.of(keeper));
            }
        }
        Stamp::EMPTY
    }

    fn has_array_length(&self, group: &Group) -> bool {
        let is_prototype = |sites: &[SiteId]| self.module.shape_of(sites[0]).is_array_prototype();
        group.stamp.is(Kinds::ARRAY) || group.stamp.is(Kinds::PLAIN) && group.stamp.sites().is_none_or(is_prototype)
    }

    fn may_be_fixed(&self, group: &Group) -> bool {
        group.stamp.sites().is_none_or(|sites| sites.iter().any(|&site| self.module.shape_of(site).is_fixed))
    }

    fn write_may_fail(&mut self, key: KeyClass, found: &Found) -> bool {
        found.may_miss && self.is_private(key)
            || found
                .hits
                .iter()
                .any(|hit| matches!(hit.role, Role::ReadOnly | Role::Getter) || self.may_be_frozen(&hit.holders))
    }

    pub fn get_generically(&mut self, group: &Group, key: KeyClass, receiver: &Stamp) -> Stamp {
        let found = self.lookup(group, key, Purpose::Read);
        self.read_found(&found, key, receiver)
    }

    fn read_found(&mut self, found: &Found, key: KeyClass, receiver: &Stamp) -> Stamp {
        self.decision.calls |= found.may_be_unsupported;
        let mut values = SmallVec::<[Stamp; 2]>::new();
        values.extend(self.spring_trap(Trap::Get, found, key, &[receiver]));
        for hit in &found.hits {
            values.push(match hit.role {
                Role::Data | Role::ReadOnly => hit.stamp.clone(),
                Role::Getter => self.call_generically(&hit.stamp, receiver, &[], None),
                Role::Setter => Stamp::of(Kinds::UNDEFINED),
            });
        }
        if self.is_private(key) && (found.may_miss || found.hits.iter().any(|hit| hit.role == Role::Setter)) {
            self.raise_type_error();
        } else if found.may_miss {
            values.push(Stamp::of(Kinds::UNDEFINED));
        }
        self.join(&values)
    }
}

fn own_presence(found: &Found) -> Presence {
    let is_present = found.hits.first().is_some_and(|hit| hit.is_own && hit.is_sure);
    if requires!(SLOT_IS_PRESENT = is_present) { Presence::Sure } else { Presence::Maybe }
}

/// Whether this read of `array[key]` comes straight after the test `key in array`, as in `forEach`.
fn is_known_present(graph: &Graph, read: NodeId) -> bool {
    let block = graph.block_of(read);
    let tests_it = |test: NodeId| graph[test].op == Op::HasKeyed && graph.inputs(test) == graph.inputs(read);
    let is_quiet = |node: NodeId| graph[node].op.is_pure() || graph[node].op.is_terminator();
    graph.facts_on_entry(block).iter().any(|fact| {
        fact.holds
            && tests_it(fact.subject)
            && graph.predecessors(block) == [graph.block_of(fact.subject)]
            && std::iter::successors(graph.next(fact.subject), |&node| graph.next(node)).all(is_quiet)
            && requires!(NOTHING_RUNS_AFTER_TEST = graph.nodes(block).take_while(|&node| node != read).all(is_quiet))
    })
}
