//! Loads and stores by name that stay generic. Inline code tests the site's [cache](abi::EMPTY_CACHE) for an own
//! property, and the runtime knows a route to anything else. Misses are common, so most are plain calls and not stubs.

use playc_runtime::abi::{self, Entry};
use regalloc2::PReg;
use smallvec::SmallVec;

use super::Selector;
use super::call::Argument;
use crate::ir::{KeyId, Kinds, NodeId, Op, PropertyKey, Repr, SiteId};
use crate::tuning::{conditions, requires};
use crate::x64::registers::{self, RAX, RCX, RSI};
use crate::x64::stubs::Stub;
use crate::x64::symbol::{Symbol, UNBOXED};
use crate::x64::template::*;

conditions! {
    "x64":
    CACHED_IS_OBJECT else "the value may be a primitive";
    CACHED_STORE_IS_NO_POINTER else "an old object may come to point to a young one";
}

impl Selector<'_> {
    fn cache(&mut self, key: KeyId, stores: bool) -> Address {
        self.symbols.address(Symbol::Cache(self.function, key, stores))
    }

    pub(super) fn get_named(&mut self, key: KeyId, inputs: &[NodeId]) {
        let (object, name) = (inputs[0], self.key(key));
        if let [_, receiver] = *inputs {
            return self.call(Entry::GetSuper, &[object.into(), name, receiver.into()]);
        }
        let (cache, slow, done) = (self.cache(key, false), self.code.label(), self.code.label());
        let is_called = |user: NodeId| self.graph[user].op == Op::Call && self.graph.input(user, 0) == self.node;
        // A method is mostly inherited, unless it is a class's constructor or that of a known object such as `Math`.
        let may_be_own = key == KeyId::CONSTRUCT || self.constant(object).is_some();
        if self.is_compact || !may_be_own && self.graph.users(self.node).into_iter().any(is_called) {
            return self.call(Entry::GetNamed, &[object.into(), name, Argument::Cache(cache)]);
        }
        let is_length = matches!(self.module.key(key), PropertyKey::Public(name) if name.is("length"));
        if !is_length && !self.may_have_slot(object, key) && self.loops.innermost(self.block).is_some() {
            return self.get_from_annex(object, name, cache);
        }
        let length = if is_length { self.quick_length(object, done) } else { Template::EMPTY };
        let absent = if self.may_have_slot(object, key) { asm!("cmp {HOLE},%rax; je {slow}") } else { Template::EMPTY };
        let fast = asm!(
            "{length}; {}; {}; mov (%rax,%r11,1),%rax; {absent}",
            self.unbox_receiver(object, slow),
            self.find_holder(object, key, cache, slow)
        );
        let call = asm!("lea {cache}+{UNBOXED}(%rip),%rcx; mov 8(%rcx),%rdx");
        let value = self.or_call_plainly(fast, [slow, done], call, Entry::GetNamed, &[(object, RSI)]);
        self.define(Repr::Boxed, value);
    }

    /// A loop over data that was built at run time seldom misses, and so keeps its registers.
    fn get_from_annex(&mut self, object: NodeId, name: Argument, cache: Address) {
        let (out, slow) = (self.code.general(), self.code.label());
        let fast = asm!(
            "{}; mov {}({out}),{out}; test {out},{out}; jz {slow}; mov {cache}+{UNBOXED}(%rip),%r11; cmp ({out}),%r11d; \
             jne {slow}; shr $32,%r11; mov ({out},%r11,1),{out}",
            self.unbox_object(object, out, slow),
            abi::EXTRA
        );
        self.or_call(fast, slow, Entry::GetNamed, &[object.into(), name, Argument::Cache(cache)], out);
        self.define(Repr::Boxed, out);
    }

    pub(super) fn define_named(&mut self, key: KeyId, enumerable: bool, object: NodeId, value: NodeId) {
        // Such a key has no attributes that a definition could change.
        if !self.is_compact && !self.module.key(key).is_visible() {
            return self.store_named(Entry::DefineUnlisted, key, object, value);
        }
        let arguments = [object.into(), self.key(key), value.into()];
        self.call(if enumerable { Entry::Define } else { Entry::DefineHidden }, &arguments);
    }

    pub(super) fn store_named(&mut self, entry: Entry, key: KeyId, object: NodeId, value: NodeId) {
        let cache = self.cache(key, true);
        if self.is_compact {
            let arguments = [object.into(), self.key(key), value.into(), Argument::Cache(cache)];
            return self.call(entry, &arguments);
        }
        let (slow, done) = (self.code.label(), self.code.label());
        let barrier = self.leave_for_barrier(value, slow);
        let fast = asm!(
            "{}; testb ${},{}(%rax); jnz {slow}; {}; {barrier}; mov {HOLE},%rdx; cmp (%rax,%r11,1),%rdx; je {slow}; \
             mov %rcx,(%rax,%r11,1)",
            self.unbox_receiver(object, slow),
            abi::INEXTENSIBLE,
            abi::FLAGS,
            self.find_holder(object, key, cache, slow)
        );
        let call = asm!("lea {cache}+{UNBOXED}(%rip),%r8; mov 8(%r8),%rdx");
        self.or_call_plainly(fast, [slow, done], call, entry, &[(object, RSI), (value, RCX)]);
    }

    /// Jumps to `slow` if the runtime must see the value in `rcx` stored in the cell at `rax`.
    pub(super) fn leave_for_barrier(&mut self, value: NodeId, slow: Label) -> Template {
        if requires!(CACHED_STORE_IS_NO_POINTER = !self.may_be_young(value)) {
            return Template::EMPTY;
        } else if self.may_be_in_frame(value) {
            return asm!("jmp {slow}");
        }
        // A number would leave the cell watched, and so come this way each time.
        let (watched, back) = (self.code.label(), self.code.label());
        let test =
            asm!("{watched}:; mov %rcx,%rdi; sub {STRING_TAG},%rdi; shr $48,%rdi; cmp $3,%edi; jb {slow}; jmp {back}");
        const { assert!(abi::TAG_SYMBOL - abi::TAG_STRING == 2) };
        asm!("cmpb $0,{}(%rax); jne {watched}; {}; {back}:", abi::WATCHED, test.out_of_line())
    }

    /// From `rsi` to `rax`.
    pub(super) fn unbox_receiver(&self, object: NodeId, primitive: Label) -> Template {
        let test = match requires!(CACHED_IS_OBJECT = self.stamp(object).is(Kinds::OBJECT)) {
            true => Template::EMPTY,
            false => asm!("cmp {POINTER_MASK},%rax; ja {primitive}"),
        };
        asm!("mov %rsi,%rax; xor {OBJECT_TAG},%rax; {test}")
    }

    /// If not, only an annex can have it, and that has no holes.
    fn may_have_slot(&self, object: NodeId, key: KeyId) -> bool {
        let module = self.module;
        let has_slot =
            |&site: &SiteId| module.shape_of(site).slots.iter().any(|slot| module.fields[slot.field].key == key);
        self.stamp(object).sites().is_none_or(|sites| sites.iter().any(has_slot))
    }

    /// Tests the object in `rax`, and then its annex. Leaves the one that the cache knows there, and the offset in
    /// `r11`.
    fn find_holder(&mut self, object: NodeId, key: KeyId, cache: Address, miss: Label) -> Template {
        let found = self.code.label();
        let in_slot =
            if self.may_have_slot(object, key) { asm!("cmp (%rax),%r11d; je {found}") } else { Template::EMPTY };
        asm!(
            "mov {cache}+{UNBOXED}(%rip),%r11; {in_slot}; mov {}(%rax),%rax; test %rax,%rax; jz {miss}; \
             cmp (%rax),%r11d; jne {miss}; {found}:; shr $32,%r11",
            abi::EXTRA
        )
    }

    /// Jumps to `done` with the length, if `rsi` is a string or an array.
    fn quick_length(&mut self, object: NodeId, done: Label) -> Template {
        let arrays = self.program.numbers_of(Kinds::ARRAY).end;
        let ways = [(Kinds::ARRAY, OBJECT_TAG, abi::ARRAY_LENGTH), (Kinds::STRING, STRING_TAG, abi::STRING_LENGTH)];
        let mut steps = Template::EMPTY;
        for (kind, tag, offset) in ways {
            if self.stamp(object).may_be(kind) {
                let other = self.code.label();
                let shape =
                    if kind == Kinds::ARRAY { asm!("cmpl ${arrays},(%rax); jae {other}") } else { Template::EMPTY };
                steps += asm!(
                    "mov %rsi,%rax; xor {tag},%rax; cmp {POINTER_MASK},%rax; ja {other}; {shape}; mov {offset}(%rax),%eax; \
                     xorps %xmm15,%xmm15; cvtsi2sd %rax,%xmm15; movq %xmm15,%rax; jmp {done}; {other}:"
                );
            }
        }
        steps
    }

    /// Runs `fast`, which may jump to `slow`. There `arguments` completes those that the boxed operands are.
    pub(super) fn or_call_plainly(
        &mut self,
        fast: Template,
        [slow, done]: [Label; 2],
        arguments: Template,
        entry: Entry,
        operands: &[(NodeId, PReg)],
    ) -> Reg {
        let inputs: SmallVec<[_; 2]> = operands.iter().map(|&(node, at)| (self.get(node, Repr::Boxed), at)).collect();
        let catches = self.handler().is_some();
        let [status, unwind] = match catches {
            true => [asm!("{done}:; cmp {EXCEPTION},%rax"), Template::EMPTY],
            false => [asm!("{done}:"), asm!("cmp {EXCEPTION},%rax; je {}", self.symbols.stub(Stub::Unwind))],
        };
        let call = asm!("{slow}:; mov %r15,%rdi; {arguments}; call *{entry}; {unwind}; jmp {done}");
        let template = asm!("{fast}; {}; {status}", call.out_of_line());
        self.calls += 1;
        let result = self.code.push_fixed(template, &inputs, &[RAX], registers::clobbered_by_c())[0];
        self.pass_safepoint(entry);
        if catches {
            self.catch();
        }
        result
    }
}
