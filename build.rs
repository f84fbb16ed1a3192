//! Embeds the icon on Windows, and notices changes to `levels/`, which is embedded whole.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=assets/icon.ico");
    #[cfg(feature = "window")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource
            .set_icon("assets/icon.ico")
            .set("ProductName", "Jumpnote");
        if let Err(cause) = resource.set("FileDescription", "Jumpnote").compile() {
            println!(
                "cargo::warning=the program gets no icon, for want of a resource compiler: {cause}"
            );
        }
    }
}
