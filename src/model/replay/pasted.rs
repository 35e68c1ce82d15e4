//! What to do with pasted text. Where it can mean several things, the player chooses.

use engine::link::{self, Shared};
use engine::notation::{self, Mover};
use engine::{
    Board, Classic, Direction, Explain, Game, GameTypeRef, Goal, GoalError, Message,
    RecordingError, Registry, Size, msg, nmsg,
};

use super::timeline::Timeline;
use crate::i18n;

#[derive(Debug, PartialEq, Eq)]
pub enum Reading {
    Play(GameTypeRef, Board),
    Watch(Timeline),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Pasted {
    Certain(Reading),
    /// Nothing happens unless the player takes one of the choices, each of which has its label.
    Question {
        heading: Message,
        body: Message,
        choices: Vec<(Message, Reading)>,
    },
}

/// The game on the board, which settles what the text leaves open.
pub struct Context {
    pub registry: Registry,
    pub game_type: GameTypeRef,
    pub size: Size,
    /// Positions that the player may have copied to have them solved elsewhere.
    pub positions: Vec<Board>,
}

impl Context {
    pub fn of(game: &Game, registry: &Registry) -> Self {
        let start = game.puzzles()[game.current_puzzle()].start();
        Self {
            registry: registry.clone(),
            game_type: game.setup().game_type,
            size: game.board().size(),
            positions: vec![start.clone(), game.board().clone()],
        }
    }

    pub fn interpret(&self, text: &str) -> Result<Pasted, Message> {
        match link::read_text(text, &self.registry) {
            Ok(shared) => self.shared(shared),
            // Numbers that make no position may be the tiles to push.
            Err(error) => self.pushed_tiles(text).ok_or_else(|| error.message()),
        }
    }

    fn shared(&self, shared: Shared) -> Result<Pasted, Message> {
        match shared {
            Shared::Position(position) => self.position(position),
            Shared::Link(replay) => Ok(Pasted::Certain(Reading::Watch(Timeline::of_link(replay)))),
            Shared::Solution(start, moves) => match self.solution_of(&start, &moves) {
                Some(pasted) => Ok(pasted),
                None => self.watch(start, &moves).map(Pasted::Certain).map_err(|e| e.message()),
            },
            Shared::Moves(moves) => self.moves(&moves),
            Shared::Several { count, first } => self.first_of_several(count, *first),
        }
    }

    fn first_of_several(&self, count: usize, first: Shared) -> Result<Pasted, Message> {
        let choices = match self.shared(first)? {
            Pasted::Certain(play @ Reading::Play(..)) => vec![(msg!("Play the First"), play)],
            Pasted::Certain(watch) => vec![(msg!("Watch the First"), watch)],
            Pasted::Question { choices, .. } => choices,
        };
        Ok(Pasted::Question {
            heading: nmsg!("{n} Position", "{n} Positions", count),
            body: msg!("Only the first can be opened. For another, copy it alone."),
            choices,
        })
    }

    fn position(&self, position: Board) -> Result<Pasted, Message> {
        let reason = match Goal::reachable_from(self.game_type, &position) {
            Ok(goal) if *goal.board() == position => return Err(GoalError::AlreadySolved.message()),
            Ok(_) => return Ok(Pasted::Certain(Reading::Play(self.game_type, position))),
            Err(error) => error.message(),
        };
        let choices: Vec<_> = (self.registry.game_types_solving(&position))
            .filter(|&game_type| *Goal::of(game_type, &position).board() != position)
            .map(|game_type| {
                // Translators: the name is that of a game type, such as Snake
                let label = msg!("Play as {name}").nest("name", game_type.name());
                (label, Reading::Play(game_type, position.clone()))
            })
            .collect();
        if choices.is_empty() {
            return Err(reason);
        }
        let body = msg!("{reason}. As it is, it can reach the goal of another type.");
        let (heading, body) = (msg!("No Solution"), body.nest("reason", reason));
        Ok(Pasted::Question { heading, body, choices })
    }

