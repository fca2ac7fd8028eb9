//! Finding and reading source files, and the limits on what they hold.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use oxc_span::SourceType;

pub use crate::nesting::{MAX_NESTING, TooDeep, check_nesting, check_tree};
use crate::{Diagnostic, Position};

pub const MAX_FILE_BYTES: usize = 16 << 20;

/// The text of a file, without a byte order mark.
pub fn read(path: &Path) -> Result<String, Diagnostic> {
    let bytes = read_bytes(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => file_error(path, "does not exist"),
        io::ErrorKind::IsADirectory => file_error(path, "is a folder, not a source file"),
        _ => file_error(path, &format!("cannot be read: {error}")),
    })?;
    check_size(path, &bytes)?;
    let text = str::from_utf8(&bytes).map_err(|error| file_error(path, &why_not_text(&bytes, error.valid_up_to())))?;
    Ok(without_byte_order_mark(text).to_owned())
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) const BINARY: &str = "holds binary data, not source text";

fn why_not_text(bytes: &[u8], valid_bytes: usize) -> String {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return "is UTF-16, not UTF-8: save it as UTF-8".into();
    }
    if bytes.contains(&0) {
        return BINARY.into();
    }
    let line = 1 + bytes[..valid_bytes].iter().filter(|&&byte| byte == b'\n').count();
    format!("is not UTF-8: line {line} has the byte {:#04x}", bytes[valid_bytes])
}

pub(crate) fn check_size(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(file_error(path, &format!("is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}

pub(crate) fn without_byte_order_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

pub(crate) fn file_error(path: &Path, problem: &str) -> Diagnostic {
    Diagnostic { position: Position::default(), message: format!("{} {problem}", path.display()) }
}

/// `.js`, `.mjs` and `.cjs` are JavaScript, and anything else is TypeScript. It is taken for an ES module.
pub fn source_type(path: &Path) -> SourceType {
    match extension(path) {
        "js" | "mjs" | "cjs" | "json" => SourceType::mjs(),
        _ if path.to_string_lossy().ends_with(".d.ts") => SourceType::d_ts().with_module(true),
        _ => SourceType::ts().with_module(true),
    }
}

pub(crate) fn extension(path: &Path) -> &str {
    path.extension().and_then(OsStr::to_str).unwrap_or_default()
}

pub(crate) fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// The file that `importer` means by a relative specifier: the very name, or else what `tsc` would find.
pub fn resolve_module(importer: &Path, specifier: &str) -> Option<PathBuf> {
    if !is_relative(specifier) {
        return None;
    }
    let written = written_path(importer, specifier);
    let suffixed = |suffix: &str| {
        let mut name = written.clone().into_os_string();
        name.push(suffix);
        PathBuf::from(name)
    };
    let mut candidates = Vec::new();
    if !matches!(specifier.rsplit('/').next(), Some("" | "." | "..")) {
        candidates.push(written.clone());
        match extension(&written) {
            "js" => candidates.extend(["ts", "d.ts"].map(|other| written.with_extension(other))),
            "mjs" => candidates.push(written.with_extension("mts")),
            "cjs" => candidates.push(written.with_extension("cts")),
            _ => candidates.extend([".ts", ".js", ".d.ts"].map(suffixed)),
        }
    }
    candidates.extend(["index.ts", "index.js"].map(|index| written.join(index)));
    candidates.into_iter().find(|candidate| candidate.is_file())
}

/// Where a specifier points as it stands. As in Node, it starts from the real place of an importer that is a link.
pub(crate) fn written_path(importer: &Path, specifier: &str) -> PathBuf {
    let real = importer.is_symlink().then(|| importer.canonicalize().ok()).flatten();
    let mut path = real.as_deref().unwrap_or(importer).parent().map(Path::to_owned).unwrap_or_default();
    for component in Path::new(specifier).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() && !path.is_symlink() => _ = path.pop(),
            _ => path.push(component),
        }
    }
    path
}
