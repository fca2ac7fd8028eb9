//! Statements, and how the flow of types runs through them.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use crate::Checker;
use crate::flow::{Flow, Reachability};
use crate::narrow::Narrowing;
use crate::types::{Type, TypeKind};

/// Loops are checked again until the types at their heads settle: this often, and only this deep in other loops.
const MAX_TURNS: u32 = 4;
const MAX_REPEATED_DEPTH: u32 = 4;

/// A statement that `break` or `continue` can name, with the flows that have done so.
pub struct Jumps {
    label: Option<String>,
    is_loop: bool,
    broken: Flow,
    continued: Flow,
}

impl<'a> Checker<'a> {
    pub fn statements(&mut self, statements: &'a [Statement<'a>]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::BlockStatement(it) => self.statements(&it.body),
            Statement::ExpressionStatement(it) => self.effect(&it.expression),
            Statement::IfStatement(it) => {
                let branches = self.condition(&it.test);
                self.frame.flow = branches.yes;
                self.statement(&it.consequent);
                let after = std::mem::replace(&mut self.frame.flow, branches.no);
                it.alternate.iter().for_each(|alternate| self.statement(alternate));
                self.join_into_flow(after);
            }
            Statement::WhileStatement(it) => self.repeatedly(|this| {
                this.leave_unless(&it.test);
                this.loop_body(&it.body);
            }),
            Statement::DoWhileStatement(it) => self.repeatedly(|this| {
                this.loop_body(&it.body);
                this.leave_unless(&it.test);
            }),
            Statement::ForStatement(it) => {
                match &it.init {
                    Some(ForStatementInit::VariableDeclaration(variables)) => self.variables(variables),
                    Some(other) => self.effect(other.to_expression()),
                    None => {}
                }
                self.repeatedly(|this| {
                    it.test.iter().for_each(|test| this.leave_unless(test));
                    this.loop_body(&it.body);
                    it.update.iter().for_each(|update| this.effect(update));
                });
            }
            Statement::ForOfStatement(it) if it.r#await => {
                self.expression(&it.right, Some(Type::ANY));
                self.for_each(&it.left, Type::ANY, &it.body);
            }
            Statement::ForOfStatement(it) => {
                let element = self.iterate(&it.right, None);
                let element = self.widen(element);
                self.for_each(&it.left, element, &it.body);
            }
            Statement::ForInStatement(it) => {
                // The loop does not run on `null`, and the key of a generic object is more than a string.
                let object = self.expression(&it.right, None);
                let present = self.present(object);
                if let Some(place) = self.place(&it.right).filter(|_| present != object) {
                    self.set_type(place, Type::ANY);
                }
                self.for_each(&it.left, Type::ANY, &it.body);
            }
            Statement::SwitchStatement(it) => self.breakable(None, false, |this| this.switch(it)),
            Statement::LabeledStatement(it) => self.breakable(Some(&it.label), false, |this| this.statement(&it.body)),
            Statement::BreakStatement(it) => self.jump(it.label.as_ref(), false),
            Statement::ContinueStatement(it) => self.jump(it.label.as_ref(), true),
            Statement::ReturnStatement(it) => self.return_value(it.argument.as_ref(), it.span),
            Statement::ThrowStatement(it) => {
                self.expression(&it.argument, None);
                self.frame.flow = Flow::dead();
            }
            Statement::TryStatement(it) => self.try_statement(it),
            Statement::ExportDeclaration(it) => self.declaration(&it.declaration),
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(it) => self.function(it),
                ExportDefaultDeclarationKind::ClassDeclaration(it) => self.class(it),
                other => other.as_expression().into_iter().for_each(|value| _ = self.expression(value, None)),
            },
            _ => statement.as_declaration().into_iter().for_each(|declaration| self.declaration(declaration)),
        }
    }

    fn effect(&mut self, expression: &'a Expression<'a>) {
        match expression {
            Expression::CallExpression(call) => self.call_statement(call),
            Expression::SequenceExpression(it) => it.expressions.iter().for_each(|each| self.effect(each)),
            _ => _ = self.expression(expression, None),
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(it) => self.variables(it),
            Declaration::FunctionDeclaration(it) => self.function(it),
            Declaration::ClassDeclaration(it) => self.class(it),
            _ => {}
        }
    }

    /// Asking for the type of a function, or for the members of a class, queues the bodies.
    fn function(&mut self, function: &'a Function<'a>) {
        function.id.iter().for_each(|name| _ = self.declared_type(self.modules.binding(self.file, name)));
    }

    fn class(&mut self, class: &'a Class<'a>) {
        let Some(name) = &class.id else { return };
        let symbol = self.modules.binding(self.file, name);
        let instance = self.named_type(symbol);
        for ty in [instance, self.declared_type(symbol)] {
            self.views(ty);
        }
        for interface in &class.implements {
            let target = self.reference(&interface.expression, &interface.type_arguments);
            self.require_type(instance, target, name.span);
        }
        // A static block, which is not checked, runs here and may assign.
        if class.body.body.iter().any(ClassElement::is_static_block) {
            self.frame.flow.unassigned.clear();
            self.frame.flow.narrowed.values_mut().for_each(|ty| *ty = Type::ANY);
        }
    }

    fn breakable(&mut self, label: Option<&LabelIdentifier>, is_loop: bool, body: impl FnOnce(&mut Self)) {
        let label = label.map(|label| label.name.to_string());
        self.frame.jumps.push(Jumps { label, is_loop, broken: Flow::dead(), continued: Flow::dead() });
        body(self);
        let jumps = self.frame.jumps.pop().expect("it was pushed above");
        self.join_into_flow(jumps.broken);
    }

    fn jump(&mut self, label: Option<&LabelIdentifier>, continues: bool) {
        let flow = self.take_flow();
        let jumps = &self.frame.jumps;
        let index = match label.map(|label| label.name.as_str()) {
            None => jumps.iter().rposition(|each| if continues { each.is_loop } else { each.label.is_none() }),
            name => {
                let labelled = jumps.iter().rposition(|each| each.label.as_deref() == name);
                labelled.and_then(|start| (start..jumps.len()).find(|&index| !continues || jumps[index].is_loop))
            }
        };
        let Some(index) = index else { return };
        let earlier = std::mem::take(self.frame.jumps[index].flow(continues));
        *self.frame.jumps[index].flow(continues) = self.join(earlier, flow);
    }

    fn leave_unless(&mut self, test: &'a Expression<'a>) {
        let branches = self.condition(test);
        self.frame.flow = branches.no;
        self.jump(None, false);
        self.frame.flow = branches.yes;
    }

    fn loop_body(&mut self, body: &'a Statement<'a>) {
        self.statement(body);
        let jumps = self.frame.jumps.last_mut().expect("a loop is around its body");
        let continued = std::mem::replace(&mut jumps.continued, Flow::dead());
        self.join_into_flow(continued);
    }

    fn for_each(&mut self, left: &'a ForStatementLeft<'a>, element: Type, body: &'a Statement<'a>) {
        self.repeatedly(|this| {
            let before = this.frame.flow.clone();
            this.jump(None, false);
            this.frame.flow = before;
            match left {
                ForStatementLeft::VariableDeclaration(it) => {
                    it.declarations
                        .iter()
                        .for_each(|each| this.bind_pattern(&each.id, element, None, it.kind.is_const()));
                }
                _ => this.assign_unknown(left.to_assignment_target()),
            }
            this.loop_body(body);
        });
    }

    /// Checks turns of a loop until its head is stable. Only the last turn's errors and results count.
    fn repeatedly(&mut self, turn: impl Fn(&mut Self)) {
        self.frame.loop_depth += 1;
        let turns = if self.frame.loop_depth > MAX_REPEATED_DEPTH { 1 } else { MAX_TURNS };
        let (errors, results) = (self.frame.errors.len(), self.frame.results.len());
        self.breakable(None, true, |this| {
            let mut head = this.take_flow();
            for remaining in (0..turns).rev() {
                this.frame.errors.truncate(errors);
                this.frame.results.truncate(results);
                this.frame.flow = head.clone();
                if remaining == 0 {
                    this.blur_changeable();
                }
                turn(this);
                let back = this.take_flow();
                let next = Flow { unassigned: head.unassigned.clone(), ..this.join(head.clone(), back) };
                if next == std::mem::replace(&mut head, next.clone()) {
                    break;
                }
            }
        });
        self.frame.loop_depth -= 1;
    }

    fn blur_changeable(&mut self) {
        let places: Vec<_> = self.frame.flow.narrowed.keys().copied().collect();
        for place in places {
            if !self.is_stable(place) {
                self.set_type(place, Type::ANY);
            }
        }
    }

    fn switch(&mut self, switch: &'a SwitchStatement<'a>) {
        let subject = &switch.discriminant;
        let ty = self.expression(subject, None);
        let mut unmatched = self.bound(ty);
        let mut entries = Vec::new();
        for case in &switch.cases {
            let Some(test) = &case.test else {
                entries.push(None);
                continue;
            };
            let branches = if matches!(subject, Expression::BooleanLiteral(it) if it.value) {
                unmatched = Type::ANY;
                self.condition(test)
            } else {
                let value = self.expression(test, None);
                unmatched = self.narrow(unmatched, Narrowing::Equals(value), false);
                self.split_equality([subject, test], [ty, value], true, test.span())
            };
            entries.push(Some(branches.yes));
            self.frame.flow = branches.no;
        }
        let exhaustion = self.exhaustion(subject, unmatched);
        let mut otherwise = Some(self.take_flow());
        for (case, entry) in switch.cases.iter().zip(entries) {
            self.join_into_flow(entry.or_else(|| otherwise.take()).unwrap_or_else(Flow::dead));
            self.statements(&case.consequent);
        }
        if let Some(mut otherwise) = otherwise {
            otherwise.limit(exhaustion);
            self.join_into_flow(otherwise);
        }
    }

    /// Whether a value can get past every case.
    fn exhaustion(&mut self, subject: &'a Expression<'a>, unmatched: Type) -> Reachability {
        let left = match subject {
            Expression::UnaryExpression(it) if it.operator == UnaryOperator::Typeof && unmatched != Type::NEVER => {
                self.place(&it.argument).map_or(Type::ANY, |place| self.type_of(place))
            }
            _ => unmatched,
        };
        match left {
            Type::NEVER => Reachability::Dead,
            _ if left == Type::ANY || matches!(self.types.kind(left), TypeKind::Vague(_)) => Reachability::Doubtful,
            _ => Reachability::Live,
        }
    }

    /// The flow at any point of the code that began with `start`, and made the assignments from `first` on.
    fn interrupted(&mut self, start: &Flow, first: usize) -> Flow {
        let mut flow = start.clone();
        for &(assigned, ty) in &self.frame.assignments[first..] {
            flow.narrowed.retain(|&place, known| match ty {
                Some(ty) if place == assigned => {
                    *known = self.types.union([*known, ty]);
                    true
                }
                _ => !self.places.is_within(place, assigned),
            });
        }
        flow
    }

    fn try_statement(&mut self, statement: &'a TryStatement<'a>) {
        let (start, first) = (self.frame.flow.clone(), self.frame.assignments.len());
        self.statements(&statement.block.body);
        if let Some(handler) = &statement.handler {
            let interrupted = self.interrupted(&start, first);
            let completed = std::mem::replace(&mut self.frame.flow, interrupted);
            if let Some(parameter) = &handler.param {
                let ty = self.annotation(&parameter.type_annotation).unwrap_or(Type::UNKNOWN);
                self.bind_pattern(&parameter.pattern, ty, None, true);
            }
            self.statements(&handler.body.body);
            self.join_into_flow(completed);
        }
        let Some(finalizer) = &statement.finalizer else { return };
        let interrupted = self.interrupted(&start, first);
        let completed = std::mem::replace(&mut self.frame.flow, interrupted);
        let (before, first) = (self.frame.flow.narrowed.clone(), self.frame.assignments.len());
        self.statements(&finalizer.body);
        // What the block assigns or narrows also holds after the statement, and for the jumps out of it.
        let end = std::mem::replace(&mut self.frame.flow, completed);
        let narrowed =
            end.narrowed.iter().filter(|&(place, ty)| before.get(place) != Some(ty)).map(|(&place, _)| place);
        let changed: Vec<_> = self.frame.assignments[first..].iter().map(|&(place, _)| place).chain(narrowed).collect();
        let pending = self.frame.jumps.iter_mut().flat_map(|jumps| [&mut jumps.broken, &mut jumps.continued]);
        for flow in pending.chain([&mut self.frame.flow]) {
            flow.limit(end.reach);
            flow.unassigned.retain(|place| !changed.contains(place));
            flow.narrowed.extend(changed.iter().map(|&place| (place, Type::ANY)));
        }
    }
}

impl Jumps {
    fn flow(&mut self, continues: bool) -> &mut Flow {
        if continues { &mut self.continued } else { &mut self.broken }
    }
}
