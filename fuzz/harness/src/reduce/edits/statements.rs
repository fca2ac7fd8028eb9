//! Edits of whole statements.

use std::mem::take;

use playc_syntax::ast::*;

use super::tree::{declare, expr, is_builtin, is_constant, is_print, member, number, operands, stmt};
use super::{EditChoice, TreeWalk};

/// From last to first: nothing depends on what follows the first wrong line.
pub(super) fn drop_outermost(program: &mut Program, choice: &mut EditChoice) {
    thin_backwards(&mut program.body.body, choice);
}

pub(super) fn drop_inner(program: &mut Program, choice: &mut EditChoice) {
    for outermost in &mut program.body.body {
        outermost.each_list(|stmts| thin_backwards(stmts, choice));
    }
}

fn thin_backwards(stmts: &mut Vec<Stmt>, choice: &mut EditChoice) {
    stmts.reverse();
    choice.thin(stmts, 0);
    stmts.reverse();
}

pub(super) fn drop_unexecuted(program: &mut Program, choice: &mut EditChoice) {
    program.each_list(|stmts| {
        stmts.retain_mut(|stmt| {
            let exprs = stmt.outer_exprs();
            exprs.is_empty() || exprs.iter().any(|expr| choice.ran(expr)) || !choice.takes()
        });
    });
}

/// Prints a value where it arises, and nothing else. All that only carried it to the output is then dead.
pub(super) fn print_sooner(program: &mut Program, choice: &mut EditChoice) {
    let mut printed = false;
    program.each_list(|stmts| {
        for each in stmts.iter_mut().filter(|each| !is_old_print(each)) {
            if let Some(value) = choice.pick(printable_values(each)) {
                let callee = Box::new(member(expr(ExprKind::Global("console".into())), Key::Named("log".into())));
                let arguments = vec![Argument { value, spread: false }];
                *each = stmt(StmtKind::Expr(expr(ExprKind::Call { callee, arguments, optional: false })));
                printed = true;
            }
        }
    });
    if printed {
        program.each_list(|stmts| stmts.retain(|each| !is_old_print(each)));
    }
}

fn is_old_print(stmt: &Stmt) -> bool {
    matches!(&stmt.kind, StmtKind::Expr(expr) if is_print(expr) && expr.position.is_known())
}

fn printable_values(stmt: &mut Stmt) -> Vec<Expr> {
    let mut values = match &mut stmt.kind {
        StmtKind::Expr(expr) => operands(expr),
        StmtKind::Declare(_) | StmtKind::Return(_) | StmtKind::Throw(_) | StmtKind::If { .. } => stmt.outer_exprs(),
        _ => Vec::new(),
    };
    values.retain(|value| {
        use ExprKind::*;
        let is_object = matches!(value.kind, Array(_) | Object(_) | Function(_) | Class(_) | New(..) | This);
        !is_object && !is_constant(value) && !is_builtin(value)
    });
    values
}

/// Replaces a statement by statements inside it.
pub(super) fn unwrap(program: &mut Program, choice: &mut EditChoice) {
    program.each_list(|stmts| {
        for each in take(stmts) {
            stmts.extend(choice.pick(contents(&each)).unwrap_or_else(|| vec![each]));
        }
    });
}

fn contents(outer: &Stmt) -> Vec<Vec<Stmt>> {
    let evaluate = |expr: &Expr| vec![stmt(StmtKind::Expr(expr.clone()))];
    let mut contents = match &outer.kind {
        StmtKind::Block(block) => vec![block.body.clone()],
        StmtKind::Labeled(_, body) => vec![vec![(**body).clone()]],
        StmtKind::Function(_, function) => vec![straight(&function.body.body)],
        StmtKind::Class(_, class) => {
            let methods = class.members.iter().filter_map(|member| match &member.kind {
                MemberKind::Field(..) => None,
                MemberKind::Method(_, it) | MemberKind::Getter(_, it) | MemberKind::Setter(_, it) => Some(it),
                MemberKind::StaticBlock(it) => Some(it),
            });
            class.constructor.iter().chain(methods).map(|function| straight(&function.body.body)).collect()
        }
        StmtKind::If { arms, otherwise } => {
            let blocks = arms.iter().map(|(_, block)| block).chain(otherwise).map(|block| block.body.clone());
            blocks.chain(arms.iter().map(|(test, _)| evaluate(test))).collect()
        }
        StmtKind::While(test, body) | StmtKind::DoWhile(body, test) => vec![straight(&body.body), evaluate(test)],
        StmtKind::For(each) => vec![each.init.iter().cloned().chain(straight(&each.body.body)).collect()],
        StmtKind::ForEach(each) => {
            let first = member(each.subject.clone(), Key::Computed(Box::new(number(0.0))));
            let turn = [declare(Keyword::Let, each.target.clone(), first)].into_iter().chain(straight(&each.body.body));
            vec![straight(&each.body.body), turn.collect(), evaluate(&each.subject)]
        }
        StmtKind::Switch(switch) => {
            switch.cases.iter().map(|case| straight(&case.body)).chain([evaluate(&switch.subject)]).collect()
        }
        StmtKind::Try(attempt) => {
            let handlers = attempt.catch.iter().map(|catch| &catch.body).chain(&attempt.finally);
            let whole = [&attempt.body].into_iter().chain(&attempt.finally).flat_map(|block| block.body.clone());
            [whole.collect()].into_iter().chain(handlers.map(|block| block.body.clone())).collect()
        }
        StmtKind::Declare(declaration) => declaration.bindings.iter().flat_map(|each| &each.1).map(evaluate).collect(),
        StmtKind::Return(Some(value)) | StmtKind::Throw(value) => vec![evaluate(value)],
        StmtKind::Expr(Expr { kind: ExprKind::Sequence(parts), .. }) => vec![parts.iter().flat_map(evaluate).collect()],
        _ => Vec::new(),
    };
    contents.retain(|stmts| !stmts.is_empty());
    contents
}

/// The statements before the first that leaves the list, and the value of that one.
fn straight(stmts: &[Stmt]) -> Vec<Stmt> {
    let leaves = |each: &Stmt| matches!(each.kind, StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Return(_));
    let mut kept: Vec<Stmt> = stmts.iter().take_while(|each| !leaves(each)).cloned().collect();
    if let Some(StmtKind::Return(Some(value))) = stmts.get(kept.len()).map(|each| &each.kind) {
        kept.push(stmt(StmtKind::Expr(value.clone())));
    }
    kept
}
