//! Boards as plain data, runs beat by beat, hints, packs and evolution.

use std::collections::HashSet;

use levelsmith::params::{Params, Setting, Value};
use levelsmith::puzzle::{
    self, Board, Brief, Cube, Effort, Evolution, Pack, Playback, Program, Slots, Solution,
};
use levelsmith::{Direction, Error, Generator, Point, Puzzle, Seed};
use levelsmith_bridge as bridge;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::crossing::{Result, from_json, to_json};
use crate::level::RawLevel;

/// The most tiles in the box round a board's cubes, all of which its level holds.
const MAX_AREA: u64 = 1 << 22;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainBoard {
    rules: String,
    void: Option<String>,
    slots: Option<Vec<u32>>,
    cubes: Vec<PlainCube>,
    start: PlainStart,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainCube {
    x: i32,
    y: i32,
    height: i32,
    target: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlainStart {
    x: i32,
    y: i32,
    facing: Direction,
}

impl PlainBoard {
    fn of(board: &Board) -> Self {
        let (brief, Point { x, y }) = (&board.brief, board.cube(board.start()).at);
        let cube = |&Cube { at: Point { x, y }, height, is_target }: &Cube| PlainCube {
            x,
            y,
            height,
            target: is_target,
        };
        Self {
            rules: brief.rules.name().into(),
            void: Some(brief.void.name().into()),
            slots: Some(brief.slots.sizes().into()),
            cubes: board.cubes().iter().map(cube).collect(),
            start: PlainStart { x, y, facing: Board::facing(board.start()) },
            par: brief.par,
            solution: brief.solution.as_ref().map(Program::to_string),
        }
    }

    fn into_board(self) -> levelsmith::Result<Board> {
        let blame = |name: &'static str| move |e: Error| e.at(format!("`{name}`")).blaming(name);
        let usual = Brief::new(self.rules.parse().map_err(blame("rules"))?);
        let void = self.void.map(|void| void.parse()).transpose().map_err(blame("void"))?;
        let slots = self.slots.map(Slots::new).transpose().map_err(blame("slots"))?;
        let brief = Brief {
            rules: usual.rules,
            void: void.unwrap_or(usual.void),
            slots: slots.unwrap_or(usual.slots),
            par: self.par,
            solution: self.solution.map(|s| s.parse()).transpose().map_err(blame("solution"))?,
        };
        let (mut cubes, mut taken) = (Vec::new(), HashSet::new());
        for PlainCube { x, y, height, target } in self.cubes {
            let at = Point::new(x, y);
            if x.unsigned_abs().max(y.unsigned_abs()) > 1_000_000 {
                return Err(Error::input(format!("the cube at {at} is past 1,000,000")));
            } else if !taken.insert(at) {
                return Err(Error::input(format!("there are two cubes at {at}")));
            }
            cubes.push(Cube { at, height, is_target: target });
        }
        let PlainStart { x, y, facing } = self.start;
        let board = Board::new(cubes, Point::new(x, y), facing, brief)?;
        let (_, size) = board.bounds();
        if size.area() > MAX_AREA || size.width.max(size.height) > Board::MAX_CUBES as u32 {
            return Err(Error::input(format!("the cubes are too far apart: they span {size}")));
        }
        Ok(board)
    }
}

#[wasm_bindgen(js_name = boardOf)]
pub fn board_of(level: &RawLevel) -> Result<String> {
    Ok(to_json(&PlainBoard::of(&Board::of(&level.0)?)))
}

#[wasm_bindgen(js_name = fromBoard)]
pub fn from_board(board: &str) -> Result<RawLevel> {
    let level = from_json::<PlainBoard>(board)?.into_board()?.to_level();
    // Terms that contradict each other are refused as in a file.
    Brief::of(&level)?;
    Ok(RawLevel(level))
}

#[wasm_bindgen(js_name = commandsOf)]
pub fn commands_of(level: &RawLevel) -> Result<String> {
    Ok(Program(puzzle::palette(&Board::of(&level.0)?)).to_string())
}

#[wasm_bindgen]
pub fn playback(level: &RawLevel, program: &str) -> Result<String> {
    let (board, program) = (Board::of(&level.0)?, program.parse()?);
    let run = board.run(&program)?;
    let fields = bridge::run_fields(&board, &program, &run);
    Ok(to_json(&(fields, Playback::of(&board, &program, &run))))
}

#[wasm_bindgen]
pub fn shortest(level: &RawLevel, work: f64) -> Result<String> {
    let board = Board::of(&level.0)?;
    let solution = puzzle::solve(&board, &Effort::work(work as u64))?;
    let mut fields = bridge::solution_fields(&board, &solution, None);
    fields["programs"] = json!(solution.programs);
    Ok(fields.to_string())
}

#[wasm_bindgen(js_name = hintToward)]
pub fn hint_toward(level: &RawLevel, attempt: &str, programs: Vec<String>) -> Result<String> {
    let (board, mut solution) = (Board::of(&level.0)?, Solution::default());
    for text in programs {
        let program: Program = text.parse()?;
        if !board.is_won_by(&program) {
            return Err(Error::input(format!("the program {program} does not win")).into());
        }
        solution.programs.push(program);
    }
    solution.par = solution.programs.iter().map(Program::length).min();
    solution.programs.retain(|program| Some(program.length()) == solution.par);
    Ok(to_json(&puzzle::hint(&board, &solution, &attempt.parse()?)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackSettings {
    count: Option<u32>,
    rules: Option<Value>,
    height: Option<u32>,
    tutorials: Option<bool>,
}

/// The pack's file of JSON Lines.
#[wasm_bindgen]
pub fn pack(settings: &str, seed: u64) -> Result<Vec<u8>> {
    let (PackSettings { count, rules, height, tutorials }, usual) =
        (from_json(settings)?, Pack::default());
    let rules = rules.as_ref().map(Setting::from_value).transpose();
    let pack = Pack {
        count: count.unwrap_or(usual.count),
        rules: rules.map_err(|error| error.at("`rules`").blaming("rules"))?.unwrap_or(usual.rules),
        height: height.unwrap_or(usual.height),
        tutorials: tutorials.unwrap_or(usual.tutorials),
    };
    let (format, mut file) = (bridge::format("jsonl")?, Vec::new());
    for level in pack.generate(Seed(seed))? {
        file.extend(bridge::export(&level, format, &Default::default(), None)?.bytes);
    }
    Ok(file)
}

#[wasm_bindgen]
pub struct RawEvolution(Evolution);

#[wasm_bindgen]
impl RawEvolution {
    #[wasm_bindgen(constructor)]
    pub fn new(preset: &str, params: &str, seed: u64) -> Result<Self> {
        let params = Puzzle::preset(preset)?.with(&from_json(params)?)?;
        Ok(Self(Evolution::new(&params, Seed(seed))?))
    }

    #[wasm_bindgen(js_name = termNames)]
    pub fn term_names(&self) -> String {
        to_json(&self.0.term_names())
    }

    pub fn breed(&mut self) -> Option<String> {
        self.0.next().map(|generation| to_json(&generation))
    }

    pub fn champion(&self) -> Option<String> {
        self.0.champion().map(|(board, _)| to_json(&PlainBoard::of(&board)))
    }
}
