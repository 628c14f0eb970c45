//! A file of Tiled's as parts with fields. The fields have JSON's names, and are all text.

use levelsmith_core::{Error, Result, Size};

use super::{Part, json, xml};
use crate::picture::shortened;

/// The deepest nesting of parts.
const MAX_DEPTH: usize = 60;

/// A field, or a part that the next `length` entries belong to. A large map has millions of
/// collision shapes, so all text lies in one string.
#[derive(Clone, Copy)]
enum Entry {
    Field { start: u32, middle: u32, end: u32 },
    Part { part: Part, length: u32 },
}

#[derive(Default)]
pub struct Tree {
    entries: Vec<Entry>,
    text: String,
    /// The entries of the parts that are being read.
    open: Vec<usize>,
}

/// One part of a [`Tree`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub part: Part,
    entries: &'a [Entry],
    text: &'a str,
}

impl Tree {
    pub fn parse(text: &str) -> Result<Self> {
        // Names may be longer here than in the file, and offsets have 32 bits.
        if text.len() > 3 << 29 {
            return Err(Error::input("the file is beyond the limit of 1.5 GiB"));
        }
        let mut tree = Self::default();
        match text.trim_start().bytes().next() {
            Some(b'<') => xml::read(text, &mut tree)?,
            Some(b'{') => json::read(text, &mut tree)?,
            _ => {
                return Err(Error::input(
                    "this is not a file of Tiled's: it is neither XML nor JSON",
                ));
            }
        }
        Ok(tree)
    }

    /// The whole file, if it is a `part`.
    pub fn root(&self, part: Part) -> Result<Node<'_>> {
        let file = Node { part, entries: &self.entries, text: &self.text };
        match file.children().next() {
            Some(root) if root.part == part => Ok(root),
            Some(root) => Err(Error::input(format!(
                "this is a Tiled {}, not a {}",
                root.part.names().tag,
                part.names().tag
            ))),
            None => Err(Error::input(format!("this is not a Tiled {}", part.names().tag))),
        }
    }

    pub(super) fn open(&mut self, part: Part) -> Result<()> {
        if self.open.len() == MAX_DEPTH {
            return Err(Error::input(format!("the nesting is beyond the limit of {MAX_DEPTH}")));
        }
        self.open.push(self.entries.len());
        self.entries.push(Entry::Part { part, length: 0 });
        Ok(())
    }

    /// The part that is being read.
    pub(super) fn current(&mut self) -> Option<&mut Part> {
        match &mut self.entries[*self.open.last()?] {
            Entry::Part { part, .. } => Some(part),
            Entry::Field { .. } => None,
        }
    }

    pub(super) fn close(&mut self) {
        let (first, end) = (self.open.pop().expect("a part is open"), self.entries.len());
        if let Entry::Part { length, .. } = &mut self.entries[first] {
            *length = (end - first - 1) as u32;
        }
    }

    pub(super) fn field(&mut self, name: &str, value: &str) {
        let start = self.text.len() as u32;
        self.text.extend([name, value]);
        let (middle, end) = (start + name.len() as u32, self.text.len() as u32);
        self.entries.push(Entry::Field { start, middle, end });
    }
}

impl<'a> Node<'a> {
    /// Its own entries, each with those that belong to it.
    fn members(self) -> impl Iterator<Item = (Entry, &'a [Entry])> {
        let mut rest = self.entries;
        std::iter::from_fn(move || {
            let (&entry, after) = rest.split_first()?;
            let length = if let Entry::Part { length, .. } = entry { length } else { 0 };
            let inner;
            (inner, rest) = after.split_at(length as usize);
            Some((entry, inner))
        })
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.members().filter_map(move |(entry, entries)| match entry {
            Entry::Part { part, .. } => Some(Self { part, entries, ..self }),
            Entry::Field { .. } => None,
        })
    }

    pub fn all(self, part: Part) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.part == part)
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let slice = move |from: u32, to: u32| &self.text[from as usize..to as usize];
        self.members().filter_map(move |(entry, _)| match entry {
            Entry::Field { start, middle, end } => Some((slice(start, middle), slice(middle, end))),
            Entry::Part { .. } => None,
        })
    }

    /// A measure of the work of reading it.
    pub fn weight(self) -> u64 {
        let weight = |entry: &Entry| match entry {
            Entry::Field { start, end, .. } => u64::from(end - start),
            Entry::Part { .. } => 1,
        };
        self.entries.iter().map(weight).sum()
    }

    pub fn get(self, name: &str) -> Option<&'a str> {
        self.fields().find(|field| field.0 == name).map(|field| field.1)
    }

    /// A field's text, which is empty if it is left out.
    pub fn text(self, name: &str) -> &'a str {
        self.get(name).unwrap_or_default()
    }

    /// What Tiled 1.9 calls its class, and every other version its type.
    pub fn class(self) -> &'a str {
        self.get("class").filter(|class| !class.is_empty()).unwrap_or_else(|| self.text("type"))
    }

    pub fn flag(self, name: &str) -> Option<bool> {
        self.get(name).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn number(self, name: &str) -> Result<Option<f64>> {
        self.get(name).map(|text| number(name, text)).transpose()
    }

    pub fn whole<T: TryFrom<i64>>(self, name: &str) -> Result<Option<T>> {
        let whole = |number: f64| {
            let whole = (number.fract() == 0.0).then(|| T::try_from(number as i64).ok());
            whole.flatten().ok_or_else(|| unfit(name, self.text(name), "a whole number in range"))
        };
        self.number(name)?.map(whole).transpose()
    }

    pub fn required<T: TryFrom<i64>>(self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| Error::input(format!("`{name}` is missing")))
    }

    /// Two fields that are a width and a height within the limits of a level.
    pub fn size(self, width: &str, height: &str) -> Result<Size> {
        Size::checked(self.required(width)?, self.required(height)?)
            .map_err(|error| error.at(format!("`{width}` and `{height}`")))
    }

    /// Two fields that are 0 if they are left out.
    pub fn pair(self, x: &str, y: &str) -> Result<[f64; 2]> {
        Ok([self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)])
    }

    /// How a message names it.
    pub fn title(self) -> String {
        let noun = match self.part {
            Part::ObjectLayer | Part::ImageLayer => "layer",
            Part::WangSet => "Wang set",
            part => part.names().tag,
        };
        let id = self.get("id").filter(|_| matches!(self.part, Part::Object | Part::Tile));
        match (id, quoted(self.text("name"))) {
            (Some(id), _) if self.text("name").is_empty() => {
                format!("{noun} {}", shortened(id, 20))
            }
            (Some(id), name) => format!("{noun} {} ({name})", shortened(id, 20)),
            (None, name) => format!("{noun} {name}"),
        }
    }
}

fn number(name: &str, text: &str) -> Result<f64> {
    // Most numbers are whole, and those parse faster.
    let number = text.parse::<i32>().map(f64::from).or_else(|_| text.trim().parse());
    number.ok().filter(|number| number.is_finite()).ok_or_else(|| unfit(name, text, "a number"))
}

fn unfit(name: &str, text: &str, wanted: &str) -> Error {
    Error::input(format!("`{name}` is {}, which is not {wanted}", quoted(text)))
}

/// The user's text, fit for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 60).replace(char::is_control, " "))
}
