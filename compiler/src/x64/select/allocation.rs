//! New objects and arrays, on the heap or in the frame.

use playc_runtime::abi::{self, Entry};
use regalloc2::RegClass;

use super::Selector;
use super::call::Argument;
use super::element::element_size;
use super::field::slot_offset;
use crate::ir::{NodeId, Op, Repr, ShapeKind, SiteId};
use crate::tuning::thresholds;
use crate::x64::convert::Literal;
use crate::x64::template::*;

thresholds! {
    "x64":
    /// An empty array is about to be pushed to.
    FIRST_CAPACITY = 4, in 0..=4;
    /// So is `[first, ...rest]`, and in a frame the room costs nothing.
    ROOM_TO_PUSH = 8, in 0..=8;
    /// The largest cell that inline code allocates.
    LARGEST_BUMP = abi::MAX_INLINE_SIZE as usize;
    MOST_INLINE_ELEMENTS = (abi::MAX_INLINE_SIZE - abi::ARRAY_SLOTS) as usize / 8, in 0..=28;
    MOST_UNROLLED_WORDS = 8, in 0..=8;
}

impl Selector<'_> {
    fn shape_number(&mut self, site: SiteId) -> u32 {
        self.shapes.push(self.module.sites[site].shape);
        self.program.site_number(site)
    }

    /// Defines the current node as an object that has its header. The caller writes the rest, with no safepoint.
    fn allocate(&mut self, site: SiteId, size: i32) -> Reg {
        let (out, in_frame) = (self.code.general(), self.graph[self.node].in_frame);
        let slow = asm!("push ${size}; call *{}; pop {out}", Import::Allocate);
        if in_frame {
            emit!(self, "lea {}(%rbp),{out}", self.code.buffer(size));
        } else if self.is_compact || size > LARGEST_BUMP.get() as i32 {
            self.code.push(slow);
        } else {
            let full = self.code.label();
            self.push_paths(bump(size, out, full), full, slow);
        }
        if !in_frame {
            self.fresh = Some(self.node);
        }
        let header = abi::header(self.shape_number(site), if in_frame { abi::IN_FRAME } else { 0 });
        self.code.push(store_header(header, out));
        self.define(Repr::Object, out);
        out
    }

    fn initialize(&mut self, value: NodeId, repr: Repr, offset: i32, base: Reg) {
        let word = self.storable(value, repr);
        emit!(self, "{}", word.store(Operand::memory(offset, base)));
        self.assert_storable(Some(self.node), value);
    }

    pub(super) fn new_object(&mut self, site: SiteId, values: &[NodeId]) {
        let object = self.allocate(site, slot_offset(values.len() as u32));
        for ((index, slot), &value) in (0..).zip(&self.module.shape_of(site).slots).zip(values) {
            self.initialize(value, self.module.fields[slot.field].holder.repr, slot_offset(index), object);
        }
    }

    /// An array of either kind, with this many bytes of elements inline.
    fn allocate_indexed(&mut self, site: SiteId, length: i32, capacity: i32, bytes: i32) -> Reg {
        let array = self.allocate(site, abi::ARRAY_SLOTS + bytes);
        self.code.push(store_extent(length, capacity, array));
        array
    }

    /// How many elements the cell of the current literal has room for.
    fn capacity(&self, length: usize) -> usize {
        let graph = self.graph;
        let pushes = |&user: &NodeId| graph[user].op == Op::Push && graph.input(user, 0) == self.node;
        let is_roomy = (length > 0 || graph[self.node].in_frame) && graph.users(self.node).iter().any(pushes);
        match length {
            _ if is_roomy => length + ROOM_TO_PUSH.get(),
            0 => FIRST_CAPACITY.get(),
            _ => length,
        }
    }

    pub(super) fn new_array(&mut self, site: SiteId, elements: &[NodeId]) {
        let length = elements.len() as i32;
        let (base, start) = if elements.len() <= MOST_INLINE_ELEMENTS.get() || self.graph[self.node].in_frame {
            let capacity = self.capacity(elements.len()) as i32;
            (self.allocate_indexed(site, length, capacity, 8 * capacity), abi::ARRAY_SLOTS)
        } else {
            let shape = Argument::Bits(self.shape_number(site).into());
            self.call(Entry::NewArray, &[shape, Argument::Bits(length as u64)]);
            // A stub does not hand over a result that no node uses.
            if self.graph.use_count(self.node) == 0 {
                return;
            }
            let data = Operand::memory(abi::ARRAY_DATA, self.get(self.node, Repr::Object));
            (self.load_word(data, Repr::Int), 0)
        };
        for (index, &element) in (0..).zip(elements) {
            self.initialize(element, Repr::Boxed, start + 8 * index, base);
        }
        // An array that the runtime made may have grown old while it made the elements.
        if let Some(&pointer) = elements.iter().find(|&&element| self.may_be_young(element)) {
            self.barrier(self.node, pointer);
        }
    }

    pub(super) fn new_sized(&mut self, site: SiteId, length: NodeId) {
        let typed = if let ShapeKind::Typed(kind) = self.module.shape_of(site).kind { Some(kind) } else { None };
        let most = match typed {
            _ if self.graph[self.node].in_frame => 1 << 24,
            None => MOST_INLINE_ELEMENTS.get() as i64,
            Some(_) => -1,
        };
        let Some(length) = self.constant_int(length).filter(|length| (0..=most).contains(length)) else {
            if typed.is_none() && !self.is_compact && self.constant(length).is_none() {
                return self.new_short(site, length);
            }
            let shape = Argument::Bits(self.shape_number(site).into());
            return self.call(if typed.is_some() { Entry::NewTyped } else { Entry::NewSized }, &[shape, length.into()]);
        };
        let length = length as i32;
        let (capacity, words, filler) = match typed {
            Some(kind) => (0, (length * element_size(kind) + 7) / 8, 0),
            None => (length, length, abi::HOLE),
        };
        let array = self.allocate_indexed(site, length, capacity, 8 * words);
        let filler = self.load(Literal::Bits(filler), RegClass::Int);
        if words <= MOST_UNROLLED_WORDS.get() as i32 {
            return (0..words).for_each(|index| emit!(self, "mov {filler},{}({array})", abi::ARRAY_SLOTS + 8 * index));
        }
        // This jumps backward, which is safe in a template that has no result.
        let (again, last) = (self.code.label(), abi::ARRAY_SLOTS - 8);
        emit!(self, "mov ${words},%r11d; {again}:; mov {filler},{last}({array},%r11,8); dec %r11d; jnz {again}");
    }

    /// An array of holes whose length is not known. Only a long one is left to the runtime.
    fn new_short(&mut self, site: SiteId, length: NodeId) {
        let (shape, capacity) = (self.shape_number(site), FIRST_CAPACITY.get() as i32);
        let (count, out, long) = (self.get(length, Repr::Int), self.code.general(), self.code.label());
        let holes: Template =
            (0..capacity).map(|index| asm!("mov %r11,{}({out})", abi::ARRAY_SLOTS + 8 * index)).collect();
        let fast = asm!(
            "cmp ${capacity},{count}; ja {long}; {}; {}; {}; mov {count:32},{}({out}); mov {HOLE},%r11; {holes}",
            bump(abi::ARRAY_SLOTS + 8 * capacity, out, long),
            store_header(abi::header(shape, 0), out),
            store_extent(0, capacity, out),
            abi::ARRAY_LENGTH
        );
        let made = self.stub_call(Entry::NewSized, &[Argument::Bits(shape.into()), Argument::Register(count)]);
        self.push_paths(fast, long, asm!("{made}; mov %r11,{out}"));
        self.define(Repr::Object, out);
    }
}

