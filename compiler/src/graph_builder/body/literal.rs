//! Array and object literals.

use playc_syntax::ast::*;

use super::BodyBuilder;
use crate::graph_builder::analysis::RoutineId;
use crate::graph_builder::keys::{Properties, array_index, is_computed, literal_method, property_key};
use crate::ir::{
    Builtins, Constant, Kinds, NewSlot, NodeId, Op, PropertyKey, Prototype, Role, ShapeKind, SiteId, Stamp,
};
use crate::tuning::thresholds;

thresholds! {
    "build":
    /// A literal with more properties is a table, which is better kept in a dictionary.
    pub MOST_SLOTS = 64;
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn new_array(&mut self, elements: &[NodeId]) -> NodeId {
        let site = self.builder.array_site(self.position);
        self.emit(Op::NewArray(site), elements)
    }

    /// `None` is a hole.
    pub fn array(&mut self, items: impl Iterator<Item = Option<&'a Argument>>) -> NodeId {
        let mut items = items.peekable();
        let mut leading = Vec::new();
        while let Some(item) = items.next_if(|item| item.is_none_or(|item| !item.spread)) {
            leading.push(self.item(item));
        }
        let array = self.new_array(&leading);
        for item in items {
            let value = self.item(item);
            if item.is_some_and(|item| item.spread) {
                let (source, first) = (self.open_source(value), self.graph.number(0.0));
                self.append_all(array, source, first);
            } else {
                self.emit(Op::Push, &[array, value]);
            }
        }
        array
    }

    fn item(&mut self, item: Option<&'a Argument>) -> NodeId {
        match item {
            Some(item) => self.expr(&item.value),
            None => self.constant(Constant::Hole),
        }
    }

    pub fn object(&mut self, properties: &'a [Property]) -> NodeId {
        let routine = |(_, function): (_, &Function)| self.facts.routine(RoutineId::Function(self.side, function.id));
        let home = properties.iter().find_map(literal_method).and_then(|method| routine(method).receiver.literal);
        let home = home.filter(|&var| self.variable(var).is_used);
        self.enter_scope(home.as_slice());
        let object = match properties {
            [Property::Spread(source), rest @ ..] => self.copy(source, rest),
            _ => self.listed_object(properties),
        };
        home.into_iter().for_each(|var| self.initialize(var, object));
        object
    }

    /// The properties before the first computed key or spread are slots, and the object is made once they are known.
    fn listed_object(&mut self, properties: &'a [Property]) -> NodeId {
        let is_value = |property: &Property| matches!(property, Property::Value(..) | Property::Spread(_));
        let is_named = |property: &&Property| match property {
            Property::Value(key, _) | Property::Getter(key, _) | Property::Setter(key, _) => !is_computed(key),
            Property::Prototype(_) => true,
            Property::Spread(_) => false,
        };
        let count = match properties.iter().take_while(is_named).count() {
            count if count > MOST_SLOTS.get() && properties.iter().all(is_value) => 0,
            count => count,
        };
        let (mut slots, mut prototype) = (Properties::default(), None);
        for property in &properties[..count] {
            let mut accessor = |function: &Function| self.closure(RoutineId::Function(self.side, function.id));
            let (key, role, value) = match property {
                Property::Getter(key, function) => (key, Role::Getter, accessor(function)),
                Property::Setter(key, function) => (key, Role::Setter, accessor(function)),
                Property::Value(key, value) => (key, Role::Data, self.expr(value)),
                Property::Prototype(value) => {
                    let value = self.expr(value);
                    prototype = Some(self.prototype_or_default(value, Kinds::OBJECT | Kinds::NULL));
                    continue;
                }
                Property::Spread(_) => unreachable!("the slots end before a spread"),
            };
            slots.define(property_key(key).expect("a name"), role, value);
        }
        let object = self.record_inheriting(prototype, slots);
        properties[count..].iter().for_each(|property| self.add_property(object, property));
        object
    }

    /// An object that has a slot for each of these.
    pub fn record(&mut self, slots: Properties<NodeId>) -> NodeId {
        self.record_inheriting(None, slots)
    }

    /// The same, with a prototype or `null` in place of `Object.prototype`.
    pub fn record_inheriting(&mut self, prototype: Option<NodeId>, mut slots: Properties<NodeId>) -> NodeId {
        slots.0.sort_by_cached_key(|key, _| array_index(key).unwrap_or(u32::MAX));
        let (new_slots, mut values): (Vec<NewSlot>, Vec<NodeId>) =
            slots.into_slots().map(|(key, role, value)| (self.builder.slot(key, role), value)).unzip();
        let inherited = match prototype {
            None => Prototype::Static(self.builder.builtin_prototype("Object")),
            Some(prototype) if self.is(prototype, Kinds::NULL) => Prototype::None,
            Some(prototype) => {
                values.insert(0, prototype);
                Prototype::Chosen
            }
        };
        let site = self.builder.site(ShapeKind::Plain, inherited, &new_slots, "object", self.position);
        self.emit(Op::New(site), &values)
    }

    /// `{ ...source, ...rest }`. Inference reads the names that come next off the call, to give them slots.
    fn copy(&mut self, source: &'a Expr, rest: &'a [Property]) -> NodeId {
        let mut arguments = vec![self.undefined(), self.expr(source)];
        for property in rest.iter().take(MOST_SLOTS.get()) {
            let Property::Value(Key::Named(name), _) = property else { break };
            if array_index(&PropertyKey::Public(name.clone())).is_some() {
                break;
            }
            arguments.push(self.constant(Constant::String(name.clone())));
        }
        let object = self.spread(arguments);
        rest.iter().for_each(|property| self.add_property(object, property));
        object
    }

    fn spread(&mut self, arguments: Vec<NodeId>) -> NodeId {
        self.call_copier("$copyProperties", |builtins| &mut builtins.copy_properties, &arguments)
    }

    /// A generic call, so that inference may replace it. It knows the helper by its entry among the built-ins.
    pub fn call_copier(
        &mut self,
        name: &str,
        entry: fn(&mut Builtins) -> &mut Option<SiteId>,
        arguments: &[NodeId],
    ) -> NodeId {
        let helper = self.builder.function_object(self.facts.catalog.helper(name));
        *entry(self.builder.module.builtins.as_mut().expect("they come first")) = Some(helper);
        let (helper, nothing) = (self.constant(Constant::Object(helper)), self.undefined());
        self.emit_as(Stamp::of(Kinds::PLAIN), Op::Call, &[&[helper, nothing], arguments].concat())
    }

    fn add_property(&mut self, object: NodeId, property: &'a Property) {
        match property {
            Property::Spread(source) => {
                let source = self.expr(source);
                self.spread(vec![object, source]);
            }
            Property::Value(key, value) if let Some(key) = property_key(key) => {
                let value = self.expr(value);
                self.define(object, key, value);
            }
            Property::Value(key, source) => {
                let key = self.key_value(key);
                let (key, value) = (self.primitive_key(key), self.expr(source));
                self.define_computed(object, key, value, Some(source));
            }
            Property::Getter(key, function) | Property::Setter(key, function) => {
                let role = if matches!(property, Property::Getter(..)) { Role::Getter } else { Role::Setter };
                let key = self.key_value(key);
                let key = self.primitive_key(key);
                self.define_member(object, key, (role, function), true);
            }
            Property::Prototype(value) => {
                let prototype = self.expr(value);
                let fits = self.has_kind(prototype, Kinds::OBJECT | Kinds::NULL);
                self.choose(fits, |body| body.set_prototype(object, prototype), Self::undefined);
            }
        }
    }

    /// A function or class that is the `source` of the value may take its name from the key.
    pub fn define_computed(&mut self, object: NodeId, key: NodeId, value: NodeId, source: Option<&Expr>) {
        if source.is_some_and(Expr::is_anonymous_definition) {
            self.call_helper("$nameFunction", &[value, key]);
        }
        self.emit(Op::DefineKeyed, &[object, key, value]);
    }

    /// A method or an accessor that has no slot.
    pub fn define_member(
        &mut self,
        home: NodeId,
        key: NodeId,
        (role, function): (Role, &Function),
        is_enumerable: bool,
    ) {
        let method = self.closure(RoutineId::Function(self.side, function.id));
        let role = self.graph.number(match role {
            Role::Data | Role::ReadOnly => 0.0,
            Role::Getter => 1.0,
            Role::Setter => 2.0,
        });
        let is_enumerable = self.constant(Constant::Boolean(is_enumerable));
        self.call_helper("$defineMember", &[home, key, method, role, is_enumerable]);
    }
}
