//! Build script: embeds every scenario, lesson and recording under `content/`, so that a new one needs no Rust.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=content");
    ["scenarios", "lessons", "recordings"]
        .into_iter()
        .try_for_each(embed)
}

fn embed(folder: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(format!("content/{folder}"))? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            let text = fs::read_to_string(&path)?;
            entries.push(format!(
                "({:?}, {:?})",
                path.file_stem().unwrap_or_default(),
                compact(&text).unwrap_or(text)
            ));
        }
    }
    entries.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        out.join(format!("{folder}.rs")),
        format!("&[{}]", entries.join(",\n")),
    )
}

/// Without spaces, and without the answers that only the tests read. `None` for what is not strict JSON.
fn compact(text: &str) -> Option<String> {
    let mut fields: serde_json::Map<String, serde_json::Value> = serde_json::from_str(text).ok()?;
    fields.retain(|name, _| name != "solution" && name != "wrong");
    serde_json::to_string(&fields).ok()
}
