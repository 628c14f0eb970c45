//! What is round the map: a frame, a title, a compass and a legend.
//!
//! These are laid out on a page that is 1,000 wide, whatever the size of the map.

use std::io::{self, Write};

use levelsmith_core::{Level, Point};

use super::signs::Sign;
use super::{INK, TILE, hatching, hex, text};
use crate::Edition;
use crate::palette::Colour;
use crate::picture::shortened;
use crate::picture::spread::{Pane, Spread};

const WIDTH: f32 = 1000.0;
const MARGIN: f32 = 30.0;
/// The height of the title, and that of a line of the legend.
const HEAD: f32 = 84.0;
const LINE: f32 = 24.0;

/// The least width of a page, in tiles.
const NARROWEST: f32 = 14.0;

const FONTS: &str = "Georgia, 'Palatino Linotype', 'DejaVu Serif', serif";

pub(super) struct Page {
    title: String,
    subtitle: String,
    spread: Spread,
    legend: Vec<(Sign, Colour)>,
    notes: Vec<String>,
    /// The map's units in one of the page's.
    zoom: f32,
    /// How much larger than usual the legend is, so that it can be read beside a small map.
    print: f32,
}

impl Page {
    pub fn new(
        level: &Level,
        edition: Edition,
        panes: Vec<Pane>,
        legend: Vec<(Sign, Colour)>,
        notes: Vec<String>,
    ) -> Self {
        let (tile, is_stacked) = (TILE as f32, panes.len() > 1);
        let heading =
            if is_stacked { (Spread::side(&panes) as f32 * tile / 30.0).round() } else { 0.0 };
        let spread = Spread::arranged(
            panes,
            TILE as u32,
            if is_stacked { 2.0 * tile } else { tile },
            heading,
        );
        let width = spread.size[0].max(0.7 * spread.size[1]).max(NARROWEST * tile);
        let mut letters = level.kind.chars();
        let title: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        let subtitle = match (edition, level.seed()) {
            (Edition::Player, _) => "Player’s map".into(),
            (_, Some(seed)) => format!("Game master’s map · seed {seed}"),
            (_, None) => "Game master’s map".into(),
        };
        let (title, zoom) = (text(&shortened(&title, 40)), width / (WIDTH - 2.0 * MARGIN));
        Self { title, subtitle, spread, legend, notes, zoom, print: (1.0 / zoom).clamp(1.0, 1.6) }
    }

    pub fn panes(&self) -> &[Pane] {
        self.spread.panes()
    }

    fn columns(&self) -> usize {
        (7.0 / self.print) as usize
    }

    /// Where the legend begins, and where the page ends.
    fn foot(&self) -> [f32; 2] {
        let (top, lines) = (
            HEAD + self.spread.size[1] / self.zoom + 8.0,
            self.legend.len().div_ceil(self.columns()),
        );
        [top, top + self.print * LINE * (lines + self.notes.len()) as f32 + MARGIN + 4.0]
    }

    /// `scale` is in CSS pixels a tile.
    pub fn begin(&self, scale: u32, out: &mut impl Write) -> io::Result<()> {
        let (zoom, [_, bottom]) = (self.zoom, self.foot());
        let [width, height] = [WIDTH, bottom].map(|side| f64::from(side * zoom).ceil());
        let [across, down] = [width, height].map(|side| side * f64::from(scale) / f64::from(TILE));
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#
        )?;
        write!(
            out,
            r#" width="{across}" height="{down}" viewBox="0 0 {width} {height}" fill="{INK}""#
        )?;
        writeln!(
            out,
            r#" font-family="{FONTS}" text-anchor="middle" stroke-linejoin="round" stroke-linecap="round">"#
        )?;
        writeln!(out, "<title>{}</title>\n<defs>", self.title)?;
        hatching::define(out)?;
        self.legend.iter().try_for_each(|(sign, _)| sign.define(out))?;
        writeln!(out, r##"</defs><rect width="{width}" height="{height}" fill="#fff"/>"##)
    }

