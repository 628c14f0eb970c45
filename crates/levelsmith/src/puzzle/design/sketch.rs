//! Draws a program of a given length that has a chance of being the shortest for its own way.

use levelsmith_core::Stream;

use crate::puzzle::{Brief, Command, Program, Rules};

/// What a program is to be like.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    /// Every function is used and full.
    pub is_full: bool,
    pub has_jumps: bool,
    /// A function calls itself, if the rules allow it.
    pub is_endless: bool,
    /// A function may be nothing but walking. Such programs fit most easily, and are the dullest.
    pub may_stride: bool,
}

/// None if the draw does not fit the slots or the taste.
pub(super) fn draw(
    brief: &Brief,
    length: u32,
    taste: Taste,
    stream: &mut Stream,
) -> Option<Program> {
    let Taste { is_full, has_jumps: jumps, is_endless, may_stride } = taste;
    let (main_room, is_lit) = (brief.slots.sizes()[0], brief.rules == Rules::Lights);
    let mut functions: Vec<(u8, u32)> =
        brief.slots.functions().filter(|&(_, size)| size >= 2).collect();
    functions.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
    if is_lit && length >= 4 && !functions.is_empty() && (is_endless || main_room < 2) {
        return endless(functions[0], main_room, length, jumps, stream);
    }

    // A function pays for itself at about seven commands; more are taken if main cannot hold the rest.
    let mut count = if is_full {
        functions.len()
    } else {
        ((length + stream.below(if is_lit { 6 } else { 3 })) / 7).min(functions.len() as u32)
            as usize
    };
    while length > main_room + functions[..count].iter().map(|&(_, size)| size).sum::<u32>() {
        count = Some(count + 1).filter(|&count| count <= functions.len())?;
    }
    functions.truncate(count);
    let least_main =
        (length.isqrt() + count as u32).max(2 * count as u32 + stream.below(2)).min(main_room);
    functions.iter_mut().for_each(|(_, size)| *size = length.min(*size));
    let in_functions =
        |functions: &[(u8, u32)]| functions.iter().map(|&(_, size)| size).sum::<u32>();
    while count > 0 && in_functions(&functions) + least_main > length {
        let (_, longest) =
            functions.iter_mut().max_by_key(|(_, size)| *size).filter(|(_, size)| *size > 2)?;
        *longest -= 1;
    }

    let main_length = length - in_functions(&functions);
    let last = functions.iter().map(|&(function, _)| usize::from(function)).max().unwrap_or(0);
    let mut program = Program(vec![Vec::new(); 1 + last]);
    let mut main: Vec<Option<u8>> =
        functions.iter().cycle().take(2 * count).map(|&(function, _)| Some(function)).collect();
    main.truncate(main_length as usize);
    let call_chance = 0.5 + 0.4 * stream.share();
    while main.len() < main_length as usize {
        main.push(
            (count > 0 && stream.chance(call_chance))
                .then(|| functions[stream.below(count as u32) as usize].0),
        );
    }
    stream.shuffle(&mut main);
    for (index, &(function, size)) in functions.iter().enumerate() {
        let mut calls = vec![None; size as usize];
        if is_lit && index > 0 && stream.chance(0.5) {
            calls[stream.below(size) as usize] = Some(functions[0].0);
        }
        program.0[usize::from(function)] =
            fill(&calls, jumps, is_lit && (index == 0 || stream.chance(0.5)), stream);
    }
    program.0[0] = fill(&main, jumps, is_lit && (count == 0 || stream.chance(0.3)), stream);
    let is_stride = |body: &Vec<Command>| {
        body.len() > 2 && body.iter().all(|&command| command == Command::Walk)
    };
    let is_dull = !may_stride && program.0[1..].iter().any(is_stride);
    (!is_dull && (!is_full || program.uses_all(&brief.slots))).then_some(program)
}

/// A few commands, and then a function that ends by calling itself.
fn endless(
    (function, size): (u8, u32),
    main_room: u32,
    length: u32,
    jumps: bool,
    stream: &mut Stream,
) -> Option<Program> {
    let main_length = (1 + stream.below(3)).min(length - 3).max(length.saturating_sub(size));
    let ending_in_a_call = |length: u32| {
        (1..=length).map(|slot| (slot == length).then_some(function)).collect::<Vec<_>>()
    };
    let mut program = Program(vec![Vec::new(); 1 + usize::from(function)]);
    program.0[0] = fill(&ending_in_a_call(main_length), jumps, false, stream);
    program.0[usize::from(function)] =
        fill(&ending_in_a_call(length - main_length), jumps, true, stream);
    (main_length <= main_room).then_some(program)
}

/// Steps and turns in the slots that hold no call, with no turn after another, and `S` if it `switches`.
fn fill(calls: &[Option<u8>], jumps: bool, switches: bool, stream: &mut Stream) -> Vec<Command> {
    let has_calls = calls.iter().any(Option::is_some);
    let switch_at = switches.then(|| {
        if stream.chance(0.6) { calls.len() - 1 } else { stream.below(calls.len() as u32) as usize }
    });
    let switch_at = switch_at.and_then(|wanted| calls[..=wanted].iter().rposition(Option::is_none));
    let mut body: Vec<Command> = Vec::with_capacity(calls.len());
    for (index, call) in calls.iter().enumerate() {
        let may_turn = !body.last().is_some_and(|last| last.is_turn());
        body.push(match *call {
            Some(function) => Command::Call(function),
            None if switch_at == Some(index) => Command::Switch,
            None if switches && body.last() != Some(&Command::Switch) && stream.chance(0.12) => {
                Command::Switch
            }
            None if may_turn && stream.chance(if has_calls { 0.55 } else { 0.42 }) => {
                [Command::Left, Command::Right][stream.below(2) as usize]
            }
            None if jumps && stream.chance(0.35) => Command::Jump,
            None => Command::Walk,
        });
    }
    body
}
