//! What a file's text asks for besides its `import` declarations.

use oxc_ast::AstKind;
use oxc_ast::ast::{self as js, Expression, Statement};
use oxc_ast_visit::Visit;
use oxc_semantic::Scoping;
use rustc_hash::FxHashSet;

use super::RequestKind;
use super::interface::ModuleRequest;

#[derive(Default)]
pub(crate) struct Survey<'a> {
    /// The names that it uses and does not declare.
    pub free_names: FxHashSet<&'a str>,
    /// Its strings, and the names of its members and keys.
    pub members: FxHashSet<&'a str>,
    pub console_members: FxHashSet<&'a str>,
    /// It gives options to a `toLocale...` method or to `localeCompare`.
    pub localizes: bool,
    /// It names the `normalize` of something other than `path`, and whether it has a member of its own by that name.
    pub uses_normalize: bool,
    pub defines_normalize: bool,
    pub has_module_syntax: bool,
    pub has_meta: bool,
    pub awaits_at_top: bool,
    /// It gives `console` something that may be a namespace.
    pub may_print_namespace: bool,
    /// `import x = require()` or `export =`
    has_common_syntax: bool,
}

impl<'a> Survey<'a> {
    /// Adds each `require` and `import()` of a literal to `requests`.
    pub(super) fn of(tree: &'a js::Program<'a>, scoping: &Scoping, requests: &mut Vec<ModuleRequest<'a>>) -> Self {
        let mut search =
            Surveyor { found: Self::default(), scoping, requests, namespaces: Vec::new(), functions: 0, attempts: 0 };
        search.visit_program(tree);
        search.found.has_module_syntax |=
            search.found.has_meta || search.found.awaits_at_top || tree.body.iter().any(is_module_item);
        search.found
    }

    pub fn uses_common(&self) -> bool {
        self.has_common_syntax || ["require", "module", "exports"].iter().any(|name| self.free_names.contains(name))
    }
}

fn is_module_item(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(it) => it.import_kind.is_value(),
        Statement::ExportDeclaration(it) => !crate::lower::is_erased(&it.declaration),
        Statement::TSExportAssignment(_) | Statement::TSNamespaceExportDeclaration(_) => false,
        _ => statement.is_module_declaration(),
    }
}

/// The literal in `require("name")`. A bundler or `createRequire` may have made the function, under a longer name.
pub(crate) fn required<'a>(call: &js::CallExpression<'a>) -> Option<&'a str> {
    let name = match call.callee.get_inner_expression() {
        Expression::Identifier(id) => id.name.as_str(),
        other => other.as_member_expression()?.static_property_name()?,
    };
    let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let [only] = &call.arguments[..] else { return None };
    (stem.ends_with("require") || stem.ends_with("Require")).then(|| specifier(only.as_expression()?))?
}

pub(crate) fn specifier<'a>(expression: &Expression<'a>) -> Option<&'a str> {
    match expression.get_inner_expression() {
        Expression::StringLiteral(it) => Some(it.value.as_str()),
        Expression::TemplateLiteral(it) => Some(it.single_quasi()?.as_str()),
        _ => None,
    }
}

struct Surveyor<'a, 's> {
    found: Survey<'a>,
    scoping: &'s Scoping,
    requests: &'s mut Vec<ModuleRequest<'a>>,
    namespaces: Vec<&'a str>,
    /// How many functions, and how many `try` statements, enclose this place.
    functions: u32,
    attempts: u32,
}

impl<'a> Surveyor<'a, '_> {
    fn is_free(&self, id: &js::IdentifierReference) -> bool {
        let symbol = self.scoping.get_reference(id.reference_id()).symbol_id();
        symbol.is_none_or(|symbol| self.scoping.symbol_flags(symbol).is_ambient())
    }

    fn request(&mut self, kind: RequestKind, specifier: &'a str, offset: u32, is_optional: bool) {
        self.requests.push(ModuleRequest { is_optional, ..ModuleRequest::new(kind, specifier, offset) });
    }

    fn call(&mut self, call: &js::CallExpression<'a>) {
        if let Some(specifier) = required(call) {
            let is_sure =
                matches!(&call.callee, Expression::Identifier(id) if id.name == "require" && self.is_free(id));
            self.request(RequestKind::Require, specifier, call.span.start, self.attempts > 0 || !is_sure);
        }
        let is_namespace = |it: &js::Argument| matches!(it, js::Argument::Identifier(id) if self.namespaces.contains(&id.name.as_str()));
        let method = call.callee.as_member_expression().and_then(js::MemberExpression::static_property_name);
        self.found.localizes |= matches!(method, Some("toLocaleString" | "toLocaleDateString" | "toLocaleTimeString"))
            && call.arguments.len() > 1
            || method == Some("localeCompare") && call.arguments.len() > 2;
        let prints = call.callee.as_member_expression().is_some_and(|it| it.object().is_specific_id("console"));
        self.found.may_print_namespace |= prints && call.arguments.iter().any(is_namespace);
    }
}

impl<'a> Visit<'a> for Surveyor<'a, '_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => self.functions += 1,
            AstKind::TryStatement(_) => self.attempts += 1,
            AstKind::IdentifierReference(id)
                if self.is_free(id) && self.scoping.get_reference(id.reference_id()).is_value() =>
            {
                self.found.free_names.insert(id.name.as_str());
            }
            AstKind::IdentifierName(id) => _ = self.found.members.insert(id.name.as_str()),
            AstKind::StringLiteral(it) => _ = self.found.members.insert(it.value.as_str()),
            AstKind::ImportNamespaceSpecifier(it) => self.namespaces.push(it.local.name.as_str()),
            AstKind::StaticMemberExpression(it) if it.object.is_specific_id("console") => {
                self.found.console_members.insert(it.property.name.as_str());
            }
            AstKind::StaticMemberExpression(it) if it.property.name == "normalize" => {
                self.found.uses_normalize |= !it.object.is_specific_id("path");
            }
            AstKind::MethodDefinition(js::MethodDefinition { key, .. })
            | AstKind::ObjectProperty(js::ObjectProperty { key, .. }) => {
                self.found.defines_normalize |= key.is_specific_id("normalize");
            }
            AstKind::CallExpression(call) => self.call(call),
            AstKind::ImportExpression(import) if let Some(specifier) = specifier(&import.source) => {
                self.found.may_print_namespace = true;
                self.request(RequestKind::Dynamic, specifier, import.span.start, true);
            }
            AstKind::TSImportEqualsDeclaration(import) if import.import_kind.is_value() => {
                if let js::TSModuleReference::ExternalModuleReference(it) = &import.module_reference {
                    self.found.has_common_syntax = true;
                    self.request(RequestKind::Require, it.expression.value.as_str(), it.span.start, false);
                }
            }
            AstKind::TSExportAssignment(_) => self.found.has_common_syntax = true,
            AstKind::ImportMeta(_) => self.found.has_meta = true,
            AstKind::AwaitExpression(_) => self.found.awaits_at_top |= self.functions == 0,
            AstKind::ForOfStatement(it) => self.found.awaits_at_top |= it.r#await && self.functions == 0,
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => self.functions -= 1,
            AstKind::TryStatement(_) => self.attempts -= 1,
            _ => {}
        }
    }
}
