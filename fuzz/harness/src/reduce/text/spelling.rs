//! Shorter ways to write nearly the same thing.

use oxc_ast::AstKind;
use oxc_ast::ast::{ArrowFunctionBody, BinaryOperator, Expression, Function, VariableDeclarationKind};

use super::Document;
use super::calls::returned_value;
use super::change::TextChange;
use super::syntax::span;

pub(super) fn shorten(document: &Document) -> Vec<TextChange> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let nodes = semantic.nodes();
    nodes
        .iter_enumerated()
        .filter_map(|(id, node)| shorter(document.text, node.kind(), nodes.parent_kind(id)))
        .collect()
}

fn shorter(text: &str, node: AstKind, parent: AstKind) -> Option<TextChange> {
    let (whole, change) = (span(&node), TextChange::new());
    Some(match node {
        AstKind::Function(function) if text[whole.clone()].starts_with("function") => as_arrow(function, parent)?,
        AstKind::ArrowFunctionExpression(arrow) => {
            let ArrowFunctionBody::FunctionBody(body) = &arrow.body else { return None };
            change.hoist(&span(&**body), &span(returned_value(body)?), "")
        }
        AstKind::VariableDeclaration(it) if it.kind == VariableDeclarationKind::Const && !it.declare => {
            change.replace(whole.start..whole.start + "const".len(), "let")
        }
        AstKind::ComputedMemberExpression(member) => {
            change.replace(span(&member.object).end..whole.end, format!(".{}", member.static_property_name()?))
        }
        AstKind::JSXElement(element) if element.children.is_empty() && element.closing_element.is_some() => {
            change.replace(span(&*element.opening_element).end - 1..whole.end, "/>")
        }
        AstKind::NumericLiteral(literal) => change.replace(whole, numeral(literal.value)),
        AstKind::BinaryExpression(sum) => {
            let (left, right) = (number(&sum.left)?, number(&sum.right)?);
            let value = match sum.operator {
                BinaryOperator::Addition => left + right,
                BinaryOperator::Subtraction => left - right,
                BinaryOperator::Multiplication => left * right,
                BinaryOperator::Division => left / right,
                _ => return None,
            };
            change.replace(whole, numeral(value))
        }
        // `if (a) return b; return c` and its kin need more than one node, and are left.
        AstKind::IfStatement(branch) if branch.alternate.is_none() => {
            let oxc_ast::ast::Statement::ExpressionStatement(then) = &branch.consequent else { return None };
            let test = span(&branch.test);
            change.cut(whole.start..test.start).replace(test.end..span(&**then).start, "&&")
        }
        _ => return None,
    })
}

fn as_arrow(function: &Function, parent: AstKind) -> Option<TextChange> {
    let (start, parameters, body) = (span(function).start, span(&*function.params), span(&**function.body.as_ref()?));
    let arrow = TextChange::new().replace(body.start..body.start, "=>");
    Some(match &function.id {
        Some(name) if function.is_declaration() => {
            arrow.replace(start..parameters.start, format!("let {}=", name.name)).replace(body.end..body.end, ";")
        }
        _ if parent.is_callee_with_span(function.span) => {
            arrow.replace(start..parameters.start, "(").replace(body.end..body.end, ")")
        }
        _ => arrow.cut(start..parameters.start),
    })
}

fn number(value: &Expression) -> Option<f64> {
    if let Expression::NumericLiteral(literal) = value.without_parentheses() { Some(literal.value) } else { None }
}

/// `86400000` is `864e5`.
fn numeral(value: f64) -> String {
    let plain = value.to_string();
    let digits = plain.trim_end_matches('0');
    match plain.len() - digits.len() {
        zeros @ 3.. => format!("{digits}e{zeros}"),
        _ => plain,
    }
}
