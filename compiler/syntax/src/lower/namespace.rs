//! TypeScript's `namespace`, as Node compiles it: `var N = function (N) { N.x = 1; return N; }(N = {})`.
//!
//! An exported variable is only a property. An exported function, class or enum is a variable too. Unlike tsc, Node gives
//! an export its bare name only in its own block.

use oxc_ast::ast::{self as js, Statement, TSNamespaceDeclarationBody as Body};
use oxc_span::{GetSpan, Span};

use super::scope::NameBinding;
use super::{Lowerer, is_erased};
use crate::JsString;
use crate::ast::*;
use crate::declared::{Declared, ScopeKind, declared_in, declared_namespace};

/// The blocks of one scope that share a name.
pub(super) struct MergedNamespace<'a> {
    /// No class, function or enum has made the object.
    pub makes_object: bool,
    pub blocks: Vec<&'a js::TSNamespaceDeclaration<'a>>,
}

fn exports<'a>(source: &'a js::TSNamespaceDeclaration<'a>) -> Vec<Declared<'a>> {
    match &source.body {
        Body::TSNamespaceDeclaration(inner) => vec![declared_namespace(inner)],
        Body::TSModuleBlock(block) => {
            declared_in(block.body.iter().filter(|it| exported(it).is_some()), ScopeKind::Function)
        }
    }
}

fn exported<'a>(statement: &'a Statement<'a>) -> Option<&'a js::Declaration<'a>> {
    let Statement::ExportDeclaration(export) = statement else { return None };
    Some(&export.declaration).filter(|declaration| !is_erased(declaration))
}

impl<'a> Lowerer<'a, '_> {
    /// `parent` holds the namespace that exports this one.
    pub(super) fn namespace_block(
        &mut self,
        source: &'a js::TSNamespaceDeclaration<'a>,
        parent: Option<VarId>,
    ) -> StmtKind {
        let (span, name) = (source.span, source.id.name.as_str());
        let var = self.declared(name);
        let merged = &self.namespaces[&var];
        let is_first = merged.makes_object && merged.blocks[0].span == span;
        let members: Vec<_> = merged.blocks.iter().flat_map(|block| exports(block)).collect();
        let function = self.function(span, FunctionKind::Plain, JsString::default(), |this, function| {
            let object = this.declare(name, VarKind::Parameter);
            function.vars.push(object);
            function.parameters.push(Element { pattern: Pattern::Place(Place::Var(object)), default: None });
            exports(source).iter().for_each(|member| this.bind(member.name, NameBinding::NamespaceMember(object)));
            function.body = this.scoped(|this| this.namespace_body(source, object, &members));
        });
        let object = if is_first { self.new_namespace(span, var, parent) } else { self.at(span, ExprKind::Var(var)) };
        let (callee, arguments) = (ExprKind::Function(function), vec![Argument { value: object, spread: false }]);
        let call = self.at(span, ExprKind::Call { callee: self.at(span, callee).into(), arguments, optional: false });
        if is_first { StmtKind::declare(Keyword::Var, var, call) } else { StmtKind::Expr(call) }
    }

    /// Another block of the parent may have made it.
    fn new_namespace(&mut self, span: Span, var: VarId, parent: Option<VarId>) -> Expr {
        let mut object = self.at(span, ExprKind::Object(Vec::new()));
        if let Some(parent) = parent {
            let place = self.member_place(span, parent, &self.vars[var].name.clone());
            object = self.at(span, ExprKind::LogicalAssign(LogicalOp::Or, place, object.into()));
        }
        self.at(span, ExprKind::Assign(Pattern::Place(Place::Var(var)).into(), object.into()))
    }

    fn namespace_body(
        &mut self,
        source: &'a js::TSNamespaceDeclaration<'a>,
        object: VarId,
        members: &[Declared<'a>],
    ) -> Block {
        let mut block = Block::default();
        match &source.body {
            Body::TSNamespaceDeclaration(inner) => {
                block.vars = self.declare_all(exports(source));
                let kind = self.namespace_block(inner, Some(object));
                block.body.push(self.stmt_at(inner.span, kind));
            }
            Body::TSModuleBlock(body) => {
                let is_local =
                    |it: &&'a Statement| !matches!(exported(it), Some(js::Declaration::VariableDeclaration(_)));
                block.vars = self.declare_all(declared_in(body.body.iter().filter(is_local), ScopeKind::Function));
                block.body = body.body.iter().flat_map(|it| self.namespace_item(it, object, members)).collect();
            }
        }
        let object = self.mention_indirectly(object);
        block.body.push(self.stmt_at(source.span, StmtKind::Return(Some(self.at(source.span, ExprKind::Var(object))))));
        block
    }

    fn namespace_item(&mut self, statement: &'a Statement<'a>, object: VarId, members: &[Declared<'a>]) -> Vec<Stmt> {
        let span = statement.span();
        let assign = |this: &Self, pattern: Pattern, value: Expr| {
            Stmt::from(this.at(span, ExprKind::Assign(pattern.into(), value.into())))
        };
        match exported(statement) {
            Some(js::Declaration::VariableDeclaration(variables)) => {
                let store = |declarator: &'a js::VariableDeclarator<'a>| {
                    let (value, pattern) = (declarator.init.as_ref()?, self.binding_pattern(&declarator.id));
                    let value = self.expr(value);
                    Some(assign(self, pattern, value))
                };
                variables.declarations.iter().filter_map(store).collect()
            }
            Some(js::Declaration::TSNamespaceDeclaration(inner)) => {
                let kind = self.namespace_block(inner, Some(object));
                vec![self.stmt_at(span, kind)]
            }
            declaration => {
                let mut stmts = self.stmts(std::slice::from_ref(statement));
                for Declared { name, enumeration, .. } in
                    declared_in(declaration.map(|_| statement), ScopeKind::Function)
                {
                    if enumeration.is_some()
                        && members.iter().filter(|it| it.name == name && it.enumeration.is_some()).count() > 1
                    {
                        self.refuse(span, "an `enum` that a `namespace` exports twice");
                    }
                    let place = self.member_place(span, object, name);
                    stmts.push(assign(self, Pattern::Place(place), self.at(span, ExprKind::Var(self.declared(name)))));
                }
                stmts
            }
        }
    }

    pub(super) fn member_place(&mut self, span: Span, object: VarId, name: &str) -> Place {
        let object = self.mention_indirectly(object);
        Place::Member(self.at(span, ExprKind::Var(object)).into(), Key::Named(name.into()))
    }

    pub(super) fn read_namespace_member(&mut self, span: Span, object: VarId, name: &str) -> ExprKind {
        let object = self.mention_indirectly(object);
        let object = self.at(span, ExprKind::Var(object)).into();
        ExprKind::Member { object, key: Key::Named(name.into()), optional: false }
    }
}
