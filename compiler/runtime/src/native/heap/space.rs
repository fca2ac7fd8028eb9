//! The address range of the heap: its blocks and the mark bits.

use alloc::vec::Vec;
use core::cell::Cell;
use core::ops::Range;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use crate::native::cell::class::{CLASS_COUNT, class_size};
use crate::native::{process, program, sys};

pub const BLOCK_SIZE: usize = 32 << 10;
/// A mark bit stands for 8 bytes.
const BYTES_PER_MARK_BYTE: usize = 64;
const MARK_WORDS_PER_BLOCK: usize = BLOCK_SIZE / BYTES_PER_MARK_BYTE / 8;
const COMMIT_STEP: usize = 4 << 20;

// Two mark bitmaps lie after the heap. A major collection swaps them, since the old marks say which cells exist.
static BASE: AtomicUsize = AtomicUsize::new(0);
static CAPACITY: AtomicUsize = AtomicUsize::new(0);
static MARKS: AtomicUsize = AtomicUsize::new(0);
static SPARE_MARKS: AtomicUsize = AtomicUsize::new(0);

const OUTSIDE_HEAP: usize = 72 << 20;

/// Reserves three quarters of the machine's memory, or what a limit on the address space leaves.
pub fn start() {
    let mut capacity = sys::sysconf(sys::SC_PHYS_PAGES) as usize * sys::PAGE_SIZE / 4 * 3;
    let size = |capacity: usize| capacity + capacity / BYTES_PER_MARK_BYTE * 2;
    // What is left is for the first stack and for the C heap, which holds the collector's lists.
    while capacity > COMMIT_STEP && !sys::can_reserve(size(capacity) + capacity / 16 + OUTSIDE_HEAP) {
        capacity -= (capacity / 32).max(COMMIT_STEP);
    }
    capacity = (capacity - capacity % COMMIT_STEP).max(COMMIT_STEP);
    let base = sys::reserve(size(capacity)).unwrap_or_else(|| process::out_of_memory());
    BASE.store(base, Relaxed);
    CAPACITY.store(capacity, Relaxed);
    MARKS.store(base + capacity, Relaxed);
    SPARE_MARKS.store(base + capacity + capacity / BYTES_PER_MARK_BYTE, Relaxed);
}

/// A bitmap with a bit for each address at which a cell can start. Only the collector writes it.
#[derive(Clone, Copy)]
pub struct Marks {
    base: usize,
    capacity: usize,
    bits: usize,
}

impl Marks {
    pub fn current() -> Self {
        Self { base: BASE.load(Relaxed), capacity: CAPACITY.load(Relaxed), bits: MARKS.load(Relaxed) }
    }

    /// Makes the spare bitmap, which is empty, the current one.
    pub fn swap() {
        MARKS.store(SPARE_MARKS.swap(MARKS.load(Relaxed), Relaxed), Relaxed);
    }

    pub fn covers(self, address: usize) -> bool {
        address.wrapping_sub(self.base) < self.capacity
    }

    fn locate(self, address: usize) -> (&'static Cell<u64>, usize) {
        let bit = (address - self.base) / 8;
        // SAFETY: the bitmap is committed along with the blocks, and callers pass addresses in blocks.
        (unsafe { &*(self.bits as *const Cell<u64>).add(bit / 64) }, bit % 64)
    }

    pub fn is_set(self, address: usize) -> bool {
        let (word, bit) = self.locate(address);
        word.get() >> bit & 1 != 0
    }

    /// Whether it was clear.
    pub fn set(self, address: usize) -> bool {
        let (word, bit) = self.locate(address);
        word.replace(word.get() | 1 << bit) >> bit & 1 == 0
    }

    fn of_block(self, block: usize) -> &'static [Cell<u64>; MARK_WORDS_PER_BLOCK] {
        // SAFETY: as in `locate`.
        unsafe { &*(self.bits as *const [Cell<u64>; MARK_WORDS_PER_BLOCK]).add(block) }
    }

    /// The first marked address in a range that ends with its block, or the end.
    fn next_set(self, range: Range<usize>) -> usize {
        let mut address = range.start;
        while address < range.end {
            let (word, bit) = self.locate(address);
            match word.get() >> bit {
                0 => address += (64 - bit) * 8,
                rest => return address + rest.trailing_zeros() as usize * 8,
            }
        }
        range.end
    }
}

