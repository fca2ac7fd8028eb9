//! Types as messages show them.

use crate::Checker;
use crate::types::{LiteralValue, Type, TypeKind};

/// The depth of nesting, and the length of a list, at which `...` takes over.
const MAX_DEPTH: u32 = 3;
const MAX_ITEMS: usize = 8;

impl Checker<'_> {
    pub fn describe(&mut self, ty: Type) -> String {
        self.describe_at(ty, 0)
    }

    fn describe_at(&mut self, ty: Type, depth: u32) -> String {
        match self.types.kind(ty) {
            TypeKind::Keyword(name) => name.into(),
            TypeKind::Vague(primitive) => self.describe(primitive),
            TypeKind::Parameter(symbol) => self.modules.name(symbol).into(),
            TypeKind::Literal(literal) => {
                let value = match literal.value {
                    LiteralValue::Boolean(value) => value.to_string(),
                    LiteralValue::Number(bits) => f64::from_bits(bits).to_string(),
                    LiteralValue::String(text) => format!("{text:?}"),
                };
                literal.enumeration.map_or(value.clone(), |symbol| format!("{}({value})", self.modules.name(symbol)))
            }
            TypeKind::Union(members) => self.describe_union(ty, &members, depth),
            _ if depth > MAX_DEPTH => "...".into(),
            TypeKind::Tuple(elements, _) => format!("[{}]", self.describe_all(&elements, depth)),
            TypeKind::Object(structure, arguments) if let Some(name) = self.structures[structure].name => {
                match &arguments[..self.structures[structure].own_parameters] {
                    [] => name.into(),
                    &[element] if name == "Array" && !self.types.is_union(element) && !self.is_function(element) => {
                        self.describe_at(element, depth + 1) + "[]"
                    }
                    own => format!("{name}<{}>", self.describe_all(own, depth)),
                }
            }
            _ if let [signature] = &self.signatures(ty, false)[..] => {
                let result = self.force(signature.result);
                format!(
                    "({}) => {}",
                    self.describe_all(&signature.parameters, depth),
                    self.describe_at(result, depth + 1)
                )
            }
            TypeKind::Object(..) | TypeKind::Record(..) => {
                let properties = self.properties(ty).into_iter();
                format!(
                    "{{ {} }}",
                    list(properties.map(|(name, ty, _)| format!("{name}: {}", self.describe_at(ty, depth + 1))), "; ")
                )
            }
        }
    }

    fn describe_all(&mut self, types: &[Type], depth: u32) -> String {
        list(types.iter().map(|&ty| self.describe_at(ty, depth + 1)), ", ")
    }

    fn describe_union(&mut self, union: Type, members: &[Type], depth: u32) -> String {
        if let TypeKind::Literal(literal) = self.types.kind(members[0])
            && let Some(enumeration) = literal.enumeration.filter(|&symbol| self.named_type(symbol) == union)
        {
            return self.modules.name(enumeration).into();
        }
        let mut parts = Vec::new();
        for &member in members {
            let text = self.describe_at(member, depth);
            // A function's result would take in the members after it.
            parts.push((member.is_nullish(), if text.starts_with('(') { format!("({text})") } else { text }));
        }
        if ["true", "false"].iter().all(|half| parts.iter().any(|part| part.1 == *half)) {
            parts.retain(|part| part.1 != "true" && part.1 != "false");
            parts.push((false, "boolean".into()));
        }
        parts.sort();
        list(parts.into_iter().map(|part| part.1), " | ")
    }
}

fn list(items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut items: Vec<String> = items.take(MAX_ITEMS + 1).collect();
    if let Some(last) = items.get_mut(MAX_ITEMS) {
        *last = "...".into();
    }
    items.join(separator)
}
