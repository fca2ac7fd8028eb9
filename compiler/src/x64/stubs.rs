//! Small routines that the functions of a program share.
//!
//! A stub for an entry of the runtime pops its arguments, the first of which is on top. It returns the bits of the
//! result in `r11`, and preserves every allocated register. If the entry throws, the stub either returns with the zero
//! flag set, or *unwinds*: it returns from its caller, which so needs no test at all.

use playc_runtime::abi::{self, ARRAY_CAPACITY, ARRAY_DATA, ARRAY_LENGTH, Entry, Type};

use super::entry::Signature;
use super::program::Program;
use super::registers::{self, Place, RDI, VOLATILE, places};
use super::render::{enter_frame, leave_frame};
use super::symbol::Symbols;
use super::template::*;
use crate::ir::{Fault, Kinds, Repr};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stub {
    Runtime(RuntimeCall),
    /// Raises the error of a failed check. One that unwinds may be jumped to.
    Fault {
        fault: Fault,
        unwinds: bool,
    },
    /// Jumped to with the zero flag set.
    Unwind,
    /// These two keep the registers that C may overwrite just below `rbp`.
    Save,
    Restore,
    Adapter(Signature),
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

fn move_saved(statement: impl Fn(&str, Reg, String) -> String) -> String {
    let saved = VOLATILE.into_iter().map(|each| ("mov", each)).chain(registers::floats().map(|each| ("movsd", each)));
    let moves = saved
        .zip(1..)
        .map(|((name, each), index)| statement(name, Reg::Physical(each), format!("-{}(%rbp)", 8 * index)));
    moves.collect::<Vec<_>>().join("; ")
}

impl Stub {
    pub fn name(&self) -> &'static str {
        match self {
            Stub::Runtime(call) => call.entry.symbol().trim_start_matches("play_"),
            Stub::Fault { .. } => "fault",
            Stub::Unwind => "unwind",
            Stub::Save => "save",
            Stub::Restore => "restore",
            Stub::Adapter(_) => "adapter",
            Stub::Trap => "trap",
        }
    }

    pub fn statements(&self, program: &Program, symbols: &mut Symbols) -> String {
        match self {
            Stub::Runtime(call) => call.statements(program, symbols),
            &Stub::Fault { fault, unwinds } => {
                let (class, message) = error_of(fault);
                let message = symbols.string(message.into());
                let throw =
                    symbols.stub(Stub::Runtime(RuntimeCall { entry: Entry::ThrowError, list_length: 0, unwinds }));
                format!("pop %r11; push {message}(%rip); push ${class}; push %r11; jmp {throw}")
            }
            Stub::Unwind if program.options.debug_info => {
                format!(".cfi_def_cfa %rbp,16; .cfi_offset %rbp,-16; {}", leave_frame(true, "ret"))
            }
            Stub::Unwind => leave_frame(false, "ret"),
            Stub::Save => {
                move_saved(|name, register, place| format!("{name} {register},{place}")) + "; mov %r15,%rdi; ret"
            }
            Stub::Restore => move_saved(|name, register, place| format!("{name} {place},{register}")) + "; ret",
            Stub::Adapter(signature) => signature.adapter(program.options.debug_info),
            Stub::Trap => "ud2".into(),
        }
    }
}

fn error_of(fault: Fault) -> (i64, &'static str) {
    match fault {
        Fault::Uninitialized => (abi::REFERENCE_ERROR, "Cannot access a variable or `this` before initialization"),
        Fault::InitializedTwice => (abi::REFERENCE_ERROR, "Super constructor may only be called once"),
        Fault::Nullish => (abi::TYPE_ERROR, "Cannot read properties of null or undefined"),
        Fault::NotAnObject => (abi::TYPE_ERROR, "An object is needed"),
        Fault::AssignedConstant => (abi::TYPE_ERROR, "Assignment to constant variable"),
        Fault::CalledClass => (abi::TYPE_ERROR, "A class constructor cannot be invoked without `new`"),
    }
}

