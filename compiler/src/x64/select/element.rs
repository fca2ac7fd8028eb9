//! The elements of arrays and typed arrays. Inline code handles the indices within the length.

use playc_runtime::abi::{self, ARRAY_CAPACITY, ARRAY_DATA, ARRAY_LENGTH, Entry};
use playc_syntax::TypedKind;

use super::Selector;
use super::call::Argument;
use super::condition::FlagTest;
use super::value::Form;
use crate::ir::{Bounds, Kinds, NodeId, Repr, SiteId};
use crate::tuning::{conditions, requires, thresholds};
use crate::x64::convert::Literal;
use crate::x64::registers::class_of;
use crate::x64::template::*;

conditions! {
    "x64":
    INDEX_IS_WHOLE else "the index may have a fraction";
    INDEX_FITS_32_BITS else "the index may not fit 32 bits, or be NaN";
    ARRAY_IS_DENSE else "the elements may be in the array's table";
    ELEMENT_IS_NO_HOLE else "the element may be a hole";
}

thresholds! {
    "x64":
    /// A constant index below this is part of the address.
    DISPLACED_INDICES = 1 << 24;
}

pub fn element_size(kind: TypedKind) -> i32 {
    match kind {
        TypedKind::Int8 | TypedKind::Uint8 | TypedKind::Uint8Clamped => 1,
        TypedKind::Int16 | TypedKind::Uint16 => 2,
        TypedKind::Int32 | TypedKind::Uint32 | TypedKind::Float32 => 4,
        TypedKind::Float64 => 8,
    }
}

/// Statements that find the elements or jump to `outside`, and then the element's place.
struct ElementAccess {
    array: Argument,
    find: Template,
    place: Operand,
    outside: Label,
    may_miss: bool,
}