/// Takes the next cell of the thread's run.
fn bump(size: i32, out: Reg, full: Label) -> Template {
    let (cursor, limit) = (abi::run_cursor(size), abi::run_limit(size));
    asm!("mov {cursor}(%r15),{out}; lea {size}({out}),%r11; cmp {limit}(%r15),%r11; ja {full}; mov %r11,{cursor}(%r15)")
}

fn store_header(header: u64, object: Reg) -> Template {
    asm!("{}; movq $0,{}({object})", store_bits(header, 0, object), abi::EXTRA)
}

/// For an array whose elements follow in its cell.
fn store_extent(length: i32, capacity: i32, array: Reg) -> Template {
    const { assert!(abi::ARRAY_CAPACITY == abi::ARRAY_LENGTH + 4) };
    let sizes = store_bits(length as u64 | (capacity as u64) << 32, abi::ARRAY_LENGTH, array);
    asm!("{sizes}; lea {}({array}),%r11; mov %r11,{}({array})", abi::ARRAY_SLOTS, abi::ARRAY_DATA)
}

fn store_bits(bits: u64, offset: i32, base: Reg) -> Template {
    match SourceOperand::of_bits(bits) {
        SourceOperand::Immediate(value) => asm!("movq ${value},{offset}({base})"),
        _ => asm!("mov ${bits},%r11; mov %r11,{offset}({base})"),
    }
}
