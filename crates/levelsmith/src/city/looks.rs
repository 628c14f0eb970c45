//! Paints and adorns each building, and writes the city down as a level.

use levelsmith_core::Stream;
use levelsmith_core::city::AdornmentKind::{AirConditioner, Door, Hatch, Pipe, Skylight, Window};
use levelsmith_core::city::{AVENUE, Adornments, BUILDING, Colours, KIND, PowerLine, ROAD};

use super::plat::{Plat, Spot, Use, take};
use super::{City, Paint};
use crate::level::{Floor, Legend, Tile, Tiles};
use crate::{Direction, Level, Seed};

const UNPAINTED: u8 = u8::MAX;

/// At `--adornments 1`: things for each tile of roof, and doors and pipes for each tile of front.
const ROOF_THINGS: f64 = 0.3;
const DOORS: f64 = 0.3;
const PIPES: f64 = 0.15;

pub(super) fn dress(
    streets: &Plat<Use>,
    heights: &Plat<u8>,
    lines: &[PowerLine],
    params: &City,
    seed: Seed,
) -> Level {
    let (mut paints, mut painter) = (heights.map(|_| UNPAINTED), seed.stream("paints"));
    let mut decorator = Decorator {
        streets,
        poles: heights.map(|_| false),
        density: params.adornments,
        stream: seed.stream("adornments"),
        fronts: Vec::new(),
        adornments: Adornments::default(),
    };
    for end in lines.iter().flat_map(|line| [line.from, line.to]) {
        decorator.poles[heights.spot(end)] = true;
    }
    let mut roof = Vec::new();
    for first in heights.rows().flatten() {
        if heights[first] > 0 && paints[first] == UNPAINTED {
            let mut choices = params.paint.choices(heights[first]);
            choices.rotate_left(painter.below(6) as usize);
            paint(heights, &mut paints, first, choices, &mut roof);
            if params.adornments > 0.0 {
                decorator.adorn(&mut roof);
            }
        }
    }

    let mut floor = Floor::flat(Tiles::Bytes(streets.size, streets.to_rows(|tile| tile as u8)));
    floor.heights = Some(heights.to_rows(i32::from));
    let colours = Colours::write(&mut floor, &paints.to_rows(|paint| paint));
    let kinds = [('#', BUILDING), ('.', ROAD), ('=', AVENUE)];
    let legend = Legend::new(kinds.map(|(symbol, name)| Tile::new(symbol, name, true)).into());
    let mut level = (legend.and_then(|legend| Level::new(KIND, legend, vec![floor])))
        .expect("the size was checked");
    level.blocks.extend([colours]);
    level.entities.extend(lines.iter().map(|line| line.entity()));
    level.entities.extend(decorator.adornments.into_entities());
    level
}

impl Paint {
    /// Places in [`WALL_COLOURS`](levelsmith_core::city::WALL_COLOURS), of which at least five differ.
    fn choices(self, height: u8) -> [u8; 6] {
        match (self, height) {
            (Self::Mixed, 1..=2) => [0, 1, 2, 3, 4, 6],
            (Self::Mixed, 3..=4) => [0, 1, 2, 5, 7, 8],
            (Self::Mixed, _) | (Self::Cool, _) => [7, 8, 9, 9, 10, 11],
            (Self::Warm, _) => [0, 1, 2, 3, 4, 5],
            (Self::Pale, _) => [2, 5, 7, 7, 10, 12],
            (Self::Grimy, _) => [4, 11, 12, 13, 14, 15],
        }
    }
}

/// Gives all that is joined to `first` at its height the first of `choices` that no neighbour of
/// that tile has, and lists those tiles in `roof`.
fn paint(
    heights: &Plat<u8>,
    paints: &mut Plat<u8>,
    first: Spot,
    choices: [u8; 6],
    roof: &mut Vec<Spot>,
) {
    let (height, neighbours) = (heights[first], heights.sides(first).map(|side| paints[side]));
    let paint = choices.into_iter().find(|paint| !neighbours.contains(paint));
    paints[first] = paint.expect("there are more paints than neighbours");
    roof.clear();
    roof.push(first);
    let mut done = 0;
    while let Some(&spot) = roof.get(done) {
        for side in heights.sides(spot) {
            if (heights[side] == height) & (paints[side] == UNPAINTED) {
                paints[side] = paints[first];
                roof.push(side);
            }
        }
        done += 1;
    }
}

struct Decorator<'a> {
    streets: &'a Plat<Use>,
    poles: Plat<bool>,
    density: f64,
    stream: Stream,
    /// The walls of the building in hand that face a street.
    fronts: Vec<(Spot, Direction)>,
    adornments: Adornments,
}

impl Decorator<'_> {
    fn adorn(&mut self, roof: &mut Vec<Spot>) {
        let streets = self.streets;
        self.adornments.add(Window, streets.point(roof[0]), None);

        self.fronts.clear();
        for &spot in &*roof {
            for (side, wall) in streets.sides(spot).into_iter().zip(Direction::ALL) {
                if streets[side].is_street() {
                    self.fronts.push((spot, wall));
                }
            }
        }
        let (doors, pipes) =
            (self.count(self.fronts.len(), DOORS).max(1), self.count(self.fronts.len(), PIPES));
        for number in 0..self.fronts.len().min(doors + pipes) {
            let (spot, wall) = take(&mut self.fronts, &mut self.stream);
            let kind = if number < doors { Door } else { Pipe };
            self.adornments.add(kind, streets.point(spot), Some(wall));
        }

        roof.retain(|&spot| !self.poles[spot]);
        for _ in 0..self.count(roof.len(), ROOF_THINGS) {
            let kind = [Skylight, Hatch, AirConditioner][self.stream.below(3) as usize];
            self.adornments.add(kind, streets.point(take(roof, &mut self.stream)), None);
        }
    }

    /// How many of `places` to adorn. A fraction is a chance of one more.
    fn count(&mut self, places: usize, rate: f64) -> usize {
        (places as f64 * rate * self.density + self.stream.share()) as usize
    }
}
