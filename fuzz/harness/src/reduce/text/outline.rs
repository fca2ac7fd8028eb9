//! The nested parts of a text: the nodes of its syntax tree, or else what its brackets and separators mark off.

use oxc_ast::AstKind;
use oxc_semantic::Semantic;
use oxc_span::GetSpan;

use super::change::Span;
use super::syntax::span;

/// The whole text comes first, and each part before those inside it.
pub(super) struct Outline {
    pub parts: Vec<TextPart>,
}

pub(super) struct TextPart {
    pub span: Span,
    pub role: TextRole,
    pub parent: usize,
    pub children: Vec<usize>,
    /// How many of the parts around it could be dropped.
    pub level: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextRole {
    /// One of a list of statements.
    Statement,
    /// A member of another list.
    Item,
    /// Such as a type annotation.
    Optional,
    /// Statements in braces.
    Block,
    /// The statement that is the body of another.
    Body,
    /// Anything else that cannot just go.
    Operand,
}

impl TextRole {
    pub fn can_go(self) -> bool {
        matches!(self, Self::Statement | Self::Item | Self::Optional)
    }
}

impl Outline {
    fn new(text: &str) -> Self {
        Self {
            parts: vec![TextPart {
                span: 0..text.len(),
                role: TextRole::Operand,
                parent: 0,
                children: Vec::new(),
                level: 0,
            }],
        }
    }

    fn add(&mut self, parent: usize, span: Span, role: TextRole) -> usize {
        let (index, outer) = (self.parts.len(), &mut self.parts[parent]);
        let level = outer.level + usize::from(outer.role.can_go());
        outer.children.push(index);
        self.parts.push(TextPart { span, role, parent, children: Vec::new(), level });
        index
    }

    /// A part has the number of its node.
    pub fn of_tree(semantic: &Semantic) -> Self {
        let (mut outline, nodes) = (Self::new(semantic.source_text()), semantic.nodes());
        for (id, node) in nodes.iter_enumerated().skip(1) {
            outline.add(nodes.parent_id(id).index(), span(&node.kind()), role(node.kind(), nodes.parent_kind(id)));
        }
        outline
    }

    /// An item ends at a comma, a semicolon, a closing brace or the end of a line, and holds groups and strings.
    pub fn of_brackets(text: &str) -> Self {
        let mut outline = Self::new(text);
        let mut open = 0;
        for (piece, mark) in marks(text) {
            let is_in_item = outline.parts[open].role == TextRole::Item;
            let group = if is_in_item { outline.parts[open].parent } else { open };
            match mark {
                b' ' | b'\t' | b'\r' => continue,
                b',' | b'\n' => open = group,
                b')' | b']' | b'}' if group > 0 => {
                    outline.parts[group].span.end = piece.end;
                    open = outline.parts[group].parent;
                    outline.parts[open].span.end = piece.end;
                    if mark == b'}' && !text[piece.end..].starts_with(';') {
                        open = outline.parts[open].parent;
                    }
                }
                _ => {
                    let item = if is_in_item { open } else { outline.add(group, piece.clone(), TextRole::Item) };
                    outline.parts[item].span.end = piece.end;
                    open = match mark {
                        b';' => group,
                        b'(' | b'[' | b'{' => outline.add(item, piece, TextRole::Operand),
                        _ if piece.len() > 1 => {
                            outline.add(item, piece, TextRole::Operand);
                            item
                        }
                        _ => item,
                    };
                }
            }
        }
        // What is never closed goes on to the end.
        while open > 0 {
            outline.parts[open].span.end = text.len();
            open = outline.parts[open].parent;
        }
        outline
    }

    pub fn largest_child(&self, part: &TextPart) -> Option<&TextPart> {
        part.children.iter().map(|&child| &self.parts[child]).max_by_key(|child| child.span.len())
    }
}

fn role(node: AstKind, parent: AstKind) -> TextRole {
    use AstKind::*;
    let is_statement = node.is_statement() || node.is_declaration();
    match (parent, node) {
        (Program(_) | BlockStatement(_) | FunctionBody(_) | StaticBlock(_) | TSModuleBlock(_), _) => {
            TextRole::Statement
        }
        (SwitchCase(_), _) if is_statement => TextRole::Statement,
        (_, TSTypeAnnotation(_) | TSTypeParameterDeclaration(_) | TSTypeParameterInstantiation(_) | Decorator(_))
        | (JSXOpeningElement(_), JSXAttribute(_) | JSXSpreadAttribute(_))
        | (JSXElement(_) | JSXFragment(_), JSXElement(_) | JSXFragment(_) | JSXText(_) | JSXExpressionContainer(_)) => {
            if matches!(
                parent,
                TSFunctionType(_) | TSConstructorType(_) | TSIndexSignature(_) | TSIndexSignatureName(_)
            ) {
                TextRole::Operand
            } else {
                TextRole::Optional
            }
        }
        (ClassBody(_) | TSInterfaceBody(_) | TSTypeLiteral(_) | TSEnumBody(_) | TSTupleType(_), _)
        | (ObjectExpression(_) | ObjectPattern(_) | ObjectAssignmentTarget(_) | FormalParameters(_), _)
        | (ArrayExpression(_) | ArrayPattern(_) | ArrayAssignmentTarget(_) | SequenceExpression(_), _)
        | (TSTypeParameterDeclaration(_) | TSTypeParameterInstantiation(_), _)
        | (_, SwitchCase(_) | ImportSpecifier(_) | ExportSpecifier(_)) => TextRole::Item,
        (VariableDeclaration(declaration), _) if declaration.declarations.len() > 1 => TextRole::Item,
        _ if parent.has_argument_with_span(node.span()) => TextRole::Item,
        (_, BlockStatement(_) | FunctionBody(_) | TSModuleBlock(_)) => TextRole::Block,
        _ if is_statement => TextRole::Body,
        _ => TextRole::Operand,
    }
}

/// Each character with its first byte, but a string that closes on its own line as one.
fn marks(text: &str) -> impl Iterator<Item = (Span, u8)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let piece = start..start + string_length(rest).or(rest.chars().next().map(char::len_utf8))?;
        start = piece.end;
        Some((piece, rest.as_bytes()[0]))
    })
}

fn string_length(rest: &str) -> Option<usize> {
    let quote = rest.bytes().next().filter(|first| b"\"'".contains(first))?;
    let mut is_escaped = false;
    let end = rest.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    Some(end? + 2)
}

/// Each pair of brackets or quotes with what it holds, outer ones first, and whether any bracket lacks its partner.
pub(super) fn pairs(text: &str) -> (Vec<Span>, bool) {
    let (mut pairs, mut open, mut is_stray) = (Vec::new(), Vec::new(), false);
    for (piece, mark) in marks(text) {
        match mark {
            b'(' => open.push((piece.start, b')')),
            b'[' => open.push((piece.start, b']')),
            b'{' => open.push((piece.start, b'}')),
            b')' | b']' | b'}' => match open.pop_if(|(_, closer)| *closer == mark) {
                Some((start, _)) => pairs.push(start..piece.end),
                None => is_stray = true,
            },
            b'"' | b'\'' if piece.len() > 1 => pairs.push(piece),
            _ => {}
        }
    }
    pairs.sort_by_key(|pair| pair.start);
    (pairs, is_stray || !open.is_empty())
}

pub(super) fn is_balanced(text: &str) -> bool {
    !pairs(text).1
}
