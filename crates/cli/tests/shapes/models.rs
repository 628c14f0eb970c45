//! A model's triangles, read back and measured against the level.

use levelsmith::formats::Format;
use levelsmith::level::{Floor, Legend, Tiles};
use levelsmith::prelude::*;
use levelsmith::{BitGrid, City};
use serde_json::Value;

use crate::{AWKWARD, awkward, encode, list, random_grid, trials};

type Triangle = [[f64; 3]; 3];

struct Model {
    json: Value,
    bytes: Vec<u8>,
}

impl Model {
    fn of(level: &Level) -> Self {
        let file = encode(level, Format::Glb);
        let word = |at: usize| u32::from_le_bytes(file[at..][..4].try_into().unwrap()) as usize;
        assert_eq!(word(8), file.len());
        let (text, rest) = file[20..].split_at(word(12));
        Self { json: serde_json::from_slice(text).unwrap(), bytes: rest[8..].into() }
    }

    fn member(&self, list: &str, index: &Value) -> &Value {
        &self.json[list][index.as_u64().unwrap() as usize]
    }

    /// The first `size` bytes of each element of an accessor.
    fn elements(&self, accessor: &Value, size: usize) -> Vec<&[u8]> {
        let accessor = self.member("accessors", accessor);
        let view = self.member("bufferViews", &accessor["bufferView"]);
        let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
        let (start, stride) = (
            number(&view["byteOffset"]) + number(&accessor["byteOffset"]),
            number(&view["byteStride"]),
        );
        (0..number(&accessor["count"]))
            .map(|index| &self.bytes[start + index * stride.max(size)..][..size])
            .collect()
    }

    /// The triangles of the ground. Each must wind round its normal.
    fn ground(&self) -> Vec<Triangle> {
        let vector = |bytes: &[u8]| {
            [0, 1, 2].map(|axis| f64::from(f32::from_le_bytes(bytes.as_chunks().0[axis])))
        };
        let is_ground = |node: &&Value| node["name"].as_str().unwrap().starts_with("ground");
        let mut triangles = Vec::new();
        for node in list(&self.json["nodes"]).iter().filter(is_ground) {
            let origin = [0, 1, 2].map(|axis| node["translation"][axis].as_f64().unwrap());
            for part in list(&self.member("meshes", &node["mesh"])["primitives"]) {
                let [places, normals] =
                    ["POSITION", "NORMAL"].map(|name| self.elements(&part["attributes"][name], 12));
                for corners in self.elements(&part["indices"], 2).as_chunks::<3>().0 {
                    let corners =
                        corners.map(|bytes| usize::from(bytes[0]) + 256 * usize::from(bytes[1]));
                    let triangle = corners.map(|index| {
                        [0, 1, 2].map(|axis| origin[axis] + vector(places[index])[axis])
                    });
                    let (area, normal) = (area(triangle), vector(normals[corners[0]]));
                    assert!((0..3).map(|axis| area[axis] * normal[axis]).sum::<f64>() > -1e-6);
                    triangles.push(triangle);
                }
            }
        }
        triangles
    }
}

/// As seen along each axis; negative from behind.
fn area([a, b, c]: Triangle) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)]
        .map(|(u, v)| ((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])) / 2.0)
}

/// Each tile has just one top, at its height, and the skin is closed round columns from `base`.
fn assert_is_skin(level: &Level, base: f64, top: impl Fn(Point) -> Option<f64>) {
    let (size, triangles) = (level.size(), Model::of(level).ground());
    let mut tops = vec![None; size.area() as usize];
    for &triangle in triangles.iter().filter(|&&triangle| area(triangle)[1] > 0.0) {
        let span = |axis: usize| {
            let ends = triangle.map(|corner| corner[axis] as usize);
            *ends.iter().min().unwrap()..*ends.iter().max().unwrap()
        };
        for (x, z) in span(0).flat_map(|x| span(2).map(move |z| (x, z))) {
            // Off the middle, through which diagonals run.
            let point = [x as f64 + 0.4321, 0.0, z as f64 + 0.5123];
            if (0..3).all(|side| area([triangle[side], triangle[(side + 1) % 3], point])[1] > 0.0) {
                assert_eq!(tops[z * size.width as usize + x].replace(triangle[0][1]), None);
            }
        }
    }
    assert_eq!(tops, size.points().map(&top).collect::<Vec<_>>());
    let volume: f64 = tops.iter().flatten().map(|top| top - base).sum();
    for axis in 0..3 {
        // From far off, so that no face that is missing could count for nothing.
        let enclosed: f64 =
            triangles.iter().map(|&it| (it[0][axis] + 1000.0) * area(it)[axis]).sum();
        assert!((enclosed - volume).abs() < 1e-3, "{enclosed} along axis {axis}, not {volume}");
    }
}

#[test]
fn a_cave_is_a_closed_skin_over_its_tiles() {
    // The last has several chunks, and too many faces to be kept in memory.
    let mut stream = Seed(1).stream("noise");
    let large = BitGrid::from_fn(Size::new(400, 300), |_| stream.chance(0.5));
    for grid in (0..trials(40)).map(random_grid).chain([large]) {
        let level = Level::two_kind("map", grid);
        assert_is_skin(&level, -0.5, |at| Some(if level.is_walkable(at) { 0.0 } else { 1.5 }));
    }
}

#[test]
fn cities_and_puzzles_have_their_heights() {
    let mut city = City::default().size((140, 40)).generate(2).unwrap();
    city.entities.clear();
    let puzzle = Puzzle::preset("terraces").unwrap().generate(2).unwrap();
    for (level, depth) in [(city, 0.5), (puzzle, 1.0)] {
        let heights = level.floors()[0].heights.as_ref().unwrap();
        let height =
            |at: Point| f64::from(heights[(at.y * level.size().width as i32 + at.x) as usize]);
        let lowest = level.walkable(0).ones().map(height).fold(f64::MAX, f64::min);
        assert_is_skin(&level, lowest - depth, |at| level.is_walkable(at).then(|| height(at)));
    }
}

#[test]
fn alike_faces_are_merged() {
    let floor = Floor::flat(Tiles::Bits(BitGrid::inset(Size::new(100, 90), 3)));
    let hall = Level::new("map", Legend::two_kind(), vec![floor]).unwrap();
    // The floor, the bottom, and four each of tops, inner walls and outer walls.
    assert_eq!(Model::of(&hall).ground().len(), 2 * 14);
}

#[test]
fn every_entity_is_a_node_with_all_its_fields() {
    for level in [Dungeon::preset("tower").unwrap().generate(1).unwrap(), awkward()] {
        let model = Model::of(&level);
        let scene = &model.json["scenes"][0];
        assert_eq!(scene["name"], *level.kind);
        for entity in &level.entities {
            let floor = model.member("nodes", &scene["nodes"][entity.floor as usize]);
            let mut nodes =
                list(&floor["children"]).iter().map(|index| model.member("nodes", index));
            let node = nodes.find(|node| node["extras"] == serde_json::json!(entity)).unwrap();
            let middle = f64::from(entity.at.y + entity.far_corner().y + 1) / 2.0;
            assert!(node["mesh"].is_u64() && node["translation"][2] == middle, "{node}");
        }
    }
    assert!(list(&Model::of(&awkward()).json["nodes"]).iter().any(|node| node["name"] == AWKWARD));
}
