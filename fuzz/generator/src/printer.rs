//! Printing that leaves nothing to the host: `console.log(a, b)` becomes `console.log(show([a, b], 0))`.

const PRINTER: &str = include_str!("../grammar/printer.js");
const CALLS: [&str; 2] = ["console.log", "println"];

/// The program with its own printer, and strict even if it is read as a script.
pub(crate) fn with_own_printer(source: &str) -> String {
    let mut written = format!("\"use strict\";\n{PRINTER}");
    // For each open parenthesis, whether it is that of a print.
    let mut open = Vec::new();
    let (mut in_string, mut escaped) = (false, false);
    for letter in source.chars() {
        match letter {
            _ if in_string => (in_string, escaped) = (escaped || letter != '"', !escaped && letter == '\\'),
            '"' => in_string = true,
            '(' => {
                let before = CALLS.iter().find_map(|call| written.strip_suffix(call)).map(str::len);
                open.push(before.is_some());
                if let Some(length) = before {
                    written.replace_range(length.., "console.log(show([");
                    continue;
                }
            }
            ')' if open.pop() == Some(true) => written += "], 0)",
            _ => {}
        }
        written.push(letter);
    }
    written
}