impl RuntimeCall {
    /// The key of a named access is not pushed: it follows the word of the cache.
    pub fn finds_in_cache(entry: Entry, parameter: usize) -> bool {
        matches!(entry, Entry::GetNamed | Entry::SetNamed) && parameter == 1
    }

    fn statements(self, program: &Program, symbols: &mut Symbols) -> String {
        let (entry, debug_info) = (self.entry, program.options.debug_info);
        let (loads, popped) = self.loads();
        let leave = if popped == 0 { "ret".to_owned() } else { format!("ret ${popped}") };
        let status = if entry.throws() && !self.unwinds { "test %rsp,%rsp" } else { "" };
        let fast = fast_path(entry, program)
            .map_or(String::new(), |(fast, undo)| format!("{fast}; {status}; {leave}; 1:; {undo}"));
        let result = if entry.result() == Type::Double { "movq %xmm0,%r11" } else { "mov %rax,%r11" };
        let check = match (entry.throws(), self.unwinds) {
            (false, _) => String::new(),
            (true, false) => format!("cmp {EXCEPTION},%r11"),
            (true, true) => format!("cmp {EXCEPTION},%r11; je {}", symbols.stub(Stub::Unwind)),
        };
        format!(
            "{fast}; {}; sub ${SAVED_BYTES},%rsp; and $-16,%rsp; call {}; {loads}; \
             call *{}@GOTPCREL(%rip); {result}; call {}; {}",
            enter_frame(debug_info),
            symbols.stub(Stub::Save),
            entry.symbol(),
            symbols.stub(Stub::Restore),
            leave_frame(debug_info, &format!("{check}; {leave}"))
        )
    }

    /// The statements that take the arguments from the stack, and how many bytes those fill.
    fn loads(self) -> (String, usize) {
        let (parameters, list) = (self.entry.parameters(), list_start(self.entry));
        let places = places([Repr::Int].into_iter().chain(parameters.iter().copied().map(repr_of))).skip(1);
        let (mut loads, mut popped, mut key) = (String::new(), 0, None);
        let mut last = Reg::Physical(RDI);
        for ((index, &passed), place) in parameters.iter().enumerate().zip(places) {
            let Place::Register(register) = place else { unreachable!("an entry has few parameters") };
            let (register, from) = (Reg::Physical(register), 16 + popped);
            last = register;
            let (load, words) = match passed {
                _ if Self::finds_in_cache(self.entry, index) => {
                    key = Some(register);
                    continue;
                }
                Type::Int if list == Some(index) => (format!("mov ${},{register:32}", self.list_length), 0),
                Type::Address if list.is_some() => (format!("lea {from}(%rbp),{register}"), self.list_length),
                Type::Object | Type::Str => (format!("mov {from}(%rbp),{register}; and {POINTER_MASK},{register}"), 1),
                _ => (format!("movq {from}(%rbp),{register}"), 1),
            };
            loads += &(load + "; ");
            popped += 8 * words;
        }
        (loads + &key.map_or(String::new(), |key| format!("mov 8({last}),{key}")), popped)
    }
}