    /// `None` unless `moves` solve `start`, as the tiles' moves or else as the gap's.
    fn solution_of(&self, start: &Board, moves: &[Direction]) -> Option<Pasted> {
        let solving = |mover: Mover| match self.watch(start.clone(), &mover.convert(moves)) {
            Ok(Reading::Watch(timeline)) if timeline.is_solved() => Some(Reading::Watch(timeline)),
            _ => None,
        };
        solving(Mover::Tiles).map(Pasted::Certain).or_else(|| {
            Some(Pasted::Question {
                heading: msg!("Moves of the Gap"),
                body: msg!(
                    "These moves solve the position only if they name the way the gap goes."
                ),
                choices: vec![(msg!("Watch the Solution"), solving(Mover::Gap)?)],
            })
        })
    }

    fn pushed_tiles(&self, text: &str) -> Option<Pasted> {
        self.positions.iter().find_map(|start| {
            let moves = notation::parse_moves_on(start, text, Mover::Tiles).ok()?;
            self.solution_of(start, &moves).filter(|_| !moves.is_empty())
        })
    }

    /// Moves alone solve a known position, lead away from a goal, or lead to one.
    fn moves(&self, moves: &[Direction]) -> Result<Pasted, Message> {
        if let Some(known) = self.positions.iter().find_map(|at| self.solution_of(at, moves)) {
            return Ok(known);
        }
        let mut choices = self.scrambles(moves);
        // Almost any walk ends in the corner of some type's goal, so other types come last.
        let others = self.registry.game_types().iter().filter(|_| choices.is_empty());
        let types = [&self.game_type].into_iter().chain(others);
        let sizes = extent(moves).into_iter().chain([self.size]);
        let solution = sizes
            .flat_map(|size| types.clone().map(move |&game_type| Goal::new(game_type, size)))
            .find_map(|goal| self.watch(link::start_of(&goal, moves).ok()?, moves).ok());
        choices.extend(solution.map(|reading| (msg!("Watch as a Solution"), reading)));

        let changes_type = |reading: &Reading| matches!(reading, Reading::Play(game_type, _) if *game_type != self.game_type);
        match &choices[..] {
            [] => Err(msg!("These moves solve no board; copy their position with them")),
            [(_, only)] if !changes_type(only) => Ok(Pasted::Certain(choices.remove(0).1)),
            _ => Ok(Pasted::Question {
                heading: msg!("What Are These Moves?"),
                body: msg!("A scramble leads away from the goal, and a solution leads to it."),
                choices,
            }),
        }
    }

    /// The games that `moves` make from the goal. Timers scramble the classic one, and name the
    /// way of the tiles or of the gap. From a corner, only one of the two is possible.
    fn scrambles(&self, moves: &[Direction]) -> Vec<(Message, Reading)> {
        let on = |size: Size| {
            let mut ways = [self.game_type, &Classic]
                .into_iter()
                .flat_map(|game_type| [Mover::Tiles, Mover::Gap].map(|mover| (game_type, mover)));
            let (game_type, position) = ways.find_map(|(game_type, mover)| {
                let goal = Goal::new(game_type, size);
                let mut position = goal.board().clone();
                position.play(mover.convert(moves)).ok()?;
                (position != *goal.board()).then_some((game_type, position))
            })?;
            // Translators: such as "Play the Scramble: Classic 4×4"
            let label = msg!("Play the Scramble: {name} {size}", size = i18n::size(size));
            Some((label.nest("name", game_type.name()), Reading::Play(game_type, position)))
        };
        // A walk that stays clear of the current board's far edges may be meant for a smaller one.
        let Some(extent) = extent(moves) else { return on(self.size).into_iter().collect() };
        let spans = extent.width() == self.size.width() || extent.height() == self.size.height();
        let side = extent.width().max(extent.height());
        match on(self.size) {
            Some(current) if spans || side < 3 => vec![current],
            current => on(Size::clamped(side, side)).into_iter().chain(current).collect(),
        }
    }

    fn watch(&self, start: Board, moves: &[Direction]) -> Result<Reading, RecordingError> {
        let mut end = start.clone();
        end.play(moves.iter().copied()).map_err(RecordingError::ImpossibleMove)?;
        Timeline::steady(link::type_of(&end, &self.registry), start, moves).map(Reading::Watch)
    }
}

/// The size of the rectangle that the gap travels. A shuffle or its solution takes it to every edge.
fn extent(moves: &[Direction]) -> Option<Size> {
    let span = |axis: fn((i32, i32)) -> i32| {
        let (mut at, mut low, mut high) = (0, 0, 0);
        for direction in moves {
            at += axis(direction.delta());
            (low, high) = (at.min(low), at.max(high));
        }
        high.abs_diff(low) as usize + 1
    };
    Size::new(span(|(_, columns)| columns), span(|(rows, _)| rows)).ok()
}

#[cfg(test)]
mod tests {
    use engine::Snake;

