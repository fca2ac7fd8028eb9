//! Small routines that the functions of a program share.
//!
//! A stub for an entry of the runtime pops its arguments, the first of which is on top. It returns the bits of the
//! result in `r11`, and preserves every allocated register. If the entry throws, the stub either returns with the zero
//! flag set, or *unwinds*: it returns from its caller, which so needs no test at all.

use playc_runtime::abi::{self, ARRAY_CAPACITY, ARRAY_DATA, ARRAY_LENGTH, Entry, STRING_LENGTH, Type};
use regalloc2::PReg;

use super::entry::CALLEE;
use super::program::ProgramFacts;
use super::registers::{self, Passing, RDI, VOLATILE, places};
use super::symbol::Symbols;
use super::template::*;
use crate::ir::{Kinds, Objection, Repr};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stub {
    Runtime(RuntimeCall),
    /// Raises the error of a failed check. One that unwinds may be jumped to.
    Fault {
        objection: Objection,
        unwinds: bool,
    },
    /// Jumped to with the zero flag set.
    Unwind,
    /// These two keep the registers that C may overwrite just below `rbp`.
    Save,
    Restore,
    /// The generic entry of all but functions. It takes the callee with the tag of objects flipped, so that may be a
    /// primitive.
    NotCallable,
    /// The entry of a function that no generic call reaches.
    Trap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RuntimeCall {
    pub entry: Entry,
    /// How many values are pushed in place of a count and an address.
    pub list_length: usize,
    pub unwinds: bool,
}

/// Where the count of an entry that takes a list of values is among its parameters.
pub fn list_start(entry: Entry) -> Option<usize> {
    entry.parameters().strip_suffix(&[Type::Int, Type::Address]).map(<[Type]>::len)
}

pub fn repr_of(passed: Type) -> Repr {
    match passed {
        Type::Value => Repr::Boxed,
        Type::Object => Repr::Object,
        Type::Str => Repr::String,
        Type::Int | Type::Address => Repr::Int,
        Type::Bool => Repr::Bool,
        Type::Double => Repr::Double,
        Type::Void => Repr::Unused,
    }
}

const SAVED_BYTES: usize = 8 * (VOLATILE.len() + registers::XMM15.hw_enc());

// The labels of a stub's fast path. The runtime is called at the first.
const SLOW: Label = Label(0);
const SECOND: Label = Label(1);
const THIRD: Label = Label(2);
const FOURTH: Label = Label(3);

fn move_saved(statement: impl Fn(Mnemonic, PReg, Operand) -> Template) -> Template {
    let general = VOLATILE.into_iter().map(|each| (Mnemonic::Mov, each));
    let saved = general.chain(registers::floats().map(|each| (Mnemonic::Movsd, each)));
    saved.zip(1..).map(|((name, each), index)| statement(name, each, Operand::memory(-8 * index, FRAME))).collect()
}

impl Stub {
    pub fn name(&self) -> &'static str {
        match self {
            Stub::Runtime(call) => call.entry.symbol().trim_start_matches("play_"),
            Stub::Fault { .. } => "objection",
            Stub::Unwind => "unwind",
            Stub::Save => "save",
            Stub::Restore => "restore",
            Stub::NotCallable => "not_callable",
            Stub::Trap => "trap",
        }
    }

    pub fn statements(&self, program: &ProgramFacts, symbols: &mut Symbols) -> Template {
        match self {
            Stub::Runtime(call) => call.statements(program, symbols),
            &Stub::Fault { objection, unwinds } => {
                let (class, message) = error_of(objection);
                let message = symbols.string(message.into());
                let throw =
                    symbols.stub(Stub::Runtime(RuntimeCall { entry: Entry::ThrowError, list_length: 0, unwinds }));
                asm!("pop %r11; push {message}(%rip); push ${class}; push %r11; jmp {throw}")
            }
            Stub::Unwind => Template::from(Statement::Frame(FrameNote::Inherited)).then(&leave_frame(&asm!("ret"))),
            Stub::Save => {
                asm!("{}; mov %r15,%rdi; ret", move_saved(|name, register, place| asm!("{name} {register},{place}")))
            }
            Stub::Restore => asm!("{}; ret", move_saved(|name, register, place| asm!("{name} {place},{register}"))),
            Stub::NotCallable => {
                let call = RuntimeCall { entry: Entry::Call, list_length: 0, unwinds: false };
                let (callee, call) = (Reg::physical(CALLEE), symbols.stub(Stub::Runtime(call)));
                asm!("pop %r11; xor {OBJECT_TAG},{callee}; push {callee}; push {callee}; push %r11; jmp {call}")
            }
            Stub::Trap => asm!("ud2"),
        }
    }
}

