//! Accesses by a computed key that stay generic. Inline code handles the elements of a dense array, and all else is a
//! plain call.

use playc_runtime::abi::{self, ARRAY_DATA, ARRAY_LENGTH, Entry};

use super::Selector;
use super::generic::pristine_test;
use crate::ir::{Kinds, NodeId, Repr};
use crate::x64::registers::{RCX, RDX, RSI};
use crate::x64::template::*;

impl Selector<'_> {
    fn may_be_element(&self, object: NodeId, key: NodeId) -> bool {
        self.stamp(object).may_be(Kinds::ARRAY) && self.stamp(key).may_be(Kinds::NUMBER)
    }

    /// Whether the node is now done without inline code. The stub has a fast path for elements too.
    fn leaves_to_runtime(&mut self, entry: Entry, object: NodeId, key: NodeId) -> bool {
        match (self.may_be_element(object, key), self.is_compact) {
            (true, false) => return false,
            (true, true) => self.call_through_stub(entry, &self.inputs()),
            (false, _) => self.call_with_inputs(entry),
        }
        true
    }

    /// From the object in `rsi` and the key in `rdx`: the array in `rax`, and in `r8` the address of an element within
    /// its length.
    fn find_element(&mut self, object: NodeId, slow: Label) -> Template {
        // NaN passes the test for a whole number, but as the least integer, which is no index.
        asm!(
            "{}; cmpl ${},(%rax); jae {slow}; movq %rdx,%xmm0; cvttsd2si %xmm0,%r11; xorps %xmm15,%xmm15; \
             cvtsi2sd %r11,%xmm15; ucomisd %xmm0,%xmm15; jne {slow}; mov {ARRAY_LENGTH}(%rax),%r8d; cmp %r8,%r11; jae {slow}; \
             mov {ARRAY_DATA}(%rax),%r8; test %r8,%r8; jz {slow}; lea (%r8,%r11,8),%r8",
            self.unbox_receiver(object, slow),
            self.program.numbers_of(Kinds::ARRAY).end
        )
    }

    pub(super) fn get_keyed(&mut self, object: NodeId, key: NodeId) {
        self.read_element(Entry::Get, object, key, Template::EMPTY);
    }

    pub(super) fn has_keyed(&mut self, object: NodeId, key: NodeId) {
        self.read_element(Entry::Has, object, key, asm!("mov {TRUE},%rax"));
    }

    /// `answer` makes the result of an element that is present.
    fn read_element(&mut self, entry: Entry, object: NodeId, key: NodeId, answer: Template) {
        if self.leaves_to_runtime(entry, object, key) {
            return;
        }
        let (slow, done) = (self.code.label(), self.code.label());
        let fast = asm!("{}; mov (%r8),%rax; cmp {HOLE},%rax; je {slow}; {answer}", self.find_element(object, slow));
        let result = self.or_call_plainly(fast, [slow, done], Template::EMPTY, entry, &[(object, RSI), (key, RDX)]);
        self.define(Repr::Boxed, result);
    }

    pub(super) fn set_keyed(&mut self, object: NodeId, key: NodeId, value: NodeId) {
        if self.leaves_to_runtime(Entry::Set, object, key) {
            return;
        }
        let [slow, done, present] = [(); 3].map(|()| self.code.label());
        let barrier = self.leave_for_barrier(value, slow);
        let fast = asm!(
            "{}; testb ${},{}(%rax); jnz {slow}; {barrier}; mov {HOLE},%r11; cmp (%r8),%r11; jne {present}; {}; \
             {present}:; mov %rcx,(%r8)",
            self.find_element(object, slow),
            abi::INEXTENSIBLE,
            abi::FLAGS,
            pristine_test(Reg::named("%rax"), slow)
        );
        self.or_call_plainly(
            fast,
            [slow, done],
            Template::EMPTY,
            Entry::Set,
            &[(object, RSI), (key, RDX), (value, RCX)],
        );
    }
}
