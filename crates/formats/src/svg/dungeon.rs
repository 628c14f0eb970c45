//! One floor of a cave, rooms or a dungeon: hatched walls, water, props and a grid.

use std::io::{self, Write};

use levelsmith_core::level::{Entity, Look};
use levelsmith_core::template::Ground;
use levelsmith_core::{BitGrid, Level, Point};

use super::marks::Marks;
use super::outline::{define, draw};
use super::signs::{self, Sign};
use super::{INK, middle, numbers};
use crate::floorplan::{Floorplan, door_tiles, is_wall};

/// What covers parts of the floor: its sign in the legend, its looks, and how it is painted.
const COVERS: [(Sign, &[Look], &[&str]); 6] = [
    (signs::PATH, &[Look::Path], &[r##"fill="#ece6d8""##]),
    (signs::CARPET, &[Look::Carpet], &[r##"fill="#efd6d2" stroke="#a9655e" stroke-width="1.5""##]),
    (signs::DAIS, &[Look::Pedestal], &[r##"fill="#f7efd4" stroke="#1d1a20" stroke-width="2.5""##]),
    (signs::ROUGH, &[Look::Mud, Look::Rubble], &[r##"fill="#efe7da""##, r#"fill="url(#dots)""#]),
    (
        signs::WATER,
        &[Look::Water, Look::Bridge],
        &[r##"fill="#d6e8f4""##, r##"fill="url(#waves)" stroke="#35678e" stroke-width="2.5""##],
    ),
    (signs::BRIDGE, &[Look::Bridge], &[r##"fill="#e6d2b0" stroke="#1d1a20" stroke-width="2.5""##]),
];

pub(super) struct Dungeon {
    floor: usize,
    plan: Floorplan,
    open: BitGrid,
    doors: BitGrid,
    /// The tiles of each of `COVERS` that has any.
    covers: Vec<(usize, BitGrid)>,
    props: Vec<(Point, Sign)>,
    numbers: Vec<(Point, u32)>,
    is_tight: bool,
}

impl Dungeon {
    pub fn of(
        level: &Level,
        floor: usize,
        plan: Floorplan,
        entities: &[&Entity],
        marks: &mut Marks,
    ) -> Self {
        let (open, doors) = (plan.open(), door_tiles(plan.size, entities.iter().copied()));
        let covers = COVERS.iter().map(|(_, looks, _)| plan.select(|look| looks.contains(&look)));
        let covers: Vec<_> = covers.enumerate().filter(|(_, tiles)| tiles.count() > 0).collect();
        let props: Vec<_> =
            plan.props().into_iter().map(|(at, look)| (at, signs::of_prop(look))).collect();
        let shown =
            covers.iter().map(|&(cover, _)| COVERS[cover].0).chain(props.iter().map(|prop| prop.1));
        shown.for_each(|sign| marks.explain(sign));
        let numbers = match marks.tells_all {
            true => numbers::of(level, floor, &plan, entities, &mut marks.rooms),
            false => Vec::new(),
        };
        Self { floor, plan, open, doors, covers, props, numbers, is_tight: marks.is_tight() }
    }

    /// `bounds` are the attributes of a rectangle round all that is open.
    pub fn write(&self, bounds: String, out: &mut impl Write) -> io::Result<()> {
        let (plan, id) = (&self.plan, &format!("floor-{}", self.floor));

        define(
            id,
            &self.open,
            |inside, outside| plan.is_rough(outside) && !self.doors.get(inside),
            out,
        )?;
        // Round dashes of two sizes make the hatching's outer edge ragged.
        draw(id, r#"fill="none" stroke="url(#hatching)" stroke-width="54""#, out)?;
        draw(
            id,
            r#"fill="none" stroke="url(#hatching)" stroke-width="78" stroke-dasharray="9 67 1 53 24 91""#,
            out,
        )?;
        draw(id, r##"fill="#fffcf2""##, out)?;

        writeln!(
            out,
            r##"<clipPath id="in-{id}"><use xlink:href="#{id}"/></clipPath><g clip-path="url(#in-{id})">"##
        )?;
        for (cover, tiles) in &self.covers {
            let (sign, _, styles) = COVERS[*cover];
            let is_built = |look| {
                matches!(look, Look::Flagstone | Look::Carpet | Look::Pedestal | Look::Bridge)
            };
            let is_soft = |inside, outside| {
                let [inside, outside] = [inside, outside].map(|tile| plan.look(tile));
                !is_built(inside) && !is_built(outside) && !is_wall(outside)
            };
            // Where rock is rounded off, a cover must reach under it to leave no gap.
            let is_beside = |at: Point| at.sides().into_iter().any(|side| tiles.get(side));
            let spreads = |at| plan.is_rough(at) && is_beside(at);
            let tiles = match COVERS[*cover].1[0].ground() {
                Ground::Floor => tiles,
                _ => &BitGrid::from_fn(plan.size, |at| tiles.get(at) || spreads(at)),
            };
            let id = &format!("{}-{}", sign.id, self.floor);
            define(id, tiles, is_soft, out)?;
            styles.iter().try_for_each(|style| draw(id, style, out))?;
        }
        writeln!(out, r#"<rect {bounds} fill="url(#grid)"/>"#)?;
        draw(
            id,
            &format!(
                r#"x="4" y="5" fill="none" stroke="{INK}" stroke-width="12" stroke-opacity=".15""#
            ),
            out,
        )?;
        out.write_all(b"</g>\n")?;
        draw(id, &format!(r#"fill="none" stroke="{INK}" stroke-width="7""#), out)?;
        self.props.iter().try_for_each(|&(at, sign)| sign.place(middle(at), "", out))?;
        self.numbers
            .iter()
            .try_for_each(|&(at, number)| numbers::write(at, number, self.is_tight, out))
    }
}
