//! Build script: embeds every scenario, lesson and recording under `content/`, so that a new one needs no Rust.

use serde_json::{Map, Value};
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=content");
    ["scenarios", "lessons", "recordings"]
        .into_iter()
        .try_for_each(embed)
}

/// Writes a list of `ContentFile`s, in their `order`.
fn embed(folder: &str) -> io::Result<()> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(format!("content/{folder}"))? {
        let path = entry?.path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let named = |cause: String| io::Error::other(format!("{}: {cause}", path.display()));
        let mut fields: Map<String, Value> = serde_json::from_str(&fs::read_to_string(&path)?)
            .map_err(|error| named(error.to_string()))?;
        // Only the tests read a lesson's answers.
        fields.retain(|name, _| name != "solution" && name != "wrong");
        let listed = match fields.get("scenario") {
            Some(Value::Object(scenario)) if folder == "recordings" => scenario,
            _ => &fields,
        };
        let text = |name: &str| listed.get(name).and_then(Value::as_str).unwrap_or_default();
        let entry = format!(
            "ContentFile {{ name: {:?}, title: {:?}, group: {:?}, intro: {:?}, text: {:?} }}",
            path.file_stem().unwrap_or_default(),
            text("title"),
            text("group"),
            text("intro"),
            serde_json::to_string(&fields)?,
        );
        entries.push((listed.get("order").and_then(Value::as_u64), entry));
    }
    entries.sort();
    let entries: Vec<String> = entries.into_iter().map(|(_, entry)| entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(
        out.join(format!("{folder}.rs")),
        format!("&[{}]", entries.join(",\n")),
    )
}
