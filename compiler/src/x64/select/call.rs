//! Calls of compiled functions, of the runtime and of the C library.

use playc_runtime::abi::{self, Entry, Type};
use playc_syntax::{MathFunction, Service};
use regalloc2::{PReg, PRegSet, RegClass};
use smallvec::SmallVec;

use super::{Form, Offered, Selector};
use crate::ir::{FunctionId, Kinds, NodeId, Refusal, Repr, SiteId};
use crate::tuning::{conditions, requires, thresholds};
use crate::x64::code::Regs;
use crate::x64::convert::{Literal, conversion};
use crate::x64::entry::{CALLEE, COUNT, LIST, THIS};
use crate::x64::probe::Meaning;
use crate::x64::registers::{self, Passing, class_of, places, result_register, result_registers};
use crate::x64::stubs::{RuntimeCall, Stub, list_start, repr_of};
use crate::x64::symbol::Symbol;
use crate::x64::template::*;

conditions! {
    "x64":
    CALLEE_CANNOT_THROW else "the callee may throw";
    CALLEE_IS_OBJECT else "the callee may be a primitive";
    ENTRY_CANNOT_THROW else "the operation may throw";
    ENTRY_DOES_NOT_COLLECT else "the new object may grow old during the call";
}

thresholds! {
    "x64":
    /// A stub is made for each length of a list, up to this.
    LONGEST_PUSHED_LIST = 16;
    /// With 0, the runtime's shortcuts all decline, as they do in the interpreters, and the library does the work.
    pub SHORTCUTS = 1, in 0..=1;
}

#[derive(Clone, Copy)]
pub enum Argument {
    Node(NodeId),
    /// Already in the representation that is wanted. A stub also takes a double for a boxed value.
    Register(Reg),
    /// A raw object, for a stub that takes a boxed value.
    Object(Reg),
    Bits(u64),
    String(Address),
    /// The address of a [`Symbol::Cache`].
    Cache(Address),
    /// An offset from `rbp`.
    Buffer(i32),
    /// The address of the outgoing arguments.
    Outgoing,
}

impl From<NodeId> for Argument {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

type Arguments = SmallVec<[Argument; 8]>;

impl<'a> Selector<'a> {
    pub(super) fn invoke(&mut self, callee: FunctionId, inputs: &[NodeId]) {
        let function = &self.module.functions[callee];
        let arguments = inputs.iter().zip(&self.program.parameters[callee]).map(|(&input, &repr)| (input.into(), repr));
        let target = asm!("call {}", self.symbols.address(Symbol::Function(callee)));
        let arguments: Vec<_> = arguments.collect();
        if function.parts.is_empty() {
            self.call_directly(&target, &arguments, function.result.repr, registers::allocatable());
        } else {
            let results: Vec<PReg> = result_registers(&function.parts).flatten().collect();
            let mut results = self.call_for(&target, &arguments, &results, registers::allocatable()).into_iter();
            let parts = function
                .parts
                .iter()
                .map(|part| (part.repr != Repr::Unused).then(|| Some((part.repr, results.next()?)))?);
            self.tuples.insert(self.node, parts.collect());
        }
        self.fresh = None;
        if !requires!(CALLEE_CANNOT_THROW = !function.effects.throws) {
            self.catch();
        }
    }

    /// Through the generic entry of whatever the callee is.
    pub(super) fn call_value(&mut self, inputs: &[NodeId]) {
        if self.is_compact {
            return self.call_with_inputs(Entry::Call);
        }
        let list = &inputs[2..];
        (0..).zip(list).for_each(|(index, &value)| self.store_outgoing(value.into(), Repr::Boxed, 8 * index));
        let is_object = requires!(CALLEE_IS_OBJECT = self.stamp(inputs[0]).is(Kinds::OBJECT));
        let operands =
            [(inputs[0], if is_object { Repr::Object } else { Repr::Boxed }, CALLEE), (inputs[1], Repr::Boxed, THIS)];
        let (mut loads, mut fixed) = (Template::EMPTY, SmallVec::<[(Reg, PReg); 2]>::new());
        for (node, repr, register) in operands {
            match self.prepare(node.into(), repr, Reg::physical(register)) {
                Ok(input) => fixed.push((input, register)),
                Err(load) => loads += load,
            }
        }
        let callee = Reg::physical(CALLEE);
        const { assert!(abi::SHAPE_SIZE == 9 * 8 && abi::SHAPE_ENTRY == 0) };
        let mut call = asm!(
            "mov ({callee}),%eax; lea (%rax,%rax,8),%rax; mov {}(%r15),%r11; mov ${},{COUNT:32}; mov %rsp,{LIST}; \
             call *(%r11,%rax,8)",
            abi::THREAD_SHAPES,
            list.len()
        );
        if !is_object {
            let (primitive, refuse) = (self.code.label(), self.symbols.stub(Stub::NotCallable));
            let test = asm!("xor {OBJECT_TAG},{callee}; cmp {POINTER_MASK},{callee}; ja {primitive}");
            call = self.paths(test.then(&call), primitive, asm!("call {refuse}"));
        }
        self.calls += 1;
        let result = self.code.push_fixed(loads.then(&call), &fixed, &[registers::RAX], registers::allocatable());
        self.define(Repr::Boxed, result[0]);
        self.fresh = None;
        if !requires!(ENTRY_CANNOT_THROW = !self.module.effects(self.graph, self.node).throws) {
            self.catch();
        }
    }

