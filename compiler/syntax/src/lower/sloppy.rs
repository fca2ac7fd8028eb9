//! What sloppy mode does to a function's variables: `arguments` is tied to the parameters, a parameter may be repeated,
//! and a function in a block is a `var` too.

use oxc_ast::AstKind;
use oxc_ast::ast::{self as js, Expression, Statement};
use oxc_ast_visit::Visit;
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;

use super::Lowerer;
use super::scope::NameBinding;
use crate::ast::*;
use crate::declared::{ScopeKind, declared_in, hoisted_from_blocks};

/// How the printer marks a sloppy function.
pub(crate) const SLOPPY_DIRECTIVE: &str = "use sloppy";
const ARGUMENTS: &str = "arguments";

impl<'a> Lowerer<'a, '_> {
    pub(super) fn choose_mode(&mut self, body: Option<&js::FunctionBody>, function: &mut Function) {
        let says = |words: &str| body.is_some_and(|it| it.directives.iter().any(|it| it.directive == words));
        self.is_sloppy &= !says("use strict");
        function.is_sloppy = self.is_sloppy || says(SLOPPY_DIRECTIVE) && self.graph.is_printed(self.file);
    }

    /// The body of a function. `declare` declares what it has besides its own variables.
    pub(super) fn body_with(
        &mut self,
        statements: &'a [Statement<'a>],
        declare: impl FnOnce(&mut Self) -> Vec<VarId>,
    ) -> Block {
        self.scoped(|this| {
            let mut vars = declare(this);
            vars.extend(this.declare_all(declared_in(statements, ScopeKind::Function)));
            for id in if this.is_sloppy { hoisted_from_blocks(statements) } else { Vec::new() } {
                let name = id.name.as_str();
                let is_local = |var: &VarId| {
                    this.vars[*var].owner == this.context.function && this.vars[*var].kind != VarKind::Const
                };
                let var = match this.lookup(name).and_then(NameBinding::var).filter(is_local) {
                    Some(var) if this.vars[var].kind == VarKind::Parameter => continue,
                    Some(var) => var,
                    None => *vars.push_mut(this.declare(name, VarKind::Var)),
                };
                this.block_functions.insert((this.file, id.span.start), var);
            }
            let mut body = this.copy_parameters();
            body.extend(this.stmts(statements));
            Block { vars, body }
        })
    }

    /// What follows the declaration of such a function in its block.
    pub(super) fn share_block_function(&mut self, function: &js::Function) -> Option<Stmt> {
        let id = function.id.as_ref()?;
        let outer = self.block_functions.remove(&(self.file, id.span.start))?;
        self.vars[outer].reassigned = true;
        let value = self.read(id.span, self.declared(&id.name));
        let place = Pattern::Place(Place::Var(self.mention_indirectly(outer)));
        let declaration = Declaration { keyword: Keyword::Var, bindings: vec![(place, Some(value))] };
        Some(self.stmt_at(id.span, StmtKind::Declare(declaration)))
    }

    /// The last of a name takes it. Each other one gets a variable that nothing reads.
    pub(super) fn separate_repeated_parameters(&mut self, function: &mut Function) {
        if function.vars.len() != function.parameters.len() {
            return;
        }
        for (&var, parameter) in function.vars.iter().zip(&mut function.parameters) {
            if matches!(parameter.pattern, Pattern::Place(Place::Var(last)) if last != var && self.vars[last].name == self.vars[var].name)
            {
                parameter.pattern = Pattern::Place(Place::Var(var));
                self.shadowed.insert(var);
            }
        }
    }

    /// Gives a function that could tell its `arguments` from a strict one's a variable of that name.
    pub(super) fn sloppy_body(&mut self, source: &'a js::Function<'a>, function: &mut Function) -> Option<Block> {
        let statements = &source.body.as_ref().filter(|_| self.is_sloppy)?.statements;
        let names: Vec<_> = function.vars.iter().map(|&var| self.vars[var].name.clone()).collect();
        let mut uses = ArgumentsUse { parameters: &names, ..ArgumentsUse::default() };
        uses.visit_statements(statements);
        let is_simple = source.params.rest.is_none()
            && source.params.items.iter().all(|it| it.pattern.is_binding_identifier() && it.initializer.is_none());
        let is_hidden = names.iter().any(|name| &**name == ARGUMENTS)
            || declared_in(statements, ScopeKind::Block).iter().any(|it| it.name == ARGUMENTS);
        if is_hidden || uses.all == 0 || uses.all == uses.plain && !uses.writes_parameter {
            return None;
        }
        let span = source.span;
        let mut value = ExprKind::Var(self.arguments_variable(ARGUMENTS)?);
        if is_simple {
            let callee = *function.own_name.get_or_insert_with(|| self.invent("callee", VarKind::Const));
            let arguments = [self.at(span, value), self.read(span, callee)];
            value = self.helper(span, "$sloppyArguments", arguments).kind;
        }
        if is_simple && !names.is_empty() {
            let links: Vec<_> = function.vars.iter().map(|&var| self.link_to(span, var)).collect();
            value = self.helper(span, "$mappedArguments", [self.at(span, value), self.list(span, links)]).kind;
        }
        let mut block = self.body_with(statements, |this| vec![this.declare(ARGUMENTS, VarKind::Var)]);
        block.body.insert(0, self.stmt_at(span, StmtKind::declare(Keyword::Var, block.vars[0], self.at(span, value))));
        Some(block)
    }

    /// `[() => parameter, (value) => parameter = value]`, or `undefined` if a later one has its name.
    fn link_to(&mut self, span: Span, parameter: VarId) -> Expr {
        if self.declared(&self.vars[parameter].name) != parameter {
            return self.at(span, super::UNDEFINED);
        }
        self.vars[parameter].reassigned = true;
        let getter = self.thunk(span, |this| this.read(span, parameter));
        let setter = self.unary_function(span, FunctionKind::Arrow, |this, value| {
            let value = this.read(span, value);
            this.assign(span, Place::Var(parameter), value)
        });
        self.list(span, [getter, self.at(span, ExprKind::Function(setter))])
    }
}

