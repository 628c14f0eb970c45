//! A city as on an old town plan: roofs that darken with height, power lines and patrols.

use std::io::{self, Write};

use levelsmith_core::city::{PowerLine, Skyline};
use levelsmith_core::level::Whole;

use levelsmith_core::{BitGrid, Level, Point, Regions, Result};
use serde::Deserialize;

use super::marks::Marks;
use super::outline::{define, draw};
use super::{INK, TILE, hex, middle, signs};
use crate::palette::blend;

pub(super) struct City<'a> {
    skyline: Skyline<'a>,
    lines: Vec<PowerLine>,
    patrols: Vec<Vec<Point>>,
}

impl<'a> City<'a> {
    pub fn of(level: &'a Level, marks: &mut Marks) -> Result<Self> {
        let lines = PowerLine::all(level)?;
        marks.explain(signs::ROOF);
        lines.iter().take(1).for_each(|_| marks.explain(signs::POWER_LINE));
        let guards =
            level.entities.iter().filter(|entity| marks.tells_all && entity.kind.name() == "guard");
        let routes = guards.filter_map(|guard| {
            Vec::<[Whole<i32>; 2]>::deserialize(guard.properties.get("route")?).ok()
        });
        let tiles = |route: Vec<[Whole<i32>; 2]>| {
            route
                .iter()
                .map(|[x, y]| Point::new(x.0, y.0))
                .filter(|&at| level.size().contains(at))
                .collect()
        };
        Ok(Self { skyline: Skyline::of(level)?, lines, patrols: routes.map(tiles).collect() })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (skyline, size) = (self.skyline, self.skyline.size());
        let highest = size.points().map(|at| skyline.height(at)).max().unwrap_or(0);
        let [width, height] = [size.width, size.height].map(|side| side as i32 * TILE);
        let (frame, mut labels) = (format!(r#"width="{width}" height="{height}""#), Vec::new());
        writeln!(out, r##"<rect {frame} fill="#e3e8ee"/>"##)?;
        // Storey upon storey, each with its shadow on those below.
        for storey in 1..=highest {
            let (id, reached) = (
                &format!("storey-{storey}"),
                BitGrid::from_fn(size, |at| skyline.height(at) >= storey),
            );
            let fill = hex(blend(
                [252, 240, 212],
                [184, 124, 84],
                (storey - 1) as f32 / highest.max(6) as f32,
            ));
            define(id, &reached, |_, _| false, out)?;
            draw(
                id,
                &format!(
                    r#"x="{0}" y="{0}" fill="{INK}" fill-opacity=".12""#,
                    (2 + 2 * storey).min(16)
                ),
                out,
            )?;
            draw(id, &format!(r#"fill="{fill}" stroke="{INK}" stroke-width="3""#), out)?;

            let level = BitGrid::from_fn(size, |at| skyline.height(at) == storey);
            let roofs = Regions::of(&level);
            labels.extend((0..roofs.count()).map(|roof| (middle(roofs.first_point(roof)), storey)));
        }
        writeln!(out, r#"<rect {frame} fill="url(#grid)" opacity=".6"/>"#)?;
        writeln!(out, r#"<rect {frame} fill="none" stroke="{INK}" stroke-width="3"/>"#)?;
        for (Point { x, y }, storey) in labels {
            writeln!(out, r#"<text x="{x}" y="{}" font-size="28">{storey}</text>"#, y + 10)?;
        }
        for line in &self.lines {
            let ends @ [from, to] = [line.from, line.to].map(middle);
            write!(out, r#"<path d="M{from}L{to}" stroke="{INK}" stroke-width="3"/>"#)?;
            for Point { x, y } in ends {
                writeln!(
                    out,
                    r##"<circle cx="{x}" cy="{y}" r="6" fill="#fff" stroke="{INK}" stroke-width="3"/>"##
                )?;
            }
        }
        for patrol in &self.patrols {
            write!(
                out,
                r##"<polygon fill="none" stroke="#d0282e" stroke-width="6" stroke-opacity=".75" points=""##
            )?;
            patrol.iter().try_for_each(|&tile| write!(out, "{} ", middle(tile)))?;
            out.write_all(b"\"/>\n")?;
        }
        Ok(())
    }
}
