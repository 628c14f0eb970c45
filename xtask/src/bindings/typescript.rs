//! The TypeScript types of all that is declared in Rust.

use levelsmith_bridge::{Declaration, describe};
use serde_json::Value;

pub fn declarations() -> String {
    let all = describe();
    let mut text =
        String::from("// Written by `cargo xtask js` from the declarations in Rust.\n\n");
    text +=
        &format!("export type Format = {};\n", union(all.formats.iter().map(|format| format.name)));
    let mut generators = String::new();
    for generator in &all.generators {
        let name = format!("{}{}Params", generator.name[..1].to_uppercase(), &generator.name[1..]);
        let presets = union(generator.presets.iter().map(|preset| preset.name));
        let preset = format!("  /** Settings to start from. */\n  preset?: {presets};\n");
        text += &interface(&name, preset + &fields(&generator.params));
        generators += &format!("  /** {} */\n  {}: {name};\n", generator.about, generator.name);
    }
    text += &interface("Generators", generators);
    for (name, settings) in [
        ("Export", &all.export),
        ("Solving", &all.solving),
        ("Hunting", &all.hunting),
        ("Simulation", &all.simulation),
    ] {
        text += &interface(&format!("{name}Settings"), fields(settings));
    }
    text
}

fn interface(name: &str, fields: String) -> String {
    format!("\nexport interface {name} {{\n{fields}}}\n")
}

fn union<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| Value::from(word).to_string()).collect::<Vec<_>>().join(" | ")
}

fn fields(params: &[Declaration]) -> String {
    let field = |param: &Declaration| {
        let unset = param.unset.map(|word| format!(" | \"{word}\"")).unwrap_or_default();
        format!(
            "  /** {} */\n  {}?: {}{unset};\n",
            param.documentation(),
            param.name,
            type_of(param)
        )
    };
    params.iter().map(field).collect()
}

fn type_of(param: &Declaration) -> String {
    const PAIR: &str = "readonly [number, number]";
    match param.kind {
        "switch" => "boolean".into(),
        "whole" | "number" => "number".into(),
        "choice" => {
            let words = || param.choices.iter().map(|choice| choice.name);
            let numbers = words().filter(|word| word.parse::<u32>().is_ok());
            numbers.fold(union(words()), |all, number| format!("{all} | {number}"))
        }
        "size" | "span" => format!("number | {PAIR} | string"),
        "point" => format!("{PAIR} | string"),
        "numbers" => "readonly number[] | string".into(),
        "map" | "stencil" | "lines" => "readonly string[] | Uint8Array | ArrayBuffer".into(),
        _ => "string".into(),
    }
}
