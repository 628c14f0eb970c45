//! Playtests. A study crosses as the text of its file.

use levelsmith_lab::playtest::{self, Design, Game, Invitation, Results, Study};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, to_json};
use crate::level::RawLevel;

#[wasm_bindgen(js_name = studyFile)]
pub fn study_file(bytes: &[u8]) -> Result<String> {
    Ok(Design::read(bytes)?.to_json()?)
}

#[wasm_bindgen(js_name = resultsFile)]
pub fn results_file(bytes: &[u8]) -> Result<String> {
    Ok(Results::read(bytes)?.to_json())
}

#[wasm_bindgen]
pub fn blind(level: &RawLevel) -> Result<RawLevel> {
    Ok(RawLevel(playtest::blind(&level.0)?))
}

#[wasm_bindgen(js_name = blindThumbnail)]
pub fn blind_thumbnail(level: &RawLevel) -> Result<Vec<u8>> {
    Ok(playtest::thumbnail(&playtest::blind(&level.0)?)?)
}

#[wasm_bindgen]
pub fn invite(study: &[u8]) -> Result<String> {
    let study = Study::read(study)?;
    let (id, warnings, orders) = (study.id(), study.warnings(), study.orders());
    let codes = study.invitations()?;
    Ok(json!({"id": id, "warnings": warnings, "orders": orders, "codes": codes}).to_string())
}

/// The invitation, and the game of each tutorial and then of each level.
#[wasm_bindgen(js_name = openInvitation)]
pub fn open_invitation(code: &str) -> Result<String> {
    let invitation = Invitation::open(code)?;
    let tasks = invitation.tutorials.iter().chain(&invitation.levels);
    let games: Vec<_> = tasks.map(|task| Game::of(&task.level)).collect();
    Ok(to_json(&(&invitation, games)))
}

/// Results files on their way to a report. Two may have one name.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawReturns(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl RawReturns {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    pub fn report(&self, study: &[u8]) -> Result<String> {
        let study = Study::read(study)?;
        let report = study.report(self.0.iter().map(|(name, bytes)| (&**name, &**bytes)));
        Ok(to_json(&(&report, report.to_html()?)))
    }
}
