//! Bad files, odd files, and the limits.

use std::fs;

use playc_syntax::input::MAX_FILE_BYTES;
use playc_syntax::load;

use crate::{errors, folder, round_trip, typescript};

#[test]
fn bad_files_get_one_message() {
    let folder = folder(&[]);
    let path = folder.path().join("a b.ts");
    let message = |problem| [format!("0:0 {} {problem}", path.display())];
    assert_eq!(errors(load(&path)), message("does not exist"));
    for (bytes, problem) in [
        (&b"\x7fELF\x02\0\0\xff"[..], "holds binary data, not source text"),
        (b"\0\0\0", "holds binary data, not source text"),
        (b"\xff\xfea\0", "is UTF-16, not UTF-8: save it as UTF-8"),
        (b"\n'\xe9'", "is not UTF-8: line 2 has the byte 0xe9"),
        (&vec![b' '; MAX_FILE_BYTES + 1], "is larger than the limit of 16 MiB"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(errors(load(&path)), message(problem));
    }
    assert!(errors(load(folder.path()))[0].ends_with("is a folder, not a source file"));
}

#[test]
fn odd_files_are_ordinary() {
    for (text, expected) in [
        ("", ""),
        ("\u{feff}#!/usr/bin/env playc '(\r\n1;\r\n", "1;"),
        ("const größe = `a\r\nb`, \\u{1d465} = '\0';", "const größe = `a\\nb`, 𝑥 = \"\\u0000\";"),
    ] {
        let folder = folder(&[("a.ts", text)]);
        assert_eq!(round_trip(&load(&folder.path().join("a.ts")).unwrap()), expected);
    }
}

/// What comes first, what opens a level, the core, and what closes a level.
const NESTS: &[[&str; 4]] = &[
    ["", "(", "a", ")"],
    ["", "[", "a", "]"],
    ["", "{", "a", "}"],
    ["", "a(", "a", ")"],
    ["", "(a=", "a", ")"],
    ["a=", "{a:", "a", "}"],
    ["", "`${", "a", "}`"],
    ["", "if(a){", "a", "}"],
    ["", "function f(){", "a", "}"],
    ["", "!", "a", ""],
    ["", "- ", "a", ""],
    ["", "new ", "a", ""],
    ["", "a=", "a", ""],
    ["", "a+=", "a", ""],
    ["", "a=>", "a", ""],
    ["", "a**", "a", ""],
    ["", "a?(a):", "a", ""],
    ["", "a?", "a", ":a"],
    ["", "", "a", ".a"],
    ["", "", "a", ".a()"],
    ["", "", "a", "()"],
    ["", "", "a", " as 1"],
    ["", "if(a)\n", "a", ""],
    ["", "for(;;)", "a", ""],
    ["", "if(a)a,a;else while(a)", "a", ""],
    ["", "do ", "a;", "while(a);"],
    ["let b:", "A<1,", "1", ">"],
    ["let b:", "keyof\n", "1", ""],
    ["let b:", "", "1", "[]"],
];

fn nest([start, open, core, close]: [&str; 4], depth: usize) -> String {
    format!("let a; {start}{}{core}{}", open.repeat(depth), close.repeat(depth))
}

#[test]
fn deep_nesting_is_refused() {
    for (&shape, depth) in NESTS.iter().flat_map(|shape| [(shape, 514), (shape, 300_000)]) {
        let errors = errors(typescript(&nest(shape, depth)));
        assert!(errors.len() == 1 && errors[0].contains("nested"), "{shape:?} {depth}: {errors:?}");
    }
}

#[test]
fn nesting_within_the_limit_is_accepted() {
    for &shape in NESTS {
        let depth = if shape[1].contains("else") { 250 } else { 510 };
        typescript(&nest(shape, depth)).unwrap_or_else(|errors| panic!("{shape:?}: {errors}"));
    }
}

#[test]
fn long_is_not_deep() {
    for (link, count) in [
        ("a + ", 10_000),
        ("-a.b * a ** 2 + ", 10_000),
        ("a < 1 && ", 10_000),
        ("a = 1, ", 10_000),
        ("if (a < 1) a = 1; else ", 2000),
        ("if (a) { a = 1 }\nelse ", 2000),
        ("a = a ? '(' : `[` // {\n", 2000),
        ("a = a / 2; /* ( */ ", 2000),
    ] {
        round_trip(&typescript(&format!("let a; {}a", link.repeat(count))).unwrap());
    }
    let errors = errors(typescript(&format!("{}1", "1+".repeat(200_000))));
    assert_eq!(errors, ["1:250001 nested or chained for longer than the limit of 250000 tokens"]);
}
