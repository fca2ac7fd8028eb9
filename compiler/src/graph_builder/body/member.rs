//! Property access.

use playc_syntax::ast::{ClassId, Expr, Key, Member, MemberKind, PrivateName};
use playc_syntax::{JsString, Service};

use super::BodyBuilder;
use crate::graph_builder::analysis::{ClassFacts, ClassRef, Side};
use crate::graph_builder::keys::{array_index, brand_key, private_key};
use crate::ir::{Constant, KeyId, Kinds, NodeId, Objection, Op, PropertyKey};

/// A key that has been evaluated.
#[derive(Clone, Copy)]
pub enum EvaluatedKey<'a> {
    Named(&'a JsString),
    Private(&'a PrivateName),
    Computed(NodeId),
}

/// How a node is given its key.
enum KeyOperand {
    Named(PropertyKey),
    Keyed(NodeId),
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn selector(&mut self, key: &'a Key) -> EvaluatedKey<'a> {
        match key {
            Key::Named(name) => EvaluatedKey::Named(name),
            Key::Private(name) => EvaluatedKey::Private(name),
            Key::Computed(key) => EvaluatedKey::Computed(self.expr(key)),
        }
    }

    /// A key that is not private, as a value.
    pub fn selector_value(&mut self, selector: EvaluatedKey) -> NodeId {
        match selector {
            EvaluatedKey::Named(name) => {
                self.builder.reach_key(&PropertyKey::Public(name.clone()));
                self.constant(Constant::String(name.clone()))
            }
            EvaluatedKey::Computed(key) => key,
            EvaluatedKey::Private(_) => unreachable!("a private name is no value"),
        }
    }

    pub fn key_value(&mut self, key: &'a Key) -> NodeId {
        let selector = self.selector(key);
        self.selector_value(selector)
    }

    fn operand(&mut self, selector: EvaluatedKey<'a>) -> KeyOperand {
        let name = match selector {
            EvaluatedKey::Private(name) => return KeyOperand::Named(private_key(name)),
            EvaluatedKey::Named(name) => name.clone(),
            EvaluatedKey::Computed(key) => match self.graph.as_constant(key) {
                Some(Constant::String(name)) => name.clone(),
                Some(&Constant::Symbol(symbol)) => return KeyOperand::Named(PropertyKey::Symbol(symbol)),
                _ => {
                    self.note_computed(key);
                    return KeyOperand::Keyed(key);
                }
            },
        };
        // An array treats what looks like a number in its own way.
        let is_numeric = matches!(name.first().map(|&unit| u8::try_from(unit)), Some(Ok(b'-' | b'0'..=b'9')))
            || name.is("NaN")
            || name.is("Infinity");
        if is_numeric && !matches!(selector, EvaluatedKey::Named(_) if name.is("NaN")) {
            let index = array_index(&PropertyKey::Public(name.clone()));
            return KeyOperand::Keyed(
                self.constant(index.map_or(Constant::String(name), |it| Constant::Number(it.into()))),
            );
        }
        KeyOperand::Named(PropertyKey::Public(name))
    }

    pub fn note_computed(&mut self, key: NodeId) {
        self.note_conversion(key);
        if self.side == Side::Program && self.may_be(key, Kinds::STRING | Kinds::OBJECT) {
            self.builder.reach_computed_keys();
        }
    }

    fn looked_up(&mut self, key: PropertyKey) -> KeyId {
        self.builder.reach_key(&key);
        self.builder.module.intern_key(key)
    }

    /// `operands` are those of [`Op::GetNamed`].
    pub fn get_named(&mut self, key: PropertyKey, operands: &[NodeId]) -> NodeId {
        let key = self.looked_up(key);
        self.emit(Op::GetNamed(key), operands)
    }

    pub fn get(&mut self, object: NodeId, selector: EvaluatedKey<'a>) -> NodeId {
        self.check_brand(object, selector);
        match self.operand(selector) {
            KeyOperand::Named(key) => self.get_named(key, &[object]),
            KeyOperand::Keyed(key) => self.emit(Op::GetKeyed, &[object, key]),
        }
    }

    /// The member's value, and `this`.
    pub fn get_super(&mut self, key: &'a Key) -> (NodeId, NodeId) {
        let (this, selector) = (self.read(self.this_variable()), self.selector(key));
        (self.get_inherited(this, selector), this)
    }

    pub fn get_inherited(&mut self, this: NodeId, selector: EvaluatedKey<'a>) -> NodeId {
        let start = self.super_base();
        match self.operand(selector) {
            KeyOperand::Named(key) => self.get_named(key, &[start, this]),
            KeyOperand::Keyed(key) => self.emit(Op::GetKeyed, &[start, key, this]),
        }
    }

    pub fn set_inherited(&mut self, this: NodeId, selector: EvaluatedKey<'a>, value: NodeId) {
        let is_sloppy = self.constant(Constant::Boolean(self.is_sloppy));
        let arguments = [self.super_base(), self.selector_value(selector), value, this, is_sloppy];
        self.call_helper("$setSuper", &arguments);
    }

    /// Where a lookup through `super` starts.
    fn super_base(&mut self) -> NodeId {
        if let Some(home) = self.receiver.home {
            return self.inherited(ClassRef(self.side, home.class), home.is_static);
        }
        let object = self.read(self.receiver.literal.expect("a member of a class or of a literal"));
        self.emit(Op::Service(Service::PrototypeOf, None), &[object])
    }

    pub fn set(&mut self, object: NodeId, selector: EvaluatedKey<'a>, value: NodeId) {
        let object = self.zero_if_big(object);
        self.check_brand(object, selector);
        if matches!(selector, EvaluatedKey::Private(name) if self.may_be_lent(name)) {
            self.throw_type_error();
        }
        // The length of an array and the elements of a typed array are numbers.
        let may_convert = !matches!(selector, EvaluatedKey::Private(_))
            && !matches!(selector, EvaluatedKey::Named(name) if !name.is("length"));
        if may_convert {
            self.note_conversion(value);
        }
        match self.operand(selector) {
            KeyOperand::Named(key) => {
                let key = self.looked_up(key);
                self.emit(Op::SetNamed(key), &[object, value])
            }
            KeyOperand::Keyed(key) => {
                let value = self.storable(object, key, value);
                self.emit(Op::SetKeyed, &[object, key, value])
            }
        };
    }

    pub fn define(&mut self, object: NodeId, key: PropertyKey, value: NodeId) {
        if let Some(index) = array_index(&key) {
            let index = self.graph.number(index.into());
            self.emit(Op::DefineKeyed, &[object, index, value]);
        } else {
            let enumerable = key.is_visible();
            let key = self.builder.module.intern_key(key);
            self.emit(Op::DefineNamed { key, enumerable }, &[object, value]);
        }
    }

    pub fn delete(&mut self, object: &'a Expr, key: &'a Key) -> NodeId {
        let object = self.expr(object);
        let key = self.key_value(key);
        self.note_conversion(key);
        self.emit(Op::Delete, &[object, key])
    }

    pub fn has(&mut self, object: NodeId, key: NodeId) -> NodeId {
        match self.graph.as_constant(key) {
            Some(Constant::String(name)) => self.builder.reach_key(&PropertyKey::Public(name.clone())),
            Some(Constant::Symbol(_)) => {}
            _ => self.note_computed(key),
        }
        self.emit(Op::HasKeyed, &[object, key])
    }

    pub fn has_private(&mut self, object: NodeId, name: &PrivateName) -> NodeId {
        let has = self.has_key(object, private_key(name));
        let Some(facts) = self.branded(name.class) else { return has };
        let has_this_brand = |body: &mut Self| {
            let is_branded = body.has_key(object, brand_key(name.class));
            body.choose(is_branded, |body| body.is_own_brand(object, facts), |_| is_branded)
        };
        self.choose(has, has_this_brand, |_| has)
    }

    pub fn has_key(&mut self, object: NodeId, key: PropertyKey) -> NodeId {
        let key = self.looked_up(key);
        self.emit(Op::HasPrivate(key), &[object])
    }

    /// Whether it is a private method that some object may hold as a property of its own.
    fn may_be_lent(&self, name: &PrivateName) -> bool {
        let is_it = |member: &Member| matches!(&member.kind, MemberKind::Method(Key::Private(own), _) if own == name);
        self.branded(name.class).is_some_and(|facts| facts.class.members.iter().any(is_it))
    }

    fn branded(&self, class: ClassId) -> Option<&'a ClassFacts<'a>> {
        self.facts.of(self.side).classes.get(&class).filter(|facts| facts.is_branded)
    }

    /// Whether the object belongs to this evaluation of the class. Throws if it belongs to none.
    pub fn is_own_brand(&mut self, object: NodeId, facts: &ClassFacts) -> NodeId {
        let brand = self.get_named(brand_key(facts.class.id), &[object]);
        if facts.is_once {
            return self.constant(Constant::Boolean(true));
        }
        let class = self.read(facts.binding);
        self.strict_equal(brand, class)
    }

    fn check_brand(&mut self, object: NodeId, selector: EvaluatedKey) {
        if let EvaluatedKey::Private(name) = selector
            && let Some(facts) = self.branded(name.class)
        {
            let is_own = self.is_own_brand(object, facts);
            self.leave_if(is_own, false, Self::throw_type_error);
        }
    }

    pub fn throw_type_error(&mut self) {
        let nothing = self.undefined();
        self.check(Objection::NotAnObject, nothing);
    }
}
