//! Which of the voices are heard, when there are more than the limit allows.

use super::voice::{Cause, QUICK_FADE, Voice};
use super::{Command, LEAD_SECONDS, Mixer};

/// Quieter than this, a voice is not worth a place.
pub(super) const AUDIBLE_GAIN: f32 = 0.001;
/// How much louder a loop must be than another to take its place, so that two never flutter.
const LOYALTY: f32 = 1.5;
/// A caption is shown for at least this long.
const CAPTION_SECONDS: f64 = 2.0;

impl Mixer {
    /// Ends the voices that `is_meant`, from `at` on.
    pub(super) fn end_voices(&mut self, at: f64, fade: f32, is_meant: &dyn Fn(&Voice) -> bool) {
        self.voices.retain_mut(|voice| {
            let is_ended = is_meant(voice);
            if is_ended {
                voice.silence(at, fade, &mut self.commands);
            }
            !is_ended
        });
    }

    /// Forgets the voices that are over, and begins the next round of a looped patch.
    pub(super) fn retire(&mut self) {
        let (bank, now) = (&self.bank, self.now);
        self.voices.retain_mut(|voice| {
            let end = voice.end(bank);
            if voice.is_looped && end < now + super::AHEAD_SECONDS / 2.0 && voice.start < now {
                // The host lets the last round die away by itself.
                voice.start = end.max(now + LEAD_SECONDS);
                (voice.from, voice.heard) = (voice.start, None);
            } else if end <= now {
                voice.heard = None;
            }
            // A source that has ended is remembered, or it would start again.
            let has_more = voice.heard.is_some() || voice.can_start(bank, now);
            voice.cause == Cause::Source || voice.is_looped || has_more
        });
    }

    /// Gives the places to the voices of the highest priority, and among those to the loudest.
    pub(super) fn choose(&mut self) {
        let limit = self.bank.mixer.voices as usize;
        self.chosen.clear();
        for index in 0..self.voices.len() {
            let rank = self.rank(&self.voices[index]);
            self.voices[index].is_chosen = false;
            let Some(rank) = rank else { continue };
            let place = self.chosen.partition_point(|(other, _)| *other >= rank);
            if place < limit {
                self.chosen.truncate(limit - 1);
                self.chosen.insert(place, (rank, index));
            }
        }
        self.chosen.iter().for_each(|&(_, index)| self.voices[index].is_chosen = true);
    }

    /// `None` if there is nothing to hear of it.
    fn rank(&self, voice: &Voice) -> Option<(i32, f32)> {
        let is_held = self.is_held && !voice.ignores_pause;
        let has_more = voice.heard.is_some() || voice.can_start(&self.bank, self.now);
        if is_held || !has_more || voice.steering.gain < AUDIBLE_GAIN {
            return None;
        }
        let standing = match voice.is_looped {
            true if voice.is_chosen => LOYALTY,
            true => 1.0,
            // What has nearly died away gives way to what is new.
            false => {
                let length = (voice.end(&self.bank) - voice.start).max(0.001);
                1.0 - ((self.now - voice.start) / length).clamp(0.0, 1.0) as f32
            }
        };
        let is_music = matches!(voice.cause, Cause::Layer(_));
        Some((2 * voice.sound.form.priority + i32::from(is_music), voice.steering.gain * standing))
    }

    /// Tells the host which voices start, change and stop.
    pub(super) fn voice_commands(&mut self) {
        let (now, out) = (self.now, &mut self.commands);
        self.captions.retain(|(_, until)| *until > now);
        for voice in &mut self.voices {
            match &mut voice.heard {
                _ if !voice.is_chosen => voice.silence(now, QUICK_FADE, out),
                Some((number, known)) if voice.steering.differs(*known) => {
                    *known = voice.steering;
                    out.push(Command::Steer { voice: *number, steering: voice.steering });
                }
                Some(_) => {}
                None => {
                    if !voice.was_heard {
                        self.midi.note(voice);
                    }
                    self.next_voice = self.next_voice.wrapping_add(1);
                    voice.begin(self.next_voice, &self.bank, now, out);
                }
            }
            let caption = &voice.sound.caption;
            if voice.is_chosen && !caption.is_empty() && voice.from <= now + 2.0 * LEAD_SECONDS {
                let until = (voice.from + CAPTION_SECONDS).max(now + 0.25);
                match self.captions.iter_mut().find(|(text, _)| text == caption) {
                    Some((_, shown)) => *shown = until.max(*shown),
                    None => self.captions.push((caption.clone(), until)),
                }
            }
        }
    }
}
