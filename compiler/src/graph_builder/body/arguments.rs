//! `arguments`. The variable holds the library's `DeferredArguments`, which makes the object only when the program
//! could tell: not for its `length`, for an element, or to hand it to `apply`.

use playc_syntax::ast::{Argument, Expr, ExprKind, Key, VarId};

use super::BodyBuilder;
use crate::graph_builder::keys::public;
use crate::ir::NodeId;

impl<'a> BodyBuilder<'_, 'a> {
    fn as_arguments(&self, expr: &Expr) -> Option<VarId> {
        if let ExprKind::Var(var) = expr.kind { self.defers_arguments(var).then_some(var) } else { None }
    }

    pub fn defers_arguments(&self, var: VarId) -> bool {
        self.variable(var).is_arguments && !self.variable(var).is_written
    }

    pub fn arguments_object(&mut self, var: VarId) -> NodeId {
        let holder = self.read(var);
        self.call_helper("$argumentsIn", &[holder])
    }

    /// `arguments.length` and `arguments[key]`.
    pub fn member_of_arguments(&mut self, object: &Expr, key: &'a Key) -> Option<NodeId> {
        let var = self.as_arguments(object)?;
        let (helper, key) = match key {
            Key::Named(name) if name.is("length") => ("$argumentCount", None),
            Key::Computed(key) => ("$argumentAt", Some(self.expr(key))),
            Key::Named(_) | Key::Private(_) => return None,
        };
        key.into_iter().for_each(|key| self.note_computed(key));
        let operands: Vec<NodeId> = [self.read(var)].into_iter().chain(key).collect();
        Some(self.call_helper(helper, &operands))
    }

    /// `target.apply(receiver, arguments)`.
    pub fn apply_to_arguments(&mut self, callee: &'a Expr, given: &'a [Argument]) -> Option<NodeId> {
        let ExprKind::Member { object, key: Key::Named(name), optional: false } = &callee.kind else { return None };
        let [Argument { value: receiver, spread: false }, Argument { value: list, spread: false }] = given else {
            return None;
        };
        let var = self.as_arguments(list).filter(|_| name.is("apply") && self.known(object).is_none())?;
        let target = self.expr(object);
        let method = self.at(callee.position, |body| body.get_named(public("apply"), &[target]));
        let operands = [method, target, self.expr(receiver), self.read(var)];
        Some(self.call_helper("$applyToArguments", &operands))
    }
}
