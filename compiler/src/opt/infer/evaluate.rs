//! What each operation does to stamps and places. Calls and property accesses have modules of their own.

use playc_syntax::Service;
use playc_syntax::ast::BinaryOp;
use smallvec::{SmallVec, smallvec};

use super::dispatch::{Action, Decision, Dispatch, DispatchTest, Group};
use super::lookup::KeyClass;
use super::places::{FlowPlace, Keeper, ObjectPart};
use super::solver::Inference;
use crate::ir::{
    Bounds, Field, FieldId, FunctionTrait, KeyId, Kinds, NodeId, Objection, Op, Presence, Prototype, Role, ShapeKind,
    SiteId, Stamp, transfer,
};
use crate::tuning::{conditions, requires};
use crate::x64::sizes::{DENSE_INDICES, DENSE_LENGTH};

conditions! {
    "infer":
    CHECK_ALWAYS_PASSES else "the check may throw";
    OBJECT_IS_NEVER_FROZEN else "the object may be frozen";
    LOADED_HAS_NO_HOLE else "a hole reads as `undefined`";
    FIELD_IS_ALWAYS_THERE else "the field may be absent";
    EQUALITY_CONVERTS_NOTHING else "`==` may convert an object";
    METHOD_GIVES_PRIMITIVE else "the conversion may go on to its second method";
    INSTANCE_OF_IS_OF_CLASS else "`instanceof` may throw";
    CONVERTED_IS_NO_SYMBOL else "converting a symbol throws";
    CONVERSION_IS_ORDINARY else "the object may have a `Symbol.toPrimitive`";
    CLASS_IS_NOT_BOUND else "`instanceof` of a bound function ends the program as unsupported";
    NEW_HAS_ONE_CLASS else "`new` may get different classes";
}

/// Which method a conversion to a primitive tries first.
#[derive(Clone, Copy)]
pub enum Hint {
    Number,
    String,
}

