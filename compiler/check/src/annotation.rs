//! The types that annotations and named declarations stand for.

use oxc_ast::ast::*;

use crate::Checker;
use crate::bind::{SymbolDeclaration, SymbolRef};
use crate::structure::{Members, PropertyType, StructureSyntax};
use crate::types::{Freshness, LiteralType, LiteralValue, Type, TypeKind};

pub type Annotation<'a> = Option<oxc_allocator::Box<'a, TSTypeAnnotation<'a>>>;
pub type Generics<'a> = Option<oxc_allocator::Box<'a, TSTypeParameterDeclaration<'a>>>;
pub type TypeArguments<'a> = Option<oxc_allocator::Box<'a, TSTypeParameterInstantiation<'a>>>;

impl<'a> Checker<'a> {
    pub fn annotation(&mut self, annotation: &'a Annotation<'a>) -> Option<Type> {
        annotation.as_ref().map(|it| self.resolve(&it.type_annotation))
    }

    pub fn resolve(&mut self, syntax: &'a TSType<'a>) -> Type {
        match syntax {
            TSType::TSUnknownKeyword(_) => Type::UNKNOWN,
            TSType::TSNeverKeyword(_) => Type::NEVER,
            TSType::TSObjectKeyword(_) => Type::OBJECT,
            TSType::TSStringKeyword(_) => Type::STRING,
            TSType::TSNumberKeyword(_) => Type::NUMBER,
            TSType::TSBooleanKeyword(_) | TSType::TSTypePredicate(_) => Type::BOOLEAN,
            TSType::TSVoidKeyword(_) => Type::VOID,
            TSType::TSNullKeyword(_) => Type::NULL,
            TSType::TSUndefinedKeyword(_) => Type::UNDEFINED,
            TSType::TSLiteralType(it) => {
                let value = match &it.literal {
                    TSLiteral::BooleanLiteral(it) => Some(LiteralValue::Boolean(it.value)),
                    TSLiteral::NumericLiteral(it) => Some(LiteralValue::number(it.value)),
                    TSLiteral::StringLiteral(it) => Some(LiteralValue::String(it.value.as_str())),
                    TSLiteral::UnaryExpression(it) => signed_number(it),
                    TSLiteral::BigIntLiteral(_) | TSLiteral::TemplateLiteral(_) => None,
                };
                value.map_or(Type::ANY, |value| self.types.literal(value, false))
            }
            TSType::TSParenthesizedType(it) => self.resolve(&it.type_annotation),
            TSType::TSUnionType(it) => {
                let members: Vec<Type> = it.types.iter().map(|member| self.resolve(member)).collect();
                self.types.union(members)
            }
            TSType::TSArrayType(it) => {
                let element = self.resolve(&it.element_type);
                self.library_type("Array", &[element])
            }
            TSType::TSTypeOperatorType(it) if it.operator == TSTypeOperatorOperator::Readonly => {
                let TSType::TSArrayType(array) = &it.type_annotation else { return self.resolve(&it.type_annotation) };
                let element = self.resolve(&array.element_type);
                self.library_type("ReadonlyArray", &[element])
            }
            TSType::TSTupleType(it) => {
                let elements: Option<_> = it.element_types.iter().map(|each| self.tuple_element(each)).collect();
                elements.map_or(Type::ANY, |elements| self.types.intern(TypeKind::Tuple(elements, Freshness::Settled)))
            }
            TSType::TSTypeLiteral(it) if !it.members.is_empty() => {
                self.object_type(None, it.span, &None, StructureSyntax::Signatures(&it.members, &[]))
            }
            TSType::TSFunctionType(it) => self.object_type(None, it.span, &None, StructureSyntax::FunctionType(it)),
            TSType::TSTypeReference(it) => self.reference(&it.type_name, &it.type_arguments),
            _ => Type::ANY,
        }
    }

    /// `None` for an optional or a rest element.
    fn tuple_element(&mut self, element: &'a TSTupleElement<'a>) -> Option<Type> {
        match element.as_ts_type()? {
            TSType::TSNamedTupleMember(it) if it.optional => None,
            TSType::TSNamedTupleMember(it) => self.tuple_element(&it.element_type),
            other => Some(self.resolve(other)),
        }
    }