    use super::*;

    const START: &str = "1 2 3/0 4 6/7 5 8";

    /// The readings in words, each after its label if the player is asked.
    fn paste(game_type: GameTypeRef, known: &[&str], text: &str) -> Vec<String> {
        let positions = known.iter().map(|position| position.parse().unwrap()).collect();
        let registry = Registry::default();
        let context = Context { registry, game_type, size: Size::default(), positions };
        let described = |reading: &Reading| match reading {
            Reading::Play(game_type, position) => format!("{} {position}", game_type.id()),
            Reading::Watch(timeline) => format!("watch {}", timeline.position_at(0)),
        };
        match context.interpret(text) {
            Ok(Pasted::Certain(reading)) => vec![described(&reading)],
            Ok(Pasted::Question { choices, .. }) => {
                choices.iter().map(|(label, it)| format!("{label}? {}", described(it))).collect()
            }
            Err(reason) => vec![reason.to_string()],
        }
    }

    #[test]
    fn another_type_is_only_offered() {
        let loyd = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";
        assert_eq!(paste(&Classic, &[], loyd), [format!("Play as Snake? snake {loyd}")]);
        assert_eq!(paste(&Snake, &[], loyd), [format!("snake {loyd}")]);
        assert_eq!(paste(&Classic, &[], "1 2 3/6 5 4/7 0 8").len(), 2);
        assert_eq!(paste(&Classic, &[], "1 2/3 0"), ["This position is already solved"]);
    }

    #[test]
    fn a_scramble_is_played_however_it_is_spelled() {
        let position = "1 2 3 4/5 6 7 8/13 9 10 11/0 14 15 12";
        for text in ["D R3 U", "↓ →3 ↑", "\u{ffec} \u{ffeb}3 \u{ffea}", "U L3 D"] {
            assert_eq!(paste(&Classic, &[], text), [format!("classic {position}")], "{text}");
        }
        let in_snake = paste(&Snake, &[], "D R3 U");
        assert!(in_snake.contains(&format!("Play the Scramble: Classic 4×4? classic {position}")));
    }

    #[test]
    fn the_first_of_several_positions_is_offered() {
        let marathon = format!("{START};1 2 3/4 5 6/0 7 8");
        assert_eq!(paste(&Classic, &[], &marathon), [format!("Play the First? classic {START}")]);
    }

    #[test]
    fn a_scramble_of_another_size_is_played_on_that() {
        assert!(paste(&Classic, &[], "D4 R4")[0].starts_with("classic 0 1 2 3 4/"));
        let choices = paste(&Classic, &[], "D2 R2 U");
        assert_eq!(choices[0], "Play the Scramble: Classic 3×3? classic 4 1 2/0 5 3/7 8 6");
        assert!(choices[1].starts_with("Play the Scramble: Classic 4×4?"));
    }

    #[test]
    fn moves_that_are_a_scramble_and_a_solution_are_offered_as_both() {
        let choices = paste(&Classic, &[], "R D L U");
        assert!(choices[0].ends_with("? classic 1 2 3 4/5 6 7 8/9 10 12 15/13 14 11 0"));
        assert_eq!(choices[1..], ["Watch as a Solution? watch 3 1/2 0"]);
    }

    #[test]
    fn moves_solve_a_known_position_or_the_board_that_they_span() {
        for text in ["LUL", "4 5 8"] {
            assert_eq!(paste(&Classic, &[START], text), [format!("watch {START}")]);
        }
        assert_eq!(paste(&Classic, &[START], "R U L2"), ["watch 2 0 3/1 4 5"]);
        assert!(paste(&Classic, &[], "L60")[0].contains("solve no board"));
        assert!(paste(&Classic, &[], &format!("{START} R"))[0].contains("Move 1 is impossible"));
    }

    #[test]
    fn a_solution_in_moves_of_the_gap_is_named_as_one() {
        let offer = [format!("Watch the Solution? watch {START}")];
        assert_eq!(paste(&Classic, &[], &format!("{START}\nright, down, right")), offer);
        assert_eq!(paste(&Classic, &[START], "rdr"), offer);
    }
}
