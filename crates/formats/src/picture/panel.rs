//! The column of text beside a picture: title, figures, legend and deeds.

use super::icons::Icon;
use super::lettering::wrapped;
use super::palette::{Colour, FAINT_TEXT, PANEL, TEXT, WHITE, lighter};
use super::pen::{Pen, Xy, slab};

const MARGIN: f32 = 28.0;
const LETTERS: f32 = 15.0;
const LINE: f32 = 21.0;

/// A longer legend would dwarf its map.
const MAX_LEGEND: usize = 32;

pub(super) enum Row<'a> {
    Title(String, Colour),
    Note(String),
    Rule,
    Figure(&'static str, String),
    Meaning(Vec<Icon<'a>>, String),
    /// Colours from the first word to the second.
    Scale(Vec<Colour>, [String; 2]),
    Deed(String, Colour, String),
}

pub(super) struct Panel<'a> {
    pub width: f32,
    pub rows: Vec<Row<'a>>,
}

impl<'a> Row<'a> {
    pub fn legend(icons: impl Iterator<Item = Icon<'a>>) -> Vec<Self> {
        let lines = super::icons::legend(icons);
        let more = lines.len().saturating_sub(MAX_LEGEND);
        let shown =
            lines.into_iter().take(MAX_LEGEND).map(|(icons, name)| Self::Meaning(icons, name));
        shown.chain((more > 0).then(|| Self::Note(format!("and {more} more")))).collect()
    }

    /// Its running text, and how far that is indented.
    fn lines(&self, room: f32) -> (Vec<String>, f32) {
        let (text, indent) = match self {
            Self::Note(text) => (&**text, 0.0),
            Self::Deed(number, _, text) => (&**text, 26.0 + 6.0 * number.len().max(2) as f32),
            _ => ("", 0.0),
        };
        (wrapped(text, LETTERS, room - indent), indent)
    }

    fn height(&self, room: f32) -> f32 {
        match self {
            Self::Title(..) => 38.0,
            Self::Rule | Self::Figure(..) => 25.0,
            Self::Meaning(..) => 35.0,
            Self::Scale(..) => 48.0,
            Self::Note(_) | Self::Deed(..) => LINE * self.lines(room).0.len() as f32 + 5.0,
        }
    }

    fn paint(&self, pen: &mut Pen, room: f32) {
        let middle = self.height(room) / 2.0;
        let flush_right = |text: &str| room - super::lettering::width(text, LETTERS);
        match self {
            Self::Title(text, colour) => pen.write(text, [0.0, 16.0], 27.0, *colour),
            Self::Rule => pen.fill(&slab([0.0, 12.0], [room, 13.0], 0.0), lighter(PANEL, 0.12)),
            Self::Figure(name, value) => {
                pen.write(name, [0.0, middle], LETTERS, FAINT_TEXT);
                pen.write(value, [flush_right(value), middle], LETTERS, TEXT);
            }
            Self::Meaning(icons, name) => {
                for (index, &icon) in icons.iter().enumerate() {
                    let at = [15.0 + 35.0 * index as f32, middle];
                    pen.fill(
                        &slab([at[0] - 15.5, 2.0], [at[0] + 15.5, 33.0], 8.0),
                        lighter(PANEL, 0.16),
                    );
                    pen.icon(icon, at, 26.0);
                }
                pen.write(name, [78.0, middle], LETTERS, TEXT);
            }
            Self::Scale(colours, [first, last]) => {
                let step = (room + 3.0) / colours.len() as f32;
                for (index, &colour) in colours.iter().enumerate() {
                    let left = step * index as f32;
                    pen.fill(&slab([left, 4.0], [left + step - 3.0, 18.0], 5.0), colour);
                }
                pen.write(first, [0.0, 34.0], LETTERS, FAINT_TEXT);
                pen.write(last, [flush_right(last), 34.0], LETTERS, FAINT_TEXT);
            }
            Self::Note(_) | Self::Deed(..) => {
                let ((lines, indent), mut ink) = (self.lines(room), FAINT_TEXT);
                if let Self::Deed(number, colour, _) = self {
                    pen.tag(number, [indent / 2.0 - 5.0, 12.0], 14.0, [WHITE, *colour]);
                    ink = TEXT;
                }
                for (index, line) in lines.iter().enumerate() {
                    pen.write(line, [indent, 12.0 + LINE * index as f32], LETTERS, ink);
                }
            }
        }
    }
}

impl Panel<'_> {
    fn room(&self) -> f32 {
        self.width - 2.0 * MARGIN
    }

    pub fn size(&self) -> Xy {
        [
            self.width,
            2.0 * MARGIN + self.rows.iter().map(|row| row.height(self.room())).sum::<f32>(),
        ]
    }

    pub fn paint(&self, pen: &mut Pen, height: f32) {
        pen.fill(&slab([0.0, -1.0], [self.width + 1.0, height + 1.0], 0.0), PANEL);
        let mut top = MARGIN;
        for row in &self.rows {
            let bottom = top + row.height(self.room());
            if pen.sees([[0.0, top], [0.0, bottom]], LINE) {
                row.paint(&mut pen.at([MARGIN, top], 1.0), self.room());
            }
            top = bottom;
        }
    }
}
