//! Entities: a node for each, and a small model that all of one kind and colour share.

use std::f32::consts::FRAC_1_SQRT_2;

use levelsmith_core::city::{PowerLine, is_city};
use levelsmith_core::level::{Entity, EntityKind, Item};
use levelsmith_core::{Direction, Level, Point};
use serde_json::{Value, json};

use super::columns::{Column, Terrain};
use super::ground::WALL_HEIGHT;
use super::material::Finish::{Glow, Masonry, Metal, Plain, Planks};
use super::material::Material;
use super::mesh::Mesh;
use super::props::{MIDDLE, person};
use crate::floorplan::leaves;
use crate::palette::{Colour, GOAL, GOLD, STEEL, WHITE, WOOD, darker};
use crate::picture::icons::{Icon, Icons};

/// An entity's node, without its mesh. It stands in the middle of the entity's tiles.
pub(super) fn node(entity: &Entity, terrain: &dyn Terrain) -> Value {
    let name = match &entity.kind {
        EntityKind::Item { item } => item,
        other => other.name(),
    };
    let [x, z] = middle(entity);
    let y = terrain.column(entity.at).map_or(terrain.base(), |column| column.top);
    let mut node = json!({"name": name, "translation": [x, y, z], "extras": entity});
    // A model faces south, as glTF has it.
    if let EntityKind::Start { facing: Some(facing), .. } = entity.kind {
        let [sine, cosine] = match facing {
            Direction::North => [1.0, 0.0],
            Direction::East => [FRAC_1_SQRT_2; 2],
            Direction::South => [0.0, 1.0],
            Direction::West => [-FRAC_1_SQRT_2, FRAC_1_SQRT_2],
        };
        node["rotation"] = json!([0, sine, 0, cosine]);
    }
    node
}

