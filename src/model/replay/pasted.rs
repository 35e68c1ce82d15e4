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
            Shared::Solution(start, moves) => self.moves_from(start, &moves),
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

        let mut choices = Vec::new();
        for game_type in self.registry.game_types_solving(&position) {
            if *Goal::of(game_type, &position).board() != position {
                // Translators: the name is that of a game type, such as Snake
                let label = msg!("Play as {name}").nest("name", game_type.name());
                choices.push((label, Reading::Play(game_type, position.clone())));
            }
        }
        if choices.is_empty() {
            return Err(reason);
        }

        let body = msg!("{reason}. As it is, it can reach the goal of another type.");
        Ok(Pasted::Question {
            heading: msg!("No Solution"),
            body: body.nest("reason", reason),
            choices,
        })
    }

    /// Moves that come with their position are played even if they do not solve it.
    fn moves_from(&self, start: Board, moves: &[Direction]) -> Result<Pasted, Message> {
        if let Some(solution) = self.solution_of(&start, moves) {
            return Ok(solution);
        }
        let reading = self.watch(start, moves).map_err(|error| error.message())?;
        Ok(Pasted::Certain(reading))
    }

    /// `None` unless `moves` solve `start`, as the tiles' moves or else as the gap's.
    fn solution_of(&self, start: &Board, moves: &[Direction]) -> Option<Pasted> {
        let solving = |mover: Mover| match self.watch(start.clone(), &mover.convert(moves)) {
            Ok(Reading::Watch(timeline)) if timeline.is_solved() => Some(Reading::Watch(timeline)),
            _ => None,
        };
        if let Some(reading) = solving(Mover::Tiles) {
            return Some(Pasted::Certain(reading));
        }

        let reading = solving(Mover::Gap)?;
        Some(Pasted::Question {
            heading: msg!("Moves of the Gap"),
            body: msg!("These moves solve the position only if they name the way the gap goes."),
            choices: vec![(msg!("Watch the Solution"), reading)],
        })
    }

    /// The numbers of the tiles to push, if they solve a known position.
    fn pushed_tiles(&self, text: &str) -> Option<Pasted> {
        self.positions.iter().find_map(|start| {
            let moves = notation::parse_moves_on(start, text, Mover::Tiles).ok()?;
            if moves.is_empty() {
                return None;
            }
            self.solution_of(start, &moves)
        })
    }

    /// Moves alone solve a known position, lead away from a goal, or lead to one.
    fn moves(&self, moves: &[Direction]) -> Result<Pasted, Message> {
        if let Some(known) = self.positions.iter().find_map(|at| self.solution_of(at, moves)) {
            return Ok(known);
        }

        let mut choices = self.scrambles(moves);
        let mut game_types = vec![self.game_type];
        // Almost any walk ends in the corner of some type's goal, so other types are a last resort.
        if choices.is_empty() {
            game_types.extend(self.registry.game_types());
        }
        if let Some(reading) = self.leading_to_a_goal(moves, &game_types) {
            choices.push((msg!("Watch as a Solution"), reading));
        }

        let changes_type = |reading: &Reading| match reading {
            Reading::Play(game_type, _) => *game_type != self.game_type,
            Reading::Watch(_) => false,
        };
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

    /// The moves as a solution, on the board that they span or else on the current one.
    fn leading_to_a_goal(
        &self,
        moves: &[Direction],
        game_types: &[GameTypeRef],
    ) -> Option<Reading> {
        for size in extent(moves).into_iter().chain([self.size]) {
            for &game_type in game_types {
                if let Ok(start) = link::start_of(&Goal::new(game_type, size), moves)
                    && let Ok(reading) = self.watch(start, moves)
                {
                    return Some(reading);
                }
            }
        }
        None
    }

    /// The games that `moves` make from the goal, on each size that they may be meant for.
    fn scrambles(&self, moves: &[Direction]) -> Vec<(Message, Reading)> {
        let on_current = self.scramble(moves, self.size);
        let Some(extent) = extent(moves) else { return on_current.into_iter().collect() };

        // A walk that stays clear of the current board's far edges may be meant for a smaller one.
        let spans = extent.width() == self.size.width() || extent.height() == self.size.height();
        let side = extent.width().max(extent.height());
        let is_for_current = on_current.is_some() && (spans || side < 3);

        let mut scrambles = Vec::new();
        if !is_for_current {
            scrambles.extend(self.scramble(moves, Size::clamped(side, side)));
        }
        scrambles.extend(on_current);
        scrambles
    }

    /// Timers scramble the classic goal, and name the way of the tiles or of the gap. From a
    /// corner, only one of the two is possible.
    fn scramble(&self, moves: &[Direction], size: Size) -> Option<(Message, Reading)> {
        for game_type in [self.game_type, &Classic] {
            let goal = Goal::new(game_type, size);
            for mover in [Mover::Tiles, Mover::Gap] {
                let mut position = goal.board().clone();
                if position.play(mover.convert(moves)).is_ok() && position != *goal.board() {
                    // Translators: such as "Play the Scramble: Classic 4×4"
                    let label = msg!("Play the Scramble: {name} {size}", size = i18n::size(size));
                    let label = label.nest("name", game_type.name());
                    return Some((label, Reading::Play(game_type, position)));
                }
            }
        }
        None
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
        let mut at = 0;
        let mut low = 0;
        let mut high = 0;
        for direction in moves {
            at += axis(direction.delta());
            low = at.min(low);
            high = at.max(high);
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