impl Selector<'_> {
    /// A number as an integer: a negative one if it has a fraction or is NaN.
    pub(super) fn index(&mut self, key: NodeId, is_whole: bool) -> SourceOperand {
        if let Some(index) = self.constant_int(key).filter(|&index| (index as usize) < DISPLACED_INDICES.get()) {
            return SourceOperand::Immediate(index as i32);
        }
        if self.is_int(key) {
            return SourceOperand::Register(self.get(key, Repr::Int));
        }
        SourceOperand::Register(self.form(key, Form::IntOrNan).unwrap_or_else(|| {
            let (double, out, none) = (self.operand(key), self.code.general(), Word(u64::MAX));
            let exact = match is_whole || requires!(INDEX_IS_WHOLE = !self.stamp(key).may_be(Kinds::FRACTION)) {
                true => Template::EMPTY,
                false => {
                    asm!("xorps %xmm15,%xmm15; cvtsi2sd {out},%xmm15; ucomisd {double},%xmm15; cmovne {none},{out}")
                }
            };
            emit!(self, "cvttsd2si {double},{out}; {exact}");
            out
        }))
    }

    pub(super) fn bounds_test(
        &self,
        pointer: Reg,
        length: i32,
        key: NodeId,
        index: SourceOperand,
        outside: Label,
    ) -> Template {
        // Only a sparse array is as long as 2^31, so the low half of a negative int32 is too large for any other.
        let numbers = self.stamp(key).only(Kinds::NUMBER);
        if requires!(INDEX_FITS_32_BITS = numbers.is_integer_within(i32::MIN.into(), u32::MAX.into())) {
            asm!("cmpl {index:32},{length}({pointer}); jbe {outside}")
        } else {
            asm!("mov {length}({pointer}),%r11d; cmp {index},%r11; jbe {outside}")
        }
    }

    fn may_be_sparse(&self, array: NodeId) -> bool {
        let sites = self.stamp(array).sites();
        let is_dense = |site: &SiteId| site.kinds() != Kinds::ARRAY || !self.module.sites[*site].may_be_sparse;
        !requires!(ARRAY_IS_DENSE = sites.is_some_and(|sites| sites.iter().all(is_dense)))
    }

    /// The same for an array that is not typed.
    fn boxed_access(&mut self, bounds: Bounds, array: NodeId, key: NodeId) -> ElementAccess {
        let mut access = self.access(bounds, array, key, 8);
        if self.may_be_sparse(array) {
            let base = self.hoisted_elements(array).unwrap_or(SCRATCH);
            access.find += asm!("test {base},{base}; jz {}", access.outside);
            access.may_miss = true;
        }
        access
    }

    fn access(&mut self, bounds: Bounds, array: NodeId, key: NodeId, size: i32) -> ElementAccess {
        let (pointer, index) = (self.get(array, Repr::Object), self.index(key, bounds == Bounds::Proven));
        let outside = self.code.label();
        let test = match bounds {
            Bounds::Checked => match self.hoisted_length(array) {
                Some(length) => asm!("cmpq {index},{length:#}; jbe {outside}"),
                None => self.bounds_test(pointer, ARRAY_LENGTH, key, index, outside),
            },
            Bounds::Proven => Template::EMPTY,
        };
        let (find, base) = match self.hoisted_elements(array) {
            Some(base) => (test, base),
            None => (asm!("{test}; mov {ARRAY_DATA}({pointer}),%r11"), SCRATCH),
        };
        // What a load gives may be alive only through the array itself.
        if base != SCRATCH && self.stamp(self.node).may_be(Kinds::STRING | Kinds::SYMBOL | Kinds::OBJECT) {
            self.code.keep_alive(pointer);
        }
        ElementAccess {
            array: Argument::Object(pointer),
            find,
            place: index.scaled(base, size),
            outside,
            may_miss: bounds == Bounds::Checked,
        }
    }

    fn push_access(&mut self, access: &ElementAccess, inside: Template, outside: impl FnOnce(&mut Self) -> Template) {
        let fast = asm!("{}; {inside}", access.find);
        if access.may_miss {
            let slow = outside(self);
            self.push_paths(fast, access.outside, slow);
        } else {
            self.code.push(fast);
        }
    }

    pub(super) fn load_element(&mut self, bounds: Bounds, array: NodeId, key: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::Get);
        }
        let home = self.graph[self.node].repr;
        let may_be_hole = !requires!(ELEMENT_IS_NO_HOLE = !self.stamp(self.node).may_be(Kinds::UNDEFINED));
        let repr = if matches!(home, Repr::Double | Repr::Int) { Repr::Double } else { Repr::Boxed };
        let (access, word) = (self.boxed_access(bounds, array, key), self.code.register(class_of(repr)));
        self.push_access(&access, asm!("movq {},{word}", access.place), |this| {
            asm!("{}; movq %r11,{word}", this.stub_call(Entry::Get, &[access.array, key.into()]))
        });
        if repr == Repr::Double {
            // The hole is a NaN like `undefined`, so these two forms need no test for it.
            self.offer(Form::Operand, word);
            if home == Repr::Int {
                let integer = self.convert(Repr::Double, word, Repr::Int, false);
                self.define(Repr::Int, integer);
            }
        }
        let out = if may_be_hole { self.code.copy_of(word) } else { word };
        if may_be_hole && repr == Repr::Boxed {
            emit!(self, "cmp {HOLE},{out}; cmove {UNDEFINED},{out}");
        } else if may_be_hole {
            let hole = self.code.label();
            self.push_paths(asm!("movq {out},%r11; cmp {HOLE},%r11; je {hole}"), hole, asm!("movsd {UNDEFINED},{out}"));
        }
        self.define(repr, out);
    }

    pub(super) fn store_element(&mut self, bounds: Bounds, array: NodeId, key: NodeId, value: NodeId) {
        if self.is_compact && bounds == Bounds::Checked {
            return self.call_with_inputs(Entry::Set);
        }
        self.assert_storable(Some(array), value);
        let (access, word) = (self.boxed_access(bounds, array, key), self.storable(value, Repr::Boxed));
        self.push_access(&access, word.store(access.place), |this| {
            this.stub_call(Entry::Set, &[access.array, key.into(), word.argument()])
        });
        self.barrier(array, value);
    }

    pub(super) fn has_element(&mut self, test: NodeId, bounds: Bounds) -> FlagTest {
        let (array, key) = (self.graph.input(test, 0), self.graph.input(test, 1));
        // The current node may be the branch, but the mark of `hoist` is on the test.
        let user = std::mem::replace(&mut self.node, test);
        let access = self.boxed_access(bounds, array, key);
        self.node = user;
        let mut template = asm!("{}; mov {},%r11; cmp {HOLE},%r11", access.find, access.place);
        if access.may_miss {
            let asked = self.stub_call(Entry::Has, &[access.array, key.into()]);
            template = self.paths(template, access.outside, asm!("{asked}; test $1,%r11d"));
        }
        FlagTest::new(template, Flag::NotEqual)
    }

    pub(super) fn push_element(&mut self, array: NodeId, value: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::Push);
        }
        self.assert_storable(Some(array), value);
        let (pointer, word) = (self.get(array, Repr::Object), self.storable(value, Repr::Boxed));
        let (length, full) = (self.code.general(), self.code.label());
        let fast = asm!(
            "mov {ARRAY_LENGTH}({pointer}),{length:32}; cmp {ARRAY_CAPACITY}({pointer}),{length:32}; jae {full}; \
             mov {ARRAY_DATA}({pointer}),%r11; {}; inc {length:32}; mov {length:32},{ARRAY_LENGTH}({pointer})",
            word.store(Operand::indexed(0, SCRATCH, length, 8))
        );
        let slow = self.stub_call(Entry::Push, &[Argument::Register(pointer), word.argument()]);
        self.push_paths(fast, full, slow);
        self.barrier(array, value);
    }

    pub(super) fn pop_element(&mut self, array: NodeId) {
        if self.is_compact {
            return self.call_with_inputs(Entry::Pop);
        }
        let (pointer, out, nothing) = (self.get(array, Repr::Object), self.code.general(), self.code.label());
        if self.may_be_sparse(array) {
            let fast = asm!(
                "mov {ARRAY_LENGTH}({pointer}),{out:32}; sub $1,{out:32}; cmp {ARRAY_CAPACITY}({pointer}),{out:32}; \
                 jae {nothing}; mov {ARRAY_DATA}({pointer}),%r11; mov (%r11,{out},8),{out}; cmp {HOLE},{out}; je {nothing}; \
                 subl $1,{ARRAY_LENGTH}({pointer})"
            );
            let slow = asm!("{}; mov %r11,{out}", self.stub_call(Entry::Pop, &[Argument::Register(pointer)]));
            self.push_paths(fast, nothing, slow);
            return self.define(Repr::Boxed, out);
        }
        let fast = asm!(
            "mov {ARRAY_LENGTH}({pointer}),{out:32}; sub $1,{out:32}; jb {nothing}; \
             mov {out:32},{ARRAY_LENGTH}({pointer}); mov {ARRAY_DATA}({pointer}),%r11; mov (%r11,{out},8),{out}; \
             cmp {HOLE},{out}; je {nothing}"
        );
        self.push_paths(fast, nothing, asm!("mov {UNDEFINED},{out}"));
        self.define(Repr::Boxed, out);
    }

    pub(super) fn load_typed(&mut self, kind: TypedKind, bounds: Bounds, array: NodeId, key: NodeId) {
        let is_float = matches!(kind, TypedKind::Float32 | TypedKind::Float64);
        let (repr, undefined) =
            if is_float { (Repr::Double, abi::UNDEFINED) } else { (Repr::Int, abi::INT_UNDEFINED as u64) };
        let (access, out) = (self.access(bounds, array, key, element_size(kind)), self.code.register(class_of(repr)));
        let place = access.place;
        let inside = match kind {
            TypedKind::Int8 => asm!("movsbq {place},{out}"),
            TypedKind::Uint8 | TypedKind::Uint8Clamped => asm!("movzbl {place},{out:32}"),
            TypedKind::Int16 => asm!("movswq {place},{out}"),
            TypedKind::Uint16 => asm!("movzwl {place},{out:32}"),
            TypedKind::Int32 => asm!("movslq {place},{out}"),
            TypedKind::Uint32 => asm!("mov {place},{out:32}"),
            TypedKind::Float32 => asm!("movss {place},{out}; cvtss2sd {out},{out}"),
            // Another view may have written a signaling NaN, which would pass for a value of another kind.
            TypedKind::Float64 if self.module.has_views => {
                let zero = self.code.register(class_of(repr));
                asm!("movsd {place},{out}; xorps {zero},{zero}; subsd {zero},{out}")
            }
            TypedKind::Float64 => asm!("movsd {place},{out}"),
        };
        self.push_access(&access, inside, |_| Literal::Bits(undefined).load(out));
        self.define(repr, out);
    }

    pub(super) fn store_typed(&mut self, kind: TypedKind, bounds: Bounds, array: NodeId, key: NodeId, value: NodeId) {
        let size = element_size(kind);
        let access = self.access(bounds, array, key, size);
        let place = access.place;
        let store = match kind {
            TypedKind::Float64 => self.storable(value, Repr::Double).store(place),
            TypedKind::Float32 => {
                asm!("xorps %xmm15,%xmm15; cvtsd2ss {},%xmm15; movss %xmm15,{place}", self.operand(value))
            }
            TypedKind::Uint8Clamped => {
                // For NaN `maxsd` gives its first operand, and the conversion rounds halves to even.
                let (double, byte) = (self.operand(value), self.code.general());
                let (least, most) = (Word::double(0.0), Word::double(255.0));
                emit!(
                    self,
                    "movaps {double},%xmm15; maxsd {least},%xmm15; minsd {most},%xmm15; cvtsd2si %xmm15,{byte}"
                );
                asm!("mov {byte:8},{place}")
            }
            _ => asm!("mov {},{place}", Operand::from(self.wrapped(value)).low(8 * size as u8)),
        };
        let end = if bounds == Bounds::Checked { asm!("{}:", access.outside) } else { Template::EMPTY };
        emit!(self, "{}; {store}; {end}", access.find);
    }
}