#[derive(Default)]
struct ArgumentsUse<'p> {
    parameters: &'p [Name],
    all: u32,
    /// The mentions that only read the length or the elements.
    plain: u32,
    writes_parameter: bool,
    /// How many functions with an `arguments` of their own enclose this place.
    depth: u32,
}

impl ArgumentsUse<'_> {
    fn count_plain(&mut self, operand: Option<&Expression>) {
        self.plain += u32::from(self.depth == 0 && operand.is_some_and(|it| it.is_specific_id(ARGUMENTS)));
    }

    fn write(&mut self, name: &str) {
        self.writes_parameter |= self.parameters.iter().any(|it| &**it == name);
    }
}

impl<'a> Visit<'a> for ArgumentsUse<'_> {
    fn visit_function(&mut self, function: &js::Function<'a>, flags: ScopeFlags) {
        function.id.iter().for_each(|id| self.write(&id.name));
        self.depth += 1;
        oxc_ast_visit::walk::walk_function(self, function, flags);
        self.depth -= 1;
    }

    fn visit_simple_assignment_target(&mut self, target: &js::SimpleAssignmentTarget<'a>) {
        target.get_identifier_name().into_iter().for_each(|name| self.write(name));
        // It will be counted as a plain read.
        self.all += u32::from(target.as_member_expression().is_some_and(|it| it.object().is_specific_id(ARGUMENTS)));
        oxc_ast_visit::walk::walk_simple_assignment_target(self, target);
    }

    fn enter_node(&mut self, node: AstKind<'a>) {
        let is_member =
            |it: &Expression| it.as_member_expression().is_some_and(|it| it.object().is_specific_id(ARGUMENTS));
        match node {
            AstKind::IdentifierReference(id) => self.all += u32::from(self.depth == 0 && id.name == ARGUMENTS),
            AstKind::AssignmentTargetPropertyIdentifier(it) => self.write(&it.binding.name),
            AstKind::VariableDeclarator(it) => {
                it.id.get_binding_identifiers().iter().for_each(|id| self.write(&id.name))
            }
            AstKind::UnaryExpression(it) => self.all += u32::from(it.operator.is_delete() && is_member(&it.argument)),
            AstKind::StaticMemberExpression(it) if it.property.name == "length" => self.count_plain(Some(&it.object)),
            AstKind::ComputedMemberExpression(it) if !it.expression.is_string_literal() => {
                self.count_plain(Some(&it.object))
            }
            AstKind::SpreadElement(it) => self.count_plain(Some(&it.argument)),
            AstKind::CallExpression(call) if let Some(callee) = call.callee.as_member_expression() => {
                let slices = || match callee.object() {
                    Expression::Identifier(id) => id.name == "slice",
                    other => other.as_member_expression().and_then(|it| it.static_property_name()) == Some("slice"),
                };
                let copied = match callee.static_property_name() {
                    Some("apply") => call.arguments.get(1),
                    Some("call") if slices() => call.arguments.first(),
                    Some("from") if callee.object().is_specific_id("Array") => call.arguments.first(),
                    _ => None,
                };
                self.count_plain(copied.and_then(js::Argument::as_expression));
            }
            _ => {}
        }
    }
}
