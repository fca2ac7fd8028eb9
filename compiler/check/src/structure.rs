//! The members of classes, interfaces and function types, resolved when first asked for.

use std::rc::Rc;

use cranelift_entity::entity_impl;
use indexmap::IndexMap;
use oxc_ast::ast::*;
use playc_syntax::FileId;
use rustc_hash::FxBuildHasher;

use crate::Checker;
use crate::annotation::{Generics, constant};
use crate::bind::SymbolRef;
use crate::function::{BodySyntax, CallSignature, Lazy};
use crate::types::{Freshness, LiteralValue, Type, TypeKind};

/// Past this many ancestors, a type may have any member.
const MAX_ANCESTORS: usize = 32;

/// What every object inherits.
const OBJECT_MEMBERS: [&str; 7] =
    ["constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StructureId(u32);
entity_impl!(StructureId);

pub struct Structure<'a> {
    pub name: Option<&'a str>,
    pub file: FileId,
    /// Its own type parameters, then those of the declarations around it.
    pub parameters: Rc<[SymbolRef]>,
    pub own_parameters: usize,
    source: StructureSyntax<'a>,
}

#[derive(Clone)]
pub enum StructureSyntax<'a> {
    Signatures(&'a [TSSignature<'a>], &'a [TSInterfaceHeritage<'a>]),
    FunctionType(&'a TSFunctionType<'a>),
    Instance(&'a Class<'a>),
    Constructor(&'a Class<'a>),
    Ready(Rc<Members<'a>>),
}

#[derive(Clone, Default)]
pub struct Members<'a> {
    pub properties: IndexMap<&'a str, PropertyType, FxBuildHasher>,
    pub calls: Vec<CallSignature>,
    pub constructs: Vec<CallSignature>,
    pub string_index: Option<Type>,
    pub number_index: Option<Type>,
    /// All that it extends, directly or not, nearest first.
    pub ancestors: Vec<Type>,
    /// It may have members that are not listed.
    pub open: bool,
}

#[derive(Clone, Copy)]
pub struct PropertyType<T = Lazy> {
    /// With `undefined`, if it is optional.
    pub ty: T,
    pub optional: bool,
    pub readonly: bool,
    /// A setter may take more than the getter gives.
    pub has_setter: bool,
}

impl<T> PropertyType<T> {
    pub fn new(ty: T) -> Self {
        Self { ty, optional: false, readonly: false, has_setter: false }
    }
}

/// The members of one declaration, and what its type parameters stand for.
pub struct Instantiation<'a> {
    pub members: Rc<Members<'a>>,
    pub parameters: Rc<[SymbolRef]>,
    pub arguments: Rc<[Type]>,
}

impl<'a> Checker<'a> {
    pub fn object_type(
        &mut self,
        name: Option<&'a str>,
        span: Span,
        own: &Generics<'a>,
        source: StructureSyntax<'a>,
    ) -> Type {
        let mut parameters = self.generics(self.file, own);
        let own_parameters = parameters.len();
        parameters.extend(self.modules.generics_around(self.file, span));
        let arguments = parameters.iter().map(|&parameter| self.types.intern(TypeKind::Parameter(parameter))).collect();
        let structure = Structure { name, file: self.file, parameters: parameters.into(), own_parameters, source };
        self.types.intern(TypeKind::Object(self.structures.push(structure), arguments))
    }

    pub fn function_type(&mut self, span: Span, calls: Vec<CallSignature>) -> Type {
        self.object_type(None, span, &None, StructureSyntax::Ready(Members { calls, ..Members::default() }.into()))
    }

