//! The board's sounds. They are computed, so the program ships no recording.

mod speaker;

use std::f32::consts::TAU;

pub use speaker::Speaker;

use super::Feedback;

/// Samples a second.
const RATE: u32 = 44_100;
/// In seconds. A note that starts at full strength clicks.
const ATTACK: f32 = 0.003;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Slide,
    Feedback(Feedback),
}

/// A struck note that dies away. Times are in seconds, and a volume of 1 is the loudest possible.
struct Note {
    start: f32,
    length: f32,
    hertz: f32,
    volume: f32,
}

impl Note {
    fn level_at(&self, time: f32) -> f32 {
        let age = time - self.start;
        if !(0.0..self.length).contains(&age) {
            return 0.0;
        }
        let envelope = (age / ATTACK).min(1.0) * (1.0 - age / self.length).powi(4);
        self.volume * envelope * (TAU * self.hertz * age).sin()
    }
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        let knock = |hertz, length, volume| Note { start: 0.0, length, hertz, volume };
        let chime = |pitches: &[f32]| {
            let note = |(index, &hertz): (usize, &f32)| Note {
                start: 0.07 * index as f32,
                length: 0.3,
                hertz,
                volume: 0.14,
            };
            pitches.iter().enumerate().map(note).collect()
        };
        match self {
            Self::Slide => vec![knock(420.0, 0.04, 0.14), knock(1130.0, 0.015, 0.05)],
            Self::Feedback(Feedback::Nudge(_)) => vec![knock(160.0, 0.09, 0.2)],
            // A win plays a major chord, and a personal best plays it an octave higher.
            Self::Feedback(Feedback::Win) => chime(&[523.3, 659.3, 784.0]),
            Self::Feedback(Feedback::PersonalBest) => chime(&[1046.5, 1318.5, 1568.0, 2093.0]),
        }
    }

    /// One channel, at [`RATE`].
    fn samples(self) -> Vec<f32> {
        let notes = self.notes();
        let length = notes.iter().map(|note| note.start + note.length).fold(0.0, f32::max);
        let count = (length * RATE as f32) as u32;
        let level_at = |time: f32| notes.iter().map(|note| note.level_at(time)).sum();
        (0..count).map(|index| level_at(index as f32 / RATE as f32)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_brief_and_soft_and_starts_and_ends_in_silence() {
        let feedback = [Feedback::Nudge(Default::default()), Feedback::Win, Feedback::PersonalBest];
        for sound in feedback.map(Sound::Feedback).into_iter().chain([Sound::Slide]) {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.05..0.3).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 1e-4, "{sound:?}");
            assert!(samples.len() < RATE as usize, "{sound:?}");
        }
    }
}
