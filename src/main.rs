#[cfg(target_arch = "wasm32")]
fn main() {
    replan::ui::start(replan::api::install);
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!("Replan runs in a browser. Start it with scripts/serve.");
}
