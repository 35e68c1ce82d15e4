//! Recordings as bytes: about two for each move.
//!
//! Everything is a LEB128 number. Each puzzle is its width, its height, its cells in reading order,
//! its number of moves, and then for each move `4 × milliseconds since the last + direction`.

use engine::{Board, Direction, Millis, Recording, Size};

const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// Gives `None` for no puzzles at all.
pub fn pack(puzzles: &[Recording]) -> Option<Vec<u8>> {
    if puzzles.is_empty() {
        return None;
    }

    let mut bytes = Vec::new();
    for puzzle in puzzles {
        let start = puzzle.start();
        put(&mut bytes, start.size().width().into());
        put(&mut bytes, start.size().height().into());
        for cell in start.cells() {
            put(&mut bytes, cell.map_or(0, |tile| tile.number().into()));
        }

        put(&mut bytes, puzzle.moves().len() as u128);
        let mut previous = 0;
        for step in puzzle.moves() {
            let code = DIRECTIONS.iter().position(|&direction| direction == step.direction)?;
            put(&mut bytes, u128::from(step.at - previous) * 4 + code as u128);
            previous = step.at;
        }
    }
    Some(bytes)
}

fn put(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Gives `None` for bytes that [`pack`] did not write.
pub fn unpack(mut bytes: &[u8]) -> Option<Vec<Recording>> {
    let mut puzzles = Vec::new();
    while !bytes.is_empty() {
        puzzles.push(unpack_puzzle(&mut bytes)?);
    }
    Some(puzzles)
}

fn unpack_puzzle(bytes: &mut &[u8]) -> Option<Recording> {
    let size = Size::new(take(bytes)?, take(bytes)?).ok()?;
    let numbers: Vec<usize> = (0..size.area()).map(|_| take(bytes)).collect::<Option<_>>()?;
    let start = Board::from_numbers(size, &numbers).ok()?;

    let mut directions = Vec::new();
    let mut times = Vec::new();
    let mut clock: Millis = 0;
    for _ in 0..take::<usize>(bytes)? {
        let step: u128 = take(bytes)?;
        clock = clock.checked_add((step / 4).try_into().ok()?)?;
        directions.push(DIRECTIONS[(step % 4) as usize]);
        times.push(clock);
    }
    Recording::new(start, &directions, &times).ok()
}

fn take<T: TryFrom<u128>>(bytes: &mut &[u8]) -> Option<T> {
    let mut number = 0;
    for shift in (0..70).step_by(7) {
        let byte = bytes.split_off_first()?;
        number |= u128::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return number.try_into().ok();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), ..Default::default() })]

        #[test]
        fn recordings_come_back_and_cut_ones_do_not(mut times in any::<[Millis; 3]>()) {
            times.sort();
            let moves = [Direction::Right, Direction::Down, Direction::Left];
            let puzzle = Recording::new("1 2/3 0".parse().unwrap(), &moves, &times).unwrap();
            let puzzles = vec![puzzle.clone(), puzzle];
            let bytes = pack(&puzzles).unwrap();
            prop_assert_eq!(unpack(&bytes), Some(puzzles));
            prop_assert_eq!(unpack(&bytes[..bytes.len() - 1]), None);
        }
    }
}
