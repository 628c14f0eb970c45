//! Puzzles as one HTML page to print: with empty slots to fill in, or with the answers.

use base64::prelude::{BASE64_STANDARD, Engine};
use html_escape::encode_text;
use levelsmith_core::robot::{Board, Rules, Void};
use levelsmith_core::{Level, Result};

use crate::{Options, View, cause, picture};

/// Empty slots are drawn up to this number; more are a line to write on.
const MOST_BOXES: u32 = 40;

const STYLE: &str = "body{font:11pt/1.35 system-ui,sans-serif;color:#262a3e;max-width:190mm;margin:8mm auto}\
h1{margin:0 0 2mm}h2{font-size:12pt;margin:0}h2 small{float:right;font-weight:400}p{margin:1.5mm 0}\
main{display:grid;grid-template-columns:1fr 1fr;gap:5mm;margin-top:5mm}\
section{break-inside:avoid;border:1px solid #aab;border-radius:3mm;padding:3mm;display:flex;flex-direction:column}\
img{max-width:100%;max-height:62mm;margin:auto}div{display:flex;flex-wrap:wrap;align-items:center;gap:.6mm;margin-top:1.2mm}\
div b{width:10mm;font-size:9pt}i{width:5.2mm;height:6.5mm;border:1px solid #667;border-radius:1mm;font-style:normal;font-weight:700;\
box-sizing:border-box;display:grid;place-items:center}u{flex:1;height:6.5mm;border-bottom:1px solid #667}@page{margin:10mm}";

/// A page of `levels`, which must be puzzles. With `answers`, each must state its solution.
pub fn worksheet(levels: &[Level], title: &str, answers: bool) -> Result<String> {
    let boards: Vec<Board> = levels.iter().map(Board::of).collect::<Result<_>>()?;
    let title = format!("{}{}", encode_text(title), if answers { ": answers" } else { "" });
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
    );
    if !answers {
        page += &format!(
            "<p>Name: ______________________________</p>\n<p>{}</p>\n",
            instructions(&boards)
        );
    }
    page += "<main>\n";
    for (number, (level, board)) in (1..).zip(levels.iter().zip(&boards)) {
        page += &section(number, level, board, answers)
            .map_err(|error| error.at(format!("puzzle {number}")))?;
    }
    Ok(page + "</main>\n</html>\n")
}

fn instructions(boards: &[Board]) -> String {
    let any = |pick: fn(&Board) -> bool| boards.iter().any(pick);
    let sentences = [
        (
            true,
            "The green arrow is the robot. Write one command in each slot; it runs Main from left to right.",
        ),
        (any(|board| board.brief.rules == Rules::Reach), "Bring it to the flag."),
        (
            any(|board| board.brief.rules == Rules::Lights),
            "Switch on every blue light: <b>S</b> switches the one underfoot on, or off again.",
        ),
        (true, "<b>W</b> walks one cube ahead. <b>L</b> and <b>R</b> turn left and right."),
        (
            any(|board| !board.is_flat()),
            "Small numbers are heights: the robot walks only on the level, and <b>J</b> jumps one up, or down.",
        ),
        (
            any(|board| board.brief.rules == Rules::Reach && !board.is_flat()),
            "On the way to a flag it jumps down at most two.",
        ),
        (true, "<b>1</b> runs function F1, <b>2</b> runs F2, and so on."),
        (
            any(|board| board.brief.rules == Rules::Reach),
            "On the way to a flag only Main may do that.",
        ),
        (any(|board| board.brief.void == Void::Loses), "Do not step off the board."),
        (true, "Par is the fewest commands that can win."),
    ];
    sentences
        .into_iter()
        .filter_map(|(applies, sentence)| applies.then_some(sentence))
        .collect::<Vec<_>>()
        .join(" ")
}

fn section(number: u32, level: &Level, board: &Board, answers: bool) -> Result<String> {
    let mut png = Vec::new();
    let options = Options { solution: answers, ..Options::scale(40).with_view(View::Tiles) };
    picture::puzzle::write(board, options, false, &mut png).map_err(cause)?;
    let note =
        |name: &str| level.blocks.get("pack").and_then(|pack| pack[name].as_str()).map(encode_text);
    let teaches = note("teaches").map(|idea| format!(": {idea}")).unwrap_or_default();
    let par = board.brief.par.map(|par| format!("<small>Par {par}</small>")).unwrap_or_default();
    let advice = note("advice")
        .filter(|_| !answers)
        .map(|advice| format!("<p>{advice}</p>"))
        .unwrap_or_default();
    let image = BASE64_STANDARD.encode(png);
    let mut html = format!(
        "<section><h2>Puzzle {number}{teaches}{par}</h2>{advice}<img alt=\"The board of puzzle {number}\" src=\"data:image/png;base64,{image}\">"
    );
    for (procedure, &size) in (0..).zip(board.brief.slots.sizes()).filter(|(_, size)| **size > 0) {
        let body = board
            .brief
            .solution
            .as_ref()
            .filter(|_| answers)
            .map_or(&[][..], |program| program.body(procedure));
        let slot = |index: usize| {
            format!("<i>{}</i>", body.get(index).map_or(' ', |command| command.symbol()))
        };
        let boxes: String =
            (0..if size <= MOST_BOXES { size as usize } else { body.len() }).map(slot).collect();
        let name = if procedure == 0 { "Main".into() } else { format!("F{procedure}") };
        html += &format!(
            "<div><b>{name}</b>{boxes}{}</div>",
            if size > MOST_BOXES && !answers { "<u></u>" } else { "" }
        );
    }
    Ok(html + "</section>\n")
}
