//! Gives the solves of a file their sessions and their turns in the history.

use std::collections::HashMap;

use super::batch::Batch;
use super::matching::Pairing;
use super::row::{Row, group_by};
use super::targets::Targets;
use crate::turn::{self, ORDER_OF_PLAY, Turn};
use crate::{Result, SessionId, SolveId, Store};

/// Turns below this, which is a moment early in 1970, only count undated solves.
const END_OF_UNDATED_TURNS: Turn = 1 << 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub session: Option<SessionId>,
    pub turn: Turn,
}

pub struct Placing {
    /// For each row of the file, where it goes if it is new.
    pub places: Vec<Place>,
    /// The stored solves that change their place.
    pub moved: Vec<(SolveId, Place)>,
    /// The sessions that are empty once those have moved.
    pub emptied: Vec<SessionId>,
}

/// A solve that is in one session after the import.
struct Member {
    /// The index of its row, if the file has it.
    row: Option<usize>,
    /// Its id and its place so far, if it is stored.
    stored: Option<(SolveId, Place)>,
    /// The last solve before it, or itself, that both the file and the history have in the session.
    /// These are counted from 1 in the file's order.
    anchor: usize,
    is_anchor: bool,
    turn: Turn,
}

/// Adds the sessions that are new, and works out the rest without writing it.
pub fn place(store: &Store, batch: &Batch, pairing: &Pairing, import: i64) -> Result<Placing> {
    // Undated solves follow those that the history has already, and do not mingle with them.
    let shift = if batch.has_own_turns { 0 } else { last_undated_turn(store)? };
    let own_place = |row: &Row| {
        let is_undated = row.day.is_none() && row.turn < END_OF_UNDATED_TURNS;
        Place { session: None, turn: if is_undated { row.turn + shift } else { row.turn } }
    };
    let places = batch.rows.iter().map(own_place).collect();
    let mut placing = Placing { places, moved: Vec::new(), emptied: Vec::new() };

    let targets = Targets::find(store, batch, pairing, import)?;
    let target_of = |at: usize| targets.of_file.get(&batch.rows[at].session?).copied();
    for mut rows in group_by(0..batch.rows.len(), target_of) {
        let Some(target) = target_of(rows[0]) else {
            placing.place_without_session(batch, pairing, &rows);
            continue;
        };
        rows.sort_by_key(|&at| batch.rows[at].turn);
        placing.place_in_session(store, batch, pairing, &rows, &targets.parts_of(target))?;
    }
    placing.emptied = targets.joined.into_keys().collect();
    Ok(placing)
}

fn last_undated_turn(store: &Store) -> Result<Turn> {
    let query = "SELECT max(turn) FROM solves WHERE day IS NULL AND turn < ?
                 AND category IN (SELECT id FROM categories) AND practice IN (0, 1)";
    Ok(store.number(query, [END_OF_UNDATED_TURNS])?.unwrap_or(0).max(0))
}

/// The turn of a stored solve, in the light of its row. Turns only ever grow, so that two histories
/// which import each other end up with the same ones.
fn best_turn(batch: &Batch, row: &Row, stored: &Row) -> Turn {
    let brings_moment = row.moment().is_some() && stored.moment().is_none();
    if batch.has_own_turns || brings_moment { stored.turn.max(row.turn) } else { stored.turn }
}

impl Placing {
    fn place_without_session(&mut self, batch: &Batch, pairing: &Pairing, rows: &[usize]) {
        for &at in rows {
            let Some(stored) = pairing.partner(at) else { continue };
            let turn = best_turn(batch, &batch.rows[at], stored);
            if stored.session.is_none() && turn != stored.turn {
                self.moved.push((stored.id, Place { session: None, turn }));
            }
        }
    }

    /// Weaves the file's `rows` and the solves of the stored sessions `parts` into the first of
    /// those sessions. The solves that both sides have hold the two orders together, and between two
    /// such anchors the others go by their turns.
    fn place_in_session(
        &mut self,
        store: &Store,
        batch: &Batch,
        pairing: &Pairing,
        rows: &[usize],
        parts: &[SessionId],
    ) -> Result<()> {
        let mut members = self.members_from_file(batch, pairing, rows, parts);
        let stays = |member: &Member| {
            member.is_anchor && member.stored.is_some_and(|(_, old)| old.turn == member.turn)
        };
        if parts.len() == 1 && members.iter().all(stays) {
            return Ok(());
        }

        let anchors: HashMap<SolveId, usize> = (members.iter())
            .filter(|member| member.is_anchor)
            .filter_map(|member| Some((member.stored?.0, member.anchor)))
            .collect();
        for &part in parts {
            members.extend(members_from_history(store, part, &anchors)?);
        }
        members.sort_by_key(|member| (member.anchor, !member.is_anchor, member.turn));

        let mut previous = None;
        for member in members {
            // Two computers may have given two solves one turn, which is no reason to move either.
            let is_tie = batch.has_own_turns && previous == Some(member.turn);
            let turn = if is_tie { member.turn } else { turn::after(previous, member.turn) };
            previous = Some(turn);

            let place = Place { session: Some(parts[0]), turn };
            match (member.stored, member.row) {
                (Some((id, old)), _) if old != place => self.moved.push((id, place)),
                (None, Some(at)) => self.places[at] = place,
                _ => {}
            }
        }
        Ok(())
    }

    /// A row whose solve is stored in some other session stays there, and is no member.
    fn members_from_file(
        &self,
        batch: &Batch,
        pairing: &Pairing,
        rows: &[usize],
        parts: &[SessionId],
    ) -> Vec<Member> {
        let mut members = Vec::new();
        let mut anchor = 0;
        for &at in rows {
            let partner = pairing.partner(at);
            let mut member = Member {
                row: Some(at),
                stored: partner.map(|old| (old.id, Place { session: old.session, turn: old.turn })),
                anchor,
                is_anchor: false,
                turn: self.places[at].turn,
            };
            if let Some(stored) = partner
                && let Some(session) = stored.session
            {
                if !parts.contains(&session) {
                    continue;
                }
                anchor += 1;
                member.anchor = anchor;
                member.is_anchor = true;
                member.turn = best_turn(batch, &batch.rows[at], stored);
            }
            members.push(member);
        }
        members
    }
}

/// The solves of a stored session that the file lacks.
fn members_from_history(
    store: &Store,
    session: SessionId,
    anchors: &HashMap<SolveId, usize>,
) -> Result<Vec<Member>> {
    let query = format!("SELECT id, turn FROM solves WHERE session = ? ORDER BY {ORDER_OF_PLAY}");
    let mut statement = store.db.prepare_cached(&query)?;
    let solves = statement.query_map([session.0], |row| {
        Ok((SolveId(row.get(0)?), turn::within_limits(row.get(1).unwrap_or(0))))
    })?;
    let solves: Vec<(SolveId, Turn)> = solves.collect::<Result<_, _>>()?;

    // What comes before the session's first anchor goes directly in front of that.
    let first_anchor = solves.iter().find_map(|(id, _)| anchors.get(id));
    let mut anchor = first_anchor.map_or(0, |first| first - 1);
    let mut members = Vec::new();
    for (id, turn) in solves {
        if let Some(&next) = anchors.get(&id) {
            anchor = next;
            continue;
        }
        let stored = Some((id, Place { session: Some(session), turn }));
        members.push(Member { row: None, stored, anchor, is_anchor: false, turn });
    }
    Ok(members)
}