fn error_of(objection: Objection) -> (i64, &'static str) {
    match objection {
        Objection::Uninitialized => (abi::REFERENCE_ERROR, "Cannot access a variable or `this` before initialization"),
        Objection::InitializedTwice => (abi::REFERENCE_ERROR, "Super constructor may only be called once"),
        Objection::Nullish => (abi::TYPE_ERROR, "Cannot read properties of null or undefined"),
        Objection::NotAnObject => (abi::TYPE_ERROR, "An object is needed"),
        Objection::AssignedConstant => (abi::TYPE_ERROR, "Assignment to constant variable"),
        Objection::CalledClass => (abi::TYPE_ERROR, "A class constructor cannot be invoked without `new`"),
    }
}

impl RuntimeCall {
    /// The key of a named access is not pushed: it follows the word of the cache.
    pub fn finds_in_cache(entry: Entry, parameter: usize) -> bool {
        matches!(entry, Entry::GetNamed | Entry::SetNamed | Entry::DefineUnlisted) && parameter == 1
    }

    fn statements(self, program: &ProgramFacts, symbols: &mut Symbols) -> Template {
        let entry = self.entry;
        let (loads, popped) = self.loads();
        let leave = if popped == 0 { asm!("ret") } else { asm!("ret ${popped}") };
        let status = if entry.throws() && !self.unwinds { asm!("test %rsp,%rsp") } else { Template::EMPTY };
        let fast = fast_path(entry, program)
            .map_or(Template::EMPTY, |(fast, undo)| asm!("{fast}; {status}; {leave}; {SLOW}:; {undo}"));
        let result = if entry.result() == Type::Double { asm!("movq %xmm0,%r11") } else { asm!("mov %rax,%r11") };
        let check = match (entry.throws(), self.unwinds) {
            (false, _) => Template::EMPTY,
            (true, false) => asm!("cmp {EXCEPTION},%r11"),
            (true, true) => asm!("cmp {EXCEPTION},%r11; je {}", symbols.stub(Stub::Unwind)),
        };
        asm!(
            "{fast}; {}; sub ${SAVED_BYTES},%rsp; and $-16,%rsp; call {}; {loads}; \
             call *{entry}; {result}; call {}; {}",
            enter_frame(),
            symbols.stub(Stub::Save),
            symbols.stub(Stub::Restore),
            leave_frame(&asm!("{check}; {leave}"))
        )
    }

    /// The statements that take the arguments from the stack, and how many bytes those fill.
    fn loads(self) -> (Template, usize) {
        let (parameters, list) = (self.entry.parameters(), list_start(self.entry));
        let places = places([Repr::Int].into_iter().chain(parameters.iter().copied().map(repr_of))).skip(1);
        let (mut loads, mut popped, mut key) = (Template::EMPTY, 0, None);
        let mut last = Reg::physical(RDI);
        for ((index, &passed), place) in parameters.iter().enumerate().zip(places) {
            let Passing::Register(register) = place else { unreachable!("an entry has few parameters") };
            let (register, from) = (Reg::physical(register), 16 + popped);
            last = register;
            let (load, words) = match passed {
                _ if Self::finds_in_cache(self.entry, index) => {
                    key = Some(register);
                    continue;
                }
                Type::Int if list == Some(index) => (asm!("mov ${},{register:32}", self.list_length), 0),
                Type::Address if list.is_some() => (asm!("lea {from}(%rbp),{register}"), self.list_length),
                Type::Object | Type::Str => (asm!("mov {from}(%rbp),{register}; and {POINTER_MASK},{register}"), 1),
                _ => (asm!("movq {from}(%rbp),{register}"), 1),
            };
            loads += load;
            popped += 8 * words;
        }
        (loads.then(&key.map_or(Template::EMPTY, |key| asm!("mov 8({last}),{key}"))), popped)
    }
}

