//! `levels/` is embedded whole, and cargo would not otherwise notice a change to it.

fn main() {
    println!("cargo::rerun-if-changed=levels");
}
