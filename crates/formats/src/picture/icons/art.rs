//! How icons are drawn, each in a square from -10 to 10.

use levelsmith_core::level::Item;
use levelsmith_core::level::atlas::Face;

use super::{Icon, items};
use crate::picture::palette::{
    BARRIERS, Colour, GOAL, GOLD, OUTLINE, PANEL, STEEL, WHITE, WOOD, darker, lighter,
};
use crate::picture::pen::{Pen, Shape, Xy, disc, line, polygon, polygons, slab};

/// The side of the largest face that is drawn.
const MAX_FACE: usize = 64;

impl Pen<'_> {
    pub(in crate::picture) fn icon(&mut self, icon: Icon, middle: Xy, size: f32) {
        let pen = &mut self.at(middle, size / 20.0);
        pen.sign(icon);
        if let Some(label) = icon.label() {
            pen.tag(&label, [6.4, 6.6], 7.6, [OUTLINE, WHITE]);
        }
        if let Some(word) = icon.colour_word().filter(|_| pen.spells) {
            let corner = if icon.label().is_some() { [-4.6, -7.4] } else { [6.4, 6.6] };
            pen.tag(word, corner, 7.6, [OUTLINE, WHITE]);
        }
    }

    /// An icon without its label.
    pub(in crate::picture) fn sign(&mut self, icon: Icon) {
        let (pen, colour) = (self, icon.colour());
        match icon {
            Icon::Start => {
                pen.badge(colour);
                pen.fill(&polygon(&[[-3.0, -5.2], [5.8, 0.0], [-3.0, 5.2]], 1.2), WHITE);
            }
            Icon::Goal => {
                pen.badge(colour);
                pen.hatch(&[[-3.0, -4.6, -3.0, 5.0]], 1.5, WHITE);
                pen.fill(&polygon(&[[-3.0, -5.4], [6.0, -2.0], [-3.0, 1.4]], 0.5), WHITE);
            }
            Icon::Item(name) => items::draw(pen, name, colour),
            Icon::Boss(Some(face)) if is_drawable(face) => portrait(pen, face),
            Icon::Boss(_) => items::skull(pen),
            Icon::Lock(name, _) => lock(pen, name, colour),
            Icon::Switch(_) => switch(pen),
            Icon::Barrier(..) => {
                pen.plaque(colour);
                pen.hatch(&[-4.0, 0.0, 4.0].map(|x| [x, -5.0, x, 5.0]), 2.3, colour);
                pen.hatch(&[[-5.5, 0.0, 5.5, 0.0]], 1.4, colour);
            }
            Icon::OneWay(way) => {
                let east = [way.step().x as f32, way.step().y as f32];
                pen.facing([0.0; 2], east).arrow(colour);
            }
            Icon::Door | Icon::SecretDoor => {
                pen.sticker(&[slab([-6.0, -8.0], [6.0, 8.0], 3.0)], colour);
                pen.write_centred(
                    if icon == Icon::Door { "·" } else { "?" },
                    [0.0; 2],
                    14.0,
                    WHITE,
                );
            }
            Icon::Stairs { is_down, .. } => stairs(pen, is_down),
            Icon::Portal(_) => {
                pen.sticker(&[disc([0.0; 2], 8.4)], colour);
                pen.fill(&disc([0.0; 2], 6.4), darker(colour, 0.7));
                let coil = [
                    [0.0, 0.2],
                    [2.0, 0.6],
                    [1.6, -2.8],
                    [-3.0, -2.4],
                    [-2.8, 3.8],
                    [4.8, 3.6],
                    [4.8, -3.0],
                ];
                pen.stroke(&line(&coil, 4.0), 1.4, lighter(colour, 0.6));
            }
            Icon::Treasure => chest(pen),
            Icon::Other(_) => pen.sticker(&[disc([0.0; 2], 5.5)], colour),
        }
    }

    /// Fills shapes, with one dark line around them all.
    pub(in crate::picture) fn sticker(&mut self, shapes: &[Shape], colour: Colour) {
        shapes.iter().for_each(|shape| self.stroke(shape, 2.2, OUTLINE));
        shapes.iter().for_each(|shape| self.fill(shape, colour));
    }

    /// A thick line with the same dark line around it.
    pub(super) fn rod(&mut self, shape: &Shape, width: f32, colour: Colour) {
        self.stroke(shape, width + 2.2, OUTLINE);
        self.stroke(shape, width, colour);
    }

    /// An arrow that points along x.
    pub(in crate::picture) fn arrow(&mut self, colour: Colour) {
        let head = polygon(&[[-0.5, -7.0], [8.5, 0.0], [-0.5, 7.0]], 1.0);
        self.sticker(&[slab([-7.5, -2.6], [1.0, 2.6], 1.0), head], colour);
    }

    fn badge(&mut self, colour: Colour) {
        self.sticker(&[disc([0.0; 2], 9.0)], WHITE);
        self.fill(&disc([0.0; 2], 7.8), colour);
    }

    /// What every barred door has behind its sign, so that it is not taken for an item.
    fn plaque(&mut self, rim: Colour) {
        self.sticker(&[slab([-9.2; 2], [9.2; 2], 5.0)], rim);
        self.fill(&slab([-8.0; 2], [8.0; 2], 4.0), PANEL);
    }
}

