//! Writes parts and their fields as they come, in either spelling.

use std::borrow::Cow;
use std::io::{self, Write};

use super::Part;
use super::digits::Digits;
use super::part::PICTURE_FIELDS;

/// The bytes that are gathered before they go out.
const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Xml,
    Json,
}

#[derive(Clone, Copy)]
pub enum Field<'a> {
    Text(&'a str),
    Whole(i64),
    Real(f64),
    Flag(bool),
}

pub struct Scribe<'a> {
    pub dialect: Dialect,
    out: &'a mut dyn Write,
    bytes: Vec<u8>,
    open: Vec<Open>,
}

struct Open {
    part: Part,
    /// Its last child, whose list is still open.
    last: Option<Part>,
    /// Whether it holds more than fields.
    has_content: bool,
}

impl<'a> Scribe<'a> {
    pub fn new(dialect: Dialect, out: &'a mut dyn Write) -> Self {
        let head =
            if dialect == Dialect::Xml { r#"<?xml version="1.0" encoding="UTF-8"?>"# } else { "" };
        Self { dialect, out, bytes: head.into(), open: Vec::new() }
    }

    /// Begins a part. Parts of one list must follow each other.
    pub fn open(&mut self, part: Part, fields: &[(&str, Field<'_>)]) {
        let (names, is_xml) = (part.names(), self.dialect == Dialect::Xml);
        if let Some(parent) = self.open.last() {
            if parent.last.is_some_and(|last| last.names().key == names.key) {
                self.put(&[if is_xml { "" } else { "," }]);
            } else {
                self.begin_content();
                match self.dialect {
                    Dialect::Xml if names.wrapper.is_empty() => {}
                    Dialect::Xml => self.put(&["<", names.wrapper, ">"]),
                    Dialect::Json => {
                        self.key(names.key);
                        self.put(&[if names.is_listed { "[" } else { "" }]);
                    }
                }
            }
            self.open.last_mut().expect("it was there").last = Some(part);
        }
        if is_xml || !self.open.is_empty() {
            self.break_line();
        }
        self.put(&if is_xml { ["<", names.tag] } else { ["{", ""] });
        self.open.push(Open { part, last: None, has_content: false });
        if !is_xml && !names.kind.is_empty() {
            self.field("type", Field::Text(names.kind));
        }
        fields.iter().for_each(|&(name, value)| self.field(name, value));
    }

    /// Adds a field to the open part, which must hold nothing else yet.
    pub fn field(&mut self, name: &str, value: Field<'_>) {
        let is_xml = self.dialect == Dialect::Xml;
        self.key(name);
        match value {
            Field::Text(text) if is_xml => self.escape(text),
            Field::Text(text) => serde_json::to_writer(&mut self.bytes, &spellable(text))
                .expect("memory takes any text"),
            Field::Whole(number) => self.put(&[itoa::Buffer::new().format(number)]),
            Field::Real(number) => self.put(&[&number.to_string()]),
            Field::Flag(flag) if is_xml && name != "value" => {
                self.put(&[if flag { "1" } else { "0" }])
            }
            Field::Flag(flag) => self.put(&[if flag { "true" } else { "false" }]),
        }
        self.put(&[if is_xml { "\"" } else { "" }]);
    }

    /// Adds a field that is a list of numbers, as `1,2,3`.
    pub fn numbers(&mut self, name: &str, numbers: &str) {
        match self.dialect {
            Dialect::Xml => self.field(name, Field::Text(numbers)),
            Dialect::Json => self.raw(name, &["[", numbers, "]"]),
        }
    }

    /// Adds a field that is JSON already.
    pub(super) fn raw(&mut self, name: &str, json: &[&str]) {
        self.key(name);
        self.put(json);
    }

    #[inline(always)]
    fn key(&mut self, name: &str) {
        match (self.dialect, self.bytes.last()) {
            (Dialect::Xml, _) => self.put(&[" ", name, "=\""]),
            (_, Some(b'{')) => self.put(&["\"", name, "\":"]),
            _ => self.put(&[",\"", name, "\":"]),
        }
    }

    pub fn close(&mut self) {
        self.end_list();
        let Open { part, has_content, .. } = self.open.pop().expect("a part is open");
        match self.dialect {
            Dialect::Xml if has_content => {
                self.break_line();
                self.put(&["</", part.names().tag, ">"]);
            }
            Dialect::Xml => self.put(&["/>"]),
            Dialect::Json => self.put(&["}"]),
        }
    }

    pub fn is_in(&self, part: Part) -> bool {
        self.open.last().is_some_and(|open| open.part == part)
    }

    /// A part with nothing but fields.
    pub fn leaf(&mut self, part: Part, fields: &[(&str, Field<'_>)]) {
        self.open(part, fields);
        self.close();
    }

    /// Readers of JSON expect some lists even when they are empty.
    pub fn empty_list(&mut self, part: Part) {
        self.end_list();
        if self.dialect == Dialect::Json {
            self.numbers(part.names().key, "");
        }
    }

    /// A tileset's picture: its path, width, height and perhaps the colour that is clear.
    pub fn picture(&mut self, values: &[Field<'_>]) {
        let is_xml = self.dialect == Dialect::Xml;
        self.begin_inner("<image");
        for (&(attribute, field), &value) in PICTURE_FIELDS.iter().zip(values) {
            self.field(if is_xml { attribute } else { field }, value);
        }
        self.put(&[if is_xml { "/>" } else { "" }]);
    }

    /// Makes the open object a `point` or an `ellipse`.
    pub fn shape(&mut self, name: &str) {
        self.begin_inner("<");
        match self.dialect {
            Dialect::Xml => self.put(&[name, "/>"]),
            Dialect::Json => self.field(name, Field::Flag(true)),
        }
    }

    /// Makes the open object a polygon or a polyline.
    pub fn points(&mut self, part: Part, points: &[[f64; 2]]) {
        if self.dialect == Dialect::Xml {
            let points: Vec<_> = points.iter().map(|[x, y]| format!("{x},{y}")).collect();
            return self.leaf(part, &[("points", Field::Text(&points.join(" ")))]);
        }
        for &[x, y] in points {
            self.leaf(part, &[("x", Field::Real(x)), ("y", Field::Real(y))]);
        }
    }

    /// The cells of the open layer, which `rows` hands over row by row.
    pub fn cells(
        &mut self,
        rows: impl FnOnce(&mut dyn FnMut(&[u32]) -> io::Result<()>) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_xml = self.dialect == Dialect::Xml;
        self.begin_inner("<data encoding=\"csv\">");
        self.put(&[if is_xml { "" } else { ",\"data\":[" }]);
        let (mut separator, mut digits) = ("\n", Digits::default());
        rows(&mut |row| {
            self.put(&[std::mem::replace(&mut separator, ",\n")]);
            self.put_bytes(digits.spell(row));
            self.spill()
        })?;
        self.put(&[if is_xml { "\n</data>" } else { "]" }]);
        Ok(())
    }

    /// Passes on what has gathered, if it is much.
    pub fn spill(&mut self) -> io::Result<()> {
        if self.bytes.len() >= PIECE {
            self.out.write_all(&self.bytes)?;
            self.bytes.clear();
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.put(&["\n"]);
        self.out.write_all(&self.bytes)
    }

    /// Begins what is an element of its own in XML, and only fields in JSON.
    fn begin_inner(&mut self, tag: &str) {
        self.begin_content();
        if self.dialect == Dialect::Xml {
            self.break_line();
            self.put(&[tag]);
        }
    }

    fn begin_content(&mut self) {
        self.end_list();
        let open = self.open.last_mut().expect("a part is open");
        if !std::mem::replace(&mut open.has_content, true) && self.dialect == Dialect::Xml {
            self.put(&[">"]);
        }
    }

    fn end_list(&mut self) {
        let Some(last) = self.open.last_mut().and_then(|open| open.last.take()) else { return };
        match (self.dialect, last.names()) {
            (Dialect::Xml, names) if !names.wrapper.is_empty() => {
                self.put(&["</", names.wrapper, ">"])
            }
            (Dialect::Json, names) if names.is_listed => self.put(&["]"]),
            _ => {}
        }
    }

    fn break_line(&mut self) {
        self.bytes.push(b'\n');
        self.bytes.resize(self.bytes.len() + self.open.len(), b' ');
    }

    fn escape(&mut self, text: &str) {
        let text = spellable(text);
        // In an attribute, XML reads a bare tab or line break as a space.
        for byte in text.bytes() {
            match byte {
                b'&' => self.put(&["&amp;"]),
                b'<' => self.put(&["&lt;"]),
                b'>' => self.put(&["&gt;"]),
                b'"' => self.put(&["&quot;"]),
                b'\t' | b'\n' | b'\r' => self.put(&["&#", itoa::Buffer::new().format(byte), ";"]),
                _ => self.bytes.push(byte),
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, pieces: &[&str]) {
        pieces.iter().for_each(|piece| self.put_bytes(piece.as_bytes()));
    }

    #[inline(always)]
    fn put_bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }
}

/// Whether this character survives Tiled. XML cannot hold most controls, and a map in JSON may be
/// saved as XML. Tiled drops a byte order mark at the start of any text in JSON.
pub fn is_spellable(letter: char) -> bool {
    !matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` with a stand-in for each character that would not survive.
pub fn spellable(text: &str) -> Cow<'_, str> {
    match text.chars().all(is_spellable) {
        true => text.into(),
        false => text.replace(|letter| !is_spellable(letter), "\u{fffd}").into(),
    }
}
