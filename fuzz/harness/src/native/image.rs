//! Lays a batch's assembly out at the address where the server maps it. This does the work of `ld` and `dlopen`.
//!
//! It reads only what the back end writes without debug information, and refuses the rest. Every jump is a long one.

use std::num::ParseIntError;

use rustc_hash::FxHashMap;

use super::Refusal;
use super::encodings::{Encodings, StatementId};
use crate::process::{IMAGE_ADDRESS, Image};

/// Stands for a distance while a statement is encoded. No shorter form can hold it.
const FAR: i32 = 0x5a6b_7c1d;
const FAR_TEXT: &str = "0x5a6b7c1d";
const IMPORTED: &str = "@GOTPCREL";
const PAGE: usize = 4096;

/// `NAME`, `NAME+NUMBER` or `NUMBER`.
#[derive(Clone, Copy)]
struct Expression<'a> {
    label: Option<Label<'a>>,
    addend: u64,
}

/// A name, and for a numeric label how many of that name come before it.
type Label<'a> = (&'a str, u32);

enum Piece<'a> {
    Label(Label<'a>),
    Align(usize),
    Plain(StatementId),
    /// A jump or a call, whose distance is in its last four bytes.
    Branch(StatementId, Expression<'a>),
    /// An instruction with an operand relative to `rip`.
    Relative(StatementId, Expression<'a>),
    Word(Expression<'a>),
}

/// The sections, in the order of the image.
const TEXT: usize = 0;
const CONSTANTS: usize = 1;
const DATA: usize = 2;

#[derive(Default)]
pub struct Listing<'a> {
    sections: [Vec<Piece<'a>>; 3],
    section: usize,
    exports: Vec<&'a str>,
    imports: Vec<&'a str>,
    numeric_labels: [u32; 10],
    scratch: String,
}

impl<'a> Listing<'a> {
    pub fn read(assembly: &'a str, encodings: &mut Encodings) -> Result<Self, Refusal> {
        let mut listing = Self::default();
        encodings.begin();
        for line in assembly.lines().filter(|line| !line.is_empty()) {
            listing.read_line(line, encodings).map_err(|error| Refusal::Assembly(format!("`{line}`: {error}")))?;
        }
        encodings.learn()?;
        Ok(listing)
    }

    fn push(&mut self, piece: Piece<'a>) {
        self.sections[self.section].push(piece);
    }

    fn read_line(&mut self, mut line: &'a str, encodings: &mut Encodings) -> Result<(), ParseIntError> {
        if let Some(colon) = (!line.starts_with('\t')).then(|| line.bytes().position(|byte| byte == b':')).flatten() {
            self.define(&line[..colon]);
            line = &line[colon + 1..];
        }
        let statement = line.trim_ascii_start();
        let (word, operands) = statement.split_at(statement.bytes().take_while(|&byte| byte != b' ').count());
        match (word, operands.trim_ascii_start()) {
            ("", _) => {}
            (".text", _) => self.section = TEXT,
            (".section", ".rodata") => self.section = CONSTANTS,
            (".data", _) => self.section = DATA,
            (".globl", name) => self.exports.push(name),
            (".balign", bytes) => self.push(Piece::Align(bytes.parse()?)),
            (".p2align", bits) => self.push(Piece::Align(1 << bits.parse::<u8>()?)),
            (".quad", words) => {
                for word in words.split(',') {
                    self.push(Piece::Word(self.expression(word)?));
                }
            }
            (".ascii", _) => self.push(Piece::Plain(encodings.ask_for(statement))),
            (_, target) if (word.starts_with('j') || word == "call") && !target.starts_with('*') => {
                let general = encodings.ask_for(self.around_far(word, " .+", ""));
                self.push(Piece::Branch(general, self.expression(target)?));
            }
            _ => self.read_instruction(statement, encodings)?,
        }
        Ok(())
    }

    fn read_instruction(&mut self, statement: &'a str, encodings: &mut Encodings) -> Result<(), ParseIntError> {
        let bytes = statement.as_bytes();
        let Some(end) = bytes.windows(6).position(|window| window == b"(%rip)") else {
            self.push(Piece::Plain(encodings.ask_for(statement)));
            return Ok(());
        };
        let start = bytes[..end].iter().rposition(|byte| matches!(byte, b' ' | b',' | b'*')).map_or(0, |at| at + 1);
        let operand = &statement[start..end];
        if operand.ends_with(IMPORTED) && !self.imports.contains(&operand) {
            self.imports.push(operand);
        }
        let general = encodings.ask_for(self.around_far(&statement[..start], "", &statement[end..]));
        self.push(Piece::Relative(general, self.expression(operand)?));
        Ok(())
    }

    fn around_far(&mut self, before: &str, base: &str, after: &str) -> &str {
        self.scratch.clear();
        self.scratch.extend([before, base, FAR_TEXT, after]);
        &self.scratch
    }

    fn define(&mut self, name: &'a str) {
        let mut earlier = 0;
        if let &[digit @ b'0'..=b'9'] = name.as_bytes() {
            let count = &mut self.numeric_labels[usize::from(digit - b'0')];
            earlier = std::mem::replace(count, *count + 1);
        }
        self.push(Piece::Label((name, earlier)));
    }

    fn expression(&self, text: &'a str) -> Result<Expression<'a>, ParseIntError> {
        let number =
            |text: &str| text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
        let (label, addend) = match *text.as_bytes() {
            [digit @ b'0'..=b'9', b'f'] => (Some((&text[..1], self.numeric_labels[usize::from(digit - b'0')])), 0),
            [b'0'..=b'9', ..] => (None, number(text)?),
            _ => match text.bytes().position(|byte| byte == b'+') {
                Some(plus) => (Some((&text[..plus], 0)), number(&text[plus + 1..])?),
                None => (Some((text, 0)), 0),
            },
        };
        Ok(Expression { label, addend })
    }

    /// The symbols of the runtime and the C library that [`Self::link`] needs the addresses of.
    pub fn imports(&self) -> impl Iterator<Item = &'a str> {
        self.imports.iter().map(|operand| &operand[..operand.len() - IMPORTED.len()])
    }

    /// Gives the address of each exported symbol too.
    pub fn link(mut self, encodings: &Encodings, imported: &[u64]) -> Result<(Image, FxHashMap<String, u64>), Refusal> {
        for (&operand, &addend) in self.imports.iter().zip(imported) {
            let address = Expression { label: None, addend };
            self.sections[CONSTANTS].extend([Piece::Label((operand, 0)), Piece::Word(address)]);
        }
        let mut linker = Linker::default();
        let [text, constants, data] = &self.sections;
        text.iter().chain(constants).try_for_each(|piece| linker.place(piece, encodings))?;
        linker.place(&Piece::Align(PAGE), encodings)?;
        let code_bytes = linker.bytes.len();
        data.iter().try_for_each(|piece| linker.place(piece, encodings))?;
        linker.fill_holes()?;
        let exports = self.exports.iter().map(|&name| Ok((name.to_owned(), linker.address_of((name, 0))?)));
        let exports = exports.collect::<Result<_, Refusal>>()?;
        Ok((Image { bytes: linker.bytes, code_bytes }, exports))
    }
}

struct Hole<'a> {
    offset: usize,
    value: Expression<'a>,
    /// For a distance, the end of its instruction. Without one, the hole is a whole word.
    origin: Option<usize>,
}

#[derive(Default)]
struct Linker<'a> {
    bytes: Vec<u8>,
    labels: FxHashMap<Label<'a>, usize>,
    holes: Vec<Hole<'a>>,
}

impl<'a> Linker<'a> {
    fn place(&mut self, piece: &Piece<'a>, encodings: &Encodings) -> Result<(), Refusal> {
        const NOP: u8 = 0x90;
        let start = self.bytes.len();
        match *piece {
            Piece::Label(label) if self.labels.insert(label, start).is_some() => {
                return Err(Refusal::Assembly(format!("`{}` is defined twice", label.0)));
            }
            Piece::Label(_) => {}
            Piece::Align(bytes) => self.bytes.resize(start.next_multiple_of(bytes), NOP),
            Piece::Plain(statement) => self.bytes.extend(encodings.of(statement)),
            Piece::Branch(statement, value) => {
                self.bytes.extend(encodings.of(statement));
                self.holes.push(Hole { offset: self.bytes.len() - 4, value, origin: Some(self.bytes.len()) });
            }
            Piece::Relative(statement, value) => {
                self.bytes.extend(encodings.of(statement));
                let within = self.bytes[start..].windows(4).position(|window| window == FAR.to_le_bytes());
                let offset = start + within.expect("`as` keeps the displacement");
                self.holes.push(Hole { offset, value, origin: Some(self.bytes.len()) });
            }
            Piece::Word(value) => {
                self.bytes.extend(value.addend.to_le_bytes());
                self.holes.extend(value.label.map(|_| Hole { offset: start, value, origin: None }));
            }
        }
        Ok(())
    }

    fn address_of(&self, label: Label) -> Result<u64, Refusal> {
        let offset = self.labels.get(&label).ok_or_else(|| Refusal::Assembly(format!("`{}` is undefined", label.0)))?;
        Ok(IMAGE_ADDRESS + *offset as u64)
    }

    fn fill_holes(&mut self) -> Result<(), Refusal> {
        for Hole { offset, value, origin } in std::mem::take(&mut self.holes) {
            let address = self.address_of(value.label.ok_or("an operand has no label")?)?.wrapping_add(value.addend);
            let (value, width) =
                origin.map_or((address, 8), |end| (address.wrapping_sub(IMAGE_ADDRESS + end as u64), 4));
            self.bytes[offset..offset + width].copy_from_slice(&value.to_le_bytes()[..width]);
        }
        Ok(())
    }
}