/// The first free cells in the rest of a block, which starts at a cell.
pub fn next_run(rest: Range<usize>, size: usize) -> Option<Range<usize>> {
    let marks = Marks::current();
    let mut start = rest.start;
    while start + size <= rest.end {
        if !marks.is_set(start) {
            return Some(start..marks.next_set(start..rest.end));
        }
        start += size;
    }
    None
}

#[derive(Clone, Copy)]
enum BlockUse {
    Free,
    Cells {
        class: u8,
        /// The bytes of its marked cells, as of its last sweep.
        live: u32,
        /// Since that sweep, every cell that starts below this offset has been allocated.
        filled: u32,
    },
    Large {
        blocks: u32,
    },
    /// A later block of the large cell that starts in `first`.
    Tail {
        first: u32,
    },
}

pub struct Space {
    blocks: Vec<BlockUse>,
    /// No block below this is free.
    first_free: usize,
    /// For each class, the blocks that have room.
    partial: [Vec<u32>; CLASS_COUNT],
    /// The blocks that were allocated in since the last collection.
    young: Vec<u32>,
    /// The free bytes in those.
    pub allocated: usize,
    /// The bytes of all old cells, and those that are lost between them.
    pub old: usize,
}

fn commit(address: usize, size: usize) {
    if !sys::commit(address, size) {
        process::out_of_memory();
    }
}

fn address_of(block: usize) -> usize {
    BASE.load(Relaxed) + block * BLOCK_SIZE
}

impl Space {
    pub const fn new() -> Self {
        let partial = [const { Vec::new() }; CLASS_COUNT];
        Self { blocks: Vec::new(), first_free: 0, partial, young: Vec::new(), allocated: 0, old: 0 }
    }

    /// The lowest free blocks in a row, so that the heap reuses the pages that it has touched.
    fn find_free(&mut self, count: usize) -> Option<usize> {
        let is_free = |block: &BlockUse| matches!(block, BlockUse::Free);
        self.first_free += self.blocks[self.first_free..].iter().take_while(|block| !is_free(block)).count();
        let mut start = self.first_free;
        while start < self.blocks.len() {
            let window = &self.blocks[start..self.blocks.len().min(start + count)];
            let Some(taken) = window.iter().rposition(|block| !is_free(block)) else { break };
            start += taken + 1;
        }
        self.extend_to(start + count).then_some(start)
    }

    fn extend_to(&mut self, count: usize) -> bool {
        let (old, new) = (self.blocks.len() * BLOCK_SIZE, (count * BLOCK_SIZE).next_multiple_of(COMMIT_STEP));
        if new > CAPACITY.load(Relaxed) {
            return false;
        }
        if new > old {
            commit(BASE.load(Relaxed) + old, new - old);
            // A small program would only pay for clearing them.
            if new > COMMIT_STEP {
                sys::prefer_huge_pages(BASE.load(Relaxed), new);
            }
            for bitmap in [&MARKS, &SPARE_MARKS] {
                commit(bitmap.load(Relaxed), new / BYTES_PER_MARK_BYTE);
            }
            self.blocks.resize(new / BLOCK_SIZE, BlockUse::Free);
        }
        true
    }

    /// A block with room for a cell of the class.
    pub fn take_block(&mut self, class: usize) -> Option<usize> {
        let block = self.partial[class].pop().map(|block| block as usize).or_else(|| self.find_free(1))?;
        let live = if let BlockUse::Cells { live, .. } = self.blocks[block] { live } else { 0 };
        self.blocks[block] = BlockUse::Cells { class: class as u8, live, filled: BLOCK_SIZE as u32 };
        self.young.push(block as u32);
        self.allocated += BLOCK_SIZE - live as usize;
        self.old -= live as usize;
        Some(address_of(block))
    }

    pub fn take_large(&mut self, size: usize) -> Option<usize> {
        let count = size.div_ceil(BLOCK_SIZE);
        let first = self.find_free(count)?;
        self.blocks[first..first + count].fill(BlockUse::Tail { first: first as u32 });
        self.blocks[first] = BlockUse::Large { blocks: count as u32 };
        self.young.push(first as u32);
        self.allocated += count * BLOCK_SIZE;
        Some(address_of(first))
    }

