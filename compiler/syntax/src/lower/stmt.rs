//! Statements and declarations.

use oxc_ast::ast::{self as js, ExportDefaultDeclarationKind as DefaultKind, Statement};
use oxc_span::{GetSpan, Span};

use super::Lowerer;
use super::jump::JumpTarget;
use crate::ast::*;
use crate::declared::{ScopeKind, declared_by_loop, declared_in};
use crate::modules::DEFAULT;

impl<'a> Lowerer<'a, '_> {
    pub(super) fn block(&mut self, statements: &'a [Statement<'a>], scope: ScopeKind) -> Block {
        self.scoped(|this| Block {
            vars: this.declare_all(declared_in(statements, scope)),
            body: [this.copy_parameters(), this.stmts(statements)].into_iter().flatten().collect(),
        })
    }

    pub(super) fn stmts(&mut self, statements: &'a [Statement<'a>]) -> Vec<Stmt> {
        let mut stmts = Vec::with_capacity(statements.len());
        for statement in statements {
            if let Statement::ExpressionStatement(statement) = statement
                && let js::Expression::CallExpression(call) = &statement.expression
                && call.callee.is_super()
            {
                stmts.extend(self.super_call(call).into_iter().map(Stmt::from));
            } else if let Some(kind) = self.stmt(statement) {
                stmts.push(self.stmt_at(statement.span(), kind));
                if let Statement::FunctionDeclaration(function) = statement {
                    stmts.extend(self.share_block_function(function));
                }
            }
        }
        stmts
    }

    /// The body of a loop or an arm, with or without braces.
    pub(super) fn body(&mut self, statement: &'a Statement<'a>) -> Block {
        match statement {
            Statement::BlockStatement(block) => self.block(&block.body, ScopeKind::Block),
            _ => self.block(std::slice::from_ref(statement), ScopeKind::Block),
        }
    }

    /// `None` where nothing is left to run.
    fn stmt(&mut self, statement: &'a Statement<'a>) -> Option<StmtKind> {
        let depth = self.context.targets.len();
        self.context.targets.extend(JumpTarget::of(statement));
        let kind = self.stmt_kind(statement);
        self.context.targets.truncate(depth);
        kind
    }

    fn stmt_kind(&mut self, statement: &'a Statement<'a>) -> Option<StmtKind> {
        Some(match statement {
            Statement::ExpressionStatement(it) => StmtKind::Expr(self.expr(&it.expression)),
            Statement::BlockStatement(_) => StmtKind::Block(self.body(statement)),
            Statement::IfStatement(it) => self.arms(it),
            Statement::WhileStatement(it) => StmtKind::While(self.expr(&it.test), self.body(&it.body)),
            Statement::DoWhileStatement(it) => StmtKind::DoWhile(self.body(&it.body), self.expr(&it.test)),
            Statement::ForStatement(it) => self.scoped(|this| this.for_loop(it)),
            Statement::ForInStatement(it) => self.for_each(Iteration::Keys, &it.left, &it.right, &it.body),
            Statement::ForOfStatement(it) if it.r#await => {
                self.for_each(Iteration::AwaitedValues, &it.left, &it.right, &it.body)
            }
            Statement::ForOfStatement(it) => self.for_each(Iteration::Values, &it.left, &it.right, &it.body),
            Statement::SwitchStatement(it) => self.switch(it),
            Statement::LabeledStatement(it) => {
                let body = self.stmt(&it.body).unwrap_or(StmtKind::Block(Block::default()));
                if matches!(body, StmtKind::Function(..)) {
                    return Some(body);
                }
                StmtKind::Labeled(it.label.name.as_str().into(), Box::new(self.stmt_at(it.body.span(), body)))
            }
            Statement::BreakStatement(it) => {
                StmtKind::Break(self.jump(it.span, it.label.as_ref(), &[JumpTarget::Loop, JumpTarget::Switch]))
            }
            Statement::ContinueStatement(it) => {
                StmtKind::Continue(self.jump(it.span, it.label.as_ref(), &[JumpTarget::Loop]))
            }
            Statement::ReturnStatement(it) => StmtKind::Return(it.argument.as_ref().map(|value| self.returned(value))),
            Statement::ThrowStatement(it) => StmtKind::Throw(self.expr(&it.argument)),
            Statement::TryStatement(it) => self.attempt(it),
            Statement::WithStatement(it) => self.with_statement(it),
            Statement::EmptyStatement(_) | Statement::DebuggerStatement(_) => return None,
            js::match_declaration!(Statement) => return self.declaration(statement.to_declaration()),
            js::match_module_declaration!(Statement) => return self.module_item(statement.to_module_declaration()),
        })
    }

    fn refuse_stmt(&mut self, span: Span, feature: &str) -> Option<StmtKind> {
        let refusal = self.refuse(span, feature);
        Some(StmtKind::Expr(self.at(span, refusal)))
    }

    fn module_item(&mut self, item: &'a js::ModuleDeclaration<'a>) -> Option<StmtKind> {
        use js::ModuleDeclaration as Item;
        let attributes = match item {
            Item::ExportDeclaration(export) => return self.declaration(&export.declaration),
            Item::ExportDefaultDeclaration(export) => return self.default_export(&export.declaration),
            Item::TSExportAssignment(it) => {
                let value = self.expr(&it.expression);
                return Some(StmtKind::Expr(self.export_assignment(it.span, value)));
            }
            Item::ImportDeclaration(it) if it.phase.is_some() => return self.refuse_stmt(it.span, "an import phase"),
            Item::ImportDeclaration(it) => &it.with_clause,
            Item::ExportAllDeclaration(it) => &it.with_clause,
            Item::ExportFromDeclaration(it) => &it.with_clause,
            Item::ExportNamedDeclaration(_) | Item::TSNamespaceExportDeclaration(_) => return None,
        };
        let is_json = |it: &&js::ImportAttribute| it.key.as_arena_str() == "type" && it.value.value == "json";
        let other = attributes.as_ref()?.with_entries.iter().find(|it| !is_json(it))?;
        self.refuse_stmt(other.span, "this import attribute")
    }

    fn default_export(&mut self, export: &'a DefaultKind<'a>) -> Option<StmtKind> {
        match export {
            DefaultKind::FunctionDeclaration(function) => self.function_declaration(function),
            DefaultKind::ClassDeclaration(class) => self.class_declaration(class),
            _ if self.graph.modules[self.file].interface.default_is_type() => None,
            _ => {
                let value = self.named_expr(export.as_expression()?, || DEFAULT.into());
                Some(StmtKind::declare(Keyword::Const, self.declared(DEFAULT), value))
            }
        }
    }

    fn declaration(&mut self, declaration: &'a js::Declaration<'a>) -> Option<StmtKind> {
        use js::Declaration as Kind;
        match declaration {
            _ if is_erased(declaration) => None,
            Kind::VariableDeclaration(it) => self.variables(it),
            Kind::FunctionDeclaration(it) => self.function_declaration(it),
            Kind::ClassDeclaration(it) => self.class_declaration(it),
            Kind::TSEnumDeclaration(it) => Some(self.enumeration(it)),
            Kind::TSImportEqualsDeclaration(it) => Some(self.import_equals(it)),
            Kind::TSNamespaceDeclaration(it) => Some(self.namespace_block(it, None)),
            _ => self.refuse_stmt(declaration.span(), "this declaration"),
        }
    }

    fn variables(&mut self, variables: &'a js::VariableDeclaration<'a>) -> Option<StmtKind> {
        let keyword = self.keyword(variables);
        let mut bindings = Vec::new();
        for declarator in &variables.declarations {
            if let Some(members) = self.destructure_namespace(declarator) {
                bindings.extend(members);
                continue;
            }
            if declarator.init.is_none()
                && declarator.id.get_identifier_name().is_some_and(|it| !self.with_objects(&it).is_empty())
            {
                continue;
            }
            let pattern = self.binding_pattern(&declarator.id);
            let value = declarator.init.as_ref().map(|value| self.assigned_value(&pattern, value));
            bindings.push(match (&declarator.id, pattern, value) {
                (js::BindingPattern::BindingIdentifier(id), Pattern::Place(place), Some(value))
                    if !self.with_objects(&id.name).is_empty() =>
                {
                    self.declaration_through_with(id, place, value)
                }
                (_, pattern, value) => (pattern, value),
            });
        }
        (!bindings.is_empty()).then_some(StmtKind::Declare(Declaration { keyword, bindings }))
    }

    fn keyword(&mut self, variables: &'a js::VariableDeclaration<'a>) -> Keyword {
        match variables.kind {
            js::VariableDeclarationKind::Var => {
                // It may repeat, and so write, a parameter of the function or of a `catch`.
                for id in variables.declarations.iter().flat_map(|each| each.id.get_binding_identifiers()) {
                    let var = self.declared(&id.name);
                    self.vars[var].reassigned = true;
                }
                Keyword::Var
            }
            js::VariableDeclarationKind::Let => Keyword::Let,
            js::VariableDeclarationKind::Const => Keyword::Const,
            js::VariableDeclarationKind::Using | js::VariableDeclarationKind::AwaitUsing => {
                self.refuse(variables.span, "`using`");
                Keyword::Const
            }
        }
    }

    fn arms(&mut self, mut arm: &'a js::IfStatement<'a>) -> StmtKind {
        let mut arms = Vec::new();
        loop {
            arms.push((self.expr(&arm.test), self.body(&arm.consequent)));
            match &arm.alternate {
                Some(Statement::IfStatement(next)) => arm = next,
                last => return StmtKind::If { arms, otherwise: last.as_ref().map(|last| self.body(last)) },
            }
        }
    }

    fn for_loop(&mut self, each: &'a js::ForStatement<'a>) -> StmtKind {
        let (vars, init) = match &each.init {
            Some(js::ForStatementInit::VariableDeclaration(variables)) => {
                let vars = self.declare_all(declared_by_loop(variables));
                (vars, self.variables(variables).map(|kind| self.stmt_at(variables.span, kind)))
            }
            other => (Vec::new(), other.as_ref().map(|init| self.expr(init.to_expression()).into())),
        };
        let (test, update) = (self.optional_expr(&each.test), self.optional_expr(&each.update));
        StmtKind::For(Box::new(For { vars, init, test, update, body: self.body(&each.body) }))
    }

    fn for_each(
        &mut self,
        over: Iteration,
        head: &'a js::ForStatementLeft<'a>,
        subject: &'a js::Expression<'a>,
        body: &'a Statement<'a>,
    ) -> StmtKind {
        self.scoped(|this| {
            let (vars, keyword, target) = match head {
                js::ForStatementLeft::VariableDeclaration(variables) => {
                    let vars = this.declare_all(declared_by_loop(variables));
                    (vars, Some(this.keyword(variables)), this.binding_pattern(&variables.declarations[0].id))
                }
                _ => (Vec::new(), None, this.assignment_pattern(head.to_assignment_target())),
            };
            let (subject, body) = (this.expr(subject), this.body(body));
            StmtKind::ForEach(Box::new(ForEach { over, vars, keyword, target, subject, body }))
        })
    }

    fn switch(&mut self, switch: &'a js::SwitchStatement<'a>) -> StmtKind {
        let subject = self.expr(&switch.discriminant);
        self.scoped(|this| {
            let statements = switch.cases.iter().flat_map(|case| &case.consequent);
            let vars = this.declare_all(declared_in(statements, ScopeKind::Block));
            let case = |case: &'a js::SwitchCase<'a>| Case {
                test: this.optional_expr(&case.test),
                body: this.stmts(&case.consequent),
            };
            StmtKind::Switch(Box::new(Switch { subject, vars, cases: switch.cases.iter().map(case).collect() }))
        })
    }

    fn attempt(&mut self, attempt: &'a js::TryStatement<'a>) -> StmtKind {
        let body = self.block(&attempt.block.body, ScopeKind::Block);
        let catch = attempt.handler.as_ref().map(|handler| self.scoped(|this| this.catch(handler)));
        let finally = attempt.finalizer.as_ref().map(|block| self.block(&block.body, ScopeKind::Block));
        StmtKind::Try(Box::new(Try { body, catch, finally }))
    }

    fn catch(&mut self, handler: &'a js::CatchClause<'a>) -> Catch {
        let pattern = handler.param.as_ref().map(|parameter| &parameter.pattern);
        Catch {
            vars: pattern.map(|pattern| self.declare_pattern(pattern, VarKind::Let)).unwrap_or_default(),
            parameter: pattern.map(|pattern| self.binding_pattern(pattern)),
            body: self.block(&handler.body.body, ScopeKind::Block),
        }
    }
}

