//! Edits of expressions.

use fastrand::Rng;
use playc_syntax::ast::BinaryOp::*;
use playc_syntax::ast::*;

use super::expr_ran;
use crate::mutate::constants::{self, pick};
use crate::mutate::editor::Mutator;
use crate::mutate::graft::GraftInputs;
use crate::mutate::survey::Sort;
use crate::mutate::tree::{literal, number};

const ARITHMETIC: &[BinaryOp] = &[Add, Sub, Mul, Div, Rem];
const BITWISE: &[BinaryOp] = &[BitAnd, BitOr, BitXor, Shl, Shr, UShr];
pub const ORDERS: &[BinaryOp] = &[Less, LessEqual, Greater, GreaterEqual, StrictNotEqual];
const EQUALITIES: &[BinaryOp] = &[StrictEqual, StrictNotEqual, LooseEqual, LooseNotEqual];

/// Functions of the library that can stand for each other.
const KINDRED: &[&[&str]] = &[
    &["abs", "floor", "ceil", "round", "trunc", "sign", "sqrt", "fround", "clz32"],
    &["min", "max", "imul"],
    &["isInteger", "isSafeInteger", "isFinite", "isNaN"],
    &["push", "pop", "shift", "unshift"],
    &["charAt", "charCodeAt", "substring", "slice"],
];

pub fn has_operator(editor: &Mutator, expr: &Expr) -> bool {
    use ExprKind::*;
    let has_one = matches!(
        expr.kind,
        Binary(..) | CompoundAssign(..) | Logical(..) | LogicalAssign(..) | Update { .. } | Unary(..)
    );
    has_one && expr_ran(editor, expr)
}

pub fn change_operator(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    let dice = &mut *editor.dice;
    match &mut expr.kind {
        ExprKind::Binary(_, rest) => {
            let (op, _) = dice.choice(rest)?;
            *op = other_operator(dice, *op);
        }
        ExprKind::CompoundAssign(op, ..) => *op = other_operator(dice, *op),
        ExprKind::Logical(op, _) | ExprKind::LogicalAssign(op, ..) => {
            *op = other(dice, &[LogicalOp::And, LogicalOp::Or, LogicalOp::Nullish], op);
        }
        ExprKind::Update { prefix, .. } if dice.bool() => *prefix = !*prefix,
        ExprKind::Update { op, .. } => *op = other(dice, &[UpdateOp::Increment, UpdateOp::Decrement], op),
        ExprKind::Unary(op, _) => {
            *op = other(dice, &[UnaryOp::Negate, UnaryOp::Plus, UnaryOp::BitNot, UnaryOp::Not], op)
        }
        _ => return None,
    }
    Some(())
}

/// Mostly one of the same family.
fn other_operator(dice: &mut Rng, op: BinaryOp) -> BinaryOp {
    let families =
        if EQUALITIES.contains(&op) || ORDERS.contains(&op) { [EQUALITIES, ORDERS] } else { [ARITHMETIC, BITWISE] };
    let own = families.into_iter().find(|family| family.contains(&op)).filter(|_| dice.u8(..4) > 0);
    let family = own.unwrap_or_else(|| pick(dice, &families));
    other(dice, family, &op)
}

pub fn other<T: Clone + PartialEq>(dice: &mut Rng, choices: &[T], old: &T) -> T {
    let others: Vec<_> = choices.iter().filter(|&choice| choice != old).collect();
    dice.choice(others).unwrap_or(old).clone()
}

pub fn has_parts(editor: &Mutator, expr: &Expr) -> bool {
    use ExprKind::*;
    let has_some = matches!(expr.kind, Binary(..) | Conditional(_) | Call { .. } | New(..) | Array(_) | Object(_));
    has_some && expr_ran(editor, expr)
}

/// Swaps, drops or repeats operands, arguments, elements or properties.
pub fn change_parts(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    let dice = &mut *editor.dice;
    match &mut expr.kind {
        ExprKind::Binary(first, _) if dice.u8(..3) == 0 => *expr = (**first).clone(),
        ExprKind::Binary(first, rest) => std::mem::swap(&mut **first, &mut rest.first_mut()?.1),
        ExprKind::Conditional(parts) => parts.swap(1, 2),
        ExprKind::Call { arguments, .. } | ExprKind::New(_, arguments) => stir(dice, arguments)?,
        ExprKind::Array(elements) if dice.u8(..4) == 0 => *dice.choice(elements)? = None,
        ExprKind::Array(elements) => stir(dice, elements)?,
        ExprKind::Object(properties) => stir(dice, properties)?,
        _ => return None,
    }
    Some(())
}

