//! Prints `FILE:LINE: MESSAGE` for each type error of each program given, for `scripts/compare-tsc`.

use std::path::Path;

fn main() {
    playc_syntax::on_large_stack(|| {
        for path in std::env::args().skip(1) {
            let loaded = playc_syntax::load(Path::new(&path));
            let sources = loaded.as_ref().map_or_else(|refusal| refusal.sources(), |program| &program.sources);
            for error in playc_check::check(sources) {
                println!("{}:{}: {}", sources[error.position.file].path.display(), error.position.line, error.message);
            }
        }
    });
}
