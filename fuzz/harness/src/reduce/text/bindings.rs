//! Passes that follow a name from its declaration to its uses.

use indexmap::IndexMap;
use oxc_ast::AstKind;
use oxc_ast::ast::{BindingPattern, Expression};
use oxc_semantic::{Reference, Semantic, SymbolId};
use rustc_hash::FxHashSet;

use super::Document;
use super::change::{Span, TextChange};
use super::outline::{TextPart, TextRole};
use super::parts::without;
use super::syntax::span;
use super::tokens::words;

pub(super) fn uses(semantic: &Semantic, symbol: SymbolId) -> impl Iterator<Item = Span> {
    semantic.symbol_references(symbol).map(|reference| span(&semantic.reference_span(reference)))
}

fn holds(outer: &Span, inner: &Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// The parts that hold a symbol's declaration, from the inside out.
fn around<'d>(
    document: &'d Document,
    semantic: &Semantic,
    symbol: SymbolId,
) -> impl Iterator<Item = (usize, &'d TextPart)> {
    let parts = &document.outline.parts;
    let declaration = semantic.scoping().symbol_declaration(symbol).index();
    std::iter::successors(Some(declaration), |&index| Some(parts[index].parent))
        .take_while(|&index| index > 0)
        .map(|index| (index, &parts[index]))
}

/// For each part, whether it declares a name that is used outside it.
pub(super) fn declaring_used_names(document: &Document) -> Vec<bool> {
    let mut is_needed = vec![false; document.outline.parts.len()];
    let Some(semantic) = &document.semantic else { return is_needed };
    for symbol in semantic.scoping().symbol_ids() {
        let Some(all) = uses(semantic, symbol).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else { continue };
        for (index, _) in around(document, semantic, symbol).take_while(|(_, part)| !holds(&part.span, &all)) {
            is_needed[index] = true;
        }
    }
    is_needed
}

/// The part that goes with a symbol's declaration and holds nothing else.
fn declaration<'d>(document: &'d Document, semantic: &Semantic, symbol: SymbolId) -> Option<(usize, &'d TextPart)> {
    let mut parts = around(document, semantic, symbol);
    match semantic.symbol_declaration(symbol).kind() {
        AstKind::VariableDeclarator(_) => parts.take(2).find(|(_, part)| part.role.can_go()),
        AstKind::FormalParameter(_) | AstKind::FormalParameterRest(_) => None,
        AstKind::ImportDefaultSpecifier(_) | AstKind::ImportNamespaceSpecifier(_) => parts.nth(1),
        kind if kind.is_declaration() || matches!(kind, AstKind::ImportSpecifier(_)) => parts.next(),
        _ => None,
    }
    .filter(|(_, part)| part.role.can_go())
}

pub(super) fn drop_unused(document: &Document) -> Vec<TextChange> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let (is_needed, parts) = (declaring_used_names(document), &document.outline.parts);
    let declarations = semantic.scoping().symbol_ids().filter_map(|symbol| declaration(document, semantic, symbol));
    // A list of declarators cannot be empty, so its statement comes first.
    let with_statement = declarations.flat_map(|(index, part)| {
        let is_in_statement = part.role == TextRole::Item && parts[part.parent].role == TextRole::Statement;
        is_in_statement.then_some(part.parent).into_iter().chain([index])
    });
    let mut unused: Vec<_> = with_statement.filter(|&index| !is_needed[index]).collect();
    unused.sort_unstable();
    unused.dedup();
    unused.into_iter().map(|index| without(document, &parts[index])).collect()
}

/// Puts the value of a variable, a function or a type in the place of its uses.
pub(super) fn inline(document: &Document) -> Vec<TextChange> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let inlined = |symbol| {
        let (_, part) = declaration(document, semantic, symbol)?;
        let value = match semantic.symbol_declaration(symbol).kind() {
            AstKind::VariableDeclarator(it) if matches!(it.id, BindingPattern::BindingIdentifier(_)) => {
                operand(document.text, it.init.as_ref()?)
            }
            AstKind::TSTypeAliasDeclaration(alias) => document.text[span(&alias.type_annotation)].into(),
            AstKind::Function(_) | AstKind::Class(_) => {
                let name = span(&semantic.scoping().symbol_span(symbol));
                format!(
                    "({}{})",
                    document.text[part.span.start..name.start].trim_end(),
                    &document.text[name.end..part.span.end]
                )
            }
            _ => return None,
        };
        substitute(semantic, symbol, &value, without(document, part))
    };
    semantic.scoping().symbol_ids().filter_map(inlined).collect()
}

/// The references to each name that is assigned to and never declared, as in a script that has lost a `var`.
fn implicit_globals<'s>(semantic: &'s Semantic) -> Vec<Vec<&'s Reference>> {
    let scoping = semantic.scoping();
    let names = scoping.root_unresolved_references().values();
    let mut globals: Vec<Vec<_>> = names.map(|ids| ids.iter().map(|&id| scoping.get_reference(id)).collect()).collect();
    globals.retain(|references| references.iter().any(|it| it.is_write()));
    globals.sort_by_key(|references| semantic.reference_span(references[0]).start);
    globals
}

