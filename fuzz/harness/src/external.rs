//! Other engines and tool chains, for `--against`.

use std::io::Write;
use std::path::Path;

use playc_syntax::ast::{Expr, ExprKind, Program};
use playc_syntax::visit::{Visit, walk_expr};

use crate::Error;
use crate::failure::{Behaviour, Ending};
use crate::process::{Limits, Server};
use crate::subject::Subject;

const PRELUDE: &str = include_str!("prelude.mjs");
const PRELUDE_GLOBALS: [&str; 5] = ["println", "tick", "tick_d", "synchronized", "parallel"];

/// Runs `command` on a file that it makes in the folder `scratch`.
pub fn run(server: &mut Server, command: &str, subject: &Subject, scratch: &Path) -> Result<Behaviour, Error> {
    let unwritable = Error::file("write to", scratch);
    let file = tempfile::Builder::new().prefix("playfuzz-").suffix(".mjs").tempfile_in(scratch);
    let mut file = file.map_err(&unwritable)?;
    file.write_all(self_contained(&subject.program).as_bytes()).map_err(&unwritable)?;
    let more = subject.limits().cpu;
    let limits = Limits { cpu: Limits::COMMAND.cpu + more, stall: Limits::COMMAND.stall + more, ..Limits::COMMAND };
    let mut behaviour = server.shell(command, file.path(), limits)?;
    // A shell reports the signal that ended its command as a status.
    behaviour.ending = match behaviour.ending {
        ending if ending == subject.expected.ending => ending,
        Ending::Exit(126 | 127) => {
            return Err(Error::Usage(format!("cannot run `{command}`: {}", behaviour.stderr.trim_end())));
        }
        Ending::Exit(status) if status == 128 + libc::SIGXCPU => Ending::Hang,
        Ending::Exit(status @ 129..160) => Ending::Signal(status - 128),
        ending => ending,
    };
    Ok(behaviour)
}

/// One JavaScript file that is strict even if it is read as a script.
pub fn self_contained(program: &Program) -> String {
    let is_javascript = |path: &Path| path.extension().is_some_and(|end| end == "js" || end == "mjs");
    // The text as written lets the other engine check playc's front end too.
    let body = match program.sources.values().as_slice() {
        [only] if is_javascript(&only.path) && !only.text.starts_with("#!") => only.text.clone(),
        _ => playc_syntax::print(program),
    };
    let mut search = PreludeSearch { is_needed: false };
    search.visit_block(&program.body);
    format!("\"use strict\";\n{}{body}", if search.is_needed { PRELUDE } else { "" })
}

struct PreludeSearch {
    is_needed: bool,
}

impl Visit<'_> for PreludeSearch {
    fn visit_expr(&mut self, expr: &Expr) {
        self.is_needed |= matches!(&expr.kind, ExprKind::Global(name) if PRELUDE_GLOBALS.contains(&&**name));
        walk_expr(self, expr);
    }
}
