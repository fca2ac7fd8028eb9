//! Static data, in the layouts of [`playc_runtime::abi`].

use std::path::Path;

use playc_runtime::abi;
use playc_syntax::{JsString, TypedKind, WellKnown};

use super::assembly::DataItem::{self, Bits};
use super::convert::Literal;
use super::entry;
use super::program::ProgramFacts;
use super::stubs::Stub;
use super::symbol::{Symbol, Symbols, UNBOXED};
use super::template::{OBJECT_TAG, STRING_TAG, SYMBOL_TAG};
use crate::ir::{
    Function, FunctionTrait, KeyId, Kinds, Module, PropertyKey, Prototype, Repr, Role, ShapeId, ShapeKind, SiteId, Slot,
};

pub struct Data<'a> {
    pub program: &'a ProgramFacts<'a>,
    pub symbols: &'a mut Symbols,
}

fn halves(low: u32, high: u32) -> DataItem {
    Bits(u64::from(low) | u64::from(high) << 32)
}

fn padded(bytes: impl IntoIterator<Item = u8>) -> DataItem {
    let mut bytes: Vec<u8> = bytes.into_iter().collect();
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    DataItem::Bytes(bytes)
}

pub fn c_string(text: &[u8]) -> Vec<DataItem> {
    vec![padded(text.iter().copied().chain([0]))]
}

pub fn key(key: &PropertyKey) -> Vec<DataItem> {
    let (text, flags): (JsString, u8) = match key {
        PropertyKey::Public(text) => (text.clone(), 0),
        PropertyKey::Symbol(symbol) => (format!("Symbol.{}", symbol.name()).as_str().into(), abi::SYMBOL),
        PropertyKey::Hidden(name) => (format!("${name}").as_str().into(), abi::HIDDEN),
        PropertyKey::Private(name, _) => (format!("#{name}").as_str().into(), abi::PRIVATE),
    };
    let is_wide = text.iter().any(|&unit| unit > 255);
    vec![
        DataItem::Own(if flags == abi::SYMBOL { SYMBOL_TAG.0 } else { STRING_TAG.0 } + UNBOXED as u64),
        Bits(abi::header(abi::STRING_SHAPE, abi::STATIC | flags | if is_wide { abi::WIDE } else { 0 })),
        halves(text.len() as u32, abi::string_hash(text.iter().copied())),
        DataItem::Own((UNBOXED + abi::STRING_UNITS) as u64),
        padded(text.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(1 + usize::from(is_wide)))),
    ]
}

fn kind_of(kind: ShapeKind) -> abi::Kind {
    match kind {
        ShapeKind::Plain => abi::Kind::Plain,
        ShapeKind::Cell => abi::Kind::Cell,
        ShapeKind::Array => abi::Kind::Array,
        ShapeKind::Function { .. } => abi::Kind::Function,
        ShapeKind::Typed(TypedKind::Int8) => abi::Kind::Int8Array,
        ShapeKind::Typed(TypedKind::Uint8) => abi::Kind::Uint8Array,
        ShapeKind::Typed(TypedKind::Uint8Clamped) => abi::Kind::Uint8ClampedArray,
        ShapeKind::Typed(TypedKind::Int16) => abi::Kind::Int16Array,
        ShapeKind::Typed(TypedKind::Uint16) => abi::Kind::Uint16Array,
        ShapeKind::Typed(TypedKind::Int32) => abi::Kind::Int32Array,
        ShapeKind::Typed(TypedKind::Uint32) => abi::Kind::Uint32Array,
        ShapeKind::Typed(TypedKind::Float32) => abi::Kind::Float32Array,
        ShapeKind::Typed(TypedKind::Float64) => abi::Kind::Float64Array,
    }
}