/// Puts the value of a global that one statement assigns in the place of its uses.
pub(super) fn inline_globals(document: &Document) -> Vec<TextChange> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let inlined = |references: Vec<&Reference>| {
        let (writes, reads): (Vec<&Reference>, Vec<_>) = references.into_iter().partition(|it| it.is_write());
        let [write] = writes[..] else { return None };
        let mut outer = semantic.nodes().ancestor_kinds(write.node_id());
        let (AstKind::AssignmentExpression(assignment), AstKind::ExpressionStatement(statement)) =
            (outer.next()?, outer.next()?)
        else {
            return None;
        };
        let (value, places) = (operand(document.text, &assignment.right), reads.iter());
        let places = places.map(|read| span(&semantic.reference_span(read)));
        is_worth_copying(&value, reads.len())
            .then(|| places.fold(TextChange::new().cut(span(statement)), |change, place| change.replace(place, &value)))
    };
    implicit_globals(semantic).into_iter().filter_map(inlined).collect()
}

/// Many copies of a long value would only be thrown away.
fn is_worth_copying(value: &str, copies: usize) -> bool {
    copies == 1 || copies > 1 && value.len() < 16
}

/// Adds to `change` the replacement of each use of a symbol, if it has some and is never assigned to.
pub(super) fn substitute(semantic: &Semantic, symbol: SymbolId, value: &str, change: TextChange) -> Option<TextChange> {
    (!semantic.scoping().symbol_is_mutated(symbol) && is_worth_copying(value, uses(semantic, symbol).count()))
        .then(|| uses(semantic, symbol).fold(change, |change, place| change.replace(place, value)))
}

/// The text of an expression, in parentheses unless it binds tightly.
pub(super) fn operand(text: &str, value: &Expression) -> String {
    use Expression::*;
    let is_tight = value.is_literal()
        || value.is_member_expression()
        || matches!(value, Identifier(_) | ThisExpression(_) | CallExpression(_) | ArrayExpression(_))
        || matches!(value, ParenthesizedExpression(_) | TemplateLiteral(_) | JSXElement(_) | JSXFragment(_));
    if is_tight { text[span(value)].into() } else { format!("({})", &text[span(value)]) }
}

/// `a` to `z`, `A` to `Z`, then pairs of letters, but for those that are taken.
fn fresh_names(taken: FxHashSet<&str>) -> impl Iterator<Item = String> {
    let letters = || ('a'..='z').chain('A'..='Z');
    // No keyword has a capital.
    let pairs = letters().flat_map(|first| ('A'..='Z').map(move |second| format!("{first}{second}")));
    letters().map(String::from).chain(pairs).filter(move |name| !taken.contains(&**name))
}

/// Gives each group of places a name that occurs nowhere else.
fn rename_each(text: &str, groups: impl Iterator<Item = Vec<Span>>) -> Vec<TextChange> {
    let mut fresh = fresh_names(words(text).map(|word| &text[word]).collect()).peekable();
    let renamed = groups.filter_map(|places| {
        let name = fresh.next_if(|name| name.len() < places[0].len())?;
        Some(places.into_iter().fold(TextChange::new(), |change, place| change.replace(place, &name)))
    });
    renamed.collect()
}

/// Where each symbol or implicit global is declared or used, in the order of the declarations.
fn symbol_places(document: &Document) -> Vec<Vec<Span>> {
    let Some(semantic) = &document.semantic else { return Vec::new() };
    let places = |symbol| {
        let again = semantic.scoping().symbol_redeclarations(symbol).iter().skip(1).map(|it| span(&it.span));
        [span(&semantic.scoping().symbol_span(symbol))].into_iter().chain(again).chain(uses(semantic, symbol)).collect()
    };
    let mut symbols: Vec<Vec<Span>> = semantic.scoping().symbol_ids().map(places).collect();
    let globals = implicit_globals(semantic).into_iter();
    symbols.extend(globals.map(|references| references.iter().map(|it| span(&semantic.reference_span(it))).collect()));
    symbols.sort_by_key(|places| places[0].start);
    symbols
}

pub(super) fn rename_symbols(document: &Document) -> Vec<TextChange> {
    rename_each(document.text, symbol_places(document).into_iter())
}

/// Renames a word wherever it stands: a property, a global, a label, or anything in another language.
pub(super) fn rename_words(document: &Document) -> Vec<TextChange> {
    let text = document.text;
    let mut groups: IndexMap<&str, Vec<Span>> = IndexMap::new();
    for word in words(text).filter(|word| !text[word.clone()].starts_with(char::is_numeric)) {
        groups.entry(&text[word.clone()]).or_default().push(word);
    }
    if document.must_parse && document.semantic.is_some() {
        groups.retain(|word, _| !oxc_syntax::keyword::is_reserved_keyword(word));
    }
    rename_each(text, groups.into_values())
}

/// Hands out the short names again, in order, so that programs that differ only in those become equal.
pub(super) fn order_names(document: &Document) -> Vec<TextChange> {
    let mut symbols = symbol_places(document);
    symbols.retain(|places| places[0].len() <= 2);
    let own: FxHashSet<_> = symbols.iter().flatten().map(|place| place.start).collect();
    let others = words(document.text).filter(|word| !own.contains(&word.start)).map(|word| &document.text[word]);
    let named = symbols.into_iter().zip(fresh_names(others.collect()));
    let places = named.flat_map(|(places, name)| places.into_iter().map(move |place| (place, name.clone())));
    vec![places.fold(TextChange::new(), |change, (place, name)| change.replace(place, name))]
}