    pub(super) fn part(&mut self, call: NodeId, index: u32) {
        let (repr, register) = self.tuples[&call][index as usize].expect("a part that is read is returned");
        self.define(repr, register);
    }

    /// A function of the C library from doubles to a double.
    pub(super) fn call_c(&mut self, function: MathFunction, inputs: &[NodeId]) {
        let arguments: Vec<_> = inputs.iter().map(|&input| (input.into(), Repr::Double)).collect();
        self.call_directly(
            &asm!("call *{}", Import::Math(function)),
            &arguments,
            Repr::Double,
            registers::clobbered_by_c(),
        );
    }

    pub(super) fn service(&mut self, service: Service, site: Option<SiteId>) {
        self.shapes.extend(site.map(|site| self.module.sites[site].shape));
        let entry = match service {
            _ if SHORTCUTS.get() == 0
                && let Some(refusal) = Refusal::of(service) =>
            {
                return self.decline(refusal);
            }
            Service::FromCharCode if !self.is_compact => {
                return self.character_from_code(self.graph.input(self.node, 0));
            }
            Service::FromCharCode => Entry::FromCharCode,
            Service::Hash => Entry::Hash,
            Service::Substring => Entry::Substring,
            Service::IndexOf => Entry::IndexOf,
            Service::ToUpperCase => Entry::ToUpperCase,
            Service::ToLowerCase => Entry::ToLowerCase,
            Service::ToFixed => Entry::ToFixed,
            Service::ToExponential => Entry::ToExponential,
            Service::Keys => Entry::Keys,
            Service::HasOwn => Entry::HasOwn,
            Service::OwnKeys => Entry::OwnKeys,
            Service::KnownKeys => Entry::KnownKeys,
            Service::Attributes => Entry::Attributes,
            Service::Getter => Entry::Getter,
            Service::Setter => Entry::Setter,
            Service::Redefine => Entry::Redefine,
            Service::Restrict => Entry::Restrict,
            Service::Restriction => Entry::Restriction,
            Service::PrototypeOf => Entry::PrototypeOf,
            Service::SetPrototype => Entry::SetPrototype,
            Service::MakeProxy => Entry::MakeProxy,
            Service::CopyPlain => Entry::CopyPlain,
            Service::IsPristine if !self.is_compact => return self.is_pristine(self.graph.input(self.node, 0)),
            Service::IsPristine => Entry::IsPristine,
            Service::PlainJson => Entry::PlainJson,
            Service::SkipUnequal => Entry::SkipUnequal,
            Service::SortTyped => Entry::SortTyped,
            Service::CopyElements => Entry::CopyElements,
            Service::CopyEntries => Entry::CopyEntries,
            Service::PushValues => Entry::PushValues,
            Service::NewSymbol => Entry::NewSymbol,
            Service::Description => Entry::Description,
            Service::SourceOf => Entry::SourceOf,
            Service::Subarray => Entry::Subarray,
            Service::View => Entry::View,
            Service::MoveTyped => Entry::MoveTyped,
            Service::MoveElements => Entry::MoveElements,
            Service::BeginJoin => Entry::BeginJoin,
            Service::EndJoin => Entry::EndJoin,
            Service::Print => Entry::Print,
            Service::PrintAll => Entry::PrintAll,
            Service::Write => Entry::Write,
            Service::Flush => Entry::Flush,
            Service::SystemCall => Entry::SystemCall,
            Service::DecodeUtf8 => Entry::DecodeUtf8,
            Service::EncodeUtf8 => Entry::EncodeUtf8,
            Service::Environment => Entry::Environment,
            Service::Frames => Entry::Frames,
            Service::FramesText => Entry::FramesText,
            Service::Arguments => Entry::Arguments,
            Service::Random => Entry::Random,
            Service::Clock => Entry::Clock,
            Service::WaitUntil => Entry::WaitUntil,
            Service::ZoneOffset => Entry::ZoneOffset,
            Service::ZoneName => Entry::ZoneName,
            Service::CompilePattern => Entry::CompilePattern,
            Service::MatchPattern => Entry::MatchPattern,
            Service::Capture => Entry::Capture,
            Service::Exit => Entry::Exit,
            Service::Unsupported => Entry::Unsupported,
        };
        self.call_with_inputs(entry);
    }

