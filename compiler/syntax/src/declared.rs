//! Which variables a list of statements declares.

use oxc_ast::ast::{
    BindingIdentifier, Class, Declaration, ExportDefaultDeclarationKind as DefaultKind, ForStatementInit,
    ForStatementLeft, Function, Statement, TSEnumDeclaration, TSNamespaceDeclaration, VariableDeclaration,
    VariableDeclarationKind,
};

use crate::ast::VarKind;
use crate::lower::is_erased;
use crate::modules::DEFAULT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScopeKind {
    Module,
    Function,
    /// It holds no `var`.
    Block,
}

pub(crate) struct Declared<'a> {
    pub name: &'a str,
    pub kind: VarKind,
    pub offset: u32,
    pub enumeration: Option<&'a TSEnumDeclaration<'a>>,
    pub namespace: Option<&'a TSNamespaceDeclaration<'a>>,
}

pub(crate) fn declared_namespace<'a>(namespace: &'a TSNamespaceDeclaration<'a>) -> Declared<'a> {
    let (name, offset) = (namespace.id.name.as_str(), namespace.id.span.start);
    Declared { name, kind: VarKind::Var, offset, enumeration: None, namespace: Some(namespace) }
}

/// The declarations of a scope in the order of the source, repetitions included.
pub(crate) fn declared_in<'a>(
    statements: impl IntoIterator<Item = &'a Statement<'a>>,
    scope: ScopeKind,
) -> Vec<Declared<'a>> {
    let mut collector = Collector { scope, found: Vec::new() };
    statements.into_iter().for_each(|statement| collector.statement(statement));
    collector.found
}

/// What the head of a loop declares for the loop alone.
pub(crate) fn declared_by_loop<'a>(variables: &VariableDeclaration<'a>) -> Vec<Declared<'a>> {
    let mut collector = Collector { scope: ScopeKind::Block, found: Vec::new() };
    collector.variables(variables);
    collector.found
}

struct Collector<'a> {
    scope: ScopeKind,
    found: Vec<Declared<'a>>,
}

impl<'a> Collector<'a> {
    fn statement(&mut self, statement: &'a Statement<'a>) {
        match statement {
            Statement::ExportDeclaration(export) => self.declaration(&export.declaration),
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                DefaultKind::FunctionDeclaration(function) => self.function(function),
                DefaultKind::ClassDeclaration(class) => self.class(class),
                DefaultKind::TSInterfaceDeclaration(_) => {}
                _ => self.add(None, VarKind::Const),
            },
            Statement::LabeledStatement(it)
                if matches!(it.body, Statement::FunctionDeclaration(_) | Statement::LabeledStatement(_)) =>
            {
                self.statement(&it.body);
            }
            _ if let Some(declaration) = statement.as_declaration() => self.declaration(declaration),
            _ if self.scope != ScopeKind::Block => self.nested(statement),
            _ => {}
        }
    }

    fn declaration(&mut self, declaration: &'a Declaration<'a>) {
        match declaration {
            Declaration::VariableDeclaration(variables) => self.variables(variables),
            Declaration::FunctionDeclaration(function) => self.function(function),
            Declaration::ClassDeclaration(class) => self.class(class),
            Declaration::TSEnumDeclaration(enumeration) if !enumeration.declare => self.found.push(Declared {
                name: enumeration.id.name.as_str(),
                kind: if self.scope == ScopeKind::Module { VarKind::Var } else { VarKind::Let },
                offset: enumeration.id.span.start,
                enumeration: Some(enumeration),
                namespace: None,
            }),
            Declaration::TSNamespaceDeclaration(namespace) if !is_erased(declaration) => {
                self.found.push(declared_namespace(namespace));
            }
            Declaration::TSImportEqualsDeclaration(import) if !is_erased(declaration) => {
                self.add(Some(&import.id), VarKind::Const);
            }
            _ => {}
        }
    }

    fn function(&mut self, function: &Function<'a>) {
        if function.body.is_some() {
            self.add(function.id.as_ref(), VarKind::Function);
        }
    }

    fn class(&mut self, class: &Class<'a>) {
        if !class.declare {
            self.add(class.id.as_ref(), VarKind::Let);
        }
    }

    fn variables(&mut self, variables: &VariableDeclaration<'a>) {
        let kind = match variables.kind {
            _ if variables.declare => return,
            VariableDeclarationKind::Var if self.scope == ScopeKind::Block => return,
            VariableDeclarationKind::Var => VarKind::Var,
            VariableDeclarationKind::Let => VarKind::Let,
            _ => VarKind::Const,
        };
        for id in variables.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers()) {
            self.add(Some(id), kind);
        }
    }

    /// Finds the `var`s inside a statement.
    fn nested(&mut self, statement: &'a Statement<'a>) {
        let (variables, inner) = parts(statement);
        if let Some(variables) = variables.filter(|variables| variables.kind.is_var()) {
            self.variables(variables);
        }
        inner.into_iter().for_each(|statement| self.nested(statement));
    }

    /// Only a default export has no name.
    fn add(&mut self, id: Option<&BindingIdentifier<'a>>, kind: VarKind) {
        let (name, offset) = id.map_or((DEFAULT, 0), |id| (id.name.as_str(), id.span.start));
        self.found.push(Declared { name, kind, offset, enumeration: None, namespace: None });
    }
}

