//! All that a player is given, packed to fit in a link.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};
use levelsmith::wording::thousands;
use levelsmith::{Error, Level, Result};
use serde::{Deserialize, Serialize};

use super::design::{MAX_PLAYERS, verify_terms};
use super::file::{self, embedded};
use super::order::order;

const KIND: &str = "invitation";

/// The most characters. Firefox opens no address of more than 1,048,576.
const MAX_LENGTH: usize = 1_000_000;

/// The most characters in the invitations of all players together.
const MAX_TOTAL: usize = 100_000_000;

/// One level, as a player gets it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    /// What results call it.
    pub id: String,
    /// What a tutorial tells the player.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub advice: String,
    /// It has been through [`blind`](super::blind()).
    #[serde(with = "embedded")]
    pub level: Level,
}

/// One player's part in a study.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Invitation {
    /// The study's id.
    pub study: String,
    /// The player's number, from 1.
    pub player: u32,
    /// The most seconds on one level.
    pub cap: u32,
    /// In the order of play.
    pub tutorials: Vec<Task>,
    /// In this player's order of play.
    pub levels: Vec<Task>,
}

/// What is the same for all players. A code is a player's number, a dot, and this, packed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Parcel {
    playtest: String,
    format: u32,
    study: String,
    cap: u32,
    tutorials: Vec<Task>,
    levels: Vec<Task>,
}

pub(super) fn codes(
    study: &str,
    cap: u32,
    tutorials: Vec<Task>,
    levels: Vec<Task>,
    players: u32,
) -> Result<Vec<String>> {
    let (playtest, format) = file::head(KIND);
    let parcel = Parcel { playtest, format, study: study.into(), cap, tutorials, levels };
    let (json, mut packed) =
        (serde_json::to_vec(&parcel).expect("blinded levels are plain data"), Vec::new());
    file::refuse_size(json.len()).map_err(|error| error.at("the invitation"))?;
    ZlibEncoder::new(&json[..], Compression::best())
        .read_to_end(&mut packed)
        .expect("it is in memory");
    let (text, limit) = (BASE64.encode(packed), MAX_LENGTH.min(MAX_TOTAL / players as usize));
    if text.len() > limit {
        let [length, limit] = [text.len(), limit].map(|length| thousands(length as u64));
        return Err(Error::input(format!(
            "each link would have {length} characters, beyond the limit of {limit}"
        ))
        .with_help("use fewer or smaller levels")
        .blaming("levels"));
    }
    Ok((1..=players).map(|player| format!("{player}.{text}")).collect())
}

impl Invitation {
    /// Unpacks one of a study's [`invitations`](super::Study::invitations). Line breaks and
    /// spaces, which mail programs add, do no harm.
    pub fn open(code: &str) -> Result<Self> {
        let (player, json) = unpack(code).ok_or_else(|| {
            Error::input("this invitation is cut off or damaged")
                .with_help("copy the whole link, or ask for the invitation as a file")
        })?;
        let Parcel { study, cap, tutorials, levels, .. } = file::read(&json, KIND)?;
        verify_terms(cap, tutorials.len(), levels.len(), 2)?;
        let levels = order(levels.len(), player).into_iter().map(|place| levels[place].clone());
        Ok(Self { study, player, cap, tutorials, levels: levels.collect() })
    }
}

fn unpack(code: &str) -> Option<(u32, Vec<u8>)> {
    let (player, text) = code.split_once('.').filter(|_| code.len() <= 2 * MAX_LENGTH)?;
    let player =
        player.trim().parse().ok().filter(|player| (1..=MAX_PLAYERS as u32).contains(player))?;
    let (packed, mut json) =
        (BASE64.decode(text.split_whitespace().collect::<String>()).ok()?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(file::MAX_BYTES as u64 + 1).read_to_end(&mut json).ok()?;
    Some((player, json))
}
