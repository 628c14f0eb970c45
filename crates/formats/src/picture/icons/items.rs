//! The icons of items.

use levelsmith_core::level::{Item, TOOLS};

use crate::picture::palette::{
    Colour, FLOOR, GOAL, GOLD, OUTLINE, STEEL, WHITE, WOOD, darker, lighter,
};
use crate::picture::pen::{Pen, Shape, Xy, disc, line, polygon, slab};

/// Half a right angle, as a step.
const SLANT: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// In the order of [`TOOLS`].
const TOOL_ART: [fn(&mut Pen); TOOLS.len()] = [bomb, hook, hammer, lamp, flippers, boot];

pub(super) fn draw(pen: &mut Pen, name: &str, colour: Colour) {
    match Item::named(name) {
        Some(Item::SmallKey) => key(&mut pen.at([0.0; 2], 0.88), colour, false),
        Some(Item::UniqueKey(_) | Item::ColouredKey(_)) => key(pen, colour, false),
        Some(Item::BossKey) => key(&mut pen.at([0.0; 2], 1.08), colour, true),
        Some(Item::Fragment) => {
            let shard = [
                [-1.0, -9.0],
                [7.5, -1.0],
                [3.5, 0.5],
                [4.0, 5.0],
                [-0.5, 4.0],
                [-2.5, 8.5],
                [-7.5, -1.5],
            ];
            pen.sticker(&[polygon(&shard, 0.5)], colour);
            pen.fill(&diamond([-1.0, -1.6], 3.2), GOAL);
        }
        Some(Item::Tool(number)) => TOOL_ART[number as usize % TOOLS.len()](pen),
        Some(Item::Enemies(_)) => {
            [SLANT, -SLANT].into_iter().for_each(|x| sword(&mut pen.facing([0.0; 2], [x, -SLANT])))
        }
        Some(Item::Boss) => skull(pen),
        Some(Item::Map) => map(pen),
        Some(Item::Compass) => {
            pen.sticker(&[disc([0.0; 2], 8.0)], GOLD);
            pen.fill(&disc([0.0; 2], 6.2), WHITE);
            for (way, colour) in [(SLANT, GOAL), (-SLANT, [60, 80, 140])] {
                let needle = polygon(&[[0.0, -2.2], [6.2, 0.0], [0.0, 2.2]], 0.0);
                pen.facing([0.0; 2], [way, -way]).fill(&needle, colour);
            }
        }
        _ if name.to_lowercase().ends_with("key") => key(pen, colour, false),
        _ => {
            let gem = [[-4.5, -6.5], [4.5, -6.5], [8.0, -1.5], [0.0, 8.0], [-8.0, -1.5]];
            pen.sticker(&[polygon(&gem, 0.5)], colour);
            pen.fill(&polygon(&[gem[0], gem[1], gem[2], gem[4]], 0.5), lighter(colour, 0.45));
        }
    }
}

pub(super) fn diamond([x, y]: Xy, reach: f32) -> Shape {
    polygon(&[[x, y - reach], [x + reach, y], [x, y + reach], [x - reach, y]], 0.2 * reach)
}

pub(super) fn crown() -> Shape {
    polygon(
        &[
            [-4.5, 2.5],
            [-5.5, -3.0],
            [-2.4, -0.6],
            [0.0, -4.0],
            [2.4, -0.6],
            [5.5, -3.0],
            [4.5, 2.5],
        ],
        0.3,
    )
}

fn key(pen: &mut Pen, colour: Colour, is_grand: bool) {
    let pen = &mut pen.facing([0.0; 2], [SLANT, -SLANT]);
    let bow = [-5.4, 0.0];
    let mut parts = vec![
        disc(bow, 4.9),
        slab([-3.0, -1.5], [10.4, 1.5], 1.0),
        slab([7.6, 0.0], [10.0, 5.2], 0.7),
        slab([3.6, 0.0], [6.0, 4.2], 0.7),
    ];
    if is_grand {
        parts.extend([[-10.0, 0.0], [-5.4, -4.6], [-5.4, 4.6]].map(|lobe| disc(lobe, 2.2)));
    }
    pen.sticker(&parts, colour);
    pen.fill(&disc(bow, if is_grand { 2.8 } else { 2.0 }), if is_grand { GOAL } else { OUTLINE });
}

pub(super) fn skull(pen: &mut Pen) {
    pen.sticker(&[disc([0.0, -1.6], 7.4), slab([-4.4, 2.0], [4.4, 8.4], 1.6)], [244, 238, 224]);
    [-3.0, 3.0].into_iter().for_each(|x| pen.fill(&disc([x, -0.6], 2.2), OUTLINE));
    pen.hatch(&[[-1.5, 5.8, -1.5, 8.4], [1.5, 5.8, 1.5, 8.4], [0.0, 2.4, 0.0, 3.2]], 1.0, OUTLINE);
}

