//! The bytes of one function or datum, with holes for the addresses of others. Every jump is a long one.

use playc::internals::x64::{Address, Contents, DataItem, Label, Operand, Statement};

use super::Refusal;
use super::encodings::{Encoding, Encodings, link_of};

/// Each section of code begins at a multiple of this.
pub const CODE_ALIGNMENT: usize = 16;
pub const NOP: u8 = 0x90;

#[derive(Default)]
pub struct Encoded {
    pub bytes: Vec<u8>,
    pub holes: Vec<Hole>,
}

#[derive(Clone, Copy)]
pub enum Hole {
    /// Four bytes, for the distance from the end of their instruction to the link.
    Distance { at: usize, end: usize, link: Operand },
    /// A word, to which the address of a reference is added, or else that of the section itself.
    Address { at: usize, of: Option<Address> },
}

/// The encoding of each statement, if it is an instruction that is known already.
pub type Asked = Vec<Option<Encoding>>;

pub fn ask_for(contents: &Contents, encodings: &mut Encodings) -> Asked {
    let Contents::Code(statements) = contents else { return Vec::new() };
    let ask = |statement: &Statement| match *statement {
        Statement::Instruction(instruction) => encodings.ask_for(instruction),
        _ => None,
    };
    statements.iter().map(ask).collect()
}

impl Encoded {
    pub fn new(contents: &Contents, asked: &Asked, encodings: &mut Encodings) -> Result<Self, Refusal> {
        match contents {
            Contents::Code(statements) => Self::of_code(statements, asked, encodings),
            Contents::Data(data) => Ok(Self::of_data(data)),
        }
    }

    fn of_code(statements: &[Statement], asked: &Asked, encodings: &mut Encodings) -> Result<Self, Refusal> {
        let (mut bytes, mut holes) = (Vec::with_capacity(6 * statements.len()), Vec::new());
        let mut labels = Vec::<Option<usize>>::new();
        let (mut jumps, mut table_words) = (Vec::new(), Vec::new());
        for (statement, known) in statements.iter().zip(asked) {
            let start = bytes.len();
            match *statement {
                Statement::Instruction(ref instruction) => {
                    let encoding = known.or_else(|| encodings.ask_for(*instruction)).expect("it was learnt");
                    encoding.append_to(&mut bytes);
                    if encoding.distance_at == 0 {
                        continue;
                    }
                    let (at, end) = (start + usize::from(encoding.distance_at), bytes.len());
                    match link_of(instruction) {
                        Some(Operand::Label(to) | Operand::Table(to)) => jumps.push((at, end, to)),
                        link => holes.extend(link.map(|link| Hole::Distance { at, end, link })),
                    }
                }
                Statement::Label(Label(label)) => {
                    labels.resize(labels.len().max(label as usize + 1), None);
                    if labels[label as usize].replace(start).is_some() {
                        return Err("a label is defined twice".into());
                    }
                }
                Statement::Align => bytes.resize(start.next_multiple_of(CODE_ALIGNMENT), NOP),
                Statement::Distance { table, to } => {
                    bytes.resize(start + 8, 0);
                    table_words.push((start, table, to));
                }
                Statement::Line(_) | Statement::CallSite(_) | Statement::Frame(_) => {}
                Statement::OutOfLine(_) | Statement::Holds(_) => return Err("a template is not rendered".into()),
            }
        }
        let offset_of = |Label(label)| labels.get(label as usize).copied().flatten().ok_or("a label is undefined");
        for (at, end, to) in jumps {
            bytes[at..at + 4].copy_from_slice(&(offset_of(to)?.wrapping_sub(end) as u32).to_le_bytes());
        }
        for (at, table, to) in table_words {
            bytes[at..at + 8].copy_from_slice(&offset_of(to)?.wrapping_sub(offset_of(table)?).to_le_bytes());
        }
        Ok(Self { bytes, holes })
    }

    fn of_data(data: &[DataItem]) -> Self {
        let mut section = Self::default();
        for datum in data {
            let at = section.bytes.len();
            match *datum {
                DataItem::Bits(bits) => section.bytes.extend(bits.to_le_bytes()),
                DataItem::Address(address, bits) => section.push_address(Some(address), bits),
                DataItem::Own(bits) => section.push_address(None, bits),
                DataItem::Bytes(ref bytes) => section.bytes.extend_from_slice(bytes),
                DataItem::Zeros(count) => section.bytes.resize(at + count, 0),
                // An image has no table of call sites.
                DataItem::CallSites | DataItem::CallSiteCount => section.bytes.resize(at + 8, 0),
            }
        }
        section
    }

    fn push_address(&mut self, of: Option<Address>, offset: u64) {
        self.holes.push(Hole::Address { at: self.bytes.len(), of });
        self.bytes.extend(offset.to_le_bytes());
    }
}
