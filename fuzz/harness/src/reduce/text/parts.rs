//! Passes over the outline, which are the same for every language.

use std::iter::successors;

use super::change::TextChange;
use super::outline::{TextPart, TextRole};
use super::{Document, bindings};

/// How far down a part is searched for something to take its place.
const REACH: usize = 12;

/// Leaves alone what declares a name that is in use: that can seldom go, and goes as unused once it can.
pub(super) fn drop_free(document: &Document) -> Vec<TextChange> {
    let is_needed = bindings::declaring_used_names(document);
    drop_parts(document, |index| !is_needed[index])
}

pub(super) fn drop_any(document: &Document) -> Vec<TextChange> {
    drop_parts(document, |_| true)
}

/// From last to first, so that uses go before what they use.
fn drop_parts(document: &Document, is_eligible: impl Fn(usize) -> bool) -> Vec<TextChange> {
    let parts = document.outline.parts.iter().enumerate().rev();
    let eligible = parts.filter(|(index, part)| part.role.can_go() && is_eligible(*index));
    eligible.map(|(_, part)| without(document, part).at_level(part.level)).collect()
}

pub(super) fn without(document: &Document, part: &TextPart) -> TextChange {
    match part.role {
        TextRole::Item => TextChange::new().cut_item(document.text, part.span.clone()),
        _ => TextChange::new().cut(part.span.clone()),
    }
}

/// Replaces a statement or an item by one that is nested in its bulk, or by the contents of such a block.
pub(super) fn unwrap(document: &Document) -> Vec<TextChange> {
    let outline = &document.outline;
    let mut changes = Vec::new();
    for outer in outline.parts.iter().filter(|part| matches!(part.role, TextRole::Statement | TextRole::Item)) {
        let bulk = successors(Some(outer), |part| outline.largest_child(part)).take(REACH);
        let inner = bulk.filter_map(|part| match (outer.role, part.role) {
            (TextRole::Statement, TextRole::Block | TextRole::Statement)
                if document.text[part.span.clone()].starts_with('{') =>
            {
                Some(part.span.start + 1..part.span.end - 1)
            }
            _ if part.span == outer.span => None,
            (TextRole::Statement, TextRole::Statement | TextRole::Body) | (TextRole::Item, TextRole::Item) => {
                Some(part.span.clone())
            }
            _ => None,
        });
        let end = |inner: &std::ops::Range<usize>| {
            let is_ended = outer.role == TextRole::Item || document.text[inner.clone()].trim_end().ends_with(';');
            if is_ended || outer.span.end == document.text.len() { "" } else { ";" }
        };
        changes.extend(inner.take(2).map(|inner| TextChange::new().hoist(&outer.span, &inner, end(&inner))));
    }
    changes
}

/// Replaces a part by one that is so many steps inside it, the largest first.
pub(super) fn hoist<const STEPS: usize>(document: &Document) -> Vec<TextChange> {
    let parts = &document.outline.parts;
    let mut changes = Vec::new();
    for outer in parts.iter().skip(1).filter(|part| part.role != TextRole::Block) {
        let mut children = vec![outer];
        for _ in 0..STEPS {
            children = children.iter().flat_map(|part| &part.children).map(|&child| &parts[child]).collect();
        }
        children.sort_by_key(|child| std::cmp::Reverse(child.span.len()));
        let is_statement = matches!(outer.role, TextRole::Statement | TextRole::Body);
        for child in children {
            let needs_end = is_statement && !matches!(child.role, TextRole::Body | TextRole::Block);
            changes.push(TextChange::new().hoist(&outer.span, &child.span, if needs_end { ";" } else { "" }));
        }
    }
    changes
}

/// Puts the least that the grammar asks for in the place of a part.
pub(super) fn stub(document: &Document) -> Vec<TextChange> {
    let parts = document.outline.parts.iter().enumerate().skip(1);
    let stubs = parts.flat_map(|(index, part)| {
        let stubs: &[&str] = match part.role {
            TextRole::Statement | TextRole::Optional => &[],
            TextRole::Block | TextRole::Body => &[";"],
            _ if !document.is_value(index) => &[],
            TextRole::Item | TextRole::Operand => &["0"],
        };
        stubs.iter().map(|&stub| TextChange::new().replace(part.span.clone(), stub))
    });
    stubs.collect()
}

/// For the values that zero cannot stand for: a true one, an object, a callee.
pub(super) fn stub_otherwise(document: &Document) -> Vec<TextChange> {
    let parts = document.outline.parts.iter().enumerate().skip(1);
    let values = parts
        .filter(|(index, part)| matches!(part.role, TextRole::Item | TextRole::Operand) && document.is_value(*index));
    let stubs =
        |(_, part): (usize, &TextPart)| ["1", "[]"].map(|stub| TextChange::new().replace(part.span.clone(), stub));
    values.filter(|(_, part)| part.span.len() > 1).flat_map(stubs).collect()
}
