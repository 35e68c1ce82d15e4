//! Lets a board be heard, if the player has asked for that.

use std::rc::Rc;

use crate::model::board::sound::{Sound, Speaker};
use crate::model::{BoardModel, Preferences, key};

pub fn attach(model: &BoardModel, preferences: &Preferences) {
    let speaker = Rc::new(Speaker::default());
    let preferences = preferences.clone();
    let play = move |sound: Sound| {
        if preferences.get(key::SOUND) {
            speaker.play(sound);
        }
    };

    let on_move = play.clone();
    model.connect_moved(move |_| on_move(Sound::Slide));
    model.connect_feedback(move |model| {
        if let Some(feedback) = model.feedback() {
            play(Sound::Feedback(feedback));
        }
    });
}