    /// Lets the large cell that starts at an address take the free blocks after it. Returns the bytes that it gained.
    pub fn enlarge(&mut self, cell: usize, size: usize) -> Option<usize> {
        let first = cell.wrapping_sub(BASE.load(Relaxed)) / BLOCK_SIZE;
        let &BlockUse::Large { blocks } = self.blocks.get(first).filter(|_| address_of(first) == cell)? else {
            return None;
        };
        let gained = first + blocks as usize..first + size.div_ceil(BLOCK_SIZE);
        let is_free =
            self.blocks[gained.start..].iter().take(gained.len()).all(|block| matches!(block, BlockUse::Free));
        if gained.is_empty() || !is_free || !self.extend_to(gained.end) {
            return None;
        }
        self.blocks[first] = BlockUse::Large { blocks: (gained.end - first) as u32 };
        self.blocks[gained.clone()].fill(BlockUse::Tail { first: first as u32 });
        let bytes = gained.len() * BLOCK_SIZE;
        *if Marks::current().is_set(cell) { &mut self.old } else { &mut self.allocated } += bytes;
        Some(bytes)
    }

    pub fn filled_only_to(&mut self, block_end: usize, cursor: usize) {
        let block = (block_end - BASE.load(Relaxed)) / BLOCK_SIZE - 1;
        if let BlockUse::Cells { filled, .. } = &mut self.blocks[block] {
            *filled = (cursor - address_of(block)) as u32;
        }
    }

    /// The cell that holds an address, if that cell is new or `existing` marks it.
    #[inline]
    pub fn cell_at(&self, address: usize, existing: Marks) -> Option<Range<usize>> {
        let index = address.wrapping_sub(existing.base) / BLOCK_SIZE;
        let first = match *self.blocks.get(index)? {
            BlockUse::Free => return None,
            BlockUse::Cells { class, filled, .. } => {
                let (offset, size) = ((address - address_of(index)) as u32, class_size(class.into()) as u32);
                let offset = offset - offset % size;
                let start = address_of(index) + offset as usize;
                let exists = offset + size <= filled || existing.is_set(start);
                return exists.then(|| start..start + size as usize);
            }
            BlockUse::Large { .. } => index,
            BlockUse::Tail { first } => first as usize,
        };
        let BlockUse::Large { blocks } = self.blocks[first] else { unreachable!() };
        Some(address_of(first)..address_of(first + blocks as usize))
    }

    pub fn sweep_young(&mut self) {
        while let Some(block) = self.young.pop() {
            self.sweep(block as usize, program::sizes().free_run);
        }
        self.allocated = 0;
    }

    /// After a major collection. Also clears the marks from before it.
    pub fn sweep_all(&mut self, previous: Marks) {
        self.partial.iter_mut().for_each(Vec::clear);
        self.young.clear();
        (self.allocated, self.old) = (0, 0);
        for block in (0..self.blocks.len()).rev() {
            if matches!(self.blocks[block], BlockUse::Cells { .. } | BlockUse::Large { .. }) {
                previous.of_block(block).iter().for_each(|word| word.set(0));
                self.sweep(block, 0);
            }
        }
    }

    fn sweep(&mut self, block: usize, least_mean_run: usize) {
        let marks = Marks::current();
        match self.blocks[block] {
            BlockUse::Cells { class, .. } => {
                let words = marks.of_block(block);
                if words.iter().fold(0, |any, word| any | word.get()) == 0 {
                    return self.release(block, 1);
                }
                let size = class_size(class.into());
                let live = words.iter().map(|word| word.get().count_ones() as usize).sum::<usize>() * size;
                self.blocks[block] = BlockUse::Cells { class, live: live as u32, filled: 0 };
                // Finding the gaps in a block that is nearly full costs more than they are worth.
                let run_ends = |word: u64| word & !word.unbounded_shr(size as u32 / 8);
                let runs = words.iter().map(|word| run_ends(word.get()).count_ones() as usize).sum::<usize>();
                if BLOCK_SIZE - live >= size.max(BLOCK_SIZE / 8).max(runs * least_mean_run) {
                    self.partial[usize::from(class)].push(block as u32);
                    self.old += live;
                } else {
                    self.old += BLOCK_SIZE;
                }
            }
            BlockUse::Large { blocks } if marks.is_set(address_of(block)) => self.old += blocks as usize * BLOCK_SIZE,
            BlockUse::Large { blocks } => self.release(block, blocks as usize),
            BlockUse::Free | BlockUse::Tail { .. } => {}
        }
    }

    fn release(&mut self, first: usize, count: usize) {
        self.blocks[first..first + count].fill(BlockUse::Free);
        self.first_free = self.first_free.min(first);
        if count * BLOCK_SIZE >= sys::WORTH_DISCARDING {
            // SAFETY: the cell is dead.
            unsafe { sys::discard(address_of(first), count * BLOCK_SIZE) };
        }
    }
}
