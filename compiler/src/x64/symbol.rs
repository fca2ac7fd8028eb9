//! Everything that has an address.

use cranelift_entity::EntityRef;
use indexmap::IndexSet;
use playc_syntax::JsString;
use rustc_hash::FxBuildHasher;

use super::stubs::Stub;
use super::template::{Address, SymbolId};
use crate::ir::{FunctionId, KeyId, Module, PropertyKey, ShapeId, SiteId};

/// A string, key or static object begins with a word that holds it boxed. The value itself follows, at [`UNBOXED`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Symbol {
    Function(FunctionId),
    /// Where generic calls enter the function.
    Entry(FunctionId),
    Stub(Stub),
    /// A public key is also the string.
    Key(PropertyKey),
    Static(SiteId),
    /// The inline cache that one function has for loads, or for stores, of a key.
    Cache(FunctionId, KeyId, bool),
    Globals,
    Slots(ShapeId),
    CString(Vec<u8>),
    Descriptor,
}

pub const UNBOXED: i32 = 8;

#[derive(Default)]
pub struct Symbols(IndexSet<Symbol, FxBuildHasher>);

impl Symbols {
    pub fn address(&mut self, symbol: Symbol) -> Address {
        Address(SymbolId::new(self.0.insert_full(symbol).0))
    }

    pub fn string(&mut self, text: JsString) -> Address {
        self.address(Symbol::Key(PropertyKey::Public(text)))
    }

    pub fn key(&mut self, module: &Module, key: KeyId) -> Address {
        self.address(Symbol::Key(module.key(key).clone()))
    }

    pub fn stub(&mut self, stub: Stub) -> Address {
        self.address(Symbol::Stub(stub))
    }

    pub fn get(&self, id: SymbolId) -> &Symbol {
        &self.0[id.index()]
    }
}
