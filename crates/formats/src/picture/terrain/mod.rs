//! The ground and walls of a level in its looks.
//!
//! A tile's pixels depend only on the three by three looks around it and on one of a few variants,
//! so each such sprite is drawn once.

mod props;
mod relief;
mod textures;

use std::collections::HashMap;

use levelsmith_core::level::{Look, Tile};
use levelsmith_core::{Level, Point, Seed};
use tiny_skia::Pixmap;

use self::relief::Neighbourhood;
use self::textures::Textures;
use super::pen::Pen;
use super::spread::{Pane, Spread};

const VARIANTS: u8 = 6;

/// Sprites are forgotten once they take this many bytes.
const REMEMBERED: usize = 32 << 20;

/// What a tile does.
#[derive(Clone, Copy, PartialEq)]
enum Function {
    Wall,
    Liquid,
    Floor,
    Slow,
}

impl Function {
    fn of_tile(tile: &Tile) -> Self {
        let is = |property| tile.properties.get(property).is_some_and(|value| value == true);
        match tile.walkable {
            true if is("slow") || is("liquid") => Self::Slow,
            true => Self::Floor,
            false if is("liquid") => Self::Liquid,
            false => Self::Wall,
        }
    }

    fn of_look(look: Look) -> Self {
        use Look::*;
        match look {
            Dirt | Grass | Path | Flagstone | Carpet | Pedestal | Bridge => Self::Floor,
            Mud | Rubble => Self::Slow,
            Water => Self::Liquid,
            _ => Self::Wall,
        }
    }
}

/// Whether a level has more to show than wall and floor.
pub(super) fn is_varied(level: &Level) -> bool {
    let is_plain = |tile| matches!(Function::of_tile(tile), Function::Wall | Function::Floor);
    !level.legend().iter().all(is_plain)
        || level.floors().iter().any(|floor| floor.looks(0).is_some())
}

pub(super) struct Terrain<'a> {
    level: &'a Level,
    /// By kind of tile.
    functions: Vec<Function>,
    /// By function, for tiles that have no look.
    defaults: [Look; 4],
    textures: Textures,
    sprites: HashMap<(Neighbourhood, u8), Pixmap>,
}

impl<'a> Terrain<'a> {
    pub fn new(level: &'a Level, scale: u32) -> Self {
        let is_built = level.atlas.is_some()
            || level
                .entities
                .iter()
                .any(|entity| entity.kind.name() == "door" && !entity.is_secret());
        let [wall, floor] =
            if is_built { [Look::Brick, Look::Flagstone] } else { [Look::Rock, Look::Dirt] };
        Self {
            level,
            functions: level.legend().iter().map(Function::of_tile).collect(),
            defaults: [wall, Look::Water, floor, Look::Mud],
            textures: Textures::new(scale),
            sprites: HashMap::new(),
        }
    }

    pub fn paint(&mut self, pen: &mut Pen, spread: &Spread) {
        for pane in spread.panes() {
            for y in pane.rows() {
                let corner = spread.corner(pane, Point::new(pane.first.x, y));
                if pen.sees([corner, [0.0, corner[1] + spread.unit]], 0.0) {
                    let [left, top] = pen.pixel(corner);
                    self.paint_row(pen.pixmap, pane, y, [left as i32, top as i32]);
                }
            }
        }
    }

    fn paint_row(&mut self, band: &mut Pixmap, pane: &Pane, y: i32, [left, top]: [i32; 2]) {
        let rows = [y - 1, y, y + 1].map(|y| self.looks(pane, y));
        let (scale, [width, height]) =
            (self.textures.scale as usize, [band.width(), band.height()]);
        let variety = Seed(0).at(y.into());
        for (column, x) in pane.columns().enumerate() {
            let around =
                Neighbourhood(std::array::from_fn(|index| rows[index % 3][column + index / 3]));
            if around.0 == [Look::Void; 9] {
                continue;
            }
            if self.sprites.len() * (4 * scale * scale + 64) > REMEMBERED {
                self.sprites.clear();
            }
            let variant = (variety.at(x.into()).0 % u64::from(VARIANTS)) as u8;
            let sprite = (self.sprites.entry((around, variant)))
                .or_insert_with(|| around.sprite(&mut self.textures, variant));
            for (line, pixels) in (top..).zip(sprite.pixels().chunks(scale)) {
                if (0..height as i32).contains(&line) {
                    let start = line as usize * width as usize + left as usize + column * scale;
                    band.pixels_mut()[start..][..scale].copy_from_slice(pixels);
                }
            }
        }
    }

    /// The looks of a pane's row, and of one more tile on each side. A look that belies its tile,
    /// as it does once a user has dug through a wall, gives way.
    fn looks(&self, pane: &Pane, y: i32) -> Vec<Look> {
        let (floor, last) =
            (&self.level.floors()[pane.floor as usize], self.level.size().far_corner());
        let y = y.clamp(0, last.y);
        let symbols = floor.looks(y as u32).unwrap_or_default();
        let look = |x: i32| {
            let at = Point::new(x.clamp(0, last.x), y);
            let function = self.functions[usize::from(floor.tiles.get(at).unwrap_or(0))];
            let given = symbols.get(at.x as usize).copied().and_then(Look::of_symbol);
            given
                .filter(|&look| Function::of_look(look) == function)
                .unwrap_or(self.defaults[function as usize])
        };
        (pane.columns().start - 1..=pane.columns().end).map(look).collect()
    }
}