/// The declaration that a statement is or has in its head, and the statements directly inside it.
fn parts<'a>(statement: &'a Statement<'a>) -> (Option<&'a VariableDeclaration<'a>>, Vec<&'a Statement<'a>>) {
    let each_head = |left: &'a ForStatementLeft<'a>| match left {
        ForStatementLeft::VariableDeclaration(variables) => Some(&**variables),
        _ => None,
    };
    match statement {
        Statement::VariableDeclaration(variables) => (Some(&**variables), Vec::new()),
        Statement::BlockStatement(block) => (None, block.body.iter().collect()),
        Statement::IfStatement(arm) => (None, [&arm.consequent].into_iter().chain(&arm.alternate).collect()),
        Statement::WhileStatement(each) => (None, vec![&each.body]),
        Statement::DoWhileStatement(each) => (None, vec![&each.body]),
        Statement::ForStatement(each) => match &each.init {
            Some(ForStatementInit::VariableDeclaration(variables)) => (Some(&**variables), vec![&each.body]),
            _ => (None, vec![&each.body]),
        },
        Statement::ForInStatement(each) => (each_head(&each.left), vec![&each.body]),
        Statement::ForOfStatement(each) => (each_head(&each.left), vec![&each.body]),
        Statement::LabeledStatement(labeled) => (None, vec![&labeled.body]),
        Statement::SwitchStatement(switch) => (None, switch.cases.iter().flat_map(|case| &case.consequent).collect()),
        Statement::TryStatement(attempt) => {
            let catch = attempt.handler.iter().map(|handler| &handler.body);
            let blocks = [&attempt.block].into_iter().chain(catch).chain(&attempt.finalizer);
            (None, blocks.flat_map(|block| &block.body).collect())
        }
        Statement::WithStatement(with) => (None, vec![&with.body]),
        _ => (None, Vec::new()),
    }
}

/// The functions in the blocks of a sloppy body that are a `var` of it too, as no other declaration is in the way.
pub(crate) fn hoisted_from_blocks<'a>(statements: &'a [Statement<'a>]) -> Vec<&'a BindingIdentifier<'a>> {
    let outermost = declared_in(statements, ScopeKind::Block).into_iter().filter(|it| it.kind != VarKind::Function);
    let (mut taken, mut found) = (outermost.map(|it| it.name).collect(), Vec::new());
    statements.iter().for_each(|statement| find_block_functions(statement, &mut taken, &mut found));
    found
}

fn find_block_functions<'a>(
    statement: &'a Statement<'a>,
    taken: &mut Vec<&'a str>,
    found: &mut Vec<&'a BindingIdentifier<'a>>,
) {
    let ((variables, inner), outside) = (parts(statement), taken.len());
    taken.extend(variables.into_iter().flat_map(declared_by_loop).map(|it| it.name));
    if let Statement::TryStatement(attempt) = statement {
        let caught = attempt.handler.iter().flat_map(|it| &it.param).filter(|it| !it.pattern.is_binding_identifier());
        taken.extend(caught.flat_map(|it| it.pattern.get_binding_identifiers()).map(|id| id.name.as_str()));
    }
    if !matches!(statement, Statement::LabeledStatement(_)) {
        found.extend(
            inner
                .iter()
                .filter_map(|statement| match statement {
                    Statement::FunctionDeclaration(it) if !it.generator && !it.r#async => it.id.as_ref(),
                    _ => None,
                })
                .filter(|id| !taken.contains(&id.name.as_str())),
        );
    }
    taken.extend(declared_in(inner.iter().copied(), ScopeKind::Block).iter().map(|it| it.name));
    inner.into_iter().for_each(|statement| find_block_functions(statement, taken, found));
    taken.truncate(outside);
}
