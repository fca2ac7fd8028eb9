//! The cargo-fuzz targets accept their seeds.

use std::fs;
use std::path::Path;

use playfuzz::internals::targets::{FuzzInput, Snippet, differential, frontend, passes};

fn seeds(target: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../corpus").join(target)).unwrap().flatten();
    let seeds = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("seed-"));
    let seeds: Vec<_> = seeds.map(|entry| fs::read(entry.path()).unwrap()).collect();
    assert!(!seeds.is_empty());
    seeds
}

#[test]
fn the_seeds_find_nothing() {
    seeds("differential").iter().for_each(|bytes| differential(&FuzzInput::from_bytes(bytes)));
    seeds("passes").iter().for_each(|bytes| passes(&Snippet::from_bytes(bytes)));
    seeds("frontend").iter().for_each(|bytes| frontend(str::from_utf8(bytes).unwrap()));
}
