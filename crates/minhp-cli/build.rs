//! Finds the built page. In a packaged crate `page.html` is the page itself, and in a clone it is a
//! link to it. Where Git cannot make links, as on Windows, it writes the link's target as text.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let text = fs::read_to_string("page.html")?;
    let page = if text.starts_with('<') {
        "page.html"
    } else {
        &text
    };
    let folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    println!("cargo::rerun-if-changed={page}");
    println!(
        "cargo::rustc-env=MINHP_PAGE_FILE={}",
        Path::new(&folder).join(page).display()
    );
    Ok(())
}
