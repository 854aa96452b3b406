//! Usage: `minhp-bindgen MODULE.wasm FOLDER`
//!
//! This is `wasm-bindgen --target web`. Unlike that command, it builds in a minute, and
//! `Cargo.lock` keeps it at the version of the `wasm-bindgen` crate, which it must match.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: minhp-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