fn sword(pen: &mut Pen) {
    pen.sticker(
        &[polygon(&[[-5.0, -1.6], [8.5, -1.6], [11.5, 0.0], [8.5, 1.6], [-5.0, 1.6]], 0.0)],
        STEEL,
    );
    pen.sticker(
        &[slab([-10.5, -1.1], [-5.0, 1.1], 1.0), slab([-6.4, -3.8], [-4.6, 3.8], 1.0)],
        GOAL,
    );
}

fn map(pen: &mut Pen) {
    let folds = [
        [-8.0, -5.0],
        [-2.7, -7.0],
        [2.7, -5.0],
        [8.0, -7.0],
        [8.0, 5.0],
        [2.7, 7.0],
        [-2.7, 5.0],
        [-8.0, 7.0],
    ];
    pen.sticker(&[polygon(&folds, 0.4)], lighter(FLOOR, 0.3));
    pen.fill(&polygon(&[folds[1], folds[2], folds[5], folds[6]], 0.0), darker(FLOOR, 0.14));
    pen.dotted(&line(&[[-5.6, 3.0], [-3.0, -2.0], [1.0, 2.5], [3.0, 0.5]], 3.0), 1.1, WOOD);
    pen.hatch(&[[3.4, -3.6, 6.0, -1.0], [6.0, -3.6, 3.4, -1.0]], 1.2, GOAL);
}

fn bomb(pen: &mut Pen) {
    pen.rod(&line(&[[2.0, -3.0], [3.5, -7.0], [6.5, -6.5]], 2.0), 1.2, FLOOR);
    pen.sticker(&[disc([-1.0, 2.0], 6.6)], [70, 84, 136]);
    pen.fill(&disc([-3.4, -0.4], 1.7), [190, 204, 240]);
    pen.sticker(&[diamond([7.0, -6.6], 2.6)], GOLD);
}

fn hook(pen: &mut Pen) {
    pen.rod(
        &line(&[[2.0, -5.0], [2.0, -1.0], [5.6, 2.0], [3.5, 7.6], [-4.5, 7.6], [-5.0, 1.0]], 4.0),
        2.5,
        STEEL,
    );
    pen.sticker(&[disc([2.0, -6.0], 3.0)], WOOD);
    pen.fill(&disc([2.0, -6.0], 1.2), OUTLINE);
}

fn hammer(pen: &mut Pen) {
    let pen = &mut pen.facing([0.0; 2], [SLANT, -SLANT]);
    pen.sticker(&[slab([-10.0, -1.4], [3.0, 1.4], 1.0)], WOOD);
    pen.sticker(&[slab([1.5, -6.0], [8.0, 6.0], 1.2)], STEEL);
}

fn lamp(pen: &mut Pen) {
    pen.rod(&line(&[[-2.6, -5.0], [-2.6, -8.6], [2.6, -8.6], [2.6, -5.0]], 2.6), 1.0, STEEL);
    pen.sticker(&[slab([-5.0, -4.0], [5.0, 7.0], 3.0)], [255, 236, 150]);
    pen.fill(&polygon(&[[0.0, -3.0], [2.8, 4.6], [-2.8, 4.6]], 2.2), [255, 130, 30]);
    pen.sticker(&[slab([-4.4, -5.4], [4.4, -3.6], 1.0), slab([-5.0, 6.4], [5.0, 8.2], 1.0)], WOOD);
}

fn flippers(pen: &mut Pen) {
    for x in [-4.2, 4.2] {
        let fin = [
            [-1.8, -8.0],
            [1.8, -8.0],
            [2.0, -1.0],
            [4.0, 8.0],
            [0.0, 6.0],
            [-4.0, 8.0],
            [-2.0, -1.0],
        ];
        let pen = &mut pen.at([x, 0.0], 1.0);
        pen.sticker(&[polygon(&fin, 1.2)], [48, 190, 220]);
        pen.hatch(&[[0.0, -5.6, 0.0, -3.0]], 1.7, OUTLINE);
    }
}

fn boot(pen: &mut Pen) {
    let boot = [[-6.0, -7.0], [1.6, -7.0], [1.6, 0.0], [8.0, 2.4], [8.0, 7.4], [-6.0, 7.4]];
    pen.sticker(&[polygon(&boot, 1.8)], [200, 110, 60]);
    pen.sticker(&[slab([-6.8, -8.0], [2.4, -5.0], 1.0)], FLOOR);
    pen.hatch(&[[-5.6, 6.8, 7.6, 6.8]], 1.4, darker(WOOD, 0.5));
}
