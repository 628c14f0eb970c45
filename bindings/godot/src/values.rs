//! Variants as plain data, and back.

use godot::meta::error::ConvertError;
use godot::meta::{ByValue, GodotImmutable};
use godot::prelude::*;
use levelsmith::level::Properties;
use levelsmith::params::Params;
use levelsmith::{Error, Result, Seed};
use levelsmith_bridge as bridge;
use serde::Serialize;
use serde_json::{Number, Value, json};

/// It also ends the walk through an array that holds itself.
const MAX_DEPTH: u32 = 32;

/// A dictionary that is only read, and so may be left out of a call.
#[derive(Clone, Debug, Default)]
pub struct Options(VarDictionary);

impl GodotConvert for Options {
    type Via = VarDictionary;
}

impl ToGodot for Options {
    type Pass = ByValue;

    fn to_godot(&self) -> VarDictionary {
        self.0.clone()
    }
}

impl FromGodot for Options {
    fn try_from_godot(dictionary: VarDictionary) -> Result<Self, ConvertError> {
        Ok(Self(dictionary))
    }
}

// SAFETY: nothing writes to it or hands it out, so calls can share a default.
#[allow(unsafe_code)]
unsafe impl GodotImmutable for Options {}

impl Options {
    pub fn properties(&self) -> Result<Properties> {
        fields(&self.0, 0)
    }

    pub fn settings<P: Params>(&self) -> Result<P> {
        bridge::settings(&self.properties()?)
    }
}

pub fn seed(value: &Variant) -> Result<Seed> {
    match plain(value, 0) {
        Ok(Value::String(text)) => bridge::seed(&text),
        seed => seed.ok().and_then(|seed| seed.as_u64()).map(Seed).ok_or_else(|| {
            Error::input(format!("`seed`: expected an int from 0, or text, not {value}"))
                .blaming("seed")
        }),
    }
}

pub fn fields(dictionary: &VarDictionary, depth: u32) -> Result<Properties> {
    let field = |(key, value): (Variant, Variant)| {
        if ![VariantType::STRING, VariantType::STRING_NAME].contains(&key.get_type()) {
            return Err(Error::input(format!("expected a name as a key, not {key}")));
        }
        let name = key.to_string();
        let blame = |error: Error| match depth {
            0 => error.at(format!("`{name}`")).blaming(&name),
            _ => error,
        };
        plain(&value, depth + 1).map_err(blame).map(|value| (name, value))
    };
    dictionary.iter_shared().map(field).collect()
}

pub fn plain(value: &Variant, depth: u32) -> Result<Value> {
    use VariantType as Type;
    if depth > MAX_DEPTH {
        return Err(Error::input(format!("values are nested more than {MAX_DEPTH} deep")));
    }
    Ok(match value.get_type() {
        Type::NIL => Value::Null,
        Type::BOOL => value.to::<bool>().into(),
        Type::INT => value.to::<i64>().into(),
        Type::FLOAT => number(value.to())?,
        Type::STRING | Type::STRING_NAME => value.to_string().into(),
        Type::VECTOR2I => json!(value.to::<Vector2i>().to_array()),
        Type::VECTOR3I => json!(value.to::<Vector3i>().to_array()),
        Type::VECTOR2 => {
            let axes = value.to::<Vector2>().to_array();
            axes.into_iter().map(|axis| number(axis.into())).collect::<Result<_>>()?
        }
        Type::DICTIONARY => Value::Object(fields(&value.to(), depth + 1)?),
        Type::ARRAY
        | Type::PACKED_BYTE_ARRAY
        | Type::PACKED_INT32_ARRAY
        | Type::PACKED_INT64_ARRAY
        | Type::PACKED_FLOAT32_ARRAY
        | Type::PACKED_FLOAT64_ARRAY
        | Type::PACKED_STRING_ARRAY => {
            elements(value).iter().map(|one| plain(one, depth + 1)).collect::<Result<_>>()?
        }
        other => {
            let name = godot::global::type_string(other.ord.into());
            return Err(Error::input(format!("a value of the type {name} has no meaning here")));
        }
    })
}

/// Those of an array of any type.
pub fn elements(array: &Variant) -> Vec<Variant> {
    let untyped = VarArray::new().to_variant();
    untyped.call("assign", std::slice::from_ref(array));
    untyped.to::<VarArray>().iter_shared().collect()
}

/// Godot's JSON reads every number as a float, so a whole one counts as an int.
fn number(number: f64) -> Result<Value> {
    if number.fract() == 0.0 && number.abs() < 2_f64.powi(53) {
        return Ok((number as i64).into());
    }
    let refusal = || Error::input(format!("expected a finite number, not {number}"));
    Number::from_f64(number).map(Value::Number).ok_or_else(refusal)
}

pub fn variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(is) => is.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => whole.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(all) => all.iter().map(variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(name, value)| (name.as_str(), variant(value)));
            fields.collect::<VarDictionary>().to_variant()
        }
    }
}

/// It is empty unless `data` has fields.
pub fn dictionary(data: impl Serialize) -> VarDictionary {
    variant(&json!(data)).try_to().unwrap_or_default()
}
