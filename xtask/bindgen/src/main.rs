//! Writes the JavaScript that loads a `.wasm` file: `bindgen-wasm FILE FOLDER`.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, file, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("give a .wasm file and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(file).out_name("raw").web(true)?.typescript(true);
    bindgen
        .demangle(false)
        .remove_name_section(true)
        .omit_default_module_path(true)
        .generate(folder)
}
