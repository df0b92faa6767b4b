//! Build script: embeds every scenario and lesson under `content/`, so that a new one needs no Rust.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=content");
    ["scenarios", "lessons"].into_iter().try_for_each(embed)
}

fn embed(folder: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(format!("content/{folder}"))? {
        let path = std::path::absolute(entry?.path())?;
        if path.extension().is_some_and(|extension| extension == "json") {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            entries.push(format!("({name:?}, include_str!({path:?}))"));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join(format!("{folder}.rs")), format!("&[{}]", entries.join(",\n")))
}