/// Statements that find the result without the runtime, or jump to `1f`; and what must be undone there.
fn fast_path(entry: Entry, program: &Program) -> Option<(String, &'static str)> {
    let (string, object) = (abi::TAG_STRING, abi::TAG_OBJECT);
    let compare = "movsd 8(%rsp),%xmm15; ucomisd 16(%rsp),%xmm15";
    let relation = |condition| format!("{compare}; jp 1f; set{condition} %r11b; movzbl %r11b,%r11d; or {FALSE},%r11");
    let fast = match entry {
        Entry::Get | Entry::Set => return Some((element_access(entry, program), "pop %rax")),
        Entry::ToNumber | Entry::PrimitiveToNumber => {
            "mov 8(%rsp),%r11; movq %r11,%xmm15; ucomisd %xmm15,%xmm15; jp 1f".into()
        }
        Entry::ToInt32 => "cvttsd2si 8(%rsp),%r11; cmp $1,%r11; jo 1f; movslq %r11d,%r11".into(),
        Entry::Add => {
            "movsd 8(%rsp),%xmm15; addsd 16(%rsp),%xmm15; ucomisd %xmm15,%xmm15; jp 1f; movq %xmm15,%r11".into()
        }
        Entry::Less => relation("b"),
        Entry::LessEqual => relation("be"),
        Entry::Greater => relation("a"),
        Entry::GreaterEqual => relation("ae"),
        Entry::LooseEqual => relation("e"),
        // Two numbers compare as doubles, two strings are for the runtime, and the rest are equal if their bits are.
        Entry::StrictEqual => format!(
            "{compare}; jnp 3f; movzwl 14(%rsp),%r11d; sub ${},%r11d; cmp ${},%r11d; ja 3f; \
             mov 8(%rsp),%r11; cmp 16(%rsp),%r11; je 3f; cmpw ${string},14(%rsp); jne 3f; \
             cmpw ${string},22(%rsp); je 1f; 3:; sete %r11b; movzbl %r11b,%r11d",
            abi::TAG_SPECIAL,
            abi::TAG_COUNT - 1
        ),
        Entry::ToBoolean => format!(
            "mov 8(%rsp),%r11; cmp {TRUE},%r11; je 2f; shr $48,%r11; cmp ${string},%r11d; je 1f; \
             cmp ${object},%r11d; jne 3f; 2:; mov $1,%r11d; ret $8; \
             3:; xorps %xmm15,%xmm15; ucomisd 8(%rsp),%xmm15; setne %r11b; movzbl %r11b,%r11d"
        ),
        _ => return None,
    };
    Some((fast, ""))
}

/// Reads any index of an array, or writes an element that it has room for.
fn element_access(entry: Entry, program: &Program) -> String {
    // NaN passes the test for a whole number, but as the least integer, which is no index.
    let find = format!(
        "push %rax; mov 16(%rsp),%rax; xor {OBJECT_TAG},%rax; cmp {POINTER_MASK},%rax; ja 1f; cmpl ${},(%rax); jae 1f; \
         cvttsd2si 24(%rsp),%r11; xorps %xmm15,%xmm15; cvtsi2sd %r11,%xmm15; ucomisd 24(%rsp),%xmm15; jne 1f; \
         cmp ${},%r11; jae 1f",
        program.numbers_of(Kinds::ARRAY).end,
        abi::MAX_ARRAY_LENGTH
    );
    if entry == Entry::Get {
        return format!(
            "{find}; cmp {ARRAY_LENGTH}(%rax),%r11d; jae 2f; mov {ARRAY_DATA}(%rax),%rax; mov (%rax,%r11,8),%r11; \
             cmp {HOLE},%r11; jne 3f; 2:; mov {UNDEFINED},%r11; 3:; pop %rax"
        );
    }
    // A value that may be a pointer is left to the runtime if it needs the barrier, or if its place is to be checked.
    let pointer =
        if program.options.checked { "jmp 1f".into() } else { format!("cmpb $0,{}(%rax); jne 1f", abi::WATCHED) };
    format!(
        "{find}; testb ${},{}(%rax); jnz 1f; movsd 32(%rsp),%xmm15; ucomisd %xmm15,%xmm15; jnp 2f; {pointer}; \
         2:; cmp {ARRAY_LENGTH}(%rax),%r11d; jb 3f; ja 1f; cmp {ARRAY_CAPACITY}(%rax),%r11d; jae 1f; \
         incl {ARRAY_LENGTH}(%rax); 3:; mov {ARRAY_DATA}(%rax),%rax; movsd %xmm15,(%rax,%r11,8); pop %rax",
        abi::FROZEN,
        abi::FLAGS
    )
}
