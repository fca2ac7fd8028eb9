//! Passes that edit a function together with its calls.

use oxc_ast::AstKind;
use oxc_ast::ast::{ArrowFunctionBody, CallExpression, Expression, FormalParameters, FunctionBody, Statement};
use oxc_semantic::{NodeId, Semantic};

use super::Document;
use super::bindings::{operand, substitute};
use super::change::TextChange;
use super::syntax::span;

/// A function whose calls can be seen.
struct Callee<'a> {
    parameters: &'a FormalParameters<'a>,
    /// All that it does, if that is to return a value.
    value: Option<&'a Expression<'a>>,
    calls: Vec<&'a CallExpression<'a>>,
    /// It is written where it is called.
    is_immediate: bool,
}

fn callees<'a>(document: &Document<'a>) -> Vec<Callee<'a>> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let callees = semantic.nodes().iter_enumerated().filter_map(|(id, node)| {
        let (parameters, value, own_name) = match node.kind() {
            AstKind::Function(it) => (&*it.params, returned_value(it.body.as_ref()?), it.id.as_ref()),
            AstKind::ArrowFunctionExpression(it) => match &it.body {
                ArrowFunctionBody::FunctionBody(body) => (&*it.params, returned_value(body), None),
                body => (&*it.params, body.as_expression(), None),
            },
            _ => return None,
        };
        if let Some(call) = call_of(semantic, id) {
            return Some(Callee { parameters, value, calls: vec![call], is_immediate: true });
        }
        let name = match semantic.nodes().parent_kind(id) {
            AstKind::VariableDeclarator(declarator) => declarator.id.get_binding_identifier(),
            _ => own_name,
        };
        let uses = semantic.symbol_references(name?.symbol_id.get()?);
        let calls = uses.filter_map(|reference| call_of(semantic, reference.node_id())).collect();
        Some(Callee { parameters, value, calls, is_immediate: false })
    });
    callees.collect()
}

/// The call that has this node as its callee.
fn call_of<'a>(semantic: &Semantic<'a>, callee: NodeId) -> Option<&'a CallExpression<'a>> {
    let mut outer = semantic.nodes().ancestor_kinds(callee);
    let AstKind::CallExpression(call) = outer.find(|it| !matches!(it, AstKind::ParenthesizedExpression(_)))? else {
        return None;
    };
    (span(&semantic.nodes().kind(callee)).end <= span(&call.callee).end).then_some(call)
}

pub(super) fn returned_value<'a>(body: &'a FunctionBody<'a>) -> Option<&'a Expression<'a>> {
    if let [Statement::ReturnStatement(only)] = &body.statements[..] { only.argument.as_ref() } else { None }
}

/// Drops a parameter with its argument in every call. If they all pass the same, that takes the place of its uses.
pub(super) fn drop_parameters(document: &Document) -> Vec<TextChange> {
    let (text, mut changes) = (document.text, Vec::new());
    let Some(semantic) = &document.semantic else { return changes };
    for Callee { parameters, calls, .. } in callees(document).iter().filter(|callee| !callee.calls.is_empty()) {
        for (index, parameter) in parameters.items.iter().enumerate() {
            let arguments: Vec<_> = calls.iter().filter_map(|call| call.arguments.get(index)).collect();
            let items = arguments.iter().map(|&argument| span(argument)).chain([span(parameter)]);
            let dropped = || items.clone().fold(TextChange::new(), |change, item| change.cut_item(text, item));
            let common =
                arguments.first().filter(|&&first| arguments.iter().all(|&it| text[span(it)] == text[span(first)]));
            let symbol = parameter.pattern.get_binding_identifier().and_then(|name| name.symbol_id.get());
            let value = common.and_then(|argument| argument.as_expression()).map(|value| operand(text, value));
            changes
                .extend(symbol.zip(value).and_then(|(symbol, value)| substitute(semantic, symbol, &value, dropped())));
            changes.push(dropped());
        }
    }
    changes
}

/// `(() => x)()` becomes `x`.
pub(super) fn inline(document: &Document) -> Vec<TextChange> {
    let immediate = callees(document).into_iter().filter(|callee| callee.is_immediate);
    let inlined =
        |callee: Callee| Some(TextChange::new().replace(span(callee.calls[0]), operand(document.text, callee.value?)));
    immediate.filter_map(inlined).collect()
}