fn stir<T: Clone>(dice: &mut Rng, items: &mut Vec<T>) -> Option<()> {
    let (one, another) = (dice.choice(0..items.len())?, dice.choice(0..items.len())?);
    match dice.u8(..4) {
        0 => drop(items.remove(one)),
        1 => items.extend(vec![items[one].clone(); pick(dice, &[1, 1, 2, 8, 17])]),
        2 => items[another] = items[one].clone(),
        _ => items.swap(one, another),
    }
    Some(())
}

pub fn is_constant(editor: &Mutator, expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Literal(_)) && expr_ran(editor, expr)
}

pub fn change_constant(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    let dice = &mut *editor.dice;
    *expr = match (&expr.kind, dice.u8(..16)) {
        (&ExprKind::Literal(Literal::Number(value)), 0..7) => number(constants::neighbour(dice, value)),
        (ExprKind::Literal(Literal::Number(_)), 7..12) => number(constants::edge(dice)),
        (ExprKind::Literal(Literal::Number(_)), 12..14) => number(constants::small(dice)),
        (ExprKind::Literal(Literal::Number(_)), 14) => number(constants::size(dice)),
        (ExprKind::Literal(Literal::String(_)), 0..14) => constants::text(dice),
        (ExprKind::Literal(Literal::Boolean(value)), 0..14) => literal(Literal::Boolean(!value)),
        _ => constants::primitive(dice),
    };
    Some(())
}

fn variable(expr: &mut Expr) -> Option<&mut VarId> {
    match &mut expr.kind {
        ExprKind::Var(var)
        | ExprKind::CompoundAssign(_, Place::Var(var), _)
        | ExprKind::Update { place: Place::Var(var), .. } => Some(var),
        ExprKind::Assign(target, _) => match &mut **target {
            Pattern::Place(Place::Var(var)) => Some(var),
            _ => None,
        },
        _ => None,
    }
}

pub fn is_variable(editor: &Mutator, expr: &Expr) -> bool {
    use ExprKind::*;
    matches!(expr.kind, Var(_) | Assign(..) | CompoundAssign(..) | Update { .. }) && expr_ran(editor, expr)
}

/// Reads or writes another variable of the same sort.
pub fn change_variable(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    let is_read = matches!(expr.kind, ExprKind::Var(_));
    let var = variable(expr)?;
    let (sort, name) = (editor.survey.sort_of_variable(*var), editor.vars[*var].name.clone());
    *var =
        editor.variable(|found, new| found == sort && new.name != name && (is_read || new.kind != VarKind::Const))?;
    Some(())
}

pub fn has_name(editor: &Mutator, expr: &Expr) -> bool {
    let member = if let ExprKind::Call { callee, .. } = &expr.kind { callee } else { expr };
    let ExprKind::Member { key: Key::Named(name), .. } = &member.kind else { return false };
    !name.is("log") && expr_ran(editor, expr)
}

/// Reads another property, or calls a kindred function of the library.
pub fn change_name(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    match &mut expr.kind {
        ExprKind::Member { key: Key::Named(name), .. } => *name = other(editor.dice, &editor.survey.keys, name),
        ExprKind::Call { callee, .. } => {
            let ExprKind::Member { key: Key::Named(name), .. } = &mut callee.kind else { return None };
            let kin = KINDRED.iter().find(|kin| kin.iter().any(|each| name.is(each)))?;
            *name = pick(editor.dice, kin).into();
        }
        _ => return None,
    }
    Some(())
}

pub fn has_sort(editor: &Mutator, expr: &Expr) -> bool {
    editor.survey.sort_of(expr).is_some_and(|sort| sort != Sort::Function) && expr_ran(editor, expr)
}

pub fn wrap(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    let family = match editor.survey.sort_of(expr)? {
        Sort::Number => "number",
        Sort::Text => "text",
        Sort::Truth => "truth",
        Sort::Object | Sort::Function => "object",
    };
    *expr = editor.expression(family, GraftInputs { value: Some(expr.clone()), ..GraftInputs::default() })?;
    Some(())
}

/// Puts in its place a value of the same sort that the program has nearby.
pub fn replace(editor: &mut Mutator, expr: &mut Expr) -> Option<()> {
    *expr = editor.value(editor.survey.sort_of(expr))?;
    Some(())
}