    pub fn reference(&mut self, name: &'a TSTypeName<'a>, arguments: &'a TypeArguments<'a>) -> Type {
        match name {
            TSTypeName::IdentifierReference(name) => self.named_reference(name, arguments),
            TSTypeName::QualifiedName(it) if let TSTypeName::IdentifierReference(left) = &it.left => {
                let symbol = self.modules.lookup(self.file, left);
                let owner = symbol.map_or(Type::ANY, |symbol| self.declared_type(symbol));
                let member = self.property(owner, it.right.name.as_str()).map_or(Type::ANY, |found| found.ty);
                if self.types.is_unit(member) { self.types.settled(member) } else { Type::ANY }
            }
            _ => Type::ANY,
        }
    }

    pub fn named_reference(&mut self, name: &IdentifierReference, arguments: &'a TypeArguments<'a>) -> Type {
        let symbol = self.modules.lookup(self.file, name).and_then(|symbol| self.modules.origin(symbol));
        let arguments = self.type_arguments(arguments);
        symbol.map_or(Type::ANY, |symbol| self.instantiate(symbol, &arguments))
    }

    pub fn type_arguments(&mut self, arguments: &'a TypeArguments<'a>) -> Vec<Type> {
        arguments.iter().flat_map(|all| &all.params).map(|argument| self.resolve(argument)).collect()
    }

    pub fn library_type(&mut self, name: &str, arguments: &[Type]) -> Type {
        self.instantiate(self.modules.global(name).expect("the library declares it"), arguments)
    }

    /// Missing arguments are `any`.
    pub fn instantiate(&mut self, symbol: SymbolRef, arguments: &[Type]) -> Type {
        let generics = match self.type_declaration(symbol) {
            Some(SymbolDeclaration::Class(it)) => &it.type_parameters,
            Some(SymbolDeclaration::Interface(it)) => &it.type_parameters,
            Some(SymbolDeclaration::Alias(it)) => &it.type_parameters,
            _ => &None,
        };
        let parameters = self.generics(symbol.file, generics);
        let mut arguments = arguments.to_vec();
        arguments.resize(parameters.len(), Type::ANY);
        let generic = self.named_type(symbol);
        self.types.substitute(generic, &parameters, &arguments)
    }

    pub fn generics(&self, file: playc_syntax::FileId, generics: &Generics<'a>) -> Vec<SymbolRef> {
        generics.iter().flat_map(|all| &all.params).map(|each| self.modules.binding(file, &each.name)).collect()
    }

