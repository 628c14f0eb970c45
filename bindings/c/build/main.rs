//! Derives the C header and the C# declarations from the source, and stops the build if the
//! files that are checked in differ. With `LEVELSMITH_DECLARE=1` it writes them.

mod csharp;

use std::error::Error;
use std::{env, fs};

const REWRITE: &str = "LEVELSMITH_DECLARE";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed={REWRITE}");
    println!("cargo::rerun-if-changed=src\ncargo::rerun-if-changed=cbindgen.toml");
    if env::var("CARGO_CFG_TARGET_VENDOR")? == "apple" {
        // Else programs would look for it in Cargo's folder.
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/liblevelsmith.dylib");
    }
    let (config, mut header) = (cbindgen::Config::from_file("cbindgen.toml")?, Vec::new());
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    builder.generate()?.write(&mut header);
    keep_current("include/levelsmith.h", &String::from_utf8(header)?)?;
    keep_current("csharp/Runtime/Native.cs", &csharp::declarations()?)
}

fn keep_current(path: &str, text: &str) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={path}");
    // By lines, since git may check them out with CRLF.
    if fs::read_to_string(path).is_ok_and(|saved| saved.lines().eq(text.lines())) {
        return Ok(());
    }
    match env::var_os(REWRITE) {
        Some(_) => fs::write(path, text)?,
        None => println!("cargo::error={path} is out of date: build once with {REWRITE}=1"),
    }
    Ok(())
}
