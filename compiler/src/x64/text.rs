//! Spells assembly for GNU `as`. Nothing in playc or playfuzz reads this text again.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use cranelift_entity::EntityRef;
use playc_runtime::abi;
use playc_syntax::{FileId, Position};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::assembly::{Assembly, Contents, DataItem, Unit, UnitId};
use super::registers;
use super::symbol::Symbol;
use super::template::{FrameNote, Instruction, Label, Mnemonic, Operand, Reg, Statement};

/// `as` takes quadratic time to settle the jumps and alignments of a section, so a new one begins after this much text.
const SECTION_BYTES: usize = 1 << 17;

/// The subsection in which the rows of [`abi::Site`] gather.
const CALL_SITES: &str = ".rodata,1";

fn write_number(out: &mut String, number: impl itoa::Integer) {
    out.push_str(itoa::Buffer::new().format(number));
}

fn write_bits(out: &mut String, bits: u64) {
    match i32::try_from(bits as i64) {
        Ok(small) => write_number(out, small),
        Err(_) => _ = write!(out, "{bits:#x}"),
    }
}

fn write_register(out: &mut String, register: Reg, bits: u8) {
    out.push_str(registers::name(register.as_physical().expect("registers are allocated"), bits));
}

impl Instruction {
    /// `link` spells an operand that is a target or relative to `rip`.
    pub fn write(&self, out: &mut String, mut link: impl FnMut(&mut String, Operand)) {
        out.extend(self.mnemonic.spelling());
        for (index, operand) in self.operands().enumerate() {
            out.push(if index == 0 { ' ' } else { ',' });
            if matches!(self.mnemonic, Mnemonic::Call | Mnemonic::Jmp) && !operand.is_target() {
                out.push('*');
            }
            match operand {
                Operand::Register { register, bits, .. } => write_register(out, register, bits),
                Operand::Immediate(value) => {
                    out.push('$');
                    write_bits(out, value as u64);
                }
                Operand::Memory { displacement, base, index, scale } => {
                    if displacement != 0 {
                        write_number(out, displacement);
                    }
                    out.push('(');
                    write_register(out, base, 64);
                    if let Some(index) = index {
                        out.push(',');
                        write_register(out, index, 64);
                        out.extend([',', char::from(b'0' + scale)]);
                    }
                    out.push(')');
                }
                Operand::Label(_) | Operand::Symbol(_) => link(out, operand),
                Operand::At(..) | Operand::Table(_) | Operand::Word(_) | Operand::Import(_) => {
                    link(out, operand);
                    out.push_str("(%rip)");
                }
            }
        }
    }
}