/// Whether a declaration is only about types.
pub(crate) fn is_erased(declaration: &js::Declaration) -> bool {
    match declaration {
        _ if declaration.declare() => true,
        js::Declaration::TSTypeAliasDeclaration(_) | js::Declaration::TSInterfaceDeclaration(_) => true,
        js::Declaration::TSImportEqualsDeclaration(import) => import.import_kind.is_type(),
        js::Declaration::TSNamespaceDeclaration(namespace) => holds_only_types(namespace),
        _ => false,
    }
}

fn holds_only_types(namespace: &js::TSNamespaceDeclaration) -> bool {
    match &namespace.body {
        js::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => holds_only_types(inner),
        js::TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().all(|statement| match statement {
            Statement::ExportDeclaration(export) => is_erased(&export.declaration),
            _ => statement.as_declaration().is_some_and(is_erased),
        }),
    }
}

impl StmtKind {
    pub(super) fn declare(keyword: Keyword, var: VarId, value: Expr) -> Self {
        Self::Declare(Declaration { keyword, bindings: vec![(Pattern::Place(Place::Var(var)), Some(value))] })
    }
}

impl From<Expr> for Stmt {
    fn from(expr: Expr) -> Self {
        Self { position: expr.position, kind: StmtKind::Expr(expr) }
    }
}