fn middle(entity: &Entity) -> [f32; 2] {
    let Point { x, y } = entity.at + entity.far_corner();
    [x, y].map(|twice| (twice + 1) as f32 / 2.0)
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Figure(Shape, Colour);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Shape {
    Person,
    Flag,
    Key,
    Gem,
    Chest,
    Foe {
        is_boss: bool,
    },
    Lever,
    Stairs {
        is_down: bool,
    },
    Portal,
    Light,
    /// The ends of each leaf, in half tiles from the middle.
    Door {
        leaves: Vec<[[i32; 2]; 2]>,
        is_barred: bool,
    },
    /// A piece of wall, as far as this corner.
    SecretDoor {
        last: Point,
        roof: Material,
        wall: Material,
    },
}

impl Figure {
    pub fn of(
        level: &Level,
        entity: &Entity,
        icons: &Icons,
        terrain: &dyn Terrain,
    ) -> Option<Self> {
        let icon = icons.of(entity)[0];
        let shape = match (&entity.kind, icon) {
            (EntityKind::Door(_), _) if entity.is_secret() => {
                let beside = entity.at.sides().into_iter().filter(|&at| level.size().contains(at));
                let columns = beside.chain([entity.at]).filter_map(|at| terrain.column(at));
                let Column { roof, wall, .. } = columns.max_by(|a, b| a.top.total_cmp(&b.top))?;
                Shape::SecretDoor { last: entity.far_corner() - entity.at, roof, wall }
            }
            (EntityKind::Door(_), _) => {
                let middle = middle(entity);
                let end =
                    |end: [f32; 2]| [0, 1].map(|axis| (2.0 * (end[axis] - middle[axis])) as i32);
                let leaves = leaves(level, entity).into_iter().map(|leaf| leaf.map(end)).collect();
                Shape::Door {
                    leaves,
                    is_barred: matches!(icon, Icon::Barrier(..) | Icon::OneWay(_)),
                }
            }
            (_, Icon::Start) => Shape::Person,
            (_, Icon::Goal) => Shape::Flag,
            (_, Icon::Boss(_)) => Shape::Foe { is_boss: true },
            (_, Icon::Item(name)) if Item::is_foe(name) => Shape::Foe { is_boss: false },
            (_, Icon::Item(name)) if name.contains("key") => Shape::Key,
            (_, Icon::Treasure) => Shape::Chest,
            (_, Icon::Switch(_)) => Shape::Lever,
            (_, Icon::Stairs { is_down, .. }) => Shape::Stairs { is_down },
            (_, Icon::Portal(_)) => Shape::Portal,
            (_, Icon::Other("light")) => return Some(Self(Shape::Light, GOLD)),
            (_, Icon::Other("guard")) => return Some(Self(Shape::Person, GOAL)),
            (_, Icon::Other(PowerLine::TYPE)) if is_city(level) => return None,
            _ => Shape::Gem,
        };
        Some(Self(shape, icon.colour()))
    }

    pub fn name(&self) -> &'static str {
        match self.0 {
            Shape::Person => "person",
            Shape::Flag => "flag",
            Shape::Key => "key",
            Shape::Gem => "gem",
            Shape::Chest => "chest",
            Shape::Foe { .. } => "foe",
            Shape::Lever => "lever",
            Shape::Stairs { .. } => "stairs",
            Shape::Portal => "portal",
            Shape::Light => "light",
            Shape::Door { .. } => "door",
            Shape::SecretDoor { .. } => "secret door",
        }
    }

    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        let [plain, metal, glow] = [Plain, Metal, Glow].map(|finish| Material(finish, self.1));
        let (steel, iron) = (Material(Metal, STEEL), Material(Plain, [44, 42, 56]));
        let pad = |radius: f32| [[radius, 0.0], [radius, 0.06], [0.0, 0.06]];
        match self.0 {
            Shape::Person => {
                person(&mut mesh, 0.0, plain);
                mesh.block([-0.1, 0.8, 0.05], [0.1, 0.88, 0.2], Material(Glow, WHITE));
            }
            Shape::Flag => {
                mesh.turned(MIDDLE, 8, &pad(0.36), plain);
                mesh.turned(MIDDLE, 6, &[[0.03, 0.0], [0.03, 1.7], [0.0, 1.76]], steel);
                mesh.block([0.0, 1.2, -0.015], [0.66, 1.64, 0.015], plain);
            }
            Shape::Key => {
                // The bow's four sides, the shank and two teeth.
                let bars = [
                    [-26, 130, 26, 142],
                    [-26, 94, 26, 106],
                    [-26, 106, -14, 130],
                    [14, 106, 26, 130],
                    [-6, 30, 6, 94],
                    [6, 30, 26, 41],
                    [6, 51, 22, 62],
                ];
                for [left, low, right, high] in
                    bars.map(|bar| bar.map(|part: i16| f32::from(part) / 100.0))
                {
                    mesh.block([left, low, -0.06], [right, high, 0.06], metal);
                }
                mesh.turned(MIDDLE, 8, &pad(0.34), glow);
            }
            Shape::Gem => {
                mesh.turned(MIDDLE, 6, &[[0.0, 0.25], [0.3, 0.7], [0.18, 0.9], [0.0, 0.9]], metal)
            }
            Shape::Chest => {
                mesh.block([-0.38, 0.0, -0.26], [0.38, 0.5, 0.26], Material(Planks, WOOD));
                for x in [-0.28, 0.19] {
                    mesh.block([x, 0.0, -0.28], [x + 0.09, 0.52, 0.28], metal);
                }
                mesh.block([-0.06, 0.24, 0.0], [0.06, 0.38, 0.3], metal);
            }
            Shape::Foe { is_boss } => foe(&mut mesh, if is_boss { 1.8 } else { 1.0 }, plain),
            Shape::Lever => {
                mesh.turned(MIDDLE, 4, &[[0.3, 0.0], [0.2, 0.22], [0.0, 0.22]], iron);
                mesh.rod([0.0, 0.2, 0.0], [0.26, 0.75, 0.0], 0.06, steel);
                mesh.turned(
                    [0.27, 0.0],
                    6,
                    &[[0.0, 0.66], [0.11, 0.73], [0.11, 0.84], [0.0, 0.91]],
                    glow,
                );
            }
            Shape::Stairs { is_down } => {
                for step in [0.0, 1.0, 2.0, 3.0] {
                    // The ground has no hole, so steps that go down only darken.
                    let (top, shade) = if is_down {
                        (0.05, 0.25 + 0.24 * step)
                    } else {
                        (0.3 * (step + 1.0), 0.1)
                    };
                    let (near, material) =
                        (0.46 - 0.23 * step, Material(Plain, darker(self.1, shade)));
                    mesh.block([-0.46, 0.0, near - 0.23], [0.46, top, near], material);
                }
            }
            Shape::Portal => {
                mesh.turned(MIDDLE, 8, &pad(0.46), iron);
                mesh.turned(
                    MIDDLE,
                    8,
                    &[[0.36, 0.06], [0.12, 0.25], [0.05, 0.8], [0.0, 1.5]],
                    glow,
                );
            }
            Shape::Light => mesh.block([-0.38, 0.0, -0.38], [0.38, 0.04, 0.38], glow),
            Shape::Door { ref leaves, is_barred } => {
                leaves.iter().for_each(|&leaf| door(&mut mesh, leaf, is_barred, self.1));
            }
            Shape::SecretDoor { last, roof, wall } => {
                let [x, z] = [last.x, last.y].map(|extent| (extent + 1) as f32 / 2.0);
                mesh.block([-x, 0.0, -z], [x, WALL_HEIGHT - 0.02, z], wall);
                mesh.block([-x, WALL_HEIGHT - 0.02, -z], [x, WALL_HEIGHT, z], roof);
            }
        }
        mesh
    }
}

