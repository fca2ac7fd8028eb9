//! Drops what the grammar can do without: an argument, an element, a default, an `else`.

use playc_syntax::ast::*;

use super::tree::operands;
use super::{EditChoice, TreeNode, TreeWalk};

pub(super) fn drop_optional_parts(program: &mut Program, choice: &mut EditChoice) {
    program.walk(|node| match node {
        TreeNode::Stmt(stmt) => of_statement(&mut stmt.kind, choice),
        TreeNode::Expr(expr) => of_expression(&mut expr.kind, choice),
        TreeNode::Pattern(pattern) => of_pattern(pattern, choice),
        TreeNode::Function(function) => {
            choice.clear(&mut function.coroutine);
            choice.clear(&mut function.rest);
            choice.clear(&mut function.own_name);
            function.parameters.iter_mut().for_each(|parameter| choice.clear(&mut parameter.default));
        }
        TreeNode::Stmts(_) | TreeNode::Class(_) | TreeNode::Var(_) => {}
    });
}

fn of_statement(stmt: &mut StmtKind, choice: &mut EditChoice) {
    match stmt {
        StmtKind::Declare(declaration) => {
            choice.thin(&mut declaration.bindings, 1);
            for binding in &mut declaration.bindings {
                let unpacked = unpacked(binding);
                choice.replace(binding, unpacked);
            }
            if declaration.keyword != Keyword::Const {
                declaration.bindings.iter_mut().for_each(|(_, value)| choice.clear(value));
            }
        }
        StmtKind::If { arms, otherwise } => {
            choice.clear(otherwise);
            choice.thin(arms, 1);
        }
        StmtKind::For(each) => {
            choice.clear(&mut each.init);
            choice.clear(&mut each.test);
            choice.clear(&mut each.update);
        }
        StmtKind::ForEach(each) if each.over == Iteration::AwaitedValues => {
            choice.replace(&mut each.over, [Iteration::Values])
        }
        StmtKind::Switch(switch) => choice.thin(&mut switch.cases, 0),
        StmtKind::Break(label) | StmtKind::Continue(label) => choice.clear(label),
        StmtKind::Return(value) => choice.clear(value),
        StmtKind::Try(attempt) => {
            if attempt.finally.is_some() {
                choice.clear(&mut attempt.catch);
            }
            if let Some(catch) = &mut attempt.catch {
                choice.clear(&mut attempt.finally);
                choice.clear(&mut catch.parameter);
            }
        }
        _ => {}
    }
}

/// `{ a: x } = { a: y }` and `[x] = [y]` become `x = y`.
fn unpacked((pattern, value): &mut (Pattern, Option<Expr>)) -> Option<(Pattern, Option<Expr>)> {
    let element = match pattern {
        Pattern::Place(_) => return None,
        Pattern::Array { elements, .. } => elements.iter().flatten().next()?,
        Pattern::Object { properties, .. } => &properties.first()?.1,
    };
    Some((element.pattern.clone(), Some(operands(value.as_mut()?).pop()?)))
}

fn of_expression(expr: &mut ExprKind, choice: &mut EditChoice) {
    match expr {
        ExprKind::Template(texts, parts) => {
            choice.thin(parts, 0);
            texts.truncate(parts.len() + 1);
            for text in texts.iter_mut().filter(|text| !text.is_empty()) {
                choice.replace(text, ["".into()]);
            }
        }
        ExprKind::Array(elements) => choice.thin(elements, 0),
        ExprKind::Object(properties) => choice.thin(properties, 0),
        ExprKind::Binary(first, rest) => {
            if rest.len() > 1 && choice.takes() {
                **first = rest.remove(0).1;
            }
            choice.thin(rest, 1);
        }
        ExprKind::Logical(_, operands) | ExprKind::Sequence(operands) => choice.thin(operands, 2),
        ExprKind::Call { arguments, optional, .. } => {
            choice.thin(arguments, 0);
            *optional = *optional && !choice.takes();
        }
        ExprKind::New(_, arguments) | ExprKind::SuperCall(arguments) => choice.thin(arguments, 0),
        ExprKind::BigInt(digits) if digits.len() > 1 => choice.replace(digits, ["0".into(), "1".into()]),
        ExprKind::RegExp { source, flags } => {
            for (text, fewest) in [(flags, 0), (source, 1)] {
                let mut units = text.to_vec();
                choice.thin(&mut units, fewest);
                *text = units.into_iter().collect();
            }
        }
        ExprKind::Suspend(suspension @ Suspension::Delegate, _) => choice.replace(suspension, [Suspension::Yield]),
        ExprKind::Member { optional, .. } => *optional = *optional && !choice.takes(),
        _ => {}
    }
}

fn of_pattern(pattern: &mut Pattern, choice: &mut EditChoice) {
    let (elements, rest): (Vec<&mut Element>, _) = match pattern {
        Pattern::Place(_) => return,
        Pattern::Array { elements, rest } => {
            choice.thin(elements, 0);
            (elements.iter_mut().flatten().collect(), rest)
        }
        Pattern::Object { properties, rest } => {
            choice.thin(properties, 0);
            (properties.iter_mut().map(|(_, element)| element).collect(), rest)
        }
    };
    choice.clear(rest);
    let mut inner = Vec::new();
    for element in elements {
        choice.clear(&mut element.default);
        inner.push(element.pattern.clone());
    }
    choice.replace(pattern, inner);
}
