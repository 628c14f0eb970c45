//! The entities of the built-in tilesets, each in a square from -10 to 10.

use levelsmith_core::Direction;
use levelsmith_core::level::{Item, KEY_COLOURS, TOOLS};

use super::Drawing;
use crate::picture::icons::Icon;
use crate::picture::palette::{GOAL, GOLD, OUTLINE, STEEL, WHITE, WOOD, lighter};
use crate::picture::pen::{Pen, disc, slab};

pub(crate) struct Figure(Box<dyn Fn(&mut Pen) + Send + Sync>);

impl Figure {
    pub(super) fn draw(&self, pen: &mut Pen) {
        self.0(pen);
    }
}

fn drawing(
    class: impl Into<String>,
    draw: impl Fn(&mut Pen) + Send + Sync + 'static,
) -> (String, Drawing) {
    (class.into(), Drawing::Entity(Figure(Box::new(draw))))
}

/// Each with the class of its tile.
pub(crate) fn entities() -> Vec<(String, Drawing)> {
    let icons = [
        ("start", Icon::Start),
        ("goal", Icon::Goal),
        ("door", Icon::Door),
        ("secret-door", Icon::SecretDoor),
        ("switch", Icon::Switch("")),
        ("barrier-off", Icon::Barrier("", false)),
        ("barrier-on", Icon::Barrier("", true)),
        ("stairs-down", Icon::Stairs { number: 0, is_down: true }),
        ("stairs-up", Icon::Stairs { number: 0, is_down: false }),
        ("portal", Icon::Portal(0)),
        ("treasure", Icon::Treasure),
        ("item", Icon::Item("cyan gem")),
        ("lock", Icon::Lock("cyan gem", 1)),
        ("entity", Icon::Other("blue")),
    ];
    let mut all = Vec::from(icons.map(|(class, icon)| drawing(class, move |pen| pen.sign(icon))));
    for way in Direction::ALL {
        let east = [way.step().x as f32, way.step().y as f32];
        all.push(drawing(format!("start-{}", way.name()), move |pen| {
            pen.facing([0.0; 2], east).sign(Icon::Start)
        }));
        all.push(drawing(format!("one-way-{}", way.name()), move |pen| {
            pen.sign(Icon::OneWay(way))
        }));
    }

    let named =
        [Item::SmallKey, Item::BossKey, Item::Fragment, Item::Boss, Item::Map, Item::Compass];
    let keys = (0..KEY_COLOURS.len() as u32).map(Item::ColouredKey);
    let named = named.into_iter().chain(keys).chain((0..TOOLS.len() as u32).map(Item::Tool));
    let families = [("key".into(), Item::UniqueKey(0)), ("enemies".into(), Item::Enemies(0))];
    for (class, item) in named.map(|item| (item.name(), item)).chain(families) {
        all.push(drawing(&class, move |pen| pen.sign(Icon::of_item(&item.name(), None))));
        if !matches!(item, Item::Map | Item::Compass) {
            all.push(drawing(class + "-lock", move |pen| pen.sign(Icon::Lock(&item.name(), 1))));
        }
    }
    all.extend([
        drawing("light", light),
        drawing("guard", guard),
        drawing("power-line", pole),
        drawing("adornment", ornament),
    ]);
    all
}

fn light(pen: &mut Pen) {
    pen.sticker(&[slab([-5.5; 2], [5.5; 2], 3.0)], [72, 126, 226]);
    pen.fill(&disc([0.0; 2], 2.6), lighter(GOLD, 0.4));
}

fn guard(pen: &mut Pen) {
    pen.sticker(&[slab([-6.5, 0.0], [6.5, 8.5], 4.0)], GOAL);
    pen.sticker(&[disc([0.0, -3.2], 5.0)], STEEL);
    pen.fill(&slab([-3.8, -4.0], [3.8, -1.4], 1.2), OUTLINE);
    pen.hatch(&[[-1.8, -2.7, 1.8, -2.7]], 1.0, GOLD);
}

fn pole(pen: &mut Pen) {
    pen.sticker(&[slab([-0.9, -7.0], [0.9, 7.0], 0.5), slab([-5.0, -5.0], [5.0, -3.6], 0.5)], WOOD);
    [-4.0, 4.0].into_iter().for_each(|x| pen.fill(&disc([x, -6.0], 1.1), WHITE));
}

/// A city has one on most of its tiles, so it must not catch the eye.
fn ornament(pen: &mut Pen) {
    pen.faint(0.3).fill(&disc([0.0; 2], 1.6), OUTLINE);
}
