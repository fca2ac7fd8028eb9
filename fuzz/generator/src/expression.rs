//! Expressions of a wanted type.

use crate::Feature;
use crate::generator::Generator;
use crate::grammar::Demands;
use crate::scope::{Binding, BindingKind};
use crate::types::{TYPES, Type};

/// Longer expressions are not repeated, or repeats of repeats would grow without bound.
const LONGEST_REPEAT: usize = 50;

impl Generator {
    /// An expression of type `ty` with operators at most `depth` deep.
    pub fn expression(&mut self, ty: Type, depth: usize) -> String {
        self.charge(2);
        // An operator on a fresh array or object is less interesting than one on a variable.
        let leaf_percent = if ty.is_primitive() { 15 } else { 65 };
        if depth == 0 || self.dice.percent(leaf_percent) {
            return self.leaf(ty, depth);
        }
        if self.dice.percent(30) {
            let offers = self.readable(|binding| !binding.is_name() && ty.accepts(binding.ty));
            if let Some(index) = self.choose_binding(&offers) {
                self.features
                    .extend((self.scope[index].kind == BindingKind::Repeat).then_some(Feature::RepeatedSubexpressions));
                return self.use_binding(index, depth - 1);
            }
        }
        let ty = self.narrow(ty, 25);
        let Some(choice) = self.choose(ty.name()) else { return self.leaf(ty, depth) };
        let (code, cost) = self.measured(|this| this.apply(choice, depth - 1));
        self.offer_again(ty, &code, cost);
        self.asserted(code)
    }

    /// What `write` writes, and what one run of that costs.
    pub fn measured(&mut self, write: impl FnOnce(&mut Self) -> String) -> (String, u32) {
        let before = self.spent;
        let code = write(self);
        (code, (self.spent - before).div_ceil(self.context.turns))
    }

    fn offer_again(&mut self, ty: Type, code: &str, cost: u32) {
        let wanted = self.dice.percent(6 * self.swarm.weight(Some(Feature::RepeatedSubexpressions)));
        if wanted && ty.is_primitive() && code.len() <= LONGEST_REPEAT {
            let demands = Demands { cost, effect: true, throws: self.context.catching };
            self.offer(ty, code.to_owned(), BindingKind::Repeat, demands);
        }
    }

    fn narrow(&mut self, mut ty: Type, percent: u32) -> Type {
        while !ty.direct_subtypes().is_empty() && self.dice.percent(percent) {
            ty = *self.dice.pick(ty.direct_subtypes());
        }
        ty
    }

    fn leaf(&mut self, ty: Type, depth: usize) -> String {
        let exact = self.dice.percent(50);
        let is_leaf =
            |binding: &Binding| binding.is_name() || binding.kind == BindingKind::Member && !binding.text.contains('@');
        let mut leaves = self.readable(|binding| ty.accepts(binding.ty) && is_leaf(binding));
        if exact && leaves.iter().any(|&index| self.scope[index].ty == ty) {
            leaves.retain(|&index| self.scope[index].ty == ty);
        }
        match self.choose_binding(&leaves).filter(|_| self.dice.percent(82)) {
            Some(index) => self.use_binding(index, 0),
            None => self.fresh_value(ty, depth.saturating_sub(1)),
        }
    }

    /// A literal, an opaque input or a new object.
    pub fn fresh_value(&mut self, ty: Type, depth: usize) -> String {
        let shapes = self.visible_shapes();
        match ty {
            Type::Shape(index) => {
                self.charge(self.shapes[index].cost);
                let maker = self.dice.pick(&self.shapes[index].makers).clone();
                self.expand(&maker, depth)
            }
            Type::Object if !shapes.is_empty() && self.dice.percent(50) => {
                let shape = *self.dice.pick(&shapes);
                self.fresh_value(shape, depth)
            }
            _ => self.symbol(&format!("{}Literal", ty.name()), depth),
        }
    }

    /// Something to assign. The rule that asks has made sure that there is one.
    pub fn place(&mut self, ty: Type, depth: usize) -> String {
        // The holes before it may have used up the allowance, but a place costs too little to matter.
        let spent = std::mem::take(&mut self.spent);
        let places = self.places(ty);
        self.spent = spent;
        let index = self.choose_binding(&places).expect("the rule fits");
        let code = self.use_binding(index, depth.min(1));
        self.scope[index].read = false;
        self.asserted(code)
    }

    /// A type for a variable, a parameter, a result or a field.
    pub fn any_type(&mut self) -> Type {
        let mut types: Vec<_> =
            TYPES.iter().map(|&(ty, _, feature, weight)| (ty, weight * self.swarm.weight(feature).min(6))).collect();
        let shapes = self.visible_shapes();
        if !shapes.is_empty() {
            types.push((*self.dice.pick(&shapes), 20));
        }
        self.dice.weighted(&types).unwrap_or(Type::Int)
    }
}
