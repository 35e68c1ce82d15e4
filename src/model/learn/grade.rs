//! Puts an attempt's moves against par into words.

use super::exercise::Outcome;

/// An attempt passes with this many moves over par, which is one wrong move taken back.
pub const ALLOWANCE: u32 = 2;

/// Such as "4 moves over par". Where no par is proved, it makes no claim about one.
pub fn grade(outcome: &Outcome) -> String {
    let Some(par) = outcome.par() else {
        return ntr!("Done in {n} move", "Done in {n} moves", outcome.moves);
    };
    match outcome.moves.saturating_sub(par) {
        // Translators: As in golf, par is the number to match: here, the fewest moves possible.
        0 if outcome.helped => tr!("At par, with help"),
        0 => tr!("At par! No way is shorter"),
        over => ntr!("{n} move over par", "{n} moves over par", over),
    }
}

/// Joins the sentences that there are into one paragraph.
pub fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