/// Any bytes as a string of the assembler.
fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\`".contains(&byte) => text.push(byte.into()),
            _ => _ = write!(text, "\\{byte:03o}"),
        }
    }
    text + "\""
}

/// The statements on one line for people, who need not know the symbols.
pub fn readable(statements: &[Statement]) -> String {
    let link = |out: &mut String, operand| match operand {
        Operand::Label(label) | Operand::Table(label) => _ = write!(out, ".L{}", label.0),
        Operand::Word(bits) => _ = write!(out, ".L{bits:#x}"),
        Operand::Import(import) => _ = write!(out, "{}@GOTPCREL", import.name()),
        _ => out.push_str("SYMBOL"),
    };
    let spell = |statement: &Statement| match statement {
        Statement::Instruction(instruction) => {
            let mut text = String::new();
            instruction.write(&mut text, link);
            Some(text)
        }
        Statement::Label(label) => Some(format!(".L{}:", label.0)),
        _ => None,
    };
    statements.iter().filter_map(spell).collect::<Vec<_>>().join("; ")
}

impl Assembly {
    pub fn text(&self) -> String {
        self.join(self.units.iter().map(|(id, unit)| Speller::spell(self, id, &unit.contents)).collect())
    }

    /// The same, made on every core. Each unit's contents are freed once they are spelt.
    pub(super) fn text_in_parallel(mut self) -> String {
        let nothing = Arc::new(Contents::Data(Vec::new()));
        let take = |(id, unit): (UnitId, &mut Unit)| (id, std::mem::replace(&mut unit.contents, nothing.clone()));
        let contents: Vec<_> = self.units.iter_mut().map(take).collect();
        self.join(contents.into_par_iter().map(|(id, contents)| Speller::spell(&self, id, &contents)).collect())
    }

    fn join(&self, mut units: Vec<Spelt>) -> String {
        // Ample room, for growing would copy it all.
        let room = units.iter().map(|unit| unit.text.len() + 64 * (1 + unit.words.len()));
        let mut out = String::with_capacity(room.sum::<usize>() + 4096);
        let mark_sites = |out: &mut String, label| {
            if self.files.is_some() {
                let _ = writeln!(out, "\t.pushsection {CALL_SITES}\n\t.balign 4\n{label}:\n\t.popsection");
            }
        };
        for (file, source) in self.files.iter().flat_map(|files| files.iter()) {
            let _ =
                writeln!(out, "\t.file {} {}", file.index() + 1, quoted(source.path.as_os_str().as_encoded_bytes()));
        }
        for (file, index) in BTreeSet::from_iter(units.iter().flat_map(|unit| &unit.callers).copied()) {
            let name = self.files.as_ref().expect("a call site has a file")[file].functions[index].name.to_string();
            let _ = writeln!(out, "\t.section .rodata\n.L{file}n{index}:\t.asciz {}", quoted(name.as_bytes()));
        }
        mark_sites(&mut out, ".Lsites");
        out += "\t.text\n";
        let mut section_start = 0;
        for (number, unit) in units.iter_mut().enumerate().filter(|(_, unit)| unit.is_code) {
            if out.len() > section_start + SECTION_BYTES {
                section_start = out.len();
                let _ = writeln!(out, "\n\t.section .text.{number},\"ax\"");
            }
            out += &std::mem::take(&mut unit.text);
        }
        mark_sites(&mut out, ".Lsites_end");
        out += "\n\t.data\n\t.balign 8\n";
        out.extend(units.iter().filter(|unit| !unit.is_code).map(|unit| unit.text.as_str()));
        out += "\n\t.section .rodata\n\t.balign 8\n";
        let mut written = FxHashSet::default();
        for bits in units.iter().flat_map(|unit| &unit.words).filter(|&bits| written.insert(bits)) {
            let _ = writeln!(out, ".L{bits:#x}:\t.quad {bits:#x}");
        }
        out
    }
}

/// The text of one unit, and the constants that it needs.
#[derive(Default)]
struct Spelt {
    text: String,
    is_code: bool,
    words: Vec<u64>,
    /// The functions of the source that its call sites lie in.
    callers: Vec<(FileId, usize)>,
}

struct Speller<'a> {
    assembly: &'a Assembly,
    id: UnitId,
}

impl<'a> Speller<'a> {
    fn spell(assembly: &'a Assembly, id: UnitId, contents: &Contents) -> Spelt {
        let (speller, mut spelt) = (Self { assembly, id }, Spelt::default());
        let mut name = String::new();
        speller.write_name(&mut name, id);
        match contents {
            Contents::Code(statements) => {
                (spelt.is_code, spelt.text) = (true, String::with_capacity(18 * statements.len() + 128));
                speller.write_function(&mut spelt, &name, statements);
            }
            Contents::Data(data) => speller.write_data(&mut spelt.text, &name, data),
        }
        spelt
    }

    fn write_name(&self, out: &mut String, id: UnitId) {
        let unit = &self.assembly.units[id];
        if let Some(name) = &unit.name {
            return out.push_str(name);
        }
        out.push_str(match unit.symbol {
            Symbol::Key(_) | Symbol::CString(_) => ".Lstring",
            Symbol::Static(_) => ".Lobject",
            Symbol::Cache(..) => ".Lcache",
            Symbol::Slots(_) => ".Lslots",
            Symbol::Globals => ".Lglobals",
            Symbol::Function(_) | Symbol::Entry(_) | Symbol::Stub(_) | Symbol::Descriptor => ".Lcode",
        });
        write_number(out, id.index());
    }

    fn write_reference(&self, out: &mut String, address: super::Address, offset: u64) {
        self.write_name(out, self.assembly.units[self.id].references[address.index()]);
        if offset != 0 {
            out.push('+');
            write_bits(out, offset);
        }
    }

    /// `kind` keeps the labels of the code apart from those of its call sites.
    fn write_label(&self, out: &mut String, kind: char, number: u32) {
        out.push_str(".L");
        write_number(out, self.id.index());
        out.push(kind);
        write_number(out, number);
    }

    fn write_link(&self, out: &mut String, operand: Operand, words: &mut Vec<u64>) {
        match operand {
            Operand::Label(Label(number)) | Operand::Table(Label(number)) => self.write_label(out, '.', number),
            Operand::Symbol(address) => self.write_reference(out, address, 0),
            Operand::At(address, offset) => self.write_reference(out, address, offset as u64),
            Operand::Word(bits) => {
                words.push(bits);
                let _ = write!(out, ".L{bits:#x}");
            }
            Operand::Import(import) => out.extend([import.name(), "@GOTPCREL"]),
            Operand::Register { .. } | Operand::Immediate(_) | Operand::Memory { .. } => unreachable!("it is no link"),
        }
    }

    fn write_function(
        &self,
        Spelt { text: out, words, callers, .. }: &mut Spelt,
        name: &str,
        statements: &[Statement],
    ) {
        let is_described = self.assembly.files.is_some();
        let _ = match is_described {
            true => writeln!(out, "\n\t.p2align 4\n\t.type {name},@function\n{name}:\n\t.cfi_startproc"),
            false => writeln!(out, "{name}:"),
        };
        let (mut line, mut sites) = (Position::default(), Vec::new());
        for statement in statements {
            match *statement {
                Statement::Instruction(ref instruction) => {
                    out.push('\t');
                    instruction.write(out, |out, operand| self.write_link(out, operand, words));
                }
                Statement::Label(Label(number)) => {
                    self.write_label(out, '.', number);
                    out.push(':');
                }
                Statement::Align => out.push_str("\t.p2align 4"),
                Statement::Distance { table, to } => {
                    out.push_str("\t.quad ");
                    self.write_label(out, '.', to.0);
                    out.push('-');
                    self.write_label(out, '.', table.0);
                }
                Statement::Line(position) if position != line => {
                    self.mark_line(out, &mut sites, position);
                    // Each `.loc` costs `as` as much as three instructions.
                    let last = std::mem::replace(&mut line, position);
                    if (last.file, last.line) == (line.file, line.line) {
                        continue;
                    }
                    out.push_str("\t.loc ");
                    write_number(out, line.file.index() + 1);
                    out.push(' ');
                    write_number(out, line.line);
                }
                Statement::CallSite(position) => {
                    self.write_label(out, 'c', sites.len() as u32);
                    out.push(':');
                    sites.push(position);
                }
                Statement::Frame(note) if is_described => out.push_str(directives(note)),
                Statement::Line(_) | Statement::Frame(_) => continue,
                Statement::OutOfLine(_) | Statement::Holds(_) => unreachable!("rendering removes these"),
            }
            out.push('\n');
        }
        self.mark_line(out, &mut sites, Position::default());
        self.write_sites(out, &sites, callers);
        if is_described {
            let _ = writeln!(out, "\t.cfi_endproc\n\t.size {name},.-{name}");
        }
    }

    fn mark_line(&self, out: &mut String, sites: &mut Vec<Position>, position: Position) {
        if self.assembly.marks_lines {
            self.write_label(out, 'c', sites.len() as u32);
            out.push_str(":\n");
            sites.push(position);
        }
    }

    fn write_sites(&self, out: &mut String, sites: &[Position], callers: &mut Vec<(FileId, usize)>) {
        if sites.is_empty() {
            return;
        }
        out.extend(["\t.pushsection ", CALL_SITES]);
        for (site, number) in sites.iter().zip(0..) {
            out.push_str("\n\t.long ");
            self.write_label(out, 'c', number);
            out.push_str("-.,");
            write_number(out, site.file.index());
            out.push(',');
            write_number(out, site.line);
            match self.assembly.files.as_ref().and_then(|files| files[site.file].function_at(*site)) {
                Some(index) => {
                    callers.push((site.file, index));
                    _ = write!(out, ",.L{}n{index}-.", site.file);
                }
                None => out.push_str(",0"),
            }
        }
        out.push_str("\n\t.popsection\n");
    }

    fn write_data(&self, out: &mut String, name: &str, data: &[DataItem]) {
        if self.assembly.units[self.id].symbol == Symbol::Descriptor {
            let _ = writeln!(out, "\t.globl {name}");
        }
        out.extend([name, ":"]);
        let mut words_on_line = 0;
        for datum in data {
            if matches!(datum, DataItem::Bytes(_) | DataItem::Zeros(_)) {
                words_on_line = 0;
            } else {
                out.push_str(if words_on_line % 8 == 0 { "\n\t.quad " } else { "," });
                words_on_line += 1;
            }
            match *datum {
                DataItem::Bits(bits) => write_bits(out, bits),
                DataItem::Address(address, offset) => self.write_reference(out, address, offset),
                DataItem::Own(offset) => _ = write!(out, "{name}+{offset:#x}"),
                DataItem::Bytes(ref bytes) => out.extend(["\n\t.ascii ", &quoted(bytes)]),
                DataItem::Zeros(bytes) => _ = write!(out, "\n\t.zero {bytes}"),
                DataItem::CallSites => out.push_str(".Lsites"),
                DataItem::CallSiteCount => _ = write!(out, "(.Lsites_end-.Lsites)/{}", size_of::<abi::Site>()),
            }
        }
        out.push('\n');
    }
}

fn directives(note: FrameNote) -> &'static str {
    match note {
        FrameNote::Pushed => "\t.cfi_def_cfa_offset 16\n\t.cfi_offset %rbp,-16",
        FrameNote::Entered => "\t.cfi_def_cfa_register %rbp",
        FrameNote::Inherited => "\t.cfi_def_cfa %rbp,16\n\t.cfi_offset %rbp,-16",
        FrameNote::Leaving => "\t.cfi_remember_state",
        FrameNote::Left => "\t.cfi_def_cfa %rsp,8",
        FrameNote::Resumed => "\t.cfi_restore_state",
    }
}

/// A C `main` that runs the program with this prefix.
pub fn main_stub(prefix: &str) -> String {
    let main = abi::MAIN;
    format!(
        "\t.text\n\t.globl main\n\t.type main,@function\nmain:\n\tmov %rsi,%rdx\n\tmov %edi,%esi\n\
         \tlea {prefix}(%rip),%rdi\n\tjmp *{main}@GOTPCREL(%rip)\n\t.size main,.-main\n"
    )
}