fn foe(mesh: &mut Mesh, size: f32, skin: Material) {
    let sized = |point: [f32; 2]| point.map(|part| part * size);
    let body = [[0.26, 0.0], [0.38, 0.3], [0.32, 0.68], [0.16, 0.82], [0.0, 0.84]];
    mesh.turned(MIDDLE, 8, &body.map(sized), skin);
    for side in [-1.0, 1.0] {
        let horn = [[0.08, 0.68], [0.0, 1.1]].map(sized);
        mesh.turned(sized([0.22 * side, 0.0]), 4, &horn, Material(Plain, WHITE));
        let [least, most] = [[0.11 * side - 0.05, 0.48, 0.2], [0.11 * side + 0.05, 0.58, 0.37]];
        mesh.block(
            least.map(|part| part * size),
            most.map(|part| part * size),
            Material(Glow, GOLD),
        );
    }
}

/// A leaf of planks or a row of bars, under a lintel.
fn door(mesh: &mut Mesh, leaf: [[i32; 2]; 2], is_barred: bool, colour: Colour) {
    let [from, to] = leaf.map(|end| end.map(|halves| halves as f32 / 2.0));
    let along = usize::from(from[0] == to[0]);
    let mut part = |span: [f32; 2], [low, high]: [f32; 2], depth: f32, material| {
        let [mut least, mut most] = [-depth, depth].map(|out| from.map(|at| at + out));
        (least[along], most[along]) = (span[0], span[1]);
        mesh.block([least[0], low, least[1]], [most[0], high, most[1]], material);
    };
    let (first, last, lintel) = (from[along], to[along], WALL_HEIGHT - 0.2);
    part([first, last], [lintel, WALL_HEIGHT + 0.06], 0.22, Material(Masonry, colour));
    if is_barred {
        let bars = (4.0 * (last - first)).min(64.0);
        for middle in
            (0..bars as u8).map(|bar| first + (last - first) * (f32::from(bar) + 0.5) / bars)
        {
            part([middle - 0.04, middle + 0.04], [0.0, lintel], 0.04, Material(Metal, colour));
        }
    } else {
        part([first, last], [0.0, lintel], 0.08, Material(Planks, colour));
    }
    for band in [0.25, 0.9] {
        part([first, last], [band, band + 0.1], 0.1, Material(Metal, darker(colour, 0.6)));
    }
}
