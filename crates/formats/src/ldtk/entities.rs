//! A definition for each type of entity, and the entities as its instances.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::ops::RangeFrom;

use levelsmith_core::level::{Entity, EntityKind, Place};
use levelsmith_core::{Level, Point};
use serde_json::{Value, json};

use super::fields::{Datum, Fields, Record, rectangle, spread};
use super::world::{Iid, World};
use super::{Project, TILESET, hex, merge};
use crate::identifiers::Identifiers;
use crate::tileset::{Laid, Tiling};
use crate::{palette, records};

pub(super) struct Cast<'a> {
    level: &'a Level,
    tiling: &'a Tiling<'a>,
    world: &'a World<'a>,
    /// The first link on each tile.
    links: HashMap<Place, usize>,
    types: BTreeMap<&'a str, EntityDef<'a>>,
}

struct EntityDef<'a> {
    uid: usize,
    identifier: String,
    first: &'a Entity,
    /// Whether its entities do not all look like the first.
    has_guises: bool,
    fields: Fields,
}

impl<'a> Cast<'a> {
    pub fn of(
        level: &'a Level,
        tiling: &'a Tiling,
        world: &'a World,
        uids: &mut RangeFrom<usize>,
    ) -> Self {
        let (mut links, mut by_type) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
        for (number, entity) in level.entities.iter().enumerate() {
            by_type.entry(entity.kind.name()).or_default().push(entity);
            if let EntityKind::Link { .. } = entity.kind {
                links.entry(entity.place()).or_insert(number);
            }
        }
        let mut cast = Self { level, tiling, world, links, types: BTreeMap::new() };
        let mut identifiers = Identifiers::default();
        for (name, entities) in by_type {
            let (identifier, sprite) = (identifiers.claim(name), tiling.sprite(entities[0]));
            let has_guises = entities.iter().any(|entity| tiling.sprite(entity) != sprite);
            let fields = Fields::of(
                entities.iter().map(|entity| cast.record(entity, &identifier, has_guises)),
                uids,
            );
            let uid = uids.next().expect("numbers do not run out");
            cast.types.insert(
                name,
                EntityDef { uid, identifier, first: entities[0], has_guises, fields },
            );
        }
        cast
    }

    fn sprite(&self, entity: &Entity) -> Option<[u32; 3]> {
        let tileset = self.tiling.tileset();
        let [left, top] = tileset.corner(Laid(self.tiling.sprite(entity)?).tile()?);
        Some([left, top, tileset.tile_size.width])
    }

    fn record(&self, entity: &Entity, identifier: &str, has_guises: bool) -> Record {
        let mut fields = records::of_entity(entity);
        // What LDtk knows of every entity needs no field.
        let is_door = matches!(entity.kind, EntityKind::Door(_));
        fields.retain(|name, value| match name.as_str() {
            "x" | "y" | "floor" => false,
            "width" | "height" => !is_door,
            "type" => value != identifier,
            _ => true,
        });
        // A point cannot leave its LDtk level, as a link may.
        let is_local = !self.world.has_rooms && matches!(entity.kind, EntityKind::Other { .. });
        let points = ["to", "route"]
            .map(|name| Some((name, self.points(fields.get(name).filter(|_| is_local)?)?)));
        points.iter().flatten().for_each(|(name, _)| drop(fields.remove(*name)));
        let mut record = spread(fields, |_| true);

        let sprite = self
            .sprite(entity)
            .filter(|_| has_guises)
            .map(|square| ("sprite", Datum::Tile(square)));
        let other_end = match entity.kind {
            EntityKind::Link { to } => {
                self.links.get(&to).map(|&number| ("other_end", self.reference(number)))
            }
            _ => None,
        };
        for (name, datum) in points.into_iter().chain([sprite, other_end]).flatten() {
            record.entry(name.into()).or_insert(datum);
        }
        record
    }