impl Data<'_> {
    fn pointer(&mut self, symbol: Symbol) -> DataItem {
        Literal::Pointer(self.symbols.address(symbol)).datum()
    }

    fn key_pointer(&mut self, key: KeyId) -> DataItem {
        self.pointer(Symbol::Key(self.program.module.key(key).clone()))
    }

    fn address(&mut self, symbol: Symbol) -> DataItem {
        DataItem::Address(self.symbols.address(symbol), 0)
    }

    fn path(&mut self, path: &Path) -> DataItem {
        self.address(Symbol::CString(path.as_os_str().as_encoded_bytes().into()))
    }

    /// The address of the cache's word, that word, and the key.
    pub fn cache(&mut self, key: KeyId) -> Vec<DataItem> {
        vec![DataItem::Own(UNBOXED as u64), Bits(abi::EMPTY_CACHE), self.key_pointer(key)]
    }

    pub fn static_object(&mut self, site: SiteId) -> Vec<DataItem> {
        let module = self.program.module;
        let shape = module.shape_of(site);
        let mut words = vec![
            DataItem::Own(OBJECT_TAG.0 + UNBOXED as u64),
            Bits(abi::static_header(self.program.site_number(site))),
        ];
        if let (ShapeKind::Array, Some(elements)) = (shape.kind, &module.sites[site].contents) {
            let length = elements.len() as u32;
            words.extend([Bits(0), halves(length, length), DataItem::Own((UNBOXED + abi::ARRAY_SLOTS) as u64)]);
            words.extend(elements.iter().map(|element| Literal::new(element, Repr::Boxed, self.symbols).datum()));
            return words;
        }
        words.resize((UNBOXED + kind_of(shape.kind).slots_offset()) as usize / 8, Bits(0));
        for (slot, constant) in shape.slots.iter().zip(module.sites[site].contents.iter().flatten()) {
            words.push(Literal::new(constant, module.fields[slot.field].holder.repr, self.symbols).datum());
        }
        words
    }

    pub fn globals(&mut self) -> Vec<DataItem> {
        let globals = self.program.module.globals.values();
        globals.map(|global| Literal::new(&global.initial, global.holder.repr, self.symbols).datum()).collect()
    }

    pub fn slots(&mut self, shape: ShapeId) -> Vec<DataItem> {
        self.program.module.shapes[shape].slots.iter().flat_map(|slot| self.slot(slot)).collect()
    }

    fn slot(&mut self, slot: &Slot) -> [DataItem; 2] {
        let field = &self.program.module.fields[slot.field];
        let role = match (field.key, slot.role) {
            (KeyId::PROTOTYPE, _) => abi::Role::Prototype,
            (KeyId::INSTANCE_PROTOTYPE, _) => abi::Role::InstancePrototype,
            (_, Role::Data | Role::ReadOnly) => abi::Role::Data,
            (_, Role::Getter) => abi::Role::Getter,
            (_, Role::Setter) => abi::Role::Setter,
        };
        let representation = match field.holder.repr {
            Repr::Boxed | Repr::Double => abi::Representation::Boxed,
            Repr::Int | Repr::Bool | Repr::Unused => abi::Representation::Int,
            Repr::Object => abi::Representation::Object,
            Repr::String => abi::Representation::String,
        };
        let attributes = abi::PRESENT
            | flag(slot.enumerable, abi::ENUMERABLE)
            | flag(slot.configurable, abi::CONFIGURABLE)
            | flag(slot.role == Role::Data, abi::WRITABLE)
            | flag(matches!(slot.role, Role::Getter | Role::Setter), abi::ACCESSOR);
        [self.key_pointer(field.key), halves(role as u32 | (representation as u32) << 16, attributes)]
    }

    fn string(&mut self, text: Option<JsString>) -> DataItem {
        text.map_or(Bits(0), |text| self.pointer(Symbol::Key(PropertyKey::Public(text))))
    }

    /// The text of a function, if the program may ask a function of this shape for it.
    fn source(&self, shape: ShapeId, function: &Function) -> Option<JsString> {
        let ProgramFacts { module, shown_sources, .. } = self.program;
        let is_asked = |sites: &[SiteId]| sites.iter().any(|&site| module.sites[site].shape == shape);
        let text = function.text.filter(|_| shown_sources.sites().is_none_or(is_asked))?;
        Some(module.sources[function.position.file].text[text.start as usize..text.end as usize].into())
    }

    fn is_unadorned(&self, id: ShapeId) -> bool {
        let (module, shape) = (self.program.module, &self.program.module.shapes[id]);
        // Only the library gives an instance a visible slot that is not configurable.
        let is_given = |slot: &Slot| !slot.configurable || !module.key(module.fields[slot.field].key).is_visible();
        let is_of_builtin =
            matches!(shape.prototype, Prototype::Static(site) if module.shape_of(site).builtin.is_some());
        shape.builtin.is_some() || is_of_builtin && shape.slots.iter().all(is_given)
    }

    /// A row of the table of shapes.
    pub fn shape(&mut self, id: ShapeId) -> Vec<DataItem> {
        let (program, null) = (self.program, || Bits(0));
        let (module, shape) = (program.module, &program.module.shapes[id]);
        let (code, instances) = if let ShapeKind::Function { code, instances } = shape.kind {
            (Some(code), instances)
        } else {
            (None, None)
        };
        let function = code.map(|code| &module.functions[code]);
        let class_name = || Some(shape.builtin.as_ref()?.strip_suffix(".prototype")?.into());
        let traits =
            [FunctionTrait::Class, FunctionTrait::Constructor, FunctionTrait::ReadsTarget, FunctionTrait::Forwards];
        let has_prototype_slot =
            shape.slots.first().is_some_and(|slot| module.fields[slot.field].key == KeyId::PROTOTYPE);
        let refusal = program.has_generic_calls.then_some(Symbol::Stub(Stub::NotCallable));
        let generic_entry = code.map(|code| entry::symbol(program, code)).or(refusal);
        let traits: u32 = traits.into_iter().map(|each| flag(module.has_trait(shape, each), flag_of(each))).sum();
        vec![
            generic_entry.map_or_else(null, |symbol| self.address(symbol)),
            if let Prototype::Static(site) = shape.prototype { self.pointer(Symbol::Static(site)) } else { null() },
            if shape.slots.is_empty() { null() } else { self.address(Symbol::Slots(id)) },
            self.string(function.map(|function| function.name.clone()).or_else(class_name)),
            module.lacking(shape).map_or_else(null, |names| self.address(Symbol::CString(names.into()))),
            self.string(function.and_then(|function| self.source(id, function))),
            halves(shape.slots.len() as u32, shape.settled),
            halves(
                instances.map_or(abi::NO_SHAPE, |site| program.site_number(site)),
                function.map_or(0, |function| function.length),
            ),
            halves(
                kind_of(shape.kind) as u32,
                traits
                    | flag(shape.builtin.is_some(), abi::LIBRARY)
                    | flag(shape.is_fixed, abi::FIXED)
                    | flag(shape.is_prototype, abi::PROTOTYPE)
                    | flag(shape.prototype == Prototype::Chosen, abi::CHOSEN)
                    | flag(has_prototype_slot, abi::PROTOTYPE_IN_SLOT)
                    | flag(self.is_unadorned(id), abi::UNADORNED)
                    | flag(shape.is_helper(), abi::HELPER)
                    | flag(shape.lacks_listed, abi::LACKS_LISTED)
                    | flag(shape.is_array_prototype(), abi::ARRAY_PROTOTYPE)
                    | flag(shape.builtin.as_deref() == Some("TypedArray.prototype"), abi::TYPED_PROTOTYPE),
            ),
        ]
    }

    /// The descriptor without the tables that follow it, and the shapes that it names.
    pub fn descriptor(&mut self) -> (Vec<DataItem>, Vec<ShapeId>) {
        let ProgramFacts { module, options, .. } = *self.program;
        let builtins = module.builtins();
        let errors = [builtins.type_error, builtins.range_error, builtins.reference_error];
        let array = self.program.numbers_of(Kinds::ARRAY).next();
        let shapes = size_of::<abi::Descriptor>();
        let files = shapes + self.program.shapes.len() * abi::SHAPE_SIZE as usize;
        let (sites, site_count) = match options.debug_info {
            true => (DataItem::CallSites, DataItem::CallSiteCount),
            false => (Bits(0), Bits(0)),
        };
        let switches = [
            (options.stress, abi::STRESS),
            (options.stats, abi::STATS),
            (options.checked, abi::CHECKED),
            (self.program.has_tasks, abi::TASKS),
            (options.profile.is_some(), abi::PROFILE),
        ];
        let [type_error, range_error, reference_error] = errors.map(|site| self.program.site_number(site));
        let mut data = vec![
            self.address(Symbol::Entry(Module::MAIN)),
            DataItem::Own(shapes as u64),
            Bits(self.program.shapes.len() as u64),
            self.address(Symbol::Globals),
            Bits(module.globals.len() as u64),
            sites,
            site_count,
            DataItem::Own(files as u64),
            Bits(switches.iter().filter(|(is_on, _)| *is_on).map(|(_, switch)| switch).sum()),
        ];
        data.extend(builtins.primitive_prototypes().map(|(_, site)| self.pointer(Symbol::Static(site))));
        data.push(if builtins.has_symbols { self.key_pointer(KeyId::TO_PRIMITIVE) } else { Bits(0) });
        data.push(self.pointer(Symbol::Key(PropertyKey::Symbol(WellKnown::ToStringTag))));
        data.extend((0..5).map(|trap| builtins.traps.map_or(Bits(0), |all| self.pointer(Symbol::Static(all[trap])))));
        data.extend([
            halves(array.unwrap_or(abi::NO_SHAPE), type_error),
            halves(range_error, reference_error),
            options.trace.as_ref().or(options.profile.as_ref()).map_or_else(|| Bits(0), |path| self.path(path)),
        ]);
        data.extend(super::sizes::fields().map(|size| Bits(size as u64)));
        let named = errors.map(|site| module.sites[site].shape).into_iter();
        (data, named.chain(array.map(|number| self.program.shapes[number as usize])).collect())
    }

    /// What follows the descriptor: the shapes, with zeros for those that no object has.
    pub fn shapes(&self, mut rows: Vec<(ShapeId, Vec<DataItem>)>) -> Vec<DataItem> {
        rows.sort_by_key(|&(shape, _)| self.program.shape_number(shape));
        let (mut data, mut next) = (Vec::new(), 0);
        let numbered = rows.into_iter().map(|(shape, row)| (self.program.shape_number(shape) as usize, row));
        for (number, row) in numbered.chain([(self.program.shapes.len(), Vec::new())]) {
            if number > next {
                data.push(DataItem::Zeros((number - next) * abi::SHAPE_SIZE as usize));
            }
            data.extend(row);
            next = number + 1;
        }
        data
    }

    /// What follows the shapes: the names of the files.
    pub fn files(&mut self) -> Vec<DataItem> {
        let files = self.program.module.sources.values().filter(|_| self.program.options.debug_info);
        files.map(|file| self.path(&file.path)).collect()
    }
}

pub fn flag_of(wanted: FunctionTrait) -> u32 {
    match wanted {
        FunctionTrait::Class => abi::CLASS,
        FunctionTrait::Constructor => abi::CONSTRUCTOR,
        FunctionTrait::ReadsTarget => abi::READS_TARGET,
        FunctionTrait::Forwards => abi::FORWARDS,
    }
}

fn flag(is_set: bool, flag: u32) -> u32 {
    if is_set { flag } else { 0 }
}
