//! Counts the nesting of a parsed file. Statements, expressions and types are each counted by themselves.

use oxc_ast::ast::{Expression, Program, Statement, TSType};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::{MAX_NESTING, TooDeep};

pub fn check_tree(program: &Program) -> Result<(), TooDeep> {
    let mut depths = Depths::default();
    depths.visit_program(program);
    depths.too_deep_at.map_or(Ok(()), |offset| Err(TooDeep::nested(offset)))
}

#[derive(Clone, Copy)]
enum Nested {
    Statement,
    Expression,
    Type,
}

#[derive(Default)]
struct Depths {
    by_kind: [u32; 3],
    too_deep_at: Option<u32>,
}

impl Depths {
    fn nest(&mut self, kind: Nested, span: Span, walk: impl FnOnce(&mut Self)) {
        if self.by_kind[kind as usize] > MAX_NESTING {
            self.too_deep_at.get_or_insert(span.start);
            return;
        }
        self.by_kind[kind as usize] += 1;
        walk(self);
        self.by_kind[kind as usize] -= 1;
    }

    /// The operands of a chain are on one level.
    fn chain<'a>(&mut self, mut expression: &Expression<'a>) {
        loop {
            let (left, right) = match expression {
                Expression::BinaryExpression(binary) => (&binary.left, &binary.right),
                Expression::LogicalExpression(logical) => (&logical.left, &logical.right),
                _ => return self.visit_expression(expression),
            };
            self.visit_expression(right);
            expression = left;
        }
    }

    /// The arms of an `if` are on one level.
    fn arms<'a>(&mut self, mut statement: &Statement<'a>) {
        while let Statement::IfStatement(arm) = statement {
            self.visit_expression(&arm.test);
            self.visit_statement(&arm.consequent);
            let Some(alternate) = &arm.alternate else { return };
            statement = alternate;
        }
        self.visit_statement(statement);
    }
}

impl<'a> Visit<'a> for Depths {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            // Brackets have their own count, so `if (a) {` is one level.
            Statement::BlockStatement(_) => walk::walk_statement(self, statement),
            Statement::IfStatement(arm) => self.nest(Nested::Statement, arm.span, |this| this.arms(statement)),
            _ => self.nest(Nested::Statement, statement.span(), |this| walk::walk_statement(this, statement)),
        }
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.nest(Nested::Expression, expression.span(), |this| match expression {
            Expression::BinaryExpression(_) | Expression::LogicalExpression(_) => this.chain(expression),
            // A call and what it calls, as in `.map(f)`, are one level.
            Expression::CallExpression(call) if !call.callee.is_call_expression() => {
                walk::walk_expression(this, &call.callee);
                call.type_arguments.iter().for_each(|types| this.visit_ts_type_parameter_instantiation(types));
                this.visit_arguments(&call.arguments);
            }
            _ => walk::walk_expression(this, expression),
        });
    }

    fn visit_ts_type(&mut self, ts_type: &TSType<'a>) {
        self.nest(Nested::Type, ts_type.span(), |this| walk::walk_ts_type(this, ts_type));
    }
}
