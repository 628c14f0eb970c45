//! Writes entities as objects that are easy to edit: a door is as large as it looks, a route is a
//! line, and a link points at the object that it leads to.

use std::collections::HashMap;
use std::io;

use levelsmith_core::city::PowerLine;
use levelsmith_core::level::{Entity, EntityKind, Place, Properties};
use levelsmith_core::{Level, Point, Size};
use serde_json::{Value, json};

use super::embed::whole;
use super::entities::is_misread;
use super::needs;
use super::outline::Xy;
use super::syntax::{Field, Part, Scribe};
use crate::tileset::Tiling;

/// The names and colours of a floor's layers of objects.
pub(super) const LAYERS: [(&str, &str); 3] =
    [("entities", "#ffc838"), ("routes", "#e23a3e"), ("wires", "#24222e")];

/// A level's entities. Each has the id of its place in the level, counted from 1.
pub(super) struct Cast<'a> {
    level: &'a Level,
    tiling: &'a Tiling<'a>,
    /// Of tile objects.
    anchor: Xy,
    /// By floor, and by place in [`LAYERS`].
    floors: Vec<[Vec<Member>; 3]>,
    /// The object at the end of each link.
    targets: HashMap<Place, u64>,
    /// The first id that none of them has.
    pub next_id: u64,
}

enum Member {
    Thing(usize),
    /// With the field that the line stands for, and its corners.
    Line(usize, &'static str, Vec<Point>),
    /// The end of a link at which there is no other.
    Target(u64, Point),
}

impl<'a> Cast<'a> {
    pub fn new(level: &'a Level, tiling: &'a Tiling<'a>, anchor: Xy) -> Self {
        let mut floors: Vec<_> =
            level.floors().iter().map(|_| LAYERS.map(|_| Vec::new())).collect();
        let (mut targets, mut next_id) = (HashMap::new(), level.entities.len() as u64 + 1);
        let mut ends = Vec::new();
        for (index, entity) in level.entities.iter().enumerate() {
            let [things, routes, wires] = &mut floors[entity.floor as usize];
            match line(entity, level.size()) {
                Some((field @ "to", corners)) => wires.push(Member::Line(index, field, corners)),
                Some((field, corners)) => routes.push(Member::Line(index, field, corners)),
                None => things.push(Member::Thing(index)),
            }
            if let EntityKind::Link { to } = entity.kind {
                targets.entry(entity.place()).or_insert(index as u64 + 1);
                ends.push(to);
            }
        }
        for end in ends {
            targets.entry(end).or_insert_with(|| {
                floors[end.floor as usize][1].push(Member::Target(next_id, end.point()));
                next_id += 1;
                next_id - 1
            });
        }
        Self { level, tiling, anchor, floors, targets, next_id }
    }

    pub fn is_empty(&self, floor: usize, layer: usize) -> bool {
        self.floors[floor][layer].is_empty()
    }

    /// Fills the open layer, which is one of a floor's [`LAYERS`].
    pub fn write(&self, scribe: &mut Scribe<'_>, floor: usize, layer: usize) -> io::Result<()> {
        let members = &self.floors[floor][layer];
        if members.is_empty() {
            scribe.empty_list(Part::Object);
        }
        for member in members {
            match *member {
                Member::Thing(index) => self.thing(scribe, index),
                Member::Line(index, field, ref corners) => {
                    let entity = &self.level.entities[index];
                    self.open_point(scribe, index as u64 + 1, entity.at);
                    self.fields(scribe, entity, field);
                    let steps = corners.iter().map(|&corner| corner - entity.at);
                    let points: Vec<_> =
                        steps.map(|step| self.pixels([step.x, step.y].map(f64::from))).collect();
                    scribe.points(Part::PolylinePoint, &points);
                }
                Member::Target(id, at) => {
                    self.open_point(scribe, id, at);
                    scribe.field("name", Field::Text("target"));
                    scribe.shape("point");
                }
            }
            scribe.close();
            scribe.spill()?;
        }
        Ok(())
    }

    fn pixels(&self, [x, y]: Xy) -> Xy {
        let tile = self.tiling.tileset().tile_size;
        [x * f64::from(tile.width), y * f64::from(tile.height)]
    }

    fn open_point(&self, scribe: &mut Scribe<'_>, id: u64, at: Point) {
        let [x, y] = self.pixels([at.x, at.y].map(|part| f64::from(part) + 0.5));
        scribe.open_object(id, [x, y, 0.0, 0.0].map(Field::Real));
    }