    fn decline(&mut self, refusal: Refusal) {
        self.values[self.node] = match refusal {
            Refusal::Gives(constant) => Offered::Constant(constant),
            Refusal::GivesInput(index) => self.values[self.graph.input(self.node, index)].clone(),
        };
    }

    pub(super) fn inputs(&self) -> Arguments {
        self.graph.inputs(self.node).iter().map(|&input| input.into()).collect()
    }

    pub(super) fn call_with_inputs(&mut self, entry: Entry) {
        self.call(entry, &self.inputs());
    }

    /// The result is the value of the current node. Where an entry takes a count and a list, give just the values.
    pub(super) fn call(&mut self, entry: Entry, arguments: &[Argument]) {
        if self.is_compact && arguments.len() <= LONGEST_PUSHED_LIST.get() {
            return self.call_through_stub(entry, arguments);
        }
        let (fixed, list) = arguments.split_at(list_start(entry).unwrap_or(arguments.len()));
        let mut arguments = Arguments::from_iter([Argument::Register(Reg::physical(registers::THREAD))]);
        arguments.extend_from_slice(fixed);
        if list_start(entry).is_some() {
            (0..).zip(list).for_each(|(index, &value)| self.store_outgoing(value, Repr::Boxed, 8 * index));
            arguments.extend([Argument::Bits(list.len() as u64), Argument::Outgoing]);
        }
        let reprs = [Repr::Int].into_iter().chain(entry.parameters().iter().copied().map(repr_of));
        let may_throw =
            entry.throws() && !requires!(ENTRY_CANNOT_THROW = !self.module.effects(self.graph, self.node).throws);
        let status = if may_throw { asm!("cmp {EXCEPTION},%rax") } else { Template::EMPTY };
        let target = asm!("call *{entry}; {status}");
        let arguments: Vec<_> = arguments.into_iter().zip(reprs).collect();
        self.call_directly(&target, &arguments, repr_of(entry.result()), registers::clobbered_by_c());
        self.pass_safepoint(entry);
        if may_throw {
            self.catch();
        }
    }

    pub(super) fn pass_safepoint(&mut self, entry: Entry) {
        self.fresh = self.fresh.filter(|_| requires!(ENTRY_DOES_NOT_COLLECT = !entry.collects()));
    }

    fn call_directly(&mut self, call: &Template, arguments: &[(Argument, Repr)], result: Repr, clobbers: PRegSet) {
        let register = (result != Repr::Unused).then(|| result_register(result));
        let results = self.call_for(call, arguments, register.as_slice(), clobbers);
        results.into_iter().for_each(|register| self.define(result, register));
    }

    fn call_for(
        &mut self,
        call: &Template,
        arguments: &[(Argument, Repr)],
        results: &[PReg],
        clobbers: PRegSet,
    ) -> Regs {
        let (mut template, mut inputs) = (Template::EMPTY, SmallVec::<[(Reg, PReg); 8]>::new());
        for (&(argument, repr), place) in arguments.iter().zip(places(arguments.iter().map(|&(_, repr)| repr))) {
            match place {
                Passing::Register(register) => match self.prepare(argument, repr, Reg::physical(register)) {
                    Ok(input) => inputs.push((input, register)),
                    Err(load) => template += load,
                },
                Passing::Stack(offset) => self.store_outgoing(argument, repr, offset),
                Passing::Nowhere => {}
            }
        }
        self.calls += 1;
        self.code.push_fixed(template.then(call), &inputs, results, clobbers)
    }

    /// The virtual register that holds an argument, or else the statement that makes it in `target`.
    fn prepare(&mut self, argument: Argument, repr: Repr, target: Reg) -> Result<Reg, Template> {
        Err(match argument {
            Argument::Node(node) => match self.literal(node, repr) {
                Some(literal) => literal.load(target),
                None => return Ok(self.get(node, repr)),
            },
            Argument::Register(source) if source.as_physical().is_some() => asm!("mov {source},{target}"),
            Argument::Register(source) => return Ok(source),
            Argument::Object(source) => return Ok(self.convert(Repr::Object, source, repr, false)),
            Argument::Bits(bits) => Literal::Bits(bits).load(target),
            Argument::String(address) if repr == Repr::Boxed => Literal::Boxed(address, STRING_TAG).load(target),
            Argument::String(address) | Argument::Cache(address) => Literal::Pointer(address).load(target),
            Argument::Buffer(offset) => asm!("lea {offset}(%rbp),{target}"),
            Argument::Outgoing => asm!("mov %rsp,{target}"),
        })
    }