impl Inference<'_> {
    /// The node's value, or `None` if control does not get past it.
    pub fn evaluate(&mut self, node: NodeId, inputs: &[Stamp]) -> Option<Stamp> {
        let (graph, instance) = (self.graph(), self.at.instance);
        let op = graph[node].op;
        let derived = || transfer(op, &inputs.iter().collect::<SmallVec<[_; 4]>>());
        match op {
            _ if op.is_generic() => return self.evaluate_generic(node, inputs),
            Op::Constant(_) => return graph.as_constant(node).map(Stamp::of_constant),
            Op::Parameter(index) => return Some(self.read(FlowPlace::Parameter(instance, index))),
            Op::Caught => return None,
            Op::Check(objection) => {
                if !requires!(CHECK_ALWAYS_PASSES = inputs[0].is(objection.accepts())) {
                    let builtins = self.module.builtins();
                    let is_reference = matches!(objection, Objection::Uninitialized | Objection::InitializedTwice);
                    self.raise(&Stamp::of_site(if is_reference {
                        builtins.reference_error
                    } else {
                        builtins.type_error
                    }));
                }
                return Some(derived()).filter(|passed| !passed.is_empty() || inputs[0].is_empty());
            }
            Op::HasShape(shape) if let Some(sites) = inputs[0].sites() => {
                let has = |site: &SiteId| self.module.sites[*site].shape == shape;
                let may_fail = !inputs[0].is(Kinds::OBJECT) || !sites.iter().all(has);
                return Some(Stamp::of_boolean(may_fail, sites.iter().any(has)));
            }
            Op::HasTrait(wanted) if let Some(sites) = inputs[0].sites() => {
                let has = |site: &SiteId| self.module.has_trait(self.module.shape_of(*site), wanted);
                let may_fail = !inputs[0].is(Kinds::OBJECT) || !sites.iter().all(has);
                return Some(Stamp::of_boolean(may_fail, sites.iter().any(has)));
            }
            Op::IsExtensible => {
                let frozen = !inputs[0].is(Kinds::OBJECT)
                    || !requires!(OBJECT_IS_NEVER_FROZEN = !self.may_be_frozen(&inputs[0]));
                return Some(Stamp::of_boolean(frozen, inputs[0].may_be(Kinds::OBJECT)));
            }
            Op::IsProxy => return Some(Stamp::of_boolean(!inputs[0].is_empty(), self.may_be_proxy(&inputs[0]))),
            Op::Proved(proof, key) => return Some(self.evaluate_proof(proof, key.expand(), inputs)),
            Op::Invoke(function) => return self.evaluate_invoke(function, inputs),
            Op::Tuple => {
                let function = self.instance().function;
                (0..).zip(inputs).for_each(|(index, input)| self.write(FlowPlace::ResultPart(function, index), input));
                return Some(derived());
            }
            Op::Part(index) if let Op::Invoke(callee) = graph[graph.input(node, 0)].op => {
                return Some(self.read(FlowPlace::ResultPart(callee, index)));
            }
            Op::Service(Service::HasOwn, _) => return Some(self.evaluate_has_own(&inputs[0], &inputs[1])),
            Op::Service(service, site) if !op.is_pure() => {
                return self.evaluate_service(service, site, inputs, derived());
            }

            Op::New(site) | Op::NewArray(site) | Op::NewSized(site) => {
                let site = self.site_for_allocation(site);
                for (slot, input) in inputs.iter().enumerate() {
                    match op {
                        Op::New(_) => self.write(FlowPlace::Slot(site, slot as u32), input),
                        Op::NewArray(_) => self.write(ObjectPart::Elements.of(site), input),
                        _ if site.kinds() == Kinds::ARRAY => {
                            self.note_length(&Stamp::of_site(site), input);
                            self.write(ObjectPart::Elements.of(site), &Stamp::of(Kinds::HOLE))
                        }
                        _ => {}
                    }
                }
                return Some(Stamp::of_site(site));
            }
            Op::LoadField(field, presence) => {
                let stored = self.read_all(self.slots_of(&inputs[0], field));
                self.note_presence(presence, &stored, Action::Load(field, Presence::Sure));
                return Some(if presence == Presence::Sure { stored } else { holes_as_undefined(&stored) });
            }
            Op::StoreField(field, presence) => {
                self.store_field(&inputs[0], field, &inputs[1]);
                if presence == Presence::Maybe {
                    let stored = self.read_all(self.slots_of(&inputs[0], field));
                    self.note_presence(presence, &stored, Action::Store(field, Presence::Sure));
                }
            }
            Op::LoadGlobal(global) => return Some(self.read(FlowPlace::Global(global))),
            Op::StoreGlobal(global) => self.write(FlowPlace::Global(global), &inputs[0]),
            Op::LoadElement(Bounds::Proven) => return Some(holes_as_undefined(&self.elements(&inputs[0]))),
            Op::LoadElement(Bounds::Checked) | Op::Pop | Op::Shift => {
                return Some(holes_as_undefined(&self.elements(&inputs[0])).with(Kinds::UNDEFINED));
            }
            Op::StoreElement(Bounds::Checked) => {
                self.note_index(&inputs[0], &inputs[1]);
                self.store_elements(&inputs[0], &inputs[2].with(Kinds::HOLE));
            }
            Op::StoreElement(Bounds::Proven) => self.store_elements(&inputs[0], &inputs[2]),
            Op::Push => self.store_elements(&inputs[0], &inputs[1]),

            Op::Jump | Op::Attempt => self.reach(graph.successors(graph.block_of(node))[0]),
            Op::Branch => {
                let ways = graph.successors(graph.block_of(node)).iter().zip([Kinds::TRUE, Kinds::FALSE]);
                ways.filter(|&(_, outcome)| inputs[0].may_be(outcome)).for_each(|(&way, _)| self.reach(way));
            }
            Op::Return => {
                self.write(FlowPlace::Result(instance), &inputs[0]);
                self.set(FlowPlace::Returns(instance));
            }
            Op::Throw => self.raise(&inputs[0]),
            _ => return Some(derived()),
        }
        Some(Stamp::EMPTY)
    }

    fn evaluate_generic(&mut self, node: NodeId, inputs: &[Stamp]) -> Option<Stamp> {
        if inputs.iter().any(Stamp::is_empty) {
            return None;
        }
        self.decision = Decision::default();
        let op = self.graph()[node].op;
        let result = match op {
            Op::CoerceNumber => self.coerce(&inputs[0], Hint::Number).to_number(),
            Op::CoerceString => {
                self.coerce(&inputs[0], Hint::String);
                transfer(op, &[&inputs[0]])
            }
            Op::CoerceKey => {
                let may_be_symbol = self.primitive(&inputs[0], Hint::String).may_be(Kinds::SYMBOL);
                transfer(op, &[&inputs[0]]).without(if may_be_symbol { Kinds::empty() } else { Kinds::SYMBOL })
            }
            // `==` compares an object with another, or with null, as it is.
            Op::GenericCompare(BinaryOp::LooseEqual) => {
                for (object, other) in [(&inputs[0], &inputs[1]), (&inputs[1], &inputs[0])] {
                    if object.may_be(Kinds::OBJECT)
                        && !requires!(
                            EQUALITY_CONVERTS_NOTHING = !other.may_be(Kinds::VALUE - Kinds::OBJECT - Kinds::NULLISH)
                        )
                    {
                        self.primitive(object, Hint::Number);
                    }
                }
                Stamp::of(Kinds::BOOLEAN)
            }
            Op::GenericAdd | Op::GenericCompare(_) => {
                let (left, right) = (self.coerce(&inputs[0], Hint::Number), self.coerce(&inputs[1], Hint::Number));
                transfer(op, &[&left, &right])
            }
            Op::InstanceOf => self.evaluate_instance_of(&inputs[0], &inputs[1]),
            Op::Instantiate => self.evaluate_instantiate(&inputs[0]),
            Op::Call => self.evaluate_spread(node, inputs).unwrap_or_else(|| self.evaluate_call(node, inputs)),
            Op::Apply => self.evaluate_apply(&inputs[0], &inputs[1], &inputs[2]),
            Op::Parallel => {
                let index = Stamp::integers(0.0, inputs[0].span().map_or(0.0, |(_, count)| (count - 1.0).max(0.0)));
                self.call_generically(&inputs[1], &Stamp::of(Kinds::UNDEFINED), &[index], None)
            }
            _ => self.evaluate_access(node, inputs),
        };
        let decision = std::mem::take(&mut self.decision);
        self.decide(decision);
        Some(result).filter(|result| !result.is_empty() || !op.has_value())
    }

    /// ToPrimitive, on the way to a number or a string.
    pub fn coerce(&mut self, value: &Stamp, hint: Hint) -> Stamp {
        let primitive = self.primitive(value, hint);
        if !requires!(CONVERTED_IS_NO_SYMBOL = !primitive.may_be(Kinds::SYMBOL)) {
            self.raise_type_error();
        }
        primitive.without(Kinds::SYMBOL)
    }

    /// ToPrimitive.
    pub fn primitive(&mut self, value: &Stamp, hint: Hint) -> Stamp {
        if !value.may_be(Kinds::OBJECT) {
            return value.clone();
        }
        // Even where it finds no method to call, it has read the object.
        self.decision.calls = true;
        let methods = match hint {
            Hint::Number => [KeyId::VALUE_OF, KeyId::TO_STRING],
            Hint::String => [KeyId::TO_STRING, KeyId::VALUE_OF],
        };
        let mut results = vec![value.without(Kinds::OBJECT)];
        let objects = value.only(Kinds::OBJECT);
        // The pools are converted together, since all of them call through the pool of functions.
        let pools = || smallvec![Group { test: DispatchTest::Kinds(objects.kinds()), stamp: objects.clone() }];
        for group in if objects.sites().is_some() { self.groups(&objects) } else { pools() } {
            let own_way = match self.module.builtins().has_symbols {
                true => self.get_generically(&group, KeyClass::Named(KeyId::TO_PRIMITIVE), &group.stamp),
                false => Stamp::of(Kinds::UNDEFINED),
            };
            if !requires!(CONVERSION_IS_ORDINARY = own_way.is(Kinds::NULLISH)) {
                let hint = [Stamp::of(Kinds::STRING)];
                let result = self.call_generically(&own_way.without(Kinds::NULLISH), &group.stamp, &hint, None);
                if result.may_be(Kinds::OBJECT) {
                    self.raise_type_error();
                }
                results.push(result.without(Kinds::OBJECT));
                if !own_way.may_be(Kinds::NULLISH) {
                    continue;
                }
            }
            let converts = methods.into_iter().any(|key| {
                let method = self.get_generically(&group, KeyClass::Named(key), &group.stamp);
                let result = self.call_generically(&method.only(Kinds::FUNCTION), &group.stamp, &[], None);
                results.push(result.without(Kinds::OBJECT));
                method.is(Kinds::FUNCTION) && requires!(METHOD_GIVES_PRIMITIVE = !result.may_be(Kinds::OBJECT))
            });
            if !converts {
                self.raise_type_error();
            }
        }
        Stamp::union_all(&results)
    }

    fn evaluate_instance_of(&mut self, value: &Stamp, class: &Stamp) -> Stamp {
        let is_class =
            |&site: &SiteId| matches!(self.module.shape_of(site).kind, ShapeKind::Function { instances: Some(_), .. });
        let all = |test: &dyn Fn(&SiteId) -> bool| class.sites().is_some_and(|sites| sites.iter().all(test));
        if !requires!(INSTANCE_OF_IS_OF_CLASS = class.is(Kinds::FUNCTION) && all(&is_class)) {
            self.decision.calls |= !requires!(CLASS_IS_NOT_BOUND = all(&|&site| !self.is_bound(site)));
            self.raise_type_error();
            return Stamp::of(Kinds::BOOLEAN);
        }
        let groups = self.groups(&value.only(Kinds::OBJECT));
        let verdicts = groups.iter().map(|group| self.module.is_instance(group.stamp.sites()?[0], class));
        let Some(verdicts) = verdicts.collect::<Option<Vec<bool>>>() else { return Stamp::of(Kinds::BOOLEAN) };
        let result = Stamp::of_boolean(!value.is(Kinds::OBJECT) || verdicts.contains(&false), verdicts.contains(&true));
        let tests: Vec<_> = groups.iter().zip(verdicts).filter(|(_, is)| *is).map(|(group, _)| group.test).collect();
        self.decision.dispatch = match result.as_constant() {
            Some(verdict) => Some(Dispatch::always(Action::Constant(verdict))),
            None => (tests.len() <= self.dispatch_width).then(|| Dispatch::always(Action::PassesAny(tests))),
        };
        result
    }

    /// Whether `bind` makes the objects of this site. `instanceof` of one is unsupported.
    fn is_bound(&self, site: SiteId) -> bool {
        self.module.has_trait(self.module.shape_of(site), FunctionTrait::Forwards)
    }

    fn evaluate_instantiate(&mut self, class: &Stamp) -> Stamp {
        let groups = self.groups(class);
        let mut made = Vec::new();
        for group in &groups {
            let kind = group.stamp.sites().and_then(<[_]>::first).map(|&site| self.module.shape_of(site).kind);
            let Some(ShapeKind::Function { instances: Some(mut site), .. }) = kind else {
                made.extend((group.test == DispatchTest::Kinds(Kinds::FUNCTION)).then(|| self.instantiate_pool()));
                self.decision.calls |= group.stamp.is(Kinds::OBJECT);
                self.raise_type_error();
                continue;
            };
            let keeps_prototype = self.module.shape_of(site).prototype == Prototype::InSlot;
            let prototype = self.slot_named(&group.stamp, KeyId::INSTANCE_PROTOTYPE).filter(|_| keeps_prototype);
            if requires!(NEW_HAS_ONE_CLASS = groups.len() == 1 && class.is(Kinds::FUNCTION)) {
                site = self.site_for_allocation(site);
                self.decision.dispatch = Some(Dispatch::always(Action::New { site, prototype }));
            }
            self.create_blank(site, usize::from(keeps_prototype));
            if let Some(field) = prototype {
                let prototypes = self.read_all(self.slots_of(&group.stamp, field));
                self.write(FlowPlace::Slot(site, 0), &prototypes.without(Kinds::HOLE));
            }
            made.push(Stamp::of_site(site));
        }
        if class.may_be(Kinds::NULLISH) {
            self.raise_type_error();
        }
        self.join(&made)
    }

    fn evaluate_service(
        &mut self,
        service: Service,
        site: Option<SiteId>,
        inputs: &[Stamp],
        stamp: Stamp,
    ) -> Option<Stamp> {
        match (service, site) {
            (Service::Exit | Service::Unsupported, _) => return None,
            (Service::Subarray | Service::View, _) => return Some(inputs[0].only(Kinds::TYPED)),
            (_, Some(site)) => {
                let site = self.site_for_allocation(site);
                let lists_symbols =
                    matches!(service, Service::OwnKeys | Service::KnownKeys) && self.module.builtins().has_symbols;
                let keys = if lists_symbols { Kinds::STRING | Kinds::SYMBOL } else { Kinds::STRING };
                self.write(ObjectPart::Elements.of(site), &Stamp::of(keys));
                return Some(Stamp::of_site(site));
            }
            (_, None) => {}
        }
        Some(self.evaluate_reflection(service, inputs).unwrap_or(stamp))
    }

    /// An object whose slots are absent, but for the settled ones and the first `filled`.
    pub fn create_blank(&mut self, site: SiteId, filled: usize) {
        let shape = self.module.shape_of(site);
        for slot in shape.settled.max(filled as u32)..shape.slots.len() as u32 {
            self.write(FlowPlace::Slot(site, slot), &Stamp::of(Kinds::HOLE));
        }
    }

    pub fn create_builtin_errors(&mut self) {
        let builtins = self.module.builtins();
        for site in [builtins.type_error, builtins.range_error, builtins.reference_error] {
            self.create_blank(site, 0);
            self.store(site.into(), KeyClass::Named(KeyId::MESSAGE), &Stamp::of(Kinds::STRING));
        }
    }

    fn note_presence(&mut self, presence: Presence, stored: &Stamp, surely: Action) {
        if presence == Presence::Maybe {
            let dispatch =
                requires!(FIELD_IS_ALWAYS_THERE = !stored.may_be(Kinds::HOLE)).then(|| Dispatch::always(surely));
            self.decide(Decision { dispatch, ..Decision::default() });
        }
    }

    /// The places of a field in those of the objects that have it.
    fn slots_of(&self, objects: &Stamp, field: FieldId) -> SmallVec<[FlowPlace; 4]> {
        let Field { key, slot, .. } = self.module.fields[field];
        let mut places = SmallVec::new();
        for keeper in Keeper::all(objects) {
            match keeper {
                Keeper::Site(site) => {
                    let has_it =
                        self.module.shape_of(site).slots.get(slot as usize).is_some_and(|at| at.field == field);
                    places.extend(has_it.then_some(FlowPlace::Slot(site, slot)));
                }
                Keeper::Pool(kinds) => {
                    places.extend(
                        [Role::Data, Role::ReadOnly]
                            .map(|role| FlowPlace::PoolSlots(kinds, role, KeyClass::Named(key))),
                    );
                }
            }
        }
        places
    }

    fn store_field(&mut self, objects: &Stamp, field: FieldId, value: &Stamp) {
        if objects.sites().is_some() {
            return self.slots_of(objects, field).into_iter().for_each(|slot| self.write(slot, value));
        }
        let key = KeyClass::Named(self.module.fields[field].key);
        Keeper::all(objects).for_each(|pool| self.write(FlowPlace::PoolStores(pool.kinds(), key), value));
    }

    pub fn read_all(&mut self, places: impl IntoIterator<Item = FlowPlace>) -> Stamp {
        let mut stamps: SmallVec<[Stamp; 4]> = places.into_iter().map(|place| self.read(place)).collect();
        if stamps.len() == 1 { stamps.remove(0) } else { self.join(&stamps) }
    }

    pub fn elements(&mut self, arrays: &Stamp) -> Stamp {
        self.read_all(elements_of(arrays))
    }

    fn store_elements(&mut self, arrays: &Stamp, value: &Stamp) {
        elements_of(arrays).for_each(|elements| self.write(elements, value));
    }

    /// Notes that these arrays may be given a length, or an element, far beyond those that they have.
    pub fn note_length(&mut self, arrays: &Stamp, length: &Stamp) {
        if length.range().is_some_and(|(_, most)| most > DENSE_LENGTH.get() as f64) {
            self.note_sparse(arrays);
        }
    }

    pub fn note_index(&mut self, arrays: &Stamp, index: &Stamp) {
        if index.span().is_some_and(|(_, most)| most >= DENSE_INDICES.get() as f64) {
            self.note_sparse(arrays);
        }
    }

    pub fn note_sparse(&mut self, arrays: &Stamp) {
        let arrays = Keeper::all(arrays).filter(|keeper| keeper.kinds() == Kinds::ARRAY);
        arrays.for_each(|keeper| self.set(ObjectPart::Sparse.of(keeper)));
    }

    pub fn may_be_frozen(&mut self, objects: &Stamp) -> bool {
        Keeper::all(objects).any(|keeper| self.is_set(ObjectPart::Frozen.of(keeper)))
    }
}

fn elements_of(arrays: &Stamp) -> impl Iterator<Item = FlowPlace> {
    Keeper::all(arrays).filter(|keeper| keeper.kinds() == Kinds::ARRAY).map(|keeper| ObjectPart::Elements.of(keeper))
}

fn holes_as_undefined(stored: &Stamp) -> Stamp {
    let present = stored.without(Kinds::HOLE);
    if requires!(LOADED_HAS_NO_HOLE = !stored.may_be(Kinds::HOLE)) { present } else { present.with(Kinds::UNDEFINED) }
}
