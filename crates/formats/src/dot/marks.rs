//! The marks in a label: letters such as `k`, and spelt-out ones such as `needs:piece*3`.

use std::num::NonZeroU32;

use levelsmith_core::level::{Item, Need, SwitchState};
use levelsmith_core::{Error, Result};
use percent_encoding::{percent_decode_str, percent_encode_byte};

/// The item that the mark `I` stands for.
const KEY_ITEM: &str = "key-item";

const MAX_COUNT: u32 = 100_000;

const ROOM_VERBS: [&str; 3] = ["has", "brings", "flips"];
const EDGE_VERBS: [&str; 3] = ["needs", "spends", "when"];

pub(super) enum RoomMark {
    Start,
    Goal,
    Has(String, NonZeroU32),
    Brings(String, NonZeroU32),
    Flips(String),
    Scenery,
}

pub(super) enum EdgeMark {
    Shut,
    /// A letter. If its item is kept and lies nowhere, it is taken as brought.
    Letter(Need),
    Needs(Need),
    When(SwitchState),
    Scenery,
}

/// The marks of a label, which commas and line breaks part.
pub(super) fn split(label: &str) -> impl Iterator<Item = &str> {
    // After a backslash comes a line break, or Graphviz's stand-in for a name.
    let lines = label.split('\\').enumerate().map(|(index, line)| match index {
        0 => line,
        _ => line.strip_prefix(['n', 'l', 'r', 'N', 'E', 'G']).unwrap_or(line),
    });
    lines
        .flat_map(|line| line.split([',', '\n', '\r']))
        .map(str::trim)
        .filter(|mark| !mark.is_empty())
}

impl RoomMark {
    pub fn of(mark: &str) -> Result<Self> {
        if let Some(item) = item_of_letter(mark) {
            return Ok(Self::Has(item, NonZeroU32::MIN));
        }
        Ok(match verb_of(mark, ROOM_VERBS, "an edge")? {
            Some(("has", rest)) => counted(rest).map(|(item, count)| Self::Has(item, count))?,
            Some(("brings", rest)) => {
                counted(rest).map(|(item, count)| Self::Brings(item, count))?
            }
            Some((_, switch)) => Self::Flips(name(switch)?),
            None if mark == "s" => Self::Start,
            None if mark == "t" => Self::Goal,
            None => Self::Scenery,
        })
    }
}

impl EdgeMark {
    pub fn of(mark: &str) -> Result<Self> {
        if let Some(item) = item_of_letter(mark) {
            return Ok(Self::Letter(Need { item, count: NonZeroU32::MIN, spends: mark == "k" }));
        }
        Ok(match verb_of(mark, EDGE_VERBS, "a room")? {
            Some(("when", state)) => {
                let negated = state.strip_prefix('!');
                let switch = name(negated.unwrap_or(state))?;
                Self::When(SwitchState { switch, is: negated.is_none() })
            }
            Some((verb, rest)) => {
                let (item, count) = counted(rest)?;
                Self::Needs(Need { item, count, spends: verb == "spends" })
            }
            None if mark == "s" => Self::Shut,
            None => Self::Scenery,
        })
    }
}

fn item_of_letter(mark: &str) -> Option<String> {
    match mark.as_bytes() {
        b"k" => Some(Item::SmallKey.name()),
        b"K" => Some(Item::BossKey.name()),
        b"I" => Some(KEY_ITEM.into()),
        [b'S', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => {
            Some(mark.into())
        }
        _ => None,
    }
}

/// The verb of a spelt-out mark, and the rest. What is nearly a mark is refused: as scenery it
/// would change the verdict in silence. Verbs that are not `fitting` belong on `other`.
fn verb_of<'a>(
    mark: &'a str,
    fitting: [&'static str; 3],
    other: &str,
) -> Result<Option<(&'static str, &'a str)>> {
    let words = || mark.split([' ', '\t', ';', '+', '&', '/', '|']).filter(|word| !word.is_empty());
    let is_letter = |word| matches!(word, "s" | "t") || item_of_letter(word).is_some();
    if words().count() > 1
        && words().all(|word| {
            is_letter(word) || word.find(':').is_some_and(|colon| colon + 1 < word.len())
        })
    {
        return Err(Error::input(format!("`{mark}` is several marks in one"))
            .with_help("part marks by commas"));
    }
    if let Some(count) = mark
        .strip_prefix('k')
        .map(|count| count.trim_start_matches(['*', 'x', ' ']))
        .filter(|count| count.parse::<u32>().is_ok())
    {
        return Err(Error::input(format!("`{mark}` is no mark")).with_help(format!(
            "did you mean `{}:k*{count}`?",
            if fitting == ROOM_VERBS { "has" } else { "spends" }
        )));
    }
    let Some((typed, rest)) = mark.split_once(':') else { return Ok(None) };
    let typed = typed.trim().to_lowercase();
    let mut verbs = ROOM_VERBS.into_iter().chain(EDGE_VERBS);
    match verbs.find(|verb| strsim::osa_distance(&typed, verb) <= 1) {
        None => Ok(None),
        Some(verb) if verb != typed => Err(Error::unknown("mark", &typed, [verb])),
        Some(verb) if fitting.contains(&verb) => Ok(Some((verb, rest.trim()))),
        Some(verb) => Err(Error::input(format!("`{verb}:` belongs on {other}"))
            .with_help(format!("here, use `{}:`", fitting.join(":`, `")))),
    }
}

fn counted(text: &str) -> Result<(String, NonZeroU32)> {
    let (item, count) = text.split_once('*').unwrap_or((text, "1"));
    match count.trim().parse::<NonZeroU32>() {
        Ok(count) if count.get() <= MAX_COUNT => Ok((name(item)?, count)),
        _ => Err(Error::input(format!("the count in `{text}` must be from 1 to {MAX_COUNT}"))),
    }
}

fn name(text: &str) -> Result<String> {
    match text.trim() {
        "" => {
            Err(Error::input("a mark lacks its name").with_help("write it as in `needs:red-key`"))
        }
        name => Ok(item_of_letter(name)
            .unwrap_or_else(|| percent_decode_str(name).decode_utf8_lossy().into())),
    }
}

/// The letter that stands for `item`, if any does.
pub(super) fn letter_of(item: &str) -> Option<&str> {
    ["k", "K", "I", item].into_iter().find(|letter| item_of_letter(letter).as_deref() == Some(item))
}

/// A mark with a verb. What would break it up is written as `%` and its bytes in hex.
pub(super) fn spelt(verb: &str, name: &str, count: usize) -> String {
    let mut mark = String::from(verb);
    for letter in name.chars() {
        match (letter.is_alphanumeric() || "-_.".contains(letter))
            && !["k", "K", "I"].contains(&name)
        {
            true => mark.push(letter),
            false => mark.extend(letter.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte)),
        }
    }
    // No file can spell an empty name, and no other name is likely to be this one.
    mark += if name.is_empty() { "%00" } else { "" };
    if count == 1 { mark } else { format!("{mark}*{count}") }
}