/// Statements that find the result without the runtime, or jump to [`SLOW`]; and what must be undone there.
fn fast_path(entry: Entry, program: &ProgramFacts) -> Option<(Template, Template)> {
    let (string, object) = (abi::TAG_STRING, abi::TAG_OBJECT);
    let compare = asm!("movsd 8(%rsp),%xmm15; ucomisd 16(%rsp),%xmm15");
    let relation = |flag| asm!("{compare}; jp {SLOW}; set{flag} %r11b; movzbl %r11b,%r11d; or {FALSE},%r11");
    let fast = match entry {
        Entry::Get | Entry::Set => return Some((element_access(entry, program), asm!("pop %rax"))),
        Entry::ToNumber | Entry::PrimitiveToNumber => {
            asm!("mov 8(%rsp),%r11; movq %r11,%xmm15; ucomisd %xmm15,%xmm15; jp {SLOW}")
        }
        Entry::ToInt32 => asm!("cvttsd2si 8(%rsp),%r11; cmp $1,%r11; jo {SLOW}; movslq %r11d,%r11"),
        Entry::Add => {
            asm!("movsd 8(%rsp),%xmm15; addsd 16(%rsp),%xmm15; ucomisd %xmm15,%xmm15; jp {SLOW}; movq %xmm15,%r11")
        }
        Entry::Less => relation(Flag::Below),
        Entry::LessEqual => relation(Flag::BelowEqual),
        Entry::Greater => relation(Flag::Above),
        Entry::GreaterEqual => relation(Flag::AboveEqual),
        Entry::LooseEqual => relation(Flag::Equal),
        // Two numbers compare as doubles, two strings of one length are for the runtime, and the rest are equal if
        // their bits are.
        Entry::StrictEqual => asm!(
            "{compare}; jnp {THIRD}; movzwl 14(%rsp),%r11d; sub ${},%r11d; cmp ${},%r11d; ja {THIRD}; \
             mov 8(%rsp),%r11; cmp 16(%rsp),%r11; je {THIRD}; cmpw ${string},14(%rsp); jne {THIRD}; \
             cmpw ${string},22(%rsp); jne {THIRD}; and {POINTER_MASK},%r11; mov {STRING_LENGTH}(%r11),%r11d; push %r11; \
             mov 24(%rsp),%r11; and {POINTER_MASK},%r11; mov {STRING_LENGTH}(%r11),%r11d; cmp (%rsp),%r11; pop %r11; \
             je {SLOW}; {THIRD}:; sete %r11b; movzbl %r11b,%r11d",
            abi::TAG_SPECIAL,
            abi::TAG_COUNT - 1
        ),
        Entry::ToBoolean => asm!(
            "mov 8(%rsp),%r11; cmp {TRUE},%r11; je {SECOND}; shr $48,%r11; cmp ${string},%r11d; jne {FOURTH}; \
             mov 8(%rsp),%r11; and {POINTER_MASK},%r11; cmpl $0,{STRING_LENGTH}(%r11); jne {SECOND}; xor %r11d,%r11d; \
             ret $8; {FOURTH}:; sub ${object},%r11d; cmp $1,%r11d; ja {THIRD}; {SECOND}:; mov $1,%r11d; ret $8; \
             {THIRD}:; xorps %xmm15,%xmm15; ucomisd 8(%rsp),%xmm15; setne %r11b; movzbl %r11b,%r11d"
        ),
        _ => return None,
    };
    Some((fast, Template::EMPTY))
}

/// Reads any index of a dense array, or writes an element that it has room for. A program that reflects may have put
/// elements on a prototype, so there only those that are present are handled.
///
/// `memo` must know of all that this reads of the program.
fn element_access(entry: Entry, program: &ProgramFacts) -> Template {
    // NaN passes the test for a whole number, but as the least integer, which is no index.
    let find = asm!(
        "push %rax; mov 16(%rsp),%rax; xor {OBJECT_TAG},%rax; cmp {POINTER_MASK},%rax; ja {SLOW}; cmpl ${},(%rax); jae {SLOW}; \
         cvttsd2si 24(%rsp),%r11; xorps %xmm15,%xmm15; cvtsi2sd %r11,%xmm15; ucomisd 24(%rsp),%xmm15; jne {SLOW}; \
         cmp ${},%r11; jae {SLOW}; cmpq $0,{ARRAY_DATA}(%rax); je {SLOW}",
        program.numbers_of(Kinds::ARRAY).end,
        abi::MAX_DENSE_LENGTH
    );
    let find = match program.module.builtins().reflects {
        true => asm!(
            "{find}; cmp {ARRAY_LENGTH}(%rax),%r11d; jae {SLOW}; push %rax; mov {ARRAY_DATA}(%rax),%rax; \
             mov (%rax,%r11,8),%rax; cmp {HOLE},%rax; pop %rax; je {SLOW}"
        ),
        false => find,
    };
    if entry == Entry::Get {
        return asm!(
            "{find}; cmp {ARRAY_LENGTH}(%rax),%r11d; jae {SECOND}; mov {ARRAY_DATA}(%rax),%rax; mov (%rax,%r11,8),%r11; \
             cmp {HOLE},%r11; jne {THIRD}; {SECOND}:; mov {UNDEFINED},%r11; {THIRD}:; pop %rax"
        );
    }
    // A value that may be a pointer is left to the runtime if it needs the barrier, or if its place is to be checked.
    let pointer =
        if program.options.checked { asm!("jmp {SLOW}") } else { asm!("cmpb $0,{}(%rax); jne {SLOW}", abi::WATCHED) };
    asm!(
        "{find}; testb ${},{}(%rax); jnz {SLOW}; movsd 32(%rsp),%xmm15; ucomisd %xmm15,%xmm15; jnp {SECOND}; {pointer}; \
         {SECOND}:; cmp {ARRAY_LENGTH}(%rax),%r11d; jb {THIRD}; ja {SLOW}; cmp {ARRAY_CAPACITY}(%rax),%r11d; jae {SLOW}; \
         incl {ARRAY_LENGTH}(%rax); {THIRD}:; mov {ARRAY_DATA}(%rax),%rax; movsd %xmm15,(%rax,%r11,8); pop %rax",
        abi::INEXTENSIBLE,
        abi::FLAGS
    )
}
