//! Array and object literals.

use playc_syntax::ast::*;

use super::BodyBuilder;
use crate::graph_builder::analysis::RoutineId;
use crate::graph_builder::keys::{Properties, array_index, property_key};
use crate::ir::{Builtins, Constant, KeyId, Kinds, NewSlot, NodeId, Op, PropertyKey, Role, SiteId, Stamp};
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

    /// The properties before the first computed key or spread are slots, and the object is made once they are known.
    pub fn object(&mut self, properties: &'a [Property]) -> NodeId {
        if let [Property::Spread(source), rest @ ..] = properties {
            return self.copy(source, rest);
        }
        let is_accessor = |property: &Property| matches!(property, Property::Getter(..) | Property::Setter(..));
        let is_named =
            |property: &&Property| !matches!(property, Property::Spread(_) | Property::Value(Key::Computed(_), _));
        let count = match properties.iter().take_while(is_named).count() {
            count if count > MOST_SLOTS.get() && !properties.iter().any(is_accessor) => 0,
            count => count,
        };
        let mut slots = Properties::default();
        for property in &properties[..count] {
            let (name, role, function) = match property {
                Property::Getter(name, function) => (name, Role::Getter, function),
                Property::Setter(name, function) => (name, Role::Setter, function),
                Property::Value(key, value) => {
                    slots.define(property_key(key).expect("a name"), Role::Data, self.expr(value));
                    continue;
                }
                Property::Spread(_) => unreachable!("the slots end before a spread"),
            };
            slots.define(
                PropertyKey::Public(name.clone()),
                role,
                self.closure(RoutineId::Function(self.side, function.id)),
            );
        }
        let object = self.record(slots);
        properties[count..].iter().for_each(|property| self.add_property(object, property));
        object
    }

    /// An object that has a slot for each of these.
    pub fn record(&mut self, mut slots: Properties<NodeId>) -> NodeId {
        slots.0.sort_by_cached_key(|key, _| array_index(key).unwrap_or(u32::MAX));
        let (new_slots, values): (Vec<NewSlot>, Vec<NodeId>) =
            slots.into_slots().map(|(key, role, value)| (self.builder.slot(key, role), value)).unzip();
        let site = self.builder.plain_site(&new_slots, self.position);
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
            Property::Value(Key::Computed(key), source) => {
                let key = self.expr(key);
                let (key, value) = (self.primitive_key(key), self.expr(source));
                if source.is_anonymous_definition() && !has_own_name(source) {
                    let name = self.textual(key);
                    self.emit(Op::DefineNamed { key: KeyId::NAME, enumerable: false }, &[value, name]);
                }
                self.emit(Op::DefineKeyed, &[object, key, value]);
            }
            Property::Value(key, value) => {
                let value = self.expr(value);
                self.define(object, property_key(key).expect("a name"), value);
            }
            Property::Getter(..) | Property::Setter(..) => unreachable!("a literal with accessors has only names"),
        }
    }
}

/// Whether it is a class with a static member called `name`.
fn has_own_name(definition: &Expr) -> bool {
    let ExprKind::Class(class) = &definition.kind else { return false };
    class.members.iter().filter(|member| member.is_static).any(|member| match &member.kind {
        MemberKind::Field(key, _)
        | MemberKind::Method(key, _)
        | MemberKind::Getter(key, _)
        | MemberKind::Setter(key, _) => {
            matches!(key, Key::Named(name) if name.is("name"))
        }
        MemberKind::StaticBlock(_) => false,
    })
}
