//! Puts programs together in one file of assembly, in which they share what they have in common.
//!
//! A program takes an item over from an earlier one if its text is the same there, and so is that of all that it leads
//! to. That includes writable data, so each program must run in a process of its own.

use std::collections::VecDeque;
use std::fmt::Write;
use std::sync::Arc;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::probe::Probe;
use super::program::Program;
use super::reach::{Generator, Item};
use super::render::CALL_SITES;
use super::symbol::Symbol;
use super::template::{Blank, SymbolId, pieces, quoted};
use super::{Error, Options};
use crate::ir::Module;

/// One bit for each of the latest programs.
type Programs = u64;

/// `as` takes quadratic time to settle the jumps and alignments of a section, so a new one begins after this much text.
const SECTION_BYTES: usize = 1 << 17;

#[derive(Clone)]
struct Placed {
    text: Arc<str>,
    label: Arc<str>,
}

#[derive(Default)]
pub struct Batch {
    generator: Generator,
    earlier: VecDeque<SecondaryMap<SymbolId, Option<Placed>>>,
    /// The label of each constant.
    words: FxHashMap<u64, String>,
    assembly: String,
}

#[derive(Default)]
struct Sections {
    text: String,
    /// Where in the text the last section of code begins.
    section_start: usize,
    data: String,
    constants: String,
}

impl Batch {
    /// Gives the symbol of the program's descriptor: the prefix, or that of an identical program added earlier.
    pub fn add(&mut self, module: &Module, options: &Options) -> Result<String, Error> {
        let program = Program::new(module, options);
        let items = self.generator.items(&program)?;
        let mut placed = SecondaryMap::<SymbolId, Option<Placed>>::new();
        let mut new_items = Vec::new();
        let mut taken = if options.debug_info { names_of_c(&items, options) } else { FxHashSet::default() };
        for (serial, (item, holders)) in items.iter().zip(self.holders(&items)).enumerate() {
            placed[item.symbol] = match self.earlier.get(holders.trailing_zeros() as usize) {
                Some(earlier) => earlier[item.symbol].clone(),
                None => {
                    new_items.push((serial, item));
                    Some(Placed {
                        text: item.text.clone(),
                        label: self.label(&program, item.symbol, serial, &mut taken).into(),
                    })
                }
            };
        }
        let label = |symbol: SymbolId| &*placed[symbol].as_ref().expect("each reference is an item").label;
        let mut sections = Sections::default();
        for (serial, item) in new_items {
            self.write(&mut sections, item, serial, options, &label);
        }
        self.append(&sections, &program);
        let descriptor = label(items[items.len() - 1].symbol).to_owned();
        self.earlier.truncate(Programs::BITS as usize - 1);
        self.earlier.push_front(placed);
        Ok(descriptor)
    }

    pub fn assembly(&self) -> &str {
        &self.assembly
    }

    /// Those of the traced programs. The first has the number 1.
    pub fn probes(&self) -> &[Probe] {
        &self.generator.probes
    }

    pub fn into_assembly(self) -> String {
        self.assembly
    }

    /// For each item, the earlier programs that have it.
    fn holders(&self, items: &[Item]) -> Vec<Programs> {
        let with_same_text = |item: &Item| {
            let is_same = |placed: &Option<Placed>| placed.as_ref().is_some_and(|placed| placed.text == item.text);
            self.earlier
                .iter()
                .enumerate()
                .map(|(bit, earlier)| Programs::from(is_same(&earlier[item.symbol])) << bit)
                .sum()
        };
        let mut holders: Vec<Programs> = items.iter().map(with_same_text).collect();
        let mut users = SecondaryMap::<SymbolId, Vec<usize>>::new();
        for (index, item) in items.iter().enumerate().filter(|&(index, _)| holders[index] != 0) {
            item.references.iter().for_each(|&reference| users[reference].push(index));
        }
        let mut pending: Vec<usize> = (0..items.len()).collect();
        while let Some(index) = pending.pop() {
            for &user in &users[items[index].symbol] {
                if holders[user] & !holders[index] != 0 {
                    holders[user] &= holders[index];
                    pending.push(user);
                }
            }
        }
        holders
    }

