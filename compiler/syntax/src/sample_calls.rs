//! Writes calls for the functions that nothing calls, with any values of their annotated types.
//!
//! The calls are compiled and never run. They draw on `process.argv`, of which the optimizer can know nothing.

use std::collections::{BTreeMap, BTreeSet};

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::{GetSpan, Span};

use crate::{SourceFile, TypedKind, input};

const NUMBER: &str = "+process.argv[0]";
const STRING: &str = "`${process.argv[0]}`";
const BOOLEAN: &str = "!process.argv[0]";

pub struct SampleCalls {
    /// To append to the file: it declares and calls the function [`SampleCalls::CALLER`].
    pub text: String,
    /// The functions and methods that it calls.
    pub names: Vec<String>,
}

impl SampleCalls {
    pub const CALLER: &str = "sample$calls";

    /// The file must have loaded without errors. `None` if it mentions every function of its top level.
    pub fn for_file(file: &SourceFile) -> Option<Self> {
        let allocator = Allocator::default();
        let program = Parser::new(&allocator, &file.text, input::source_type(&file.path)).parse().program;
        let mut mentions = Mentions::default();
        mentions.visit_program(&program);
        let declarations: Vec<&Declaration> = program.body.iter().filter_map(declaration_of).collect();
        let types = declarations.iter().filter_map(|&each| Some((each.id()?.name.as_str(), each)));
        let types = types.filter(|(_, each)| !matches!(each, Declaration::FunctionDeclaration(_))).collect();
        let writer = SampleWriter { text: &file.text, types, mentions };

        let defaults = program.body.iter().filter_map(|statement| match statement {
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => writer.function_call(function),
                _ => None,
            },
            _ => None,
        });
        let (names, calls): (Vec<String>, Vec<String>) =
            declarations.iter().flat_map(|each| writer.calls(each)).chain(defaults).unzip();
        let makers = writer
            .types
            .iter()
            .map(|(name, each)| format!("function any${name}() {{ return {}; }}\n", writer.instance(each)));
        let body: String = makers.chain(calls.iter().map(|call| format!("console.log({call});\n"))).collect();
        let text = format!("\n;function {0}() {{\n{body}}}\n{0}();\n", Self::CALLER);
        (!names.is_empty()).then_some(Self { text, names })
    }
}

fn declaration_of<'a>(statement: &'a Statement<'a>) -> Option<&'a Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
    .filter(|declaration| !declaration.declare())
}

/// Where each name is used, as a variable or after a dot.
#[derive(Default)]
struct Mentions {
    variables: BTreeMap<String, Vec<Span>>,
    members: BTreeSet<String>,
}

impl<'a> Visit<'a> for Mentions {
    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        self.variables.entry(name.name.to_string()).or_default().push(name.span);
    }

    fn visit_static_member_expression(&mut self, member: &StaticMemberExpression<'a>) {
        self.members.insert(member.property.name.to_string());
        walk::walk_static_member_expression(self, member);
    }

    fn visit_export_specifier(&mut self, _: &ExportSpecifier<'a>) {}

    fn visit_ts_type(&mut self, _: &TSType<'a>) {}
}

struct SampleWriter<'a> {
    text: &'a str,
    /// Each of these gets a function `any$Name`, so that types may be recursive.
    types: BTreeMap<&'a str, &'a Declaration<'a>>,
    mentions: Mentions,
}

/// The name of what is called, and the call.
type Call = (String, String);