    fn thing(&self, scribe: &mut Scribe<'_>, index: usize) {
        let entity = &self.level.entities[index];
        // An object with no type would take that of its tile.
        let sprite = self.tiling.sprite(entity).filter(|_| !entity.kind.name().is_empty());
        let extent = entity.far_corner() - entity.at;
        let [width, height] = self.pixels([extent.x + 1, extent.y + 1].map(f64::from));
        let [left, top] = self.pixels([entity.at.x, entity.at.y].map(f64::from));
        let [across, down] = if sprite.is_some() { self.anchor } else { [0.0; 2] };
        let frame = [left + across * width, top + down * height, width, height];
        scribe.open_object(index as u64 + 1, frame.map(Field::Real));
        sprite.into_iter().for_each(|gid| scribe.field("gid", whole(gid)));
        self.fields(scribe, entity, "");
    }

    /// Its type, name and properties, but for the field that `is_drawn`.
    fn fields(&self, scribe: &mut Scribe<'_>, entity: &Entity, is_drawn: &str) {
        let Value::Object(mut fields) = json!(entity.kind) else {
            unreachable!("a kind is its fields")
        };
        let mut label = None;
        match &entity.kind {
            EntityKind::Start { holds, .. } if !holds.is_empty() => {
                respell(&mut fields, "holds", needs::spell_names(holds))
            }
            EntityKind::Door(door) => {
                fields.retain(|name, _| name != "width" && name != "height");
                // An open door has the property too, ready to be filled in.
                respell(&mut fields, "needs", needs::spell(&door.needs));
            }
            EntityKind::Item { item: name } | EntityKind::Switch { switch: name } => {
                label = Some(name.as_str())
            }
            EntityKind::Link { .. } => fields.clear(),
            _ => {}
        }
        let further =
            entity.properties.iter().filter(|field| field.0 != is_drawn || is_drawn.is_empty());
        fields.extend(further.map(|(name, value)| (name.clone(), value.clone())));
        let own_name = entity.properties.get("name").and_then(Value::as_str);
        let own_name = own_name.filter(|name| {
            label.is_none() && !name.is_empty() && super::syntax::spellable(name) == *name
        });
        own_name.iter().for_each(|_| drop(fields.remove("name")));
        let kind = entity.kind.name();
        if is_misread(kind) || fields.contains_key("type") {
            fields.insert("type".into(), kind.into());
        }

        scribe.field("name", Field::Text(own_name.or(label).unwrap_or_default()));
        scribe.field("type", Field::Text(kind));
        if let EntityKind::Link { to } = &entity.kind {
            scribe.typed_property("to", "object", Field::Whole(self.targets[to] as i64));
        }
        scribe.properties(&fields);
    }
}

fn respell(fields: &mut Properties, name: &str, text: Option<String>) {
    fields.extend(text.map(|text| (name.into(), text.into())));
}

/// The field of `entity` that a line would read back as, and that line's corners.
fn line(entity: &Entity, size: Size) -> Option<(&'static str, Vec<Point>)> {
    let EntityKind::Other { name } = &entity.kind else { return None };
    let point = |x: &Value, y: &Value| {
        let [x, y] = [x, y].map(|part| part.as_i64().and_then(|part| part.try_into().ok()));
        Some(Point::new(x?, y?)).filter(|&point| size.contains(point))
    };
    if name == PowerLine::TYPE {
        let to = entity.properties.get("to")?.as_object().filter(|to| to.len() == 2)?;
        return Some(("to", vec![entity.at, point(to.get("x")?, to.get("y")?)?]));
    }
    let stop = |stop: &Value| match stop.as_array()?.as_slice() {
        [x, y] => point(x, y),
        _ => None,
    };
    let route =
        entity.properties.get("route")?.as_array()?.iter().map(stop).collect::<Option<Vec<_>>>()?;
    if route.len() < 2
        || route[0] != entity.at
        || route.windows(2).any(|pair| pair[0].steps_to(pair[1]) > 1)
    {
        return None;
    }
    let is_corner =
        |three: &&[Point]| three[1] - three[0] != three[2] - three[1] || three[0] == three[1];
    let corners = route.windows(3).filter(is_corner).map(|three| three[1]);
    Some(("route", [entity.at].into_iter().chain(corners).chain(route.last().copied()).collect()))
}
