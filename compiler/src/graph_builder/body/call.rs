//! Calls. Where the text tells which function runs, the call is direct.

use playc_syntax::ast::*;

use super::BodyBuilder;
use crate::graph_builder::analysis::{Definition, RoutineId};
use crate::graph_builder::functions::DeclaredParameters;
use crate::ir::{NodeId, Objection, Op};

#[derive(Clone)]
pub enum CallArguments {
    Listed(Vec<NodeId>),
    Spread(NodeId),
}

impl<'a> BodyBuilder<'_, 'a> {
    pub fn arguments(&mut self, arguments: &'a [Argument]) -> CallArguments {
        if arguments.iter().any(|argument| argument.spread) {
            CallArguments::Spread(self.array(arguments.iter().map(Some)))
        } else {
            CallArguments::Listed(arguments.iter().map(|argument| self.expr(&argument.value)).collect())
        }
    }

    pub fn call(&mut self, callee: &'a Expr, arguments: &'a [Argument], optional: bool) -> NodeId {
        let nothing = self.undefined();
        if let Some(code) = self.known_code(callee) {
            let this = match &callee.kind {
                ExprKind::Member { object, .. } if self.facts.uses_this(code) => self.expr(object),
                _ => nothing,
            };
            return match self.arguments(arguments) {
                CallArguments::Listed(list) if list.len() == 2 && code == self.facts.catalog.helper("synchronized") => {
                    self.synchronized(list[0], list[1])
                }
                arguments => self.call_code(code, None, this, arguments),
            };
        }
        if let Some(result) = (!optional).then(|| self.apply_to_arguments(callee, arguments)).flatten() {
            return result;
        }
        let (function, this) = match &callee.kind {
            _ if self.known(callee).is_some() => (self.expr(callee), nothing),
            ExprKind::Member { object, key, optional } => {
                self.at(callee.position, |body| body.member(object, key, *optional))
            }
            ExprKind::SuperMember(key) => self.at(callee.position, |body| body.get_super(key)),
            _ => (self.expr(callee), nothing),
        };
        if optional {
            self.skip_if_nullish(function);
        }
        let arguments = self.arguments(arguments);
        match self.closure_code(callee) {
            Some(code) => self.call_code(code, Some(function), this, arguments),
            None => self.call_value(function, this, arguments),
        }
    }

    fn known_code(&self, callee: &Expr) -> Option<RoutineId> {
        match self.known(callee)? {
            Definition::Function(code) => Some(code),
            Definition::Class(class) => self.facts.catalog.conversion(class),
            Definition::Literal(_) | Definition::Prototype(_) | Definition::Namespace(_) => None,
        }
    }

    /// The function of which the expression's value is a closure.
    pub fn closure_code(&self, callee: &Expr) -> Option<RoutineId> {
        match &callee.kind {
            ExprKind::Function(function) => Some(RoutineId::Function(self.side, function.id)),
            ExprKind::Var(var) if let Some(Definition::Function(code)) = self.variable(*var).definition => Some(code),
            _ => None,
        }
    }

    pub fn call_value(&mut self, function: NodeId, this: NodeId, arguments: CallArguments) -> NodeId {
        match arguments {
            CallArguments::Listed(list) => self.emit(Op::Call, &[&[function, this], &list[..]].concat()),
            CallArguments::Spread(array) => self.emit(Op::Apply, &[function, this, array]),
        }
    }

    /// A static function needs no `closure`.
    pub fn call_code(
        &mut self,
        code: RoutineId,
        closure: Option<NodeId>,
        this: NodeId,
        arguments: CallArguments,
    ) -> NodeId {
        let CallArguments::Listed(mut list) = arguments else {
            let function = closure.unwrap_or_else(|| self.closure(code));
            return self.call_value(function, this, arguments);
        };
        if self.block.is_none() {
            return this;
        }
        let overloads = self.facts.catalog.overloads(code);
        let code = overloads.iter().find(|(count, _)| *count as usize == list.len()).map_or(code, |&(_, it)| it);
        let (DeclaredParameters { named, has_rest }, nothing) = (self.facts.signature(code), self.undefined());
        let extra = list.split_off(list.len().min(named as usize));
        list.resize(named as usize, nothing);
        list.extend(has_rest.then(|| self.new_array(&extra)));
        let function = self.builder.function(code);
        self.emit(Op::Invoke(function), &[&[closure.unwrap_or(nothing), this], &list[..]].concat())
    }

    pub fn call_helper(&mut self, name: &str, arguments: &[NodeId]) -> NodeId {
        let nothing = self.undefined();
        self.call_code(self.facts.catalog.helper(name), None, nothing, CallArguments::Listed(arguments.to_vec()))
    }

    fn synchronized(&mut self, object: NodeId, section: NodeId) -> NodeId {
        let object = self.zero_if_big(object);
        let (object, nothing) = (self.check(Objection::NotAnObject, object), self.undefined());
        let (end, thrown) = (self.label(), self.label());
        self.emit(Op::Lock, &[object]);
        let result = self.with_handler(Some(thrown), |body| body.emit(Op::Call, &[section, nothing]));
        self.emit(Op::Unlock, &[object]);
        self.jump_with(end, result);
        let exception = self.arrive(thrown);
        self.emit(Op::Unlock, &[object]);
        self.exit(super::exits::WayOut::Throw, exception);
        self.bind_with(end, result)
    }
}