impl SampleWriter<'_> {
    fn calls(&self, declaration: &Declaration) -> Vec<Call> {
        match declaration {
            Declaration::FunctionDeclaration(function) => self.function_call(function).into_iter().collect(),
            Declaration::VariableDeclaration(variables) => {
                variables.declarations.iter().filter_map(|variable| self.variable_call(variable)).collect()
            }
            Declaration::ClassDeclaration(class) => {
                methods(class).filter_map(|each| self.method_call(class, each)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn call(&self, name: &str, definition: Span, parameters: &FormalParameters) -> Option<Call> {
        let mut uses = self.mentions.variables.get(name).into_iter().flatten();
        uses.all(|&span| definition.contains_inclusive(span))
            .then(|| (name.into(), format!("{name}({})", self.arguments(parameters))))
    }

    fn function_call(&self, function: &Function) -> Option<Call> {
        function.body.as_ref()?;
        self.call(function.id.as_ref()?.name.as_str(), function.span, &function.params)
    }

    fn variable_call(&self, variable: &VariableDeclarator) -> Option<Call> {
        let parameters = match variable.init.as_ref()?.get_inner_expression() {
            Expression::ArrowFunctionExpression(arrow) => &arrow.params,
            Expression::FunctionExpression(function) => &function.params,
            _ => return None,
        };
        self.call(variable.id.get_binding_identifier()?.name.as_str(), variable.span, parameters)
    }

    fn method_call(&self, class: &Class, method: &MethodDefinition) -> Option<Call> {
        let (owner, PropertyKey::StaticIdentifier(key)) = (class.id.as_ref()?.name.as_str(), &method.key) else {
            return None;
        };
        let name = key.name.as_str();
        let receiver = if method.r#static { owner.into() } else { format!("any${owner}()") };
        let call = format!("{receiver}.{name}({})", self.arguments(&method.value.params));
        (method.kind == MethodDefinitionKind::Method && !self.mentions.members.contains(name))
            .then(|| (name.into(), call))
    }

    fn arguments(&self, parameters: &FormalParameters) -> String {
        let named = parameters.items.iter().map(|each| self.annotated(each.type_annotation.as_deref(), each.optional));
        let rest = parameters.rest.iter().filter_map(|rest| rest.type_annotation.as_ref());
        named.chain(rest.map(|rest| format!("...{}", self.value(&rest.type_annotation)))).collect::<Vec<_>>().join(", ")
    }

    fn annotated(&self, annotation: Option<&TSTypeAnnotation>, optional: bool) -> String {
        let value = annotation.map_or_else(anything, |annotation| self.value(&annotation.type_annotation));
        if optional { either([value, "undefined".into()]) } else { value }
    }

    fn value(&self, annotation: &TSType) -> String {
        match annotation {
            TSType::TSNumberKeyword(_) => NUMBER.into(),
            TSType::TSStringKeyword(_) | TSType::TSTemplateLiteralType(_) => STRING.into(),
            TSType::TSBooleanKeyword(_) => BOOLEAN.into(),
            TSType::TSNullKeyword(_) => "null".into(),
            TSType::TSUndefinedKeyword(_) | TSType::TSVoidKeyword(_) => "undefined".into(),
            TSType::TSObjectKeyword(_) => "({})".into(),
            TSType::TSLiteralType(literal) if !matches!(literal.literal, TSLiteral::BigIntLiteral(_)) => {
                literal.span.source_text(self.text).into()
            }
            TSType::TSParenthesizedType(inner) => self.value(&inner.type_annotation),
            TSType::TSTypeOperatorType(inner) if inner.operator == TSTypeOperatorOperator::Readonly => {
                self.value(&inner.type_annotation)
            }
            TSType::TSUnionType(union) => either(union.types.iter().map(|each| self.value(each))),
            TSType::TSArrayType(array) => filled("[]", "push", &self.value(&array.element_type)),
            TSType::TSTupleType(tuple) => {
                let elements = tuple
                    .element_types
                    .iter()
                    .map(|each| each.as_ts_type().map_or_else(anything, |each| self.value(each)));
                format!("[{}]", elements.collect::<Vec<_>>().join(", "))
            }
            TSType::TSTypeLiteral(literal) => format!("({{ {} }})", self.properties(&literal.members)),
            TSType::TSFunctionType(function) => {
                format!("(() => {})", self.value(&function.return_type.type_annotation))
            }
            TSType::TSTypeReference(reference) => {
                let arguments =
                    reference.type_arguments.iter().flat_map(|all| &all.params).map(|each| self.value(each));
                self.named(reference.type_name.span().source_text(self.text), &arguments.collect::<Vec<_>>().join(", "))
            }
            _ => anything(),
        }
    }

    fn named(&self, name: &str, arguments: &str) -> String {
        match name {
            _ if self.types.contains_key(name) => format!("any${name}()"),
            _ if TypedKind::from_name(name).is_some() => format!("new {name}({NUMBER})"),
            "Array" | "ReadonlyArray" => filled("[]", "push", arguments),
            "Set" => filled("new Set()", "add", arguments),
            "Map" => filled("new Map()", "set", arguments),
            _ => anything(),
        }
    }

    fn instance(&self, declaration: &Declaration) -> String {
        match declaration {
            Declaration::TSTypeAliasDeclaration(alias) => self.value(&alias.type_annotation),
            Declaration::TSInterfaceDeclaration(interface) => {
                let bases =
                    interface.extends.iter().map(|base| self.named(base.type_name.span().source_text(self.text), ""));
                let bases: String = bases.map(|base| format!("...{base}, ")).collect();
                format!("{{ {bases}{} }}", self.properties(&interface.body.body))
            }
            Declaration::ClassDeclaration(class) => {
                let constructor = methods(class).find(|method| method.kind == MethodDefinitionKind::Constructor);
                let arguments = constructor.map(|constructor| self.arguments(&constructor.value.params));
                format!(
                    "new {}({})",
                    class.id.as_ref().map_or("", |id| id.name.as_str()),
                    arguments.unwrap_or_default()
                )
            }
            _ => NUMBER.into(),
        }
    }

    fn properties(&self, members: &[TSSignature]) -> String {
        let property = |member: &TSSignature| match member {
            TSSignature::TSPropertySignature(each) if !each.computed => {
                Some((each.key.span(), self.annotated(each.type_annotation.as_deref(), each.optional)))
            }
            TSSignature::TSMethodSignature(each) if !each.computed => {
                Some((each.key.span(), format!("() => {}", self.annotated(each.return_type.as_deref(), false))))
            }
            _ => None,
        };
        members
            .iter()
            .filter_map(property)
            .map(|(key, value)| format!("{}: {value}, ", key.source_text(self.text)))
            .collect()
    }
}

fn methods<'a>(class: &'a Class<'a>) -> impl Iterator<Item = &'a MethodDefinition<'a>> {
    class.body.body.iter().filter_map(|element| match element {
        ClassElement::MethodDefinition(method) if method.value.body.is_some() => Some(&**method),
        _ => None,
    })
}

fn anything() -> String {
    either([NUMBER, STRING, BOOLEAN, "null", "undefined", "({})"].map(String::from))
}

/// Each choice reads another argument, so that none settles the next.
fn either(values: impl IntoIterator<Item = String>) -> String {
    let mut values: Vec<String> = values.into_iter().collect();
    let last = values.pop().unwrap_or_default();
    let arms: String = values
        .iter()
        .enumerate()
        .map(|(index, value)| format!("if (process.argv[{}]) return {value}; ", index + 1))
        .collect();
    format!("(() => {{ {arms}return {last}; }})()")
}

fn filled(empty: &str, method: &str, arguments: &str) -> String {
    format!("(() => {{ const all = {empty}; while (process.argv.pop()) all.{method}({arguments}); return all; }})()")
}
