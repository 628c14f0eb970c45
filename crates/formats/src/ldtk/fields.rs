//! LDtk's typed fields, from values that have no declared type.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::RangeFrom;

use levelsmith_core::Point;
use levelsmith_core::level::Properties;
use serde_json::{Value, json};

use super::{TILESET, merge};
use crate::identifiers::Identifiers;

/// Of more fields than this, an instance lists only those that it has a value for. Otherwise many
/// entities with a name of their own each would make the file grow with their square.
const ALWAYS_LISTED: usize = 64;

pub(super) type Record = BTreeMap<String, Datum>;

pub(super) enum Datum {
    Plain(Value),
    Point(Point),
    Points(Vec<Point>),
    /// The left, the top and the side of a square of the tileset.
    Tile([u32; 3]),
    /// As LDtk refers to an entity.
    Reference(Value),
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Int,
    Float,
    Bool,
    String,
    Lines,
    Point,
    Tile,
    Reference,
    /// What fits no other type, as the text of its JSON.
    Json,
}

/// A type, unless only empty lists were seen, and whether it is a list of those.
type Shape = (Option<Type>, bool);

struct Field {
    uid: usize,
    identifier: String,
    kind: Type,
    is_list: bool,
    /// The text that all its instances begin with.
    opening: String,
}

/// The fields of one kind of thing, by the names of their values.
pub(super) struct Fields(BTreeMap<String, Field>);

/// Takes apart the values that `picks` picks, so that their parts can have types: `to` becomes
/// `to_x` and `to_y`, and a list of needs becomes the lists `needs_item` and `needs_count`.
pub(super) fn spread(fields: Properties, picks: impl Fn(&str) -> bool) -> Record {
    let mut record = Record::new();
    for (name, value) in &fields {
        let parts = parts(value).filter(|_| picks(name));
        let parts = parts.map(|parts| {
            parts
                .into_iter()
                .map(|(part, value)| (format!("{name}_{part}"), value))
                .collect::<Vec<_>>()
        });
        match parts.filter(|parts| {
            parts.iter().all(|(name, _)| !fields.contains_key(name) && !record.contains_key(name))
        }) {
            Some(parts) => {
                record.extend(parts.into_iter().map(|(name, value)| (name, Datum::Plain(value))))
            }
            None => drop(record.insert(name.clone(), Datum::Plain(value.clone()))),
        }
    }
    record.retain(|_, datum| !matches!(datum, Datum::Plain(Value::Null)));
    record
}

fn parts(value: &Value) -> Option<Properties> {
    let Value::Array(items) = value else {
        return value.as_object().filter(|parts| !parts.is_empty()).cloned();
    };
    let first = items.first()?.as_object().filter(|parts| !parts.is_empty())?;
    let is_alike = |item: &Value| item.as_object().is_some_and(|item| item.keys().eq(first.keys()));
    let column =
        |name: &String| (name.clone(), items.iter().map(|item| item[name].clone()).collect());
    items.iter().all(is_alike).then(|| first.keys().map(column).collect())
}

impl Type {
    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Number(number)
                if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) =>
            {
                Self::Int
            }
            Value::Number(number) if number.is_f64() => Self::Float,
            Value::String(text) if text.contains('\n') => Self::Lines,
            Value::String(_) => Self::String,
            _ => Self::Json,
        }
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Int | Self::Float, Self::Int | Self::Float) => Self::Float,
            (Self::String | Self::Lines, Self::String | Self::Lines) => Self::Lines,
            _ => Self::Json,
        }
    }

    /// For games, for the editor, and for the editor's values.
    fn names(self) -> [&'static str; 3] {
        match self {
            Self::Int => ["Int", "F_Int", "V_Int"],
            Self::Float => ["Float", "F_Float", "V_Float"],
            Self::Bool => ["Bool", "F_Bool", "V_Bool"],
            Self::String | Self::Json => ["String", "F_String", "V_String"],
            Self::Lines => ["String", "F_Text", "V_String"],
            Self::Point => ["Point", "F_Point", "V_String"],
            Self::Tile => ["Tile", "F_Tile", "V_String"],
            Self::Reference => ["EntityRef", "F_EntityRef", "V_String"],
        }
    }
}

impl Datum {
    fn shape(&self) -> Shape {
        match self {
            Self::Plain(Value::Array(items)) => (items.iter().map(Type::of).reduce(Type::or), true),
            Self::Plain(value) => (Some(Type::of(value)), false),
            Self::Point(_) => (Some(Type::Point), false),
            Self::Points(_) => (Some(Type::Point), true),
            Self::Tile(_) => (Some(Type::Tile), false),
            Self::Reference(_) => (Some(Type::Reference), false),
        }
    }

    fn into_value(self) -> Value {
        let point = |Point { x, y }| json!({"cx": x, "cy": y});
        match self {
            Self::Plain(value) | Self::Reference(value) => value,
            Self::Point(at) => point(at),
            Self::Points(all) => all.into_iter().map(point).collect(),
            Self::Tile(square) => rectangle(square),
        }
    }
}