fn lock(pen: &mut Pen, name: &str, colour: Colour) {
    pen.plaque(colour);
    match Item::named(name) {
        Some(Item::Tool(_) | Item::Enemies(_) | Item::Boss | Item::Map | Item::Compass) => {
            pen.fill(&slab([-8.0; 2], [8.0; 2], 4.0), darker(colour, 0.5));
            items::draw(&mut pen.at([0.0; 2], 0.72), name, colour);
        }
        item => {
            let shackle = line(&[[-2.9, 0.0], [-2.9, -5.4], [2.9, -5.4], [2.9, 0.0]], 3.0);
            pen.stroke(&shackle, 1.7, lighter(colour, 0.3));
            pen.fill(&slab([-5.2, -1.6], [5.2, 6.0], 1.8), colour);
            if matches!(item, Some(Item::BossKey | Item::Fragment)) {
                pen.fill(&items::diamond([0.0, 2.2], 3.0), GOAL);
                pen.at([0.0, -10.6], 0.9).sticker(&[items::crown()], colour);
            } else {
                pen.fill(&disc([0.0, 1.4], 1.4), OUTLINE);
                pen.hatch(&[[0.0, 1.4, 0.0, 3.8]], 1.2, OUTLINE);
            }
        }
    }
}

fn switch(pen: &mut Pen) {
    pen.rod(&line(&[[0.0, 4.0], [-3.6, -4.6]], 0.0), 2.0, STEEL);
    pen.sticker(&[disc([-4.0, -5.6], 3.2)], BARRIERS[0]);
    pen.sticker(&[polygon(&[[-8.5, 8.0], [-6.0, 2.0], [6.0, 2.0], [8.5, 8.0]], 1.5)], BARRIERS[1]);
}

fn stairs(pen: &mut Pen, is_down: bool) {
    pen.sticker(&[slab([-8.4; 2], [8.4; 2], 2.5)], [74, 74, 100]);
    let steps = [
        [-7.0, -3.0],
        [-3.4, -3.0],
        [-3.4, 0.4],
        [0.2, 0.4],
        [0.2, 3.8],
        [3.8, 3.8],
        [3.8, 7.0],
        [-7.0, 7.0],
    ];
    pen.fill(&polygon(&steps, 0.0), STEEL);
    let way = if is_down { 1.0 } else { -1.0 };
    pen.facing([3.4, -3.4], [0.0, 0.46 * way]).arrow(GOLD);
}

fn chest(pen: &mut Pen) {
    pen.sticker(&[slab([-8.0, -6.5], [8.0, 3.0], 5.0), slab([-8.0, -1.0], [8.0, 6.5], 1.0)], WOOD);
    pen.fill(&slab([-8.0, -0.6], [8.0, 6.5], 1.0), darker(WOOD, 0.22));
    pen.hatch(&[[-5.0, -5.4, -5.0, 5.7], [5.0, -5.4, 5.0, 5.7]], 1.7, GOLD);
    pen.hatch(&[[-8.0, -0.6, 8.0, -0.6]], 1.0, OUTLINE);
    pen.at([0.0; 2], 0.7).sticker(&[slab([-2.2, -3.0], [2.2, 3.0], 1.0)], GOLD);
}

fn is_drawable(face: &Face) -> bool {
    face.rows.len() <= MAX_FACE
        && face.rows.iter().all(|row| row.len() <= MAX_FACE)
        && face.rows.iter().any(|row| row.contains(['#', '+', 'o']))
}

fn portrait(pen: &mut Pen, face: &Face) {
    let (width, height) = (face.rows.iter().map(String::len).max().unwrap_or(0), face.rows.len());
    let side = 20.0 / width.max(height) as f32;
    let pixels = |symbols: &[u8]| {
        let mut squares = Vec::new();
        for (row, line) in face.rows.iter().enumerate() {
            for (column, _) in
                line.bytes().enumerate().filter(|(_, symbol)| symbols.contains(symbol))
            {
                let x = (column as f32 - width as f32 / 2.0) * side;
                let y = (row as f32 - height as f32 / 2.0) * side;
                squares.push([[x, y], [x + side, y], [x + side, y + side], [x, y + side]]);
            }
        }
        polygons(&squares, 0.0)
    };
    pen.sticker(&[pixels(b"#+o")], face.colour);
    pen.fill(&pixels(b"+"), darker(face.colour, 0.65));
    pen.fill(&pixels(b"o"), WHITE);
}