    /// With debug information, code has a symbol for tools to show. A function whose name is taken gets a number too.
    fn label(&self, program: &Program, symbol: SymbolId, serial: usize, taken: &mut FxHashSet<String>) -> String {
        let Options { prefix, debug_info, .. } = program.options;
        let plain = |name: &str| -> String {
            let name =
                name.chars().take(80).map(|each| if each.is_ascii_alphanumeric() || each == '.' { each } else { '_' });
            let name: String = name.collect();
            if name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
                name
            } else {
                format!("_{name}")
            }
        };
        let function = |id| plain(&program.module.functions[id].label);
        match self.generator.symbols.get(symbol) {
            Symbol::Descriptor => prefix.clone(),
            _ if !debug_info => format!(".L{prefix}.{serial}"),
            Symbol::Function(id) => {
                let name = function(*id);
                let looks_numbered = name.split('.').any(|part| part.starts_with(|first: char| first.is_ascii_digit()));
                if !looks_numbered && taken.insert(name.clone()) { name } else { format!("{name}.{}", id.index()) }
            }
            Symbol::Entry(id) => format!("{}.{}.entry", function(*id), id.index()),
            Symbol::Stub(stub) => format!("{}.{serial}.stub", stub.name()),
            Symbol::Static(site) => format!(".Lobject{serial}.{}", plain(&program.module.sites[*site].name)),
            Symbol::Cache(_, key, _) => format!(".Lcache{serial}.{}", plain(&program.module.key_name(*key))),
            Symbol::Key(_) | Symbol::CString(_) => format!(".Lstring{serial}"),
            Symbol::Slots(_) => format!(".Lslots{serial}"),
            Symbol::Globals => ".Lglobals".into(),
        }
    }

    fn write<'a>(
        &mut self,
        sections: &mut Sections,
        item: &Item,
        serial: usize,
        options: &Options,
        label: &impl Fn(SymbolId) -> &'a str,
    ) {
        let (own, prefix) = (label(item.symbol), if options.debug_info { "" } else { &options.prefix });
        let symbol = self.generator.symbols.get(item.symbol);
        let is_code = matches!(symbol, Symbol::Function(_) | Symbol::Entry(_) | Symbol::Stub(_));
        let out = if is_code { &mut sections.text } else { &mut sections.data };
        let is_described = is_code && options.debug_info;
        if is_described && out.len() > sections.section_start + SECTION_BYTES {
            sections.section_start = out.len();
            let _ = writeln!(out, "\n\t.section .text.{serial},\"ax\"");
        }
        let _ = match symbol {
            Symbol::Descriptor => writeln!(out, "\t.globl {own}\n{own}:"),
            _ if is_described => writeln!(out, "\n\t.p2align 4\n\t.type {own},@function\n{own}:\n\t.cfi_startproc"),
            _ => writeln!(out, "{own}:"),
        };
        let local = format!(".L{prefix}.{serial}.");
        for (text, blank) in pieces(&item.text) {
            out.push_str(text);
            match blank {
                Some(Blank::Symbol(symbol)) => out.push_str(label(symbol)),
                Some(Blank::Label(number)) => out.extend([&local, itoa::Buffer::new().format(number)]),
                Some(Blank::Word(bits)) => {
                    let count = self.words.len();
                    out.push_str(self.words.entry(bits).or_insert_with(|| {
                        let name =
                            if options.debug_info { format!(".L{bits:#x}") } else { format!(".L{prefix}.k{count}") };
                        let _ = writeln!(sections.constants, "{name}:\t.quad {bits:#x}");
                        name
                    }));
                }
                Some(Blank::Register { .. } | Blank::OutOfLine(_)) => unreachable!("rendering fills these"),
                None => {}
            }
        }
        if is_described {
            let _ = writeln!(out, "\t.cfi_endproc\n\t.size {own},.-{own}");
        }
    }

    fn append(&mut self, Sections { text, data, constants, .. }: &Sections, program: &Program) {
        let (out, debug_info) = (&mut self.assembly, program.options.debug_info);
        let mark_sites = |label| {
            if debug_info {
                format!("\t.pushsection {CALL_SITES}\n\t.balign 4\n{label}:\n\t.popsection\n")
            } else {
                String::new()
            }
        };
        for (id, file) in program.module.sources.iter().filter(|_| debug_info) {
            let _ = writeln!(
                out,
                "\t.file {} {}",
                id.index() + 1,
                quoted(file.path.as_os_str().as_encoded_bytes().iter().copied())
            );
        }
        let _ = write!(
            out,
            "{}\t.text\n{text}{}\n\t.data\n\t.balign 8\n{data}\n\t.section .rodata\n\t.balign 8\n{constants}",
            mark_sites(".Lsites"),
            mark_sites(".Lsites_end")
        );
    }
}

/// The symbols that a program exports or imports.
fn names_of_c(items: &[Item], options: &Options) -> FxHashSet<String> {
    let before_import = items.iter().flat_map(|item| item.text.rsplit("@GOTPCREL").skip(1));
    let imports = before_import.filter_map(|text| text.rsplit([' ', '*']).next());
    imports.chain(["main", playc_runtime::abi::MAIN, &options.prefix]).map(str::to_owned).collect()
}
