//! [`asm!`] reads assembly while playc is compiled, and leaves calls of the constructors in `playc::x64`.

use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

/// A `Template` of statements in AT&T syntax, separated by `;`. As in `format!`, `{name}` takes a variable and `{}`
/// the next argument.
///
/// | Written | The blank is |
/// | --- | --- |
/// | `{a}` as a statement | statements to put there |
/// | `{a}:` | a `Label` |
/// | `{a} ...`, `j{a} ...`, `set{a} ...`, `cmov{a} ...` | a `Mnemonic`, or a `Flag` |
/// | `{a}` as an operand | anything that becomes an `Operand` |
/// | `{a:32}`, `{a:#}`, `{a:#32}` | the same: a register's low half, a register or its spill slot, or both |
/// | `${a}` | an integer |
/// | `{a}({b},{c},{d})` | an integer, two registers and an integer |
/// | `{a}+{b}(%rip)` | an `Address`, and an integer |
#[proc_macro]
pub fn asm(input: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    let mut arguments = tokens.split(|token| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ','));
    let Some([literal]) = arguments.next() else { panic!("`asm!` begins with a string") };
    let mut arguments = arguments.filter(|tokens| !tokens.is_empty()).map(|tokens| tokens.iter().cloned().collect());

    let text = literal.to_string().replace("\\\n", " ");
    let statements: Vec<&str> = text.trim_matches('"').split(';').map(str::trim).collect();
    let calls: String = statements.iter().map(|text| statement(text)).collect();
    let code = format!("crate::x64::Template::with_capacity({}){calls}", statements.len());
    let filled = fill(code.parse().expect("the brackets match"), literal.span(), &mut arguments);
    assert!(arguments.next().is_none(), "an argument has no blank");
    filled
}

/// Blanks pass through the functions below as blocks, `{name}` or `{}`. This puts the caller's tokens in their place.
fn fill(code: TokenStream, caller: Span, arguments: &mut dyn Iterator<Item = TokenStream>) -> TokenStream {
    let mut fill_group = |group: Group| match (group.delimiter(), group.stream().to_string()) {
        (Delimiter::Brace, name) if name.is_empty() => {
            Group::new(Delimiter::Parenthesis, arguments.next().expect("a blank has no argument")).into()
        }
        (Delimiter::Brace, name) if !name.contains(':') => Ident::new(&name, caller).into(),
        (delimiter, _) => Group::new(delimiter, fill(group.stream(), caller, arguments)).into(),
    };
    code.into_iter().map(|token| if let TokenTree::Group(group) = token { fill_group(group) } else { token }).collect()
}

fn statement(text: &str) -> String {
    if let Some(label) = text.strip_suffix(':') {
        return format!(".label({label})");
    }
    match text.split_once(' ') {
        Some((name, rest)) => {
            let operands: Vec<String> = split_operands(rest).map(operand).collect();
            format!(".instruction({}, [{}])", mnemonic(name), operands.join(","))
        }
        None if text.starts_with('{') => format!(".then(&{text})"),
        None => format!(".instruction({}, [])", mnemonic(text)),
    }
}

fn mnemonic(name: &str) -> String {
    let capitalized = |word: &str| word[..1].to_uppercase() + &word[1..];
    let conditional = |stem| Some(format!("{}({})", capitalized(stem), flag(name.strip_prefix(stem)?)?));
    match ["j", "set", "cmov"].into_iter().find_map(conditional) {
        Some(variant) => format!("crate::x64::Mnemonic::{variant}"),
        None if name.starts_with('{') => name.into(),
        None => format!("crate::x64::Mnemonic::{}", capitalized(name)),
    }
}

fn flag(suffix: &str) -> Option<String> {
    let variant = match suffix {
        "e" | "z" => "Equal",
        "ne" | "nz" => "NotEqual",
        "l" => "Less",
        "ge" => "GreaterEqual",
        "le" => "LessEqual",
        "g" => "Greater",
        "b" => "Below",
        "ae" => "AboveEqual",
        "be" => "BelowEqual",
        "a" => "Above",
        "o" => "Overflow",
        "s" => "Sign",
        "p" => "Parity",
        "np" => "NoParity",
        _ => return suffix.starts_with('{').then(|| suffix.into()),
    };
    Some(format!("crate::x64::Flag::{variant}"))
}

/// At the commas outside parentheses.
fn split_operands(text: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    text.split(move |mark| {
        is_inside = mark == '(' || is_inside && mark != ')';
        mark == ',' && !is_inside
    })
}

fn operand(text: &str) -> String {
    // The kind of its operand says whether a jump is indirect.
    let text = text.trim().trim_start_matches('*');
    let constructor = if let Some(value) = text.strip_prefix('$') {
        format!("Immediate({value} as i64)")
    } else if let Some(place) = text.strip_suffix("(%rip)") {
        let (address, offset) = place.split_once('+').unwrap_or((place, "0"));
        format!("At({address}, {offset} as i32)")
    } else if let Some((displacement, registers)) = text.strip_suffix(')').and_then(|text| text.split_once('(')) {
        memory(if displacement.is_empty() { "0" } else { displacement }, registers)
    } else if let Some((blank, style)) = text.strip_suffix('}').and_then(|text| text.split_once(':')) {
        let spill = if style.starts_with('#') { ".or_spilled()" } else { "" };
        let bits = Some(style.trim_start_matches('#')).filter(|bits| !bits.is_empty());
        format!("from({blank}}}).low({}){spill}", bits.unwrap_or("64"))
    } else if text.starts_with('%') {
        return format!("const {{ crate::x64::Operand::named({text:?}) }}");
    } else {
        format!("from({text})")
    };
    format!("crate::x64::Operand::{constructor}")
}

fn memory(displacement: &str, registers: &str) -> String {
    let register = |text: &str| match text.starts_with('%') {
        true => format!("const {{ crate::x64::Reg::named({text:?}) }}"),
        false => text.into(),
    };
    let displacement = match displacement.strip_prefix('-') {
        Some(size) => format!("-({size} as i32)"),
        None => format!("{displacement} as i32"),
    };
    let parts: Vec<&str> = registers.split(',').collect();
    match parts.get(1) {
        None => format!("memory({displacement}, {})", register(parts[0])),
        Some(index) => {
            let scale = parts.get(2).unwrap_or(&"1");
            format!("indexed({displacement}, {}, {}, {scale} as u8)", register(parts[0]), register(index))
        }
    }
}
