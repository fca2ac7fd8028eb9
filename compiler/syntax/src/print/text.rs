//! Literals and property names.

use oxc_syntax::identifier::is_identifier_name;

use super::Printer;
use crate::JsString;
use crate::ast::{Argument, Expr, Literal, TemplateText};

pub(super) fn is_identifier(name: &JsString) -> bool {
    is_identifier_name(&name.to_string())
}

impl Printer<'_> {
    pub(super) fn literal(&mut self, literal: &Literal) {
        match literal {
            Literal::Undefined => self.push("undefined"),
            Literal::Null => self.push("null"),
            Literal::Boolean(value) => self.push(if *value { "true" } else { "false" }),
            Literal::Number(number) => {
                self.push(if number.is_sign_negative() { "-" } else { "" });
                self.push(ryu_js::Buffer::new().format(number.abs()));
            }
            Literal::String(text) => self.string(text),
        }
    }

    pub(super) fn property_name(&mut self, name: &JsString) {
        let text = name.to_string();
        let is_index = text.parse::<u32>().is_ok_and(|index| index.to_string() == text);
        if is_index || is_identifier_name(&text) { self.push(&text) } else { self.string(name) }
    }

    pub(super) fn string(&mut self, text: &JsString) {
        self.between("\"", "\"", |this| this.push(&escaped(text, '"')));
    }

    pub(super) fn template(&mut self, texts: &[JsString], parts: &[Expr]) {
        self.push("`");
        for (index, text) in texts.iter().enumerate() {
            self.push(&escaped(text, '`').replace("${", "\\${"));
            if let Some(part) = parts.get(index) {
                self.between("${", "}", |this| this.full_expr(part));
            }
        }
        self.push("`");
    }

    /// An edit may have left more or fewer parts than there are gaps.
    pub(super) fn tagged(&mut self, texts: &[TemplateText], parts: &[Argument]) {
        self.push("`");
        for (index, text) in texts.iter().enumerate() {
            self.push(&text.raw.to_string());
            if let Some(part) = parts.get(index).filter(|_| index + 1 < texts.len()) {
                self.between("${", "}", |this| this.full_expr(&part.value));
            }
        }
        self.push("`");
    }
}

/// Outside ASCII only letters and digits stay as they are, so that nothing invisible is printed.
fn escaped(text: &JsString, quote: char) -> String {
    let mut out = String::new();
    for &unit in text.iter() {
        match char::from_u32(unit.into()) {
            Some('\n') => out.push_str("\\n"),
            Some('\t') => out.push_str("\\t"),
            Some(c) if c == quote || c == '\\' => out.extend(['\\', c]),
            Some(c) if matches!(c, ' '..='~') || c.is_alphanumeric() => out.push(c),
            _ => out.push_str(&format!("\\u{unit:04x}")),
        }
    }
    out
}
