//! Expressions.

use playc_syntax::JsString;
use playc_syntax::ast::*;

use super::BodyBuilder;
use super::flow::JoinLabel;
use super::pattern::Mode;
use crate::graph_builder::analysis::{Definition, GLOBAL_OBJECT, RoutineId, Side, Storage, literal};
use crate::graph_builder::keys::{is_computed, property_key};
use crate::ir::{Arithmetic, Constant, Kinds, NodeId, Op};

impl<'a> BodyBuilder<'_, 'a> {
    pub fn expr(&mut self, expr: &'a Expr) -> NodeId {
        match self.block {
            None => self.constant(Constant::Unset),
            Some(_) if let Some(definition) = self.known(expr) => self.definition(&definition),
            Some(_) => self.at(expr.position, |body| body.evaluate(expr)),
        }
    }

    pub fn expr_or_undefined(&mut self, expr: Option<&'a Expr>) -> NodeId {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.undefined(),
        }
    }

    /// An expression whose value is not needed.
    pub fn effect(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Assign(pattern, value) => {
                self.at(expr.position, |body| body.assign_from(pattern, value, Mode::Assign, false));
            }
            ExprKind::Sequence(steps) => steps.iter().for_each(|step| self.effect(step)),
            _ => _ = self.expr(expr),
        }
    }

    /// The constant that an expression stands for, if evaluating it does nothing.
    pub fn known(&self, expr: &Expr) -> Option<Definition> {
        let catalog = self.facts.catalog;
        match &expr.kind {
            ExprKind::Var(var) => {
                Some(self.variable(*var)).filter(|it| it.storage == Storage::Constant)?.definition.clone()
            }
            ExprKind::Global(name) => Some(catalog.analysis.export(name).clone()),
            _ if let Some(symbol) = expr.well_known() => Some(Definition::Literal(Constant::Symbol(symbol))),
            // `process.stdout.write` is the longest path.
            ExprKind::Member { object, key, .. } if !is_long_path(object) => {
                let object = self.known(object)?;
                catalog
                    .constant_member(&object, &property_key(key)?, self.facts.program.tampering.may_change(&object))
                    .cloned()
            }
            // Whole, it may mention a member of the library.
            ExprKind::Binary(first, rest) if rest.iter().all(|(op, _)| *op == BinaryOp::Add) => {
                let parts = std::iter::once(&**first).chain(rest.iter().map(|(_, part)| part));
                let text = |part| if let Constant::String(text) = literal(part)? { Some(text) } else { None };
                let texts: Vec<_> = parts.map(text).collect::<Option<_>>()?;
                Some(Definition::Literal(Constant::String(texts.iter().flat_map(|it| it.iter().copied()).collect())))
            }
            _ => literal(expr).map(Definition::Literal),
        }
    }

    pub fn definition(&mut self, definition: &Definition) -> NodeId {
        if matches!(definition, Definition::Namespace(_)) {
            self.expose_members(definition);
        }
        let constant = self.builder.constant(definition);
        self.constant(constant)
    }

    /// The library looks up only the global names that the program spells.
    fn expose_members(&mut self, object: &Definition) {
        if self.side == Side::Program || object != self.facts.catalog.analysis.export(GLOBAL_OBJECT) {
            self.builder.reach_members(object);
        }
    }

    fn evaluate(&mut self, expr: &'a Expr) -> NodeId {
        match &expr.kind {
            ExprKind::Literal(_) | ExprKind::Global(_) => unreachable!("these are known"),
            ExprKind::Template(texts, parts) => self.template(texts, parts),
            ExprKind::TemplateStrings(texts) => self.template_strings(texts),
            ExprKind::BigInt(digits) => self.big_literal(digits),
            ExprKind::RegExp { source, flags } => self.regular_expression(source, flags),
            ExprKind::Suspend(suspension, operand) => {
                let value = self.expr(operand);
                self.suspend((*suspension).into(), value)
            }
            ExprKind::Var(var) if self.defers_arguments(*var) => self.arguments_object(*var),
            ExprKind::Var(var) => self.read(*var),
            ExprKind::GlobalLookup(name) => self.read_global(name, false),
            ExprKind::TypeofUndeclared(name) => {
                let value =
                    if self.facts.openness().reflects { self.read_global(name, true) } else { self.undefined() };
                self.type_name(value)
            }
            ExprKind::This => self.read(self.this_variable()),
            ExprKind::NewTarget => match self.receiver.new_target {
                Some(target) => self.read(target),
                None => self.undefined(),
            },
            ExprKind::Array(_) | ExprKind::Object(_) if let Some(table) = self.table(expr) => table,
            ExprKind::Array(items) => self.array(items.iter().map(Option::as_ref)),
            ExprKind::Object(properties) => self.object(properties),
            ExprKind::Function(function) => self.closure(RoutineId::Function(self.side, function.id)),
            ExprKind::Class(class) => self.class(class),
            ExprKind::Unary(op, operand) => {
                let value = self.expr(operand);
                self.unary(*op, value)
            }
            ExprKind::Binary(first, rest) => rest.iter().fold(self.expr(first), |left, (op, operand)| {
                let right = if *op == BinaryOp::InstanceOf { self.class_operand(operand) } else { self.expr(operand) };
                self.binary(*op, left, right)
            }),
            ExprKind::Logical(op, operands) => self.logical(*op, operands),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Sequence(steps) => {
                let (last, earlier) = steps.split_last().expect("a sequence has steps");
                earlier.iter().for_each(|step| self.effect(step));
                self.expr(last)
            }
            ExprKind::Assign(pattern, value) => self.assign_from(pattern, value, Mode::Assign, true),
            ExprKind::CompoundAssign(op, place, operand) => {
                let reference = self.reference(place);
                let (old, operand) = (self.fetch(reference), self.expr(operand));
                let new = self.binary(*op, old, operand);
                self.put(reference, new, Mode::Assign);
                new
            }
            ExprKind::LogicalAssign(op, place, operand) => {
                let (reference, end) = (self.reference(place), self.label());
                let old = self.fetch(reference);
                self.short_circuit(*op, old, end);
                let new = self.expr(operand);
                self.put(reference, new, Mode::Assign);
                self.bind_with(end, new)
            }
            ExprKind::Update { op, prefix, place } => self.update(*op, *prefix, place),
            ExprKind::Delete(object, key) => self.delete(object, key),
            ExprKind::HasPrivate(name, object) => {
                let object = self.expr(object);
                self.has_private(object, name)
            }
            ExprKind::Member { object, key, optional } => {
                self.member_of_arguments(object, key).unwrap_or_else(|| self.member(object, key, *optional).0)
            }
            ExprKind::SuperMember(key) => self.get_super(key).0,
            ExprKind::Call { callee, arguments, optional } => self.call(callee, arguments, *optional),
            ExprKind::OptionalChain(chain) => {
                let end = self.label();
                let outer = self.chain_end.replace(end);
                let value = self.expr(chain);
                self.chain_end = outer;
                self.bind_with(end, value)
            }
            ExprKind::New(class, arguments) => self.construct(class, arguments),
            ExprKind::SuperCall(arguments) => self.super_call(|body| body.arguments(arguments)),
            ExprKind::Intrinsic(intrinsic, operands) => self.intrinsic(*intrinsic, operands),
        }
    }

    /// The member's value, and its object.
    pub fn member(&mut self, object: &'a Expr, key: &'a Key, optional: bool) -> (NodeId, NodeId) {
        let object = match (self.known(object), key) {
            (Some(known), _) if is_computed(key) => {
                self.expose_members(&known);
                self.definition(&known)
            }
            (Some(known), _) => {
                let constant = self.builder.constant(&known);
                self.constant(constant)
            }
            (None, _) => self.expr(object),
        };
        if optional {
            self.skip_if_nullish(object);
        }
        let selector = self.selector(key);
        (self.get(object, selector), object)
    }

    pub fn skip_if_nullish(&mut self, value: NodeId) {
        let end = self.chain_end.expect("`?.` stands in a chain");
        let (is_nullish, nothing) = (self.has_kind(value, Kinds::NULLISH), self.undefined());
        self.leave_if(is_nullish, true, |body| body.jump_with(end, nothing));
    }

    /// `instanceof` neither calls nor constructs its class, unless the program reflects.
    fn class_operand(&mut self, operand: &'a Expr) -> NodeId {
        let known = self.known(operand).filter(|_| !self.facts.of(self.side).openness.reflects);
        let Some(Definition::Class(class)) = known else { return self.expr(operand) };
        let object = self.builder.class_object(class);
        self.constant(Constant::Object(object))
    }

    fn template(&mut self, texts: &[JsString], parts: &'a [Expr]) -> NodeId {
        let mut joined = None;
        let mut append =
            |body: &mut Self, text| joined = Some(joined.map_or(text, |so_far| body.emit(Op::Concat, &[so_far, text])));
        for (index, text) in texts.iter().enumerate() {
            if !text.is_empty() {
                let text = self.constant(Constant::String(text.clone()));
                append(self, text);
            }
            if let Some(part) = parts.get(index) {
                let value = self.expr(part);
                let text = self.textual(value);
                append(self, text);
            }
        }
        joined.unwrap_or_else(|| self.constant(Constant::String(JsString::default())))
    }

    fn update(&mut self, op: UpdateOp, prefix: bool, place: &'a Place) -> NodeId {
        let reference = self.reference(place);
        let old = self.fetch(reference);
        let old = self.if_any_object(&[old], |body| body.call_helper("$numeric", &[old]), |body| body.numeric(old));
        let (op, step) = if op == UpdateOp::Increment { (Arithmetic::Add, 1.0) } else { (Arithmetic::Sub, -1.0) };
        let of_big = |body: &mut Self| {
            let step = body.graph.number(step);
            body.call_helper("$stepped", &[old, step])
        };
        let new = self.if_big(old, of_big, |body| {
            let one = body.graph.number(1.0);
            body.arithmetic(op, old, one)
        });
        self.put(reference, new, Mode::Assign);
        if prefix { new } else { old }
    }

    fn logical(&mut self, op: LogicalOp, operands: &'a [Expr]) -> NodeId {
        let (end, (last, earlier)) = (self.label(), operands.split_last().expect("two or more operands"));
        for operand in earlier {
            let value = self.expr(operand);
            self.short_circuit(op, value, end);
        }
        let value = self.expr(last);
        self.bind_with(end, value)
    }

    fn short_circuit(&mut self, op: LogicalOp, value: NodeId, end: JoinLabel) {
        let condition =
            if op == LogicalOp::Nullish { self.has_kind(value, Kinds::NULLISH) } else { self.truthy(value) };
        self.leave_if(condition, op == LogicalOp::Or, |body| body.jump_with(end, value));
    }

    fn conditional(&mut self, [test, then, otherwise]: &'a [Expr; 3]) -> NodeId {
        let (end, failed) = (self.label(), self.label());
        self.test(test, false, failed);
        let value = self.expr(then);
        self.jump_with(end, value);
        self.bind(failed);
        let value = self.expr(otherwise);
        self.bind_with(end, value)
    }

    /// Jumps if the truth of the expression is `outcome`, and otherwise goes on.
    pub fn test(&mut self, expr: &'a Expr, outcome: bool, label: JoinLabel) {
        match &expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => self.test(operand, !outcome, label),
            ExprKind::Logical(op @ (LogicalOp::And | LogicalOp::Or), operands) => {
                let (decisive, past) = (*op == LogicalOp::Or, self.label());
                let (last, earlier) = operands.split_last().expect("two or more operands");
                earlier
                    .iter()
                    .for_each(|operand| self.test(operand, decisive, if decisive == outcome { label } else { past }));
                self.test(last, outcome, label);
                self.bind(past);
            }
            _ => self.at(expr.position, |body| {
                let value = body.expr(expr);
                let truth = body.truthy(value);
                body.jump_if(truth, outcome, label);
            }),
        }
    }
}

fn is_long_path(object: &Expr) -> bool {
    matches!(&object.kind, ExprKind::Member { object, .. } if matches!(object.kind, ExprKind::Member { .. }))
}
