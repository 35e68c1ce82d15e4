//! Draws a solved picture becoming whole: the missing piece fades in and the seams close.

use engine::Millis;
use gtk::gsk;
use gtk::prelude::*;

use super::painter::Painter;

/// The finale's course in time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finale {
    start: Millis,
    end: Millis,
}

impl Finale {
    /// Starts once the last tile, which takes `slide`, has arrived.
    pub fn new(now: Millis, slide: Millis) -> Self {
        Self { start: now + slide, end: now + 3 * slide }
    }

    pub fn is_running(self, now: Millis) -> bool {
        now < self.end
    }

    /// From 0 to 1.
    pub fn progress(self, now: Millis) -> f32 {
        if !self.is_running(now) {
            return 1.0;
        }
        let share = now.saturating_sub(self.start) as f32 / (self.end - self.start).max(1) as f32;
        // This curve starts and ends gently.
        share * share * (3.0 - 2.0 * share)
    }
}

/// Draws the picture over the tiles, more solid as `progress` grows, so their numbers fade out.
pub fn draw(snapshot: &gtk::Snapshot, painter: &Painter, progress: f32) {
    let style = painter.style();
    let Some(pieces) = &style.pieces else { return };
    if progress <= 0.0 {
        return;
    }

    let layout = style.layout;
    snapshot.push_rounded_clip(&painter.rounded(layout.cells(), layout.corner_radius()));
    if progress >= 1.0 {
        snapshot.append_texture(pieces.whole(), &layout.cells());
    } else {
        snapshot.push_opacity(f64::from(progress * 1.5).min(1.0));
        for cell in layout.size.cells() {
            let Some(texture) = pieces.texture(cell) else { continue };
            let square = layout.cell(cell);
            let tile = painter.outline(square);
            let bounds = tile.bounds().interpolate(&square, progress.into());
            let radius = tile.corner()[0].width() * (1.0 - progress);
            snapshot.push_rounded_clip(&gsk::RoundedRect::from_rect(bounds, radius));
            snapshot.append_texture(texture, &square);
            snapshot.pop();
        }
        snapshot.pop();
    }
    snapshot.pop();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_waits_for_the_last_tile_and_is_instant_without_animation() {
        let finale = Finale::new(1000, 300);
        assert_eq!([1000, 1300, 1600, 1900].map(|now| finale.progress(now)), [0.0, 0.0, 0.5, 1.0]);
        assert_eq!(Finale::new(1000, 0).progress(1000), 1.0);
    }
}
