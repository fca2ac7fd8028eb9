//! Parses one file, and decides whether it is an ES module or CommonJS.

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_diagnostics::OxcDiagnostic;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

use super::interface::Interface;
use super::survey::Survey;
use super::{Format, ParsedModule};
use crate::nesting::{TooDeep, check_nesting, check_tree};
use crate::{Diagnostic, FileId, LineIndex, Provenance, SourceFile, input};

/// A message, and the offset that it is about.
type Problem = (u32, String);

struct Parsed<'a> {
    tree: &'a Program<'a>,
    format: Format,
    interface: Interface<'a>,
    survey: Survey<'a>,
}

/// `declared` is what its package says. A file that has problems gets an empty tree.
pub(super) fn module<'a>(
    allocator: &'a Allocator,
    file: FileId,
    source: &SourceFile,
    declared: Option<Format>,
    is_library: bool,
) -> (ParsedModule<'a>, Vec<Diagnostic>) {
    let (lines, text) = (LineIndex::new(file, &source.text), allocator.alloc_str(&source.text));
    let parse = |text, format| parse_as(allocator, text, input::source_type(&source.path), format, is_library);
    let is_package = source.provenance() == Provenance::Package;
    let result = match (input::extension(&source.path), declared) {
        ("jsx" | "tsx", _) => Err(vec![(0, "a JSX file is not supported".into())]),
        ("node" | "wasm", _) => Err(vec![(0, "a native or WebAssembly module is not supported".into())]),
        ("json", _) => parse("", Format::Json),
        ("cjs" | "cts", _) => parse(text, Format::Common),
        ("mjs" | "mts", _) => parse(text, Format::Module),
        (_, Some(format)) => parse(text, format),
        _ if is_package => parse(text, Format::Common).or_else(|_| parse(text, Format::Module)),
        _ => match parse(text, Format::Module) {
            Ok(parsed) if !parsed.survey.uses_common() || parsed.survey.has_module_syntax => Ok(parsed),
            Ok(_) => parse(text, Format::Common),
            Err(problems) => parse(text, Format::Common).ok().filter(|it| it.survey.uses_common()).ok_or(problems),
        },
    };
    let located = |(offset, message)| Diagnostic { position: lines.position(offset), message };
    let problems = match &result {
        Ok(_) => Vec::new(),
        Err(_) if text.contains('\0') => vec![input::file_error(&source.path, input::BINARY)],
        Err(problems) => problems.iter().cloned().map(located).collect(),
    };
    let Parsed { tree, format, interface, survey } =
        result.or_else(|_| parse("", Format::Module)).expect("no text is a module");
    let failure = problems.first().map(|problem| problem.message.clone());
    (ParsedModule { tree, format, lines, interface, survey, failure }, problems)
}

fn parse_as<'a>(
    allocator: &'a Allocator,
    text: &'a str,
    language: SourceType,
    format: Format,
    is_library: bool,
) -> Result<Parsed<'a>, Vec<Problem>> {
    let too_deep = |TooDeep { offset, message }| vec![(offset, message)];
    check_nesting(text).map_err(too_deep)?;
    let options = ParseOptions { preserve_parens: false, parse_regular_expression: true, ..ParseOptions::default() };
    let parsed =
        Parser::new(allocator, text, language.with_commonjs(format == Format::Common)).with_options(options).parse();
    syntax_errors(parsed.diagnostics.errors())?;
    let tree = &*allocator.alloc(parsed.program);
    check_tree(tree).map_err(too_deep)?;
    let analyzed = SemanticBuilder::new().with_check_syntax_error(true).build(tree);
    // An overload without an implementation is erased like any other, and a comment may have silenced tsc about it.
    syntax_errors(analyzed.diagnostics.errors().filter(|error| error.code.number.as_deref() != Some("2391")))?;
    let scoping = analyzed.semantic.scoping();
    let mut interface = Interface::of(tree, scoping);
    let survey = if is_library { Survey::default() } else { Survey::of(tree, scoping, &mut interface.requests) };
    if format == Format::Common && survey.has_module_syntax {
        return Err(vec![(0, "syntax error: a CommonJS file cannot have `import` or `export`".into())]);
    }
    Ok(Parsed { tree, format, interface, survey })
}

fn syntax_errors<'e>(errors: impl Iterator<Item = &'e OxcDiagnostic>) -> Result<(), Vec<Problem>> {
    let problem = |error: &OxcDiagnostic| {
        // Of two places, such as a declaration and its repetition, the later is at fault.
        let offset = error.labels.iter().map(|label| label.offset()).max().unwrap_or(0);
        (offset, format!("syntax error: {}", error.message))
    };
    let problems: Vec<_> = errors.map(problem).collect();
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
