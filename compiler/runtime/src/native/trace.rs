//! Answers the probes of a traced program. No other program links this.

use core::arch::naked_asm;
use core::cell::Cell;

use super::cell::header::CellHeader;
use super::cell::object::Object;
use super::cell::string::Str;
use super::cell::value::Value;
use super::object::{extra, typed};
use super::{heap, process, program, sys};
use crate::abi;
use crate::abi::trace::{self, Ask, NO_ANSWER};

/// The general registers by number, then the low halves of the SSE registers.
type Registers = [u64; 32];

#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn play_probe_stub() {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "pushfq",
        "sub rsp, 128",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "movsd [rsp + 8 * \\n], xmm\\n", ".endr",
        ".irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp, rbp, rbx, rdx, rcx, rax",
        "push \\register",
        ".endr",
        "mov rdi, rsp",
        "mov rsi, [rbp + 24]",
        "movzx edx, byte ptr [rbp + 16]",
        "and edx, 15",
        "mov rcx, [rbp + 16]",
        "shr rcx, 4",
        "and rsp, -16",
        "call {probe}",
        "lea rsp, [rbp - 264]",
        ".irp register, rax, rcx, rdx, rbx, rbp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15",
        "pop \\register",
        ".endr",
        ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15", "movsd xmm\\n, [rsp + 8 * \\n]", ".endr",
        "add rsp, 128",
        "popfq",
        "pop rbp",
        "ret",
        probe = sym probe,
    )
}

struct TraceWriter {
    /// The part of the file that is still free.
    rest: Option<&'static [[Cell<u64>; 2]]>,
    registers: Registers,
    subject: Value,
}

static WRITER: sys::Monitor<TraceWriter> =
    sys::Monitor::new(TraceWriter { rest: None, registers: [0; 32], subject: Value::UNDEFINED });

extern "C" fn probe(registers: &Registers, operand: u64, ask: Ask, number: u64) {
    let mut writer = WRITER.lock();
    let Some(([asked, answer], rest)) = writer.rest.unwrap_or_else(open).split_first() else { sys::_exit(0) };
    writer.rest = Some(rest);
    // The file is shared memory, so this much is there even if the answer crashes.
    asked.set(number);
    answer.set(NO_ANSWER);
    core::hint::black_box(answer).set(writer.answer(ask, operand, registers).unwrap_or(NO_ANSWER));
}

fn open() -> &'static [[Cell<u64>; 2]] {
    // SAFETY: the descriptor of a program with probes names a file of this size, which only this process writes.
    let start = unsafe { sys::map_file(program::descriptor().trace.cast(), trace::BYTES) };
    let start = start.unwrap_or_else(|| process::fail(1, format_args!("fatal error: cannot open the trace")));
    program::table(start as *const _, trace::BYTES as u64 / 16)
}

impl TraceWriter {
    fn answer(&mut self, ask: Ask, operand: u64, registers: &Registers) -> Option<u64> {
        let tagged = |tag| Value::tagged(tag, operand as usize);
        let subject = self.subject;
        let subject = || describe(subject).and(subject.object());
        Some(match ask {
            Ask::Word => operand,
            Ask::Registers => {
                self.registers = *registers;
                0
            }
            Ask::Changes => (0..32).map(|bit| u64::from(registers[bit] != self.registers[bit]) << bit).sum(),
            Ask::Boxed => describe(Value(operand))?,
            Ask::String => describe(tagged(abi::TAG_STRING))?,
            Ask::Object => describe(tagged(abi::TAG_OBJECT))?,
            Ask::BoxedSubject => self.consider(Value(operand)),
            Ask::Subject => self.consider(tagged(abi::TAG_OBJECT)),
            Ask::Slots => digest(slots(subject()?)),
            Ask::Elements => describe_elements(subject()?),
            Ask::Barrier => {
                self.subject = Value::UNDEFINED;
                has_missed_barrier(subject()?).into()
            }
        })
    }

    fn consider(&mut self, subject: Value) -> u64 {
        self.subject = subject;
        0
    }
}

fn string_word(string: Str) -> u64 {
    trace::string_word(string.len(), || string.read(|units| units.hash()))
}

/// Nothing for a null pointer, which stands for a value that is not yet set.
fn describe(value: Value) -> Option<u64> {
    let is_freed = |object: Object| u64::from(object.header.shape) >= program::descriptor().shape_count;
    let is_valid = value.pointer() != Some(0) && !value.object().is_some_and(is_freed);
    is_valid.then(|| value.string().map_or(value.0, string_word))
}

fn digest(values: impl Iterator<Item = Value>) -> u64 {
    trace::digest(values.map(|value| if value.object().is_some() { value.0 } else { describe(value).unwrap_or(0) }))
}

fn slots(object: Object) -> impl Iterator<Item = Value> {
    (0..object.words().len()).map(|index| object.slot(index))
}

fn elements(object: Object) -> impl Iterator<Item = Value> {
    object.array().into_iter().flat_map(|array| array.elements()).map(Cell::get)
}

fn describe_elements(object: Object) -> u64 {
    match (object.indexed(), object.typed()) {
        (Some(array), _) if array.len() > trace::MOST_ELEMENTS => array.len() as u64,
        (_, Some(array)) => digest((0..).map_while(|index| typed::load(array, index)).map(Value::from)),
        _ => digest(elements(object)),
    }
}

fn has_missed_barrier(object: Object) -> bool {
    let misses = |holder: &CellHeader, value: Value| holder.is_watched() && value.pointer().is_some_and(heap::is_young);
    let in_table = object.extra.get().is_some_and(|holder| {
        let keys = object.table().into_iter().flat_map(|table| table.entries()).map(|entry| entry.key.get());
        let values = extra::all(object).map(|(_, found)| found.value.get());
        object.header.is_watched() && heap::is_young(holder.address())
            || keys.take(trace::MOST_ELEMENTS).chain(values.take(trace::MOST_ELEMENTS)).any(|it| misses(holder, it))
    });
    in_table || slots(object).chain(elements(object).take(trace::MOST_ELEMENTS)).any(|it| misses(&object.header, it))
}
