//! Passes that need no structure: over lines, brackets, tokens, characters and white space.

use oxc_ast::AstKind;

use super::Document;
use super::change::{Span, TextChange, apply};
use super::outline::pairs;
use super::syntax::{Language, span};

pub(super) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Words, stretches of white space, and single other characters.
fn pieces(text: &str) -> impl Iterator<Item = Span> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let first = rest.chars().next()?;
        let after = match first {
            _ if is_word(first) => rest.trim_start_matches(is_word),
            _ if first.is_whitespace() => rest.trim_start(),
            _ => &rest[first.len_utf8()..],
        };
        let piece = start..text.len() - after.len();
        start = piece.end;
        Some(piece)
    })
}

pub(super) fn words(text: &str) -> impl Iterator<Item = Span> {
    pieces(text).filter(|piece| text[piece.clone()].starts_with(is_word))
}

fn is_blank(text: &str, piece: &Span) -> bool {
    text[piece.clone()].starts_with(char::is_whitespace)
}

pub(super) fn drop_comments(document: &Document) -> Vec<TextChange> {
    let comments = document.semantic.iter().flat_map(|semantic| semantic.comments());
    comments.map(|comment| TextChange::new().cut(span(&comment.span))).collect()
}

pub(super) fn drop_lines(document: &Document) -> Vec<TextChange> {
    let mut end = 0;
    let lines = document.text.split_inclusive('\n').map(|line| {
        end += line.len();
        TextChange::new().cut_exactly(end - line.len()..end)
    });
    lines.collect()
}

/// Drops a pair of brackets or quotes, or what is between them, or both.
pub(super) fn drop_brackets(document: &Document) -> Vec<TextChange> {
    let ways = |pair: Span| {
        let inside = pair.start + 1..pair.end - 1;
        [
            TextChange::new().cut(pair.clone()),
            TextChange::new().cut(inside.clone()),
            TextChange::new().hoist(&pair, &inside, ""),
        ]
    };
    pairs(document.text).0.into_iter().flat_map(ways).collect()
}

/// Joins two blocks that follow each other, such as the bodies of two methods.
pub(super) fn join_blocks(document: &Document) -> Vec<TextChange> {
    let text = document.text;
    let seam = |end: usize| {
        let next = end + 1 + text[end + 1..].find(['{', '}'])?;
        text[next..].starts_with('{').then(|| TextChange::new().replace(end..next + 1, ";"))
    };
    text.match_indices('}').filter_map(|(end, _)| seam(end)).collect()
}

/// Drops so many tokens in a row.
pub(super) fn drop_tokens<const COUNT: usize>(document: &Document) -> Vec<TextChange> {
    let tokens: Vec<_> = pieces(document.text).filter(|piece| !is_blank(document.text, piece)).collect();
    tokens.windows(COUNT).map(|row| TextChange::new().cut(row[0].start..row[COUNT - 1].end)).collect()
}

/// A name in a program that must parse is only trimmed: renaming does the rest.
pub(super) fn drop_characters(document: &Document) -> Vec<TextChange> {
    let mut is_spared = vec![false; document.text.len()];
    for node in document.semantic.iter().filter(|_| document.must_parse).flat_map(|semantic| semantic.nodes().iter()) {
        if node.kind().is_identifier() || matches!(node.kind(), AstKind::IdentifierName(_) | AstKind::JSXIdentifier(_))
        {
            let name = span(&node.kind());
            is_spared.iter_mut().take(name.end.saturating_sub(1)).skip(name.start + 1).for_each(|it| *it = true);
        }
    }
    let cuts = document.text.char_indices().map(|(start, character)| start..start + character.len_utf8());
    cuts.filter(|cut| !is_spared[cut.end - 1]).map(|cut| TextChange::new().cut_exactly(cut)).collect()
}

/// Leaves a space between words, and a line break where it may end a statement. Strings are left for later.
pub(super) fn squeeze(document: &Document) -> Vec<TextChange> {
    let text = document.text;
    let mut is_quoted = vec![false; text.len()];
    for string in pairs(text).0.into_iter().filter(|pair| text[pair.clone()].starts_with(['"', '\''])) {
        is_quoted[string].fill(true);
    }
    let least = |blank: Span| {
        let (before, after) = (&text[..blank.start], &text[blank.end..]);
        let goes_on = before.ends_with(['{', '(', '[', ',', ';', ':', '=', '?', '&', '|'])
            || after.starts_with(['{', '}', ')', ']', '.', ',', ';', ':', '=', '?', '&', '|']);
        let ends_line = text[blank.clone()].contains('\n') && !(goes_on || before.is_empty() || after.is_empty());
        let is_between_words = before.ends_with(is_word) && after.starts_with(is_word);
        TextChange::new().replace(
            blank,
            if ends_line {
                "\n"
            } else if is_between_words {
                " "
            } else {
                ""
            },
        )
    };
    pieces(text).filter(|piece| is_blank(text, piece) && !is_quoted[piece.start]).map(least).collect()
}

/// A line break ends a statement as shortly as a semicolon does, and reads better.
pub(super) fn drop_semicolons(document: &Document) -> Vec<TextChange> {
    let nodes = document.semantic.iter().flat_map(|semantic| semantic.nodes().iter()).map(|node| node.kind());
    let statements =
        nodes.filter(|it| (it.is_statement() || it.is_declaration()) && !matches!(it, AstKind::EmptyStatement(_)));
    let mut ends: Vec<_> =
        statements.map(|it| span(&it).end).filter(|&end| document.text[..end].ends_with(';')).collect();
    ends.sort_unstable();
    ends.dedup();
    let replaced = |end: usize| match document.text[end..].chars().next() {
        None | Some('}' | '\n') => Some(TextChange::new().cut(end - 1..end)),
        Some(next) => is_word(next).then(|| TextChange::new().replace(end - 1..end, "\n")),
    };
    ends.into_iter().filter_map(replaced).collect()
}

/// The text as the passes for layout would leave it, if the test let them.
pub(in crate::reduce) fn compacted(path: &std::path::Path, text: &str) -> String {
    let language = Language::of(path, text);
    [squeeze, drop_semicolons]
        .iter()
        .fold(text.into(), |text, pass| Document::with(language, &text, true, |document| apply(&text, &pass(document))))
}
