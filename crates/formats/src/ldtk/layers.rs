//! The layers of each place: its entities, its art, and beneath those its tiles as numbers.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::ops::RangeFrom;

use levelsmith_core::Level;
use serde_json::{Value, json};

use super::definitions::tile_id;
use super::world::Iid;
use super::{Project, TILESET, list};
use crate::tileset::{Laid, Layer, Patch, Tiling};
use crate::unwritable;

pub(super) enum Content<'a> {
    Entities,
    Art(&'a Layer<'a>),
    /// Each tile's place in the legend, from 1.
    Kinds,
    /// An IntGrid has no value below 0, so heights count from `base`.
    Heights {
        base: i64,
        found: BTreeSet<i32>,
    },
}

pub(super) struct LayerDef<'a> {
    pub uid: usize,
    pub content: Content<'a>,
}

impl<'a> LayerDef<'a> {
    /// From the top down.
    pub fn all(level: &Level, tiling: &'a Tiling<'a>, uids: &mut RangeFrom<usize>) -> Vec<Self> {
        let mut found = BTreeSet::new();
        for heights in level.floors().iter().filter_map(|floor| floor.heights.as_ref()) {
            found.extend(heights.chunk_by(PartialEq::eq).map(|run| run[0]));
        }
        let heights = found
            .first()
            .map(|&lowest| i64::from(lowest.min(0)))
            .map(|base| Content::Heights { base, found });
        let art = tiling.layers().iter().rev().map(Content::Art);
        let contents =
            [Content::Entities].into_iter().chain(art).chain(heights).chain([Content::Kinds]);
        contents.zip(uids).map(|(content, uid)| Self { uid, content }).collect()
    }

    /// Its identifier and its type.
    pub fn names(&self) -> [&str; 2] {
        match self.content {
            Content::Entities => ["entities", "Entities"],
            Content::Art(layer) => [&layer.name, "Tiles"],
            Content::Kinds => ["tiles", "IntGrid"],
            Content::Heights { .. } => ["heights", "IntGrid"],
        }
    }

    pub fn art(&self) -> Option<&Layer<'a>> {
        if let Content::Art(layer) = self.content { Some(layer) } else { None }
    }
}

impl Project<'_> {
    /// All of a layer but the list `content`.
    pub(super) fn layer_instance(&self, place: usize, number: usize, content: &str) -> Value {
        let (layer, size) = (&self.layers[number], self.world.places[place].size);
        let ([identifier, kind], [x, y]) =
            (layer.names(), layer.art().map_or([0; 2], |art| art.offset));
        let mut instance = json!({
            "__identifier": identifier, "__type": kind, "layerDefUid": layer.uid,
            "iid": self.world.iid(Iid::Layer(place, number)), "levelId": self.first_level + place,
            "__cWid": size.width, "__cHei": size.height, "__gridSize": self.side, "__opacity": 1,
            "__pxTotalOffsetX": x, "__pxTotalOffsetY": y, "pxOffsetX": 0, "pxOffsetY": 0,
            "__tilesetDefUid": layer.art().map(|_| TILESET), "overrideTilesetUid": null,
            "__tilesetRelPath": layer.art().map(|_| &self.tiling.tileset().picture),
            "visible": true, "seed": 0, "optionalRules": [], "autoLayerTiles": [],
        });
        for other in ["entityInstances", "gridTiles", "intGridCsv"]
            .into_iter()
            .filter(|&other| other != content)
        {
            instance[other] = json!([]);
        }
        instance
    }

    pub(super) fn write_content(
        &self,
        place: usize,
        content: &Content,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let patch = self.world.places[place];
        let (floor, width) = (&self.level.floors()[patch.floor], patch.size.width as usize);
        let mut text = Vec::new();
        match *content {
            Content::Entities => list(&self.world.entities[place], out, |&number, out| {
                self.write_entity(number, patch.first, out)
            }),
            Content::Art(layer) => self.write_tiles(patch, layer, out),
            Content::Kinds => {
                let mut row = vec![0; width];
                list(patch.rows(), out, |y, out| {
                    patch.read(&floor.tiles, y, &mut row);
                    out.write_all(numbers(row.iter().map(|&kind| i64::from(kind) + 1), &mut text))
                })
            }
            Content::Heights { base, .. } => list(patch.rows(), out, |y, out| {
                let first = y as usize * self.level.size().width as usize + patch.first.x as usize;
                let height =
                    |index: usize| floor.heights.as_ref().map_or(0, |heights| heights[index]);
                out.write_all(numbers(
                    (first..first + width).map(|index| i64::from(height(index)) - base),
                    &mut text,
                ))
            }),
        }
    }

    fn write_tiles(&self, patch: Patch, layer: &Layer, out: &mut impl Write) -> io::Result<()> {
        let (mut rows, mut digits, mut text) =
            (self.tiling.rows_of(patch, layer), itoa::Buffer::new(), Vec::new());
        let openings: Vec<_> =
            (0..patch.size.width).map(|x| format!(r#",{{"px":[{},"#, x * self.side)).collect();
        let mut is_first = true;
        out.write_all(b"[")?;
        for y in 0..patch.size.height {
            let top = format!(r#"{}],"d":["#, y * self.side);
            let cells = rows
                .advance()
                .map_err(unwritable)?
                .iter()
                .zip(&openings)
                .zip(y * patch.size.width..);
            for ((&cell, opening), index) in cells {
                let Some(tile) = Laid(cell).tile() else { continue };
                let flips = u8::from(Laid(cell).has(Laid::ACROSS))
                    | u8::from(Laid(cell).has(Laid::DOWN)) << 1;
                for part in [
                    opening,
                    &top,
                    digits.format(index),
                    self.sources[tile as usize].get_or_init(|| self.source(tile)),
                ] {
                    text.extend_from_slice(part.as_bytes());
                }
                text.extend_from_slice(&[b'0' + flips, b'}']);
            }
            if !text.is_empty() {
                text.push(b'\n');
                out.write_all(&text[usize::from(std::mem::take(&mut is_first))..])?;
                text.clear();
            }
        }
        out.write_all(b"]")
    }

    /// The part of a laid tile's text that says which it is.
    fn source(&self, tile: u32) -> String {
        let tileset = self.tiling.tileset();
        let [left, top] = tileset.corner(tile);
        format!(r#"],"src":[{left},{top}],"t":{},"a":1,"f":"#, tile_id(tileset, tile))
    }
}

/// With commas between them.
fn numbers(all: impl Iterator<Item = i64>, text: &mut Vec<u8>) -> &[u8] {
    text.clear();
    for number in all {
        match number {
            0..10 => text.extend_from_slice(&[b',', b'0' + number as u8]),
            _ => text.extend(b",".iter().chain(itoa::Buffer::new().format(number).as_bytes())),
        }
    }
    &text[1..]
}