    /// `{"x": 1, "y": 2}` as a point, or `[[1, 2], [1, 3]]` as several.
    fn points(&self, value: &Value) -> Option<Datum> {
        let point = |x: &Value, y: &Value| {
            let at = Point::new(x.as_i64()?.try_into().ok()?, y.as_i64()?.try_into().ok()?);
            self.level.size().contains(at).then_some(at)
        };
        let pair = |pair: &Value| {
            pair.as_array()
                .filter(|pair| pair.len() == 2)
                .and_then(|pair| point(&pair[0], &pair[1]))
        };
        match value {
            Value::Object(parts) if parts.len() == 2 => {
                point(&value["x"], &value["y"]).map(Datum::Point)
            }
            _ => value.as_array()?.iter().map(pair).collect::<Option<_>>().map(Datum::Points),
        }
    }

    fn reference(&self, number: usize) -> Datum {
        let (world, place) = (self.world, self.world.place_of(self.level.entities[number].place()));
        Datum::Reference(json!({
            "entityIid": world.iid(Iid::Entity(number)), "layerIid": world.iid(Iid::Layer(place, 0)),
            "levelIid": world.iid(Iid::Level(place)), "worldIid": world.iid(Iid::World),
        }))
    }

    pub fn definitions(&self, side: u32) -> Value {
        let definition = |(name, def): (&&str, &EntityDef)| {
            let (sprite, is_door) =
                (self.sprite(def.first), matches!(def.first.kind, EntityKind::Door(_)));
            let mut definition = json!({
                "identifier": def.identifier, "uid": def.uid, "doc": (*name != def.identifier).then_some(name),
                "width": side, "height": side, "resizableX": is_door, "resizableY": is_door,
                "color": hex(palette::of_entity(def.first)), "showName": sprite.is_none(),
                "renderMode": if sprite.is_some() { "Tile" } else { "Rectangle" },
                "fillOpacity": if sprite.is_some() && !is_door { 0.0 } else { 0.4 },
                "lineOpacity": u8::from(sprite.is_none() || is_door),
                "tilesetId": sprite.map(|_| TILESET), "tileRect": sprite.map(rectangle),
                "fieldDefs": def.fields.definitions(),
            });
            merge(
                &mut definition,
                json!({
                    "tags": [], "exportToToc": false, "allowOutOfBounds": is_door, "keepAspectRatio": false,
                    "tileOpacity": 1, "hollow": false, "tileRenderMode": "FitInside", "nineSliceBorders": [],
                    "maxCount": 0, "limitScope": "PerLevel", "limitBehavior": "MoveLastOne",
                    "pivotX": 0, "pivotY": 0, "uiTileRect": null,
                }),
            );
            definition
        };
        self.types.iter().map(definition).collect()
    }
}

impl Project<'_> {
    pub(super) fn write_entity(
        &self,
        number: usize,
        origin: Point,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (entity, side) = (&self.level.entities[number], self.side as i32);
        let def = &self.cast.types[entity.kind.name()];
        let (EntityDef { uid, identifier, .. }, iid) = (def, self.world.iid(Iid::Entity(number)));
        let (Point { x, y }, extent) =
            (entity.at - origin, entity.far_corner() - entity.at + Point::new(1, 1));
        write!(
            out,
            r#"{{"__identifier":"{identifier}","defUid":{uid},"iid":"{iid}","__grid":[{x},{y}],"px":[{},{}],"#,
            x * side,
            y * side
        )?;
        let (world, extent) = (entity.at * side, extent * side);
        write!(
            out,
            r#""__worldX":{},"__worldY":{},"width":{},"height":{},"#,
            world.x, world.y, extent.x, extent.y
        )?;
        write!(
            out,
            r#""__pivot":[0,0],"__tags":[],"__smartColor":"{}","__tile":"#,
            hex(palette::of_entity(def.first))
        )?;
        serde_json::to_writer(&mut *out, &self.cast.sprite(entity).map(rectangle))?;
        out.write_all(br#","fieldInstances":"#)?;
        def.fields.write(self.cast.record(entity, identifier, def.has_guises), out)?;
        out.write_all(b"}")
    }
}