    /// Opens a group in which a tile is where its own column and row say.
    pub fn begin_pane(&self, pane: &Pane, out: &mut impl Write) -> io::Result<()> {
        let [x, y] = self.spread.corner(pane, Point::default());
        let (left, top) = ((WIDTH * self.zoom - self.spread.size[0]) / 2.0, HEAD * self.zoom);
        writeln!(out, r#"<g transform="translate({:.0} {:.0})">"#, x + left, y + top)?;
        if self.panes().len() > 1 {
            let (x, y, size) = (
                (pane.first.x + pane.last.x + 1) * TILE / 2,
                (pane.first.y - 1) * TILE,
                17.0 * self.zoom,
            );
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="{size:.0}">Floor {}</text>"#,
                pane.floor
            )?;
        }
        Ok(())
    }

    pub fn end(&self, out: &mut impl Write) -> io::Result<()> {
        let (Self { title, subtitle, zoom, print, .. }, [top, bottom]) = (self, self.foot());
        writeln!(out, r#"<g transform="scale({zoom})">"#)?;
        for (inset, pen) in [(10.0, 2.4), (15.0, 0.7)] {
            let size =
                format!(r#"width="{}" height="{:.1}""#, WIDTH - 2.0 * inset, bottom - 2.0 * inset);
            writeln!(
                out,
                r#"<rect x="{inset}" y="{inset}" {size} fill="none" stroke="{INK}" stroke-width="{pen}"/>"#
            )?;
        }
        writeln!(out, r#"<text x="500" y="52" font-size="28" letter-spacing="3">{title}</text>"#)?;
        writeln!(
            out,
            r#"<text x="500" y="72" font-size="{:.1}" font-style="italic">{subtitle}</text>"#,
            11.0 * print
        )?;
        write!(
            out,
            r##"<g transform="translate(944 56)" stroke="{INK}" stroke-width=".8"><circle r="12" fill="none"/>"##
        )?;
        write!(out, r##"<path d="M0-20L4-4 20 0 4 4 0 20-4 4-20 0-4-4Z" fill="#fff"/>"##)?;
        write!(out, r#"<path d="M0 0V-20L4-4ZH20L4 4ZV20L-4 4ZH-20L-4-4Z"/>"#)?;
        writeln!(out, r#"<text y="-23" font-size="10" stroke="none">N</text></g>"#)?;

        writeln!(
            out,
            r#"<path d="M{MARGIN} {top:.1}H{}" stroke="{INK}" stroke-width=".7"/>"#,
            WIDTH - MARGIN
        )?;
        // From here on, a sign has its own size.
        let (unit, line) = (0.46 * print, (LINE / 0.46) as i32);
        let (placed, columns) =
            (format!("translate({MARGIN} {:.1})scale({unit})", top + 6.0), self.columns());
        writeln!(out, r#"<g transform="{placed}" font-size="24" text-anchor="start">"#)?;
        let column = ((WIDTH - 2.0 * MARGIN) / unit) as i32 / columns as i32;
        for (index, (sign, colour)) in self.legend.iter().enumerate() {
            let at = Point::new(
                (index % columns) as i32 * column + 26,
                (index / columns) as i32 * line + line / 2,
            );
            sign.place(at, &format!(r#" color="{}" text-anchor="middle""#, hex(*colour)), out)?;
            writeln!(out, r#"<text x="{}" y="{}">{}</text>"#, at.x + 32, at.y + 8, sign.meaning)?;
        }
        for (row, note) in (self.legend.len().div_ceil(columns) as i32..).zip(&self.notes) {
            writeln!(
                out,
                r#"<text x="8" y="{}">{}</text>"#,
                row * line + line / 2 + 8,
                text(note)
            )?;
        }
        out.write_all(b"</g></g></svg>\n")
    }
}