    pub fn members(&mut self, structure: StructureId) -> Rc<Members<'a>> {
        if let StructureSyntax::Ready(members) = &self.structures[structure].source {
            return members.clone();
        }
        let unknown = Rc::new(Members { open: true, ..Members::default() });
        let source = std::mem::replace(&mut self.structures[structure].source, StructureSyntax::Ready(unknown.clone()));
        let file = self.structures[structure].file;
        let members = self.demand(file, |this| {
            let mut members = Members { open: this.modules.globals_are_augmented, ..Members::default() };
            match source {
                StructureSyntax::Signatures(signatures, bases) => this.add_signatures(&mut members, signatures, bases),
                StructureSyntax::FunctionType(it) => {
                    members.calls.push(this.signature(&it.type_parameters, &it.params, Some(&it.return_type)));
                }
                StructureSyntax::Instance(class) => this.add_class(&mut members, class, false),
                StructureSyntax::Constructor(class) => this.add_class(&mut members, class, true),
                StructureSyntax::Ready(_) => unreachable!("it was returned above"),
            }
            Rc::new(members)
        });
        let members = members.unwrap_or(unknown);
        self.structures[structure].source = StructureSyntax::Ready(members.clone());
        members
    }

    fn inherit(&mut self, members: &mut Members<'a>, base: Type) {
        let TypeKind::Object(structure, arguments) = self.types.kind(base) else { return members.open = true };
        let (inherited, parameters) = (self.members(structure), self.structures[structure].parameters.clone());
        members.ancestors.push(base);
        members
            .ancestors
            .extend(inherited.ancestors.iter().map(|&ty| self.types.substitute(ty, &parameters, &arguments)));
        members.open |= inherited.open || members.ancestors.len() > MAX_ANCESTORS;
        members.ancestors.truncate(MAX_ANCESTORS);
    }

    pub fn key(&mut self, key: &'a PropertyKey<'a>) -> Option<&'a str> {
        match key {
            PropertyKey::StaticIdentifier(it) => Some(it.name.as_str()),
            PropertyKey::PrivateIdentifier(it) => Some(self.modules.text(self.file, it.span)),
            _ => self.key_of_value(constant(key.as_expression()?)?),
        }
    }

    pub fn key_of_value(&self, value: LiteralValue<'a>) -> Option<&'a str> {
        match value {
            LiteralValue::String(name) => Some(name),
            LiteralValue::Number(bits) => Some(self.allocator.alloc_str(&f64::from_bits(bits).to_string())),
            LiteralValue::Boolean(_) => None,
        }
    }

    fn add_property(&mut self, members: &mut Members<'a>, key: &'a PropertyKey<'a>, mut property: PropertyType) {
        let Some(name) = self.key(key) else { return members.open = true };
        if property.optional {
            property.ty = match property.ty {
                Lazy::Known(ty) => self.types.union([ty, Type::UNDEFINED]).into(),
                Lazy::Inferred(_) => Type::ANY.into(),
            };
        }
        // The other half of an accessor, or an overload.
        let merged = match members.properties.get(name) {
            Some(&getter) if property.has_setter => PropertyType { has_setter: true, readonly: false, ..getter },
            Some(setter) if setter.has_setter => PropertyType { has_setter: true, readonly: false, ..property },
            Some(_) => PropertyType { ty: Type::ANY.into(), ..property },
            None => property,
        };
        members.properties.insert(name, merged);
    }

    fn add_index(&mut self, members: &mut Members<'a>, index: &'a TSIndexSignature<'a>) {
        let value = Some(self.resolve(&index.type_annotation.type_annotation));
        match self.resolve(&index.parameter.type_annotation.type_annotation) {
            Type::STRING => members.string_index = value,
            Type::NUMBER => members.number_index = value,
            _ => members.open = true,
        }
    }

    fn add_signatures(
        &mut self,
        members: &mut Members<'a>,
        signatures: &'a [TSSignature<'a>],
        bases: &'a [TSInterfaceHeritage<'a>],
    ) {
        for base in bases {
            let base = self.reference(&base.type_name, &base.type_arguments);
            self.inherit(members, base);
        }
        for signature in signatures {
            match signature {
                TSSignature::TSIndexSignature(it) => self.add_index(members, it),
                TSSignature::TSPropertySignature(it) => {
                    let plain = PropertyType::new(self.annotation(&it.type_annotation).unwrap_or(Type::ANY).into());
                    self.add_property(
                        members,
                        &it.key,
                        PropertyType { optional: it.optional, readonly: it.readonly, ..plain },
                    );
                }
                TSSignature::TSMethodSignature(it) if it.kind == TSMethodSignatureKind::Method => {
                    let signature = self.signature(&it.type_parameters, &it.params, it.return_type.as_deref());
                    let plain = PropertyType::new(self.function_type(it.span, vec![signature]).into());
                    self.add_property(members, &it.key, PropertyType { optional: it.optional, ..plain });
                }
                TSSignature::TSMethodSignature(it) => {
                    self.add_property(members, &it.key, PropertyType::new(Type::ANY.into()))
                }
                TSSignature::TSCallSignatureDeclaration(it) => {
                    members.calls.push(self.signature(&it.type_parameters, &it.params, it.return_type.as_deref()));
                }
                TSSignature::TSConstructSignatureDeclaration(it) => {
                    members.constructs.push(self.signature(&it.type_parameters, &it.params, it.return_type.as_deref()));
                }
            }
        }
    }

    /// The types of the instances and of the constructor that a class extends.
    pub fn base_class(&mut self, class: &'a Class<'a>) -> Option<(Type, Type)> {
        let heritage = class.heritage.as_ref()?;
        let Expression::Identifier(name) = &heritage.expression else { return Some((Type::ANY, Type::ANY)) };
        let constructor = self.modules.lookup(self.file, name).map_or(Type::ANY, |symbol| self.declared_type(symbol));
        let [mut construct] = match <[CallSignature; 1]>::try_from(self.signatures(constructor, true)) {
            Ok(only) => only,
            Err(_) => return Some((Type::ANY, Type::ANY)),
        };
        let mut arguments = self.type_arguments(&heritage.type_arguments);
        arguments.resize(construct.generics.len(), Type::ANY);
        construct = self.specialize(&construct, &arguments);
        let instance = self.force(construct.result);
        let mut members = Members { constructs: vec![construct], ..Members::default() };
        self.inherit(&mut members, constructor);
        Some((instance, self.object_type(None, name.span, &None, StructureSyntax::Ready(members.into()))))
    }

    fn add_class(&mut self, members: &mut Members<'a>, class: &'a Class<'a>, statics: bool) {
        let Some(symbol) = class.id.as_ref().map(|name| self.modules.binding(self.file, name)) else { return };
        let instance = self.named_type(symbol);
        let base = self.base_class(class).map(|(instance, constructor)| if statics { constructor } else { instance });
        base.into_iter().for_each(|base| self.inherit(members, base));
        let this = (if statics { self.declared_type(symbol) } else { instance }, base.unwrap_or(Type::ANY));
        for element in &class.body.body {
            match element {
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() && statics => {
                    members.constructs.push(self.signature(&None, &it.value.params, None));
                }
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                    self.defer(BodySyntax::Constructor(&it.value, class), this);
                    self.add_parameter_properties(members, &it.value.params);
                }
                ClassElement::MethodDefinition(it) if it.r#static == statics => self.add_method(members, it, this),
                ClassElement::PropertyDefinition(it) if it.r#static == statics => {
                    let inferred = it.value.as_ref().map(|_| Lazy::Inferred(self.defer(BodySyntax::Field(it), this)));
                    let ty = self.annotation(&it.type_annotation).map(Lazy::Known).or(inferred);
                    let plain = PropertyType::new(ty.unwrap_or(Type::ANY.into()));
                    self.add_property(
                        members,
                        &it.key,
                        PropertyType { optional: it.optional, readonly: it.readonly, ..plain },
                    );
                }
                ClassElement::TSIndexSignature(_) | ClassElement::AccessorProperty(_) => members.open = true,
                _ => {}
            }
        }
        if statics {
            if members.constructs.is_empty() {
                members.constructs = base.map_or(vec![CallSignature::default()], |base| self.signatures(base, true));
            } else if members.constructs.len() > 1 {
                members.constructs.clear();
            }
            if members.constructs.is_empty() {
                members.constructs.push(CallSignature { rest: Some(Type::ANY), ..CallSignature::default() });
            }
            for construct in &mut members.constructs {
                (construct.generics, construct.result) =
                    (self.generics(self.file, &class.type_parameters), instance.into());
            }
        }
    }

    fn add_method(&mut self, members: &mut Members<'a>, method: &'a MethodDefinition<'a>, this: (Type, Type)) {
        let signature = self.deferred_signature(&method.value, this);
        let property = match method.kind {
            MethodDefinitionKind::Get => PropertyType { readonly: true, ..PropertyType::new(signature.result) },
            MethodDefinitionKind::Set => PropertyType { has_setter: true, ..PropertyType::new(Type::ANY.into()) },
            _ => PropertyType::new(self.function_type(method.value.span, vec![signature]).into()),
        };
        // A getter without an annotation takes its setter's.
        let is_unannotated_getter = method.kind == MethodDefinitionKind::Get && method.value.return_type.is_none();
        let ty = if is_unannotated_getter { Type::ANY.into() } else { property.ty };
        self.add_property(members, &method.key, PropertyType { ty, optional: method.optional, ..property });
    }

    fn add_parameter_properties(&mut self, members: &mut Members<'a>, parameters: &'a FormalParameters<'a>) {
        for parameter in parameters.items.iter().filter(|parameter| parameter.has_modifier()) {
            let Some(name) = parameter.pattern.get_binding_identifier() else { continue };
            let plain = PropertyType::new(self.parameter_type(parameter).unwrap_or(Type::ANY).into());
            let property = PropertyType { optional: parameter.optional, readonly: parameter.readonly, ..plain };
            members.properties.insert(name.name.as_str(), property);
        }
    }

    /// The declarations that give a type its members, nearest first. Empty unless it is or acts as a declared object.
    pub fn views(&mut self, ty: Type) -> Vec<Instantiation<'a>> {
        let ty = match (self.types.kind(ty), self.types.primitive(ty)) {
            (TypeKind::Tuple(elements, origin), _) => {
                let element = self.types.union(elements.iter().copied());
                // The elements of `[]` and of `[1, 2]` depend on the context.
                let element = if origin == Freshness::Settled { element } else { self.soften(element) };
                self.library_type("Array", &[element])
            }
            (_, Some(Type::STRING)) => self.library_type("String", &[]),
            (_, Some(Type::NUMBER)) => self.library_type("Number", &[]),
            _ => ty,
        };
        let Some(own) = self.view(ty) else { return Vec::new() };
        let ancestors = own.members.ancestors.iter();
        let ancestors: Vec<Type> =
            ancestors.map(|&ty| self.types.substitute(ty, &own.parameters, &own.arguments)).collect();
        std::iter::once(own).chain(ancestors.into_iter().filter_map(|ancestor| self.view(ancestor))).collect()
    }

    fn view(&mut self, ty: Type) -> Option<Instantiation<'a>> {
        let TypeKind::Object(structure, arguments) = self.types.kind(ty) else { return None };
        Some(Instantiation {
            members: self.members(structure),
            parameters: self.structures[structure].parameters.clone(),
            arguments,
        })
    }

    /// Whether a type that is no union may have properties beyond those it declares.
    pub fn is_open(&mut self, ty: Type) -> bool {
        let is_open = |view: &Instantiation| view.members.open || view.members.string_index.is_some();
        matches!(self.types.kind(ty), TypeKind::Record(_, Freshness::Vague)) || self.views(ty).iter().any(is_open)
    }

    pub fn is_function(&mut self, ty: Type) -> bool {
        self.views(ty).iter().any(|view| !view.members.calls.is_empty() || !view.members.constructs.is_empty())
    }

    /// A property that a type, which is no union, declares or inherits by name.
    pub fn declared_property(&mut self, ty: Type, name: &str) -> Option<PropertyType<Type>> {
        match self.types.kind(ty) {
            TypeKind::Record(all, _) => {
                return all.iter().find(|each| each.0 == name).map(|each| PropertyType::new(each.1));
            }
            TypeKind::Tuple(all, Freshness::Settled) if name == "length" => {
                return Some(PropertyType::new(self.types.literal(LiteralValue::number(all.len() as f64), false)));
            }
            TypeKind::Tuple(all, Freshness::Settled) if let Ok(index) = name.parse::<usize>() => {
                return all.get(index).copied().map(PropertyType::new);
            }
            _ => {}
        }
        self.views(ty).into_iter().find_map(|view| {
            let &PropertyType { ty, optional, readonly, has_setter } = view.members.properties.get(name)?;
            let ty = self.force(ty);
            let ty = self.types.substitute(ty, &view.parameters, &view.arguments);
            Some(PropertyType { ty, optional, readonly, has_setter })
        })
    }

    /// What reading a property of a type that is no union gives; `None` if tsc surely finds no such property.
    pub fn property(&mut self, ty: Type, name: &str) -> Option<PropertyType<Type>> {
        if let Some(found) = self.declared_property(ty, name) {
            return Some(found);
        }
        if ty.is_silent() || OBJECT_MEMBERS.contains(&name) || self.is_function(ty) {
            return Some(PropertyType::new(Type::ANY));
        }
        let key = if name.parse::<f64>().is_ok() { Type::NUMBER } else { Type::STRING };
        self.index(ty, key).or_else(|| self.is_open(ty).then_some(Type::ANY)).map(PropertyType::new)
    }

    /// What the index signature for `string` or `number` gives.
    pub fn index(&mut self, ty: Type, key: Type) -> Option<Type> {
        let views = self.views(ty);
        let numbered = views.iter().find_map(|view| Some((view, view.members.number_index?)));
        let named = views.iter().find_map(|view| Some((view, view.members.string_index?)));
        let (view, value) = numbered.filter(|_| key == Type::NUMBER).or(named)?;
        Some(self.types.substitute(value, &view.parameters, &view.arguments))
    }

    /// What `for...of` gives; `None` if the type is surely not iterable.
    pub fn element(&mut self, ty: Type) -> Option<Type> {
        let ty = self.bound(ty);
        let elements = self.types.members(ty).into_iter().map(|member| match self.types.kind(member) {
            TypeKind::Tuple(all, _) if !all.is_empty() => Some(self.types.union(all.iter().copied())),
            _ => self.property(member, "$element").map(|found| found.ty),
        });
        let elements: Vec<Type> = elements.collect::<Option<_>>()?;
        Some(self.types.union(elements))
    }

    /// The call or the construct signatures of a type that is no union, with their results inferred.
    pub fn signatures(&mut self, ty: Type, construct: bool) -> Vec<CallSignature> {
        let mut all = Vec::new();
        for view in self.views(ty) {
            for signature in if construct { &view.members.constructs } else { &view.members.calls } {
                // Inside a generic method, the receiver's arguments may mention that very method's parameters.
                let arguments: Vec<Type> =
                    view.arguments.iter().map(|&ty| self.types.erase(ty, &signature.generics)).collect();
                all.push(self.substitute_signature(signature, &view.parameters, &arguments));
            }
            if construct && !all.is_empty() {
                break;
            }
        }
        all
    }
}
