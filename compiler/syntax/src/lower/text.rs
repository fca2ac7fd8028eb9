//! The text that `toString` gives of a function or class. Node rewrites what holds TypeScript, so that has none.

use oxc_ast::AstKind;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Lowerer;
use crate::ast::SourceText;

impl Lowerer<'_, '_> {
    pub(super) fn find_type_syntax(&mut self) {
        let (tree, mut search) = (self.graph.modules[self.file].tree, TypeSyntaxSearch(Vec::new()));
        if self.library.is_some() && tree.source_type.is_typescript() {
            search.visit_program(tree);
            search.0.sort_unstable();
        }
        self.type_offsets = search.0;
    }

    pub(super) fn source_text(&self, Span { start, end, .. }: Span) -> Option<SourceText> {
        let next = self.type_offsets.get(self.type_offsets.partition_point(|&offset| offset < start));
        (self.library.is_some() && next.is_none_or(|&offset| offset >= end)).then_some(SourceText { start, end })
    }

    /// The text of a static method starts after the keyword.
    pub(super) fn after_static(&self, span: Span) -> Span {
        let member = span.source_text(self.graph.modules[self.file].tree.source_text);
        let mut rest = member.strip_prefix("static").unwrap_or(member).trim_start();
        while let Some(closing) = [("//", "\n"), ("/*", "*/")].iter().find(|(opening, _)| rest.starts_with(opening)) {
            rest = rest[2..].split_once(closing.1).map_or("", |(_, after)| after).trim_start();
        }
        Span::new(span.end - rest.len() as u32, span.end)
    }
}

struct TypeSyntaxSearch(Vec<u32>);

impl<'a> Visit<'a> for TypeSyntaxSearch {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let is_typescript = match node {
            // These end in their types, and may start with a function that has none.
            AstKind::TSAsExpression(_) | AstKind::TSSatisfiesExpression(_) | AstKind::TSNonNullExpression(_) => {
                return self.0.push(node.span().end - 1);
            }
            AstKind::TSTypeAnnotation(_)
            | AstKind::TSTypeAssertion(_)
            | AstKind::TSThisParameter(_)
            | AstKind::TSTypeParameterDeclaration(_)
            | AstKind::TSTypeParameterInstantiation(_)
            | AstKind::TSTypeAliasDeclaration(_)
            | AstKind::TSInterfaceDeclaration(_)
            | AstKind::TSEnumDeclaration(_)
            | AstKind::TSNamespaceDeclaration(_)
            | AstKind::TSClassImplements(_) => true,
            AstKind::Function(it) => it.body.is_none(),
            AstKind::Class(it) => it.r#abstract || it.declare,
            AstKind::VariableDeclaration(it) => it.declare,
            AstKind::FormalParameter(it) => it.optional || it.has_modifier(),
            AstKind::MethodDefinition(it) => it.accessibility.is_some() || it.r#override || it.optional,
            AstKind::PropertyDefinition(it) => {
                it.accessibility.is_some() || it.r#override || it.optional || it.readonly || it.declare || it.definite
            }
            _ => false,
        };
        if is_typescript {
            self.0.push(node.span().start);
        }
    }
}
