use serde_json::{Value, json};

use crate::level::Properties;
use crate::params::{Kind, Param};
use crate::registry::{Entry, GENERATORS};

/// The JSON Schema of recipe files, for editors to complete and check them with.
pub fn recipe_schema() -> Value {
    let names: Vec<_> = GENERATORS.iter().map(|entry| entry.name).collect();
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "levelsmith recipe",
        "type": "object",
        "required": ["generator"],
        "additionalProperties": false,
        "properties": {
            "generator": {"description": "What to make.", "enum": names},
            "revision": {"description": "The generator's revision. Without it, the current one.", "type": "integer", "minimum": 0},
            "seed": {"description": "A number, or any text. Without it, one is drawn.", "type": ["integer", "string"], "minimum": 0},
            "preset": {"description": "The settings that `params` change.", "type": "string"},
            "params": {"type": "object"},
        },
        "allOf": GENERATORS.iter().map(generator_schema).collect::<Vec<_>>(),
    })
}

fn generator_schema(entry: &Entry) -> Value {
    let presets: Vec<_> =
        entry.presets().iter().map(|preset| choice(preset.name, preset.about)).collect();
    let params: Properties = entry
        .defaults()
        .map(|(param, default)| (param.name.into(), param_schema(param, default)))
        .collect();
    json!({
        "if": {"properties": {"generator": {"const": entry.name}}},
        "then": {"properties": {
            "preset": {"anyOf": presets},
            "params": {"additionalProperties": false, "properties": params},
        }},
    })
}

fn choice(word: &str, about: &str) -> Value {
    match word.parse::<u32>() {
        Ok(number) => json!({"enum": [number, word], "description": about}),
        Err(_) => json!({"const": word, "description": about}),
    }
}

fn param_schema(param: &Param, default: Value) -> Value {
    let text = |pattern: &str| json!({"type": "string", "pattern": pattern});
    let pair = json!({"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2});
    let rows = |pattern| {
        vec![
            json!({"type": "string", "description": "A file, from the recipe's folder."}),
            json!({"type": "array", "items": text(pattern)}),
        ]
    };
    let mut forms = match param.kind {
        Kind::Switch => vec![json!({"type": "boolean"})],
        Kind::Whole => vec![json!({"type": "integer"})],
        Kind::Number => vec![json!({"type": "number"})],
        Kind::Choice(choices) => choices.iter().map(|(word, about)| choice(word, about)).collect(),
        Kind::Size => {
            vec![text("^[0-9]+(x[0-9]+)?$"), json!({"type": "integer", "minimum": 1}), pair]
        }
        Kind::Point => vec![text("^-?[0-9]+, *-?[0-9]+$"), pair],
        Kind::Rule => vec![text("^[Bb][0-8]*/[Ss][0-8]*$")],
        Kind::Map => rows("^[#.]+$"),
        Kind::Stencil => rows("^[#.?=]+$"),
        Kind::Span => vec![json!({"type": "integer"}), text("^[0-9]+(\\.\\.[0-9]+)?$"), pair],
        Kind::Numbers => vec![
            json!({"type": "array", "items": {"type": "integer", "minimum": 0}}),
            text("^[0-9]+(, *[0-9]+)*$"),
        ],
        Kind::Lines(_) => rows(".*"),
    };
    if let Some(range) = &param.range {
        forms[0]["minimum"] = (*range.start()).into();
        forms[0]["maximum"] = (*range.end()).into();
    }
    forms.extend(param.unset.map(|word| json!({"const": word})));
    let condition =
        param.when.as_ref().map(|when| format!(" Only when {when}.")).unwrap_or_default();
    json!({"description": format!("{}{condition}", param.help()), "default": default, "anyOf": forms})
}