    /// `None` if several declarations merge.
    fn type_declaration(&self, symbol: SymbolRef) -> Option<SymbolDeclaration<'a>> {
        let is_type = |declared: &&SymbolDeclaration| {
            !matches!(declared, SymbolDeclaration::Variable(_) | SymbolDeclaration::Function(_))
        };
        let mut all = self.modules.declarations(symbol).iter().filter(is_type);
        all.next().copied().filter(|_| all.next().is_none())
    }

    /// What a symbol means as a type, in terms of its own parameters.
    pub fn named_type(&mut self, symbol: SymbolRef) -> Type {
        if let Some(&known) = self.named_types.get(&symbol) {
            return known;
        }
        // An alias is `any` inside itself, except within object types, whose members are resolved later.
        self.named_types.insert(symbol, Type::ANY);
        let name = Some(self.modules.name(symbol));
        let ty = self.demand(symbol.file, |this| match this.type_declaration(symbol) {
            Some(SymbolDeclaration::Class(it)) => {
                this.object_type(name, it.span, &it.type_parameters, StructureSyntax::Instance(it))
            }
            Some(SymbolDeclaration::Interface(it)) => this.object_type(
                name,
                it.span,
                &it.type_parameters,
                StructureSyntax::Signatures(&it.body.body, &it.extends),
            ),
            Some(SymbolDeclaration::Alias(it)) => this.resolve(&it.type_annotation),
            Some(SymbolDeclaration::TypeParameter(_)) => this.types.intern(TypeKind::Parameter(symbol)),
            Some(SymbolDeclaration::Enum(it)) => {
                let members = this.enum_members(symbol, it, false);
                if members.is_empty() { Type::ANY } else { this.types.union(members.into_iter().map(|(_, ty)| ty)) }
            }
            _ => Type::ANY,
        });
        self.named_types.insert(symbol, ty.unwrap_or(Type::ANY));
        ty.unwrap_or(Type::ANY)
    }

    /// The type that a type parameter extends, itself free of bare type parameters.
    pub fn constraint(&mut self, parameter: SymbolRef) -> Type {
        if let Some(&known) = self.constraints.get(&parameter) {
            return known;
        }
        let Some(SymbolDeclaration::TypeParameter(it)) = self.type_declaration(parameter) else { return Type::ANY };
        self.constraints.insert(parameter, Type::ANY);
        let written = self.demand(parameter.file, |this| it.constraint.as_ref().map(|syntax| this.resolve(syntax)));
        let written = written.map_or(Type::ANY, |written| written.unwrap_or(Type::UNKNOWN));
        let ty = self.types.map(written, |types, member| match types.kind(member) {
            TypeKind::Parameter(_) => Type::ANY,
            _ => member,
        });
        self.constraints.insert(parameter, ty);
        ty
    }

    /// The type with its bare type parameters replaced by their constraints.
    pub fn bound(&mut self, ty: Type) -> Type {
        self.map(ty, |this, member| match this.types.kind(member) {
            TypeKind::Parameter(parameter) => this.constraint(parameter),
            _ => member,
        })
    }

    /// The union of what each member of `ty` changes into.
    pub fn map(&mut self, ty: Type, mut change: impl FnMut(&mut Self, Type) -> Type) -> Type {
        let changed: Vec<Type> = self.types.members(ty).into_iter().map(|member| change(self, member)).collect();
        self.types.union(changed)
    }

    /// From the first computed member on, values are unknown and so types are `any`.
    fn enum_members(&mut self, symbol: SymbolRef, it: &'a TSEnumDeclaration<'a>, fresh: bool) -> Vec<(&'a str, Type)> {
        let mut next = Some(LiteralValue::number(0.0)).filter(|_| !it.declare);
        let members = it.body.members.iter().map(|member| {
            let value = member.initializer.as_ref().map_or(next, constant);
            next = match value {
                Some(LiteralValue::Number(bits)) => Some(LiteralValue::number(f64::from_bits(bits) + 1.0)),
                _ => None,
            };
            let literal = value.map(|value| TypeKind::Literal(LiteralType { value, enumeration: Some(symbol), fresh }));
            (member.id.static_name().as_str(), literal.map_or(Type::ANY, |kind| self.types.intern(kind)))
        });
        members.collect()
    }

    pub fn enum_object(&mut self, symbol: SymbolRef, it: &'a TSEnumDeclaration<'a>) -> Type {
        let is_modelled = self.named_type(symbol) != Type::ANY;
        let mut members = Members::default();
        for (name, ty) in self.enum_members(symbol, it, true) {
            let ty = if is_modelled { ty } else { Type::ANY };
            members.properties.insert(name, PropertyType { readonly: true, ..PropertyType::new(ty.into()) });
        }
        let name = self.allocator.alloc_str(&format!("typeof {}", it.id.name));
        self.object_type(Some(name), it.span, &None, StructureSyntax::Ready(members.into()))
    }
}

/// The value of a literal.
pub fn constant<'a>(expression: &Expression<'a>) -> Option<LiteralValue<'a>> {
    match expression {
        Expression::BooleanLiteral(it) => Some(LiteralValue::Boolean(it.value)),
        Expression::NumericLiteral(it) => Some(LiteralValue::number(it.value)),
        Expression::StringLiteral(it) => Some(LiteralValue::String(it.value.as_str())),
        Expression::TemplateLiteral(it) => it.single_quasi().map(|text| LiteralValue::String(text.as_str())),
        Expression::UnaryExpression(it) => signed_number(it),
        _ => None,
    }
}

fn signed_number<'a>(unary: &UnaryExpression) -> Option<LiteralValue<'a>> {
    let Expression::NumericLiteral(number) = &unary.argument else { return None };
    match unary.operator {
        UnaryOperator::UnaryNegation => Some(LiteralValue::number(-number.value)),
        UnaryOperator::UnaryPlus => Some(LiteralValue::number(number.value)),
        _ => None,
    }
}
