//! Parentheses and indentation.

/// Whether `expression` needs parentheses between the text `before` and `after` it on its line.
pub(crate) fn needs_parentheses(before: &str, expression: &str, after: &str) -> bool {
    if expression.ends_with(';') {
        return false;
    }
    let opens_a_block = expression.starts_with('{') && before.ends_with("=> ");
    let takes_the_dot = expression.starts_with(|first: char| first.is_ascii_digit()) && after.starts_with('.');
    opens_a_block || takes_the_dot || !(is_delimited(before, after) || binds_tightest(expression))
}

/// Whether any expression without a comma can stand here.
fn is_delimited(before: &str, after: &str) -> bool {
    let token = before.split_whitespace().next_back().unwrap_or("");
    let assigns = token.ends_with('=') && !["==", "===", "!=", "!==", "<=", ">="].contains(&token);
    let opens = assigns || token.ends_with(['(', '[', '{', ',', ':']) || ["", "=>", "return", "throw"].contains(&token);
    opens && (after.is_empty() || after.trim_start().starts_with([')', ']', '}', ',', ';']))
}

/// Whether it is a name, a literal, a member or a call. Operators are written with spaces, so those give the rest away.
fn binds_tightest(expression: &str) -> bool {
    if expression.starts_with(['-', '+', '!', '~', '{']) || expression.ends_with(['+', '-']) {
        return false;
    }
    let (mut brackets, mut in_string) = (0, false);
    for letter in expression.strip_prefix("new ").unwrap_or(expression).chars() {
        match letter {
            '"' => in_string = !in_string,
            '(' | '[' | '{' if !in_string => brackets += 1,
            ')' | ']' | '}' if !in_string => brackets -= 1,
            ' ' if !in_string && brackets == 0 => return false,
            _ => {}
        }
    }
    true
}

/// The text before and after the `)` that closes a parenthesis opened before `text`.
pub(crate) fn split_at_closer(text: &str) -> (&str, &str) {
    let mut open = 1;
    let closes = |letter| {
        open += i32::from(letter == '(') - i32::from(letter == ')');
        open == 0
    };
    text.split_once(closes).expect("a template's parentheses match")
}

/// `head {`, the indented `parts`, and `}`.
pub(crate) fn braced(head: &str, parts: &[String]) -> String {
    let body: String = parts.iter().flat_map(|part| part.lines()).map(|line| format!("  {line}\n")).collect();
    format!("{head} {{\n{body}}}")
}

#[cfg(test)]
mod tests {
    use super::needs_parentheses;

    #[test]
    fn parentheses_go_where_the_meaning_needs_them() {
        for (before, expression, after) in [
            ("x === ", "a | b", ";"),
            ("-", "-1", ""),
            ("", "5", ".toFixed(1)"),
            ("() => ", "{ a: 1 }", ""),
            ("f(", "a + b", " * 2)"),
            ("", "x++", ".toFixed(1)"),
        ] {
            assert!(needs_parentheses(before, expression, after), "{before}{expression}{after}");
        }
        for (before, expression, after) in
            [("x >>= ", "a | b", ";"), ("f(", "a + b", ")"), ("1 + ", "f(a, \") \")", ""), ("", "new C(1)", ".a")]
        {
            assert!(!needs_parentheses(before, expression, after), "{before}{expression}{after}");
        }
    }
}