    fn store_outgoing(&mut self, argument: Argument, repr: Repr, offset: i32) {
        let Argument::Node(node) = argument else { unreachable!("only the inputs of a node are that many") };
        self.code.code.outgoing_bytes = self.code.code.outgoing_bytes.max(offset + 8);
        let value = self.storable(node, repr);
        emit!(self, "{}", value.store(Operand::memory(offset, STACK)));
    }

    /// Like [`Self::call`], but every register survives, and the stub may have a fast path.
    pub(super) fn call_through_stub(&mut self, entry: Entry, arguments: &[Argument]) {
        // One instruction for each push, so that no more than one argument at a time needs a register.
        for push in self.pushes(entry, arguments) {
            self.code.push(push);
        }
        // A number is most likely wanted as a double.
        let repr = if entry == Entry::ToNumber { Repr::Double } else { repr_of(entry.result()) };
        let is_used = repr != Repr::Unused && self.graph.use_count(self.node) > 0;
        let out = is_used.then(|| self.code.register(class_of(repr)));
        let call = self.stub_statement(entry, arguments.len());
        let take = out.map_or(Template::EMPTY, |out| asm!("movq %r11,{out:#}"));
        self.code.push(asm!("{call}; {take}")).matters = true;
        out.into_iter().for_each(|out| self.define(repr, out));
        if entry.throws() && self.handler().is_some() {
            self.catch();
        }
    }

    /// Statements that call the runtime and leave its result in `r11`. Without a handler, an exception unwinds.
    pub(super) fn stub_call(&mut self, entry: Entry, arguments: &[Argument]) -> Template {
        let mut statements = self.pushes(entry, arguments);
        statements.push(self.stub_statement(entry, arguments.len()));
        statements.into_iter().collect()
    }

    fn stub_statement(&mut self, entry: Entry, arguments: usize) -> Template {
        self.pass_safepoint(entry);
        let call = RuntimeCall {
            entry,
            list_length: list_start(entry).map_or(0, |start| arguments - start),
            unwinds: entry.throws() && self.handler().is_none(),
        };
        asm!("call {}", self.symbols.stub(Stub::Runtime(call)))
    }

    /// The last argument first.
    fn pushes(&mut self, entry: Entry, arguments: &[Argument]) -> Vec<Template> {
        let types = &entry.parameters()[..list_start(entry).unwrap_or(arguments.len())];
        let pushed =
            arguments.iter().enumerate().rev().filter(|&(index, _)| !RuntimeCall::finds_in_cache(entry, index));
        pushed
            .map(|(index, &argument)| self.push(argument, types.get(index).map_or(Type::Value, |&each| each)))
            .collect()
    }

    /// A stub takes a double as its bits, and a pointer either raw or boxed.
    fn push(&mut self, argument: Argument, wanted: Type) -> Template {
        let repr = if wanted == Type::Int { Repr::Int } else { Repr::Boxed };
        let source = match argument {
            Argument::Node(node) if self.constant(node).is_some() => self.source(node, repr),
            Argument::Node(node) => match self.nearest(node, repr_of(wanted)) {
                (from, source) if from == repr || from == repr_of(wanted) && from != Repr::Double => {
                    SourceOperand::Register(source)
                }
                (from, source) => {
                    let may_be_undefined = self.needs_undefined(node, repr);
                    let meaning = Meaning { node, form: Form::Held(repr), since: self.node, is_converted: true };
                    let note = self.notes.as_mut().map_or(Template::EMPTY, |notes| notes.scratch_holds(meaning));
                    return asm!("{}; {note}; push %r11", conversion(from, source, repr, SCRATCH, may_be_undefined));
                }
            },
            Argument::Register(source) if source.class() == RegClass::Float => {
                return asm!("movq {source:#},%r11; push %r11");
            }
            Argument::Register(source) => SourceOperand::Register(source),
            Argument::Object(source) => {
                return asm!("{}; push %r11", conversion(Repr::Object, source, repr, SCRATCH, false));
            }
            Argument::Bits(bits) => SourceOperand::of_bits(bits),
            Argument::String(address) | Argument::Cache(address) => SourceOperand::At(address),
            Argument::Buffer(offset) => return asm!("lea {offset}(%rbp),%r11; push %r11"),
            Argument::Outgoing => unreachable!("a stub finds its own list"),
        };
        asm!("push {source:#}")
    }
}
