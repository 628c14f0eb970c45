//! The Python types of all that is declared in Rust.

use std::path::PathBuf;

use levelsmith_bridge::{Declaration, GeneratorDescription, describe};
use serde_json::Value;

/// A parameter with one of these names gets a `_` after it.
const KEYWORDS: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";

const HEAD: &str = "# Written by `cargo xtask docs` from the declarations in Rust.

from typing import Literal, TypeAlias, TypedDict

from . import _kinds
from ._level import Level
";

/// The path and the text of the stub file.
pub fn stubs() -> (PathBuf, String) {
    let all = describe();
    let names = words(all.generators.iter().map(|generator| generator.name));
    let formats = words(all.formats.iter().map(|format| format.name));
    let mut text =
        format!("{HEAD}\n__all__ = [{names}]\n\nFormat: TypeAlias = Literal[{formats}]\n");
    for (name, settings) in [
        ("Export", &all.export),
        ("Solving", &all.solving),
        ("Hunting", &all.hunting),
        ("Simulation", &all.simulation),
    ] {
        text += &format!("\nclass {name}Settings(TypedDict, total=False):\n");
        for setting in settings {
            let (name, about) = (argument(setting), escaped(&setting.documentation()));
            text += &format!("    {name}: {}\n    \"\"\"{about}\"\"\"\n", type_of(setting));
        }
    }
    text.extend(all.generators.iter().map(function));
    ("bindings/python/python/levelsmith/_declared.pyi".into(), text)
}

fn function(
    GeneratorDescription { name, about, presets, params, .. }: &GeneratorDescription,
) -> String {
    let presets = words(presets.iter().map(|preset| preset.name));
    let mut text = format!("\ndef {name}(\n    seed: _kinds.Seed | None = None,\n    *,\n");
    text += &format!("    preset: Literal[{presets}] | None = None,\n");
    for param in params {
        text += &format!("    {}: {} = {},\n", argument(param), type_of(param), default(param));
    }
    text += &format!(") -> Level:\n    \"\"\"{}\n\n    Args:\n", escaped(about));
    text += "        seed: A number or any text. Without one, it is drawn.\n";
    text += "        preset: Settings to start from.\n";
    for param in params {
        text += &format!("        {}: {}\n", argument(param), escaped(&param.documentation()));
    }
    text + "    \"\"\"\n"
}

fn argument(Declaration { name, .. }: &Declaration) -> String {
    let is_keyword = KEYWORDS.split(' ').any(|keyword| keyword == *name);
    format!("{name}{}", if is_keyword { "_" } else { "" })
}

/// `_kinds.py` has a type for each kind, under its name.
fn type_of(param: &Declaration) -> String {
    let choices = || param.choices.iter().map(|choice| choice.name);
    let numbers = choices().filter(|word| word.parse::<u32>().is_ok());
    let given = match param.kind {
        "choice" => {
            format!(
                "Literal[{}]",
                numbers.fold(words(choices()), |all, one| format!("{all}, {one}"))
            )
        }
        kind => format!("_kinds.{}{}", kind[..1].to_uppercase(), &kind[1..]),
    };
    if param.unset.is_some() { given + " | None" } else { given }
}

fn default(param: &Declaration) -> String {
    match &param.default {
        _ if param.unset.is_some() => "None".into(),
        Value::Bool(is_on) => if *is_on { "True" } else { "False" }.into(),
        other => other.to_string(),
    }
}

fn words<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.map(|word| Value::from(word).to_string()).collect::<Vec<_>>().join(", ")
}

fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"")
}