pub(super) fn rectangle([x, y, side]: [u32; 3]) -> Value {
    json!({"tilesetUid": TILESET, "x": x, "y": y, "w": side, "h": side})
}

impl Fields {
    /// The narrowest fields that hold all of `records`.
    pub fn of(records: impl Iterator<Item = Record>, uids: &mut RangeFrom<usize>) -> Self {
        let mut shapes = BTreeMap::<String, Shape>::new();
        for (name, datum) in records.flatten() {
            let (kind, is_list) = datum.shape();
            let known = shapes.entry(name).or_insert((kind, is_list));
            *known = match known.1 == is_list {
                true => (known.0.into_iter().chain(kind).reduce(Type::or), is_list),
                false => (Some(Type::Json), false),
            };
        }
        let mut identifiers = Identifiers::default();
        let field = |((name, (kind, is_list)), uid): ((String, Shape), usize)| {
            let (identifier, kind) = (identifiers.claim(&name), kind.unwrap_or(Type::String));
            let mut field = Field {
                uid,
                identifier,
                kind,
                is_list: is_list && kind != Type::Json,
                opening: String::new(),
            };
            let Field { identifier, .. } = &field;
            field.opening = format!(
                r#"{{"__identifier":"{identifier}","__type":"{}","defUid":{uid},"__value":"#,
                field.type_name()
            );
            (name, field)
        };
        Self(shapes.into_iter().zip(uids).map(field).collect())
    }

    pub fn definitions(&self) -> Value {
        self.0.iter().map(|(name, field)| field.definition(name)).collect()
    }

    pub fn write(&self, mut record: Record, out: &mut impl Write) -> io::Result<()> {
        let data: Vec<_> = match self.0.len() <= ALWAYS_LISTED {
            true => self.0.iter().map(|(name, field)| (field, record.remove(name))).collect(),
            false => {
                record.into_iter().map(|(name, datum)| (&self.0[&name], Some(datum))).collect()
            }
        };
        super::list(data, out, |(field, datum), out| field.write(datum.map(Datum::into_value), out))
    }
}

impl Field {
    fn type_name(&self) -> String {
        let name = self.kind.names()[0];
        if self.is_list { format!("Array<{name}>") } else { name.into() }
    }

    fn definition(&self, name: &str) -> Value {
        let display = match self.kind {
            Type::Tile => "EntityTile",
            Type::Reference => "RefLinkBetweenCenters",
            Type::Point if self.is_list => "PointPathLoop",
            Type::Point => "PointStar",
            _ => "Hidden",
        };
        let mut definition = json!({
            "identifier": self.identifier, "uid": self.uid, "doc": (name != self.identifier).then_some(name),
            "__type": self.type_name(), "type": self.kind.names()[1], "isArray": self.is_list,
            "canBeNull": self.kind != Type::Bool, "editorDisplayMode": display,
            "tilesetUid": (self.kind == Type::Tile).then_some(TILESET),
        });
        merge(
            &mut definition,
            json!({
                "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "CurvedArrow",
                "editorAlwaysShow": false, "editorShowInWorld": true, "editorCutLongValues": true,
                "useForSmartColor": false, "exportToToc": false, "searchable": false, "defaultOverride": null,
                "symmetricalRef": false, "autoChainRef": false, "allowOutOfLevelRef": true,
                "allowedRefs": "Any", "allowedRefTags": [],
            }),
        );
        definition
    }

    fn write(&self, value: Option<Value>, out: &mut impl Write) -> io::Result<()> {
        let shown = match &value {
            Some(value) if self.kind == Type::Json => &value.to_string().into(),
            Some(value) => value,
            None if self.is_list => &json!([]),
            None if self.kind == Type::Bool => &Value::Bool(false),
            None => &Value::Null,
        };
        out.write_all(self.opening.as_bytes())?;
        serde_json::to_writer(&mut *out, shown)?;
        out.write_all(br#","__tile":"#)?;
        serde_json::to_writer(&mut *out, &(self.kind == Type::Tile).then_some(shown))?;
        // Games read `__value`, but the editor reads only these.
        out.write_all(br#","realEditorValues":["#)?;
        let items = shown.as_array().map_or(std::slice::from_ref(shown), Vec::as_slice);
        for (index, item) in items.iter().filter(|_| value.is_some()).enumerate() {
            let param = match self.kind {
                Type::Point => &format!("{},{}", item["cx"], item["cy"]).into(),
                Type::Tile => {
                    &format!("{},{},{},{}", item["x"], item["y"], item["w"], item["h"]).into()
                }
                Type::Reference => &item["entityIid"],
                _ => item,
            };
            write!(
                out,
                r#"{}{{"id":"{}","params":["#,
                if index == 0 { "" } else { "," },
                self.kind.names()[2]
            )?;
            serde_json::to_writer(&mut *out, param)?;
            out.write_all(b"]}")?;
        }
        out.write_all(b"]}")
    }
}
