//! Tells from the intervals between frames that a tier costs too much. It never asks for a higher
//! one, so it cannot oscillate.
//!
//! Late frames may be the display's doing: a battery saver holds it at 30 Hz, and a browser slows a
//! page that is out of sight. So before each step the tuner asks for a few frames in which nothing
//! is done. If those come no sooner, drawing is not to blame, and their pace is the one to keep.

/// No more than this is asked of any display, in seconds between frames.
const GOAL: f32 = 1.0 / 60.0;
/// A frame is late when it takes this many times the pace: at 60 Hz, below 46 frames a second.
const LATE: f32 = 1.3;
/// An interval is clearly shorter than another when it is less than this share of it.
const SOONER: f32 = 0.8;
/// No frame counts for longer, so that a hitch or a hidden tab is one late frame among many.
const LONGEST_SECONDS: f32 = 0.25;
/// Frames are judged together, this many seconds at a time.
const WINDOW_SECONDS: f32 = 2.0;
/// How many windows in a row must be slow.
const SLOW_WINDOWS: u32 = 2;
/// The most frames of one rest. The card may still be at work on earlier frames during the first.
const REST_FRAMES: u32 = 6;

/// What to do with the frame that is beginning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Go on.
    Draw,
    /// Do nothing in this one.
    Rest,
    /// Go on at a lower tier.
    StepDown,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    seconds: f32,
    frames: u32,
    late_frames: u32,
    /// The shortest interval of those. A mean would be drawn up by hitches.
    least_late: Option<f32>,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// Shaders are being compiled, and the window says nothing.
    Settling,
    Watching {
        slow_windows: u32,
    },
    Resting {
        frames: u32,
        /// The shortest interval of the late frames before it.
        late: f32,
        /// The shortest interval in it.
        shortest: f32,
    },
}

/// Watches the frames of one tier.
#[derive(Clone, Copy, Debug)]
pub struct Tuner {
    /// The interval that the display is known to allow.
    pace: f32,
    window: Window,
    phase: Phase,
}

impl Default for Tuner {
    fn default() -> Self {
        Self { pace: GOAL, window: Window::default(), phase: Phase::Settling }
    }
}

impl Tuner {
    /// Takes the time since the last frame began, whether that one drew or rested.
    pub fn frame(&mut self, seconds: f32) -> Verdict {
        if seconds.is_nan() || seconds <= 0.0 {
            return Verdict::Draw;
        }
        let seconds = seconds.min(LONGEST_SECONDS);
        match self.phase {
            Phase::Resting { late, .. } if seconds < SOONER * late => {
                self.phase = Phase::Settling;
                Verdict::StepDown
            }
            Phase::Resting { frames: REST_FRAMES.., shortest, .. } => {
                (self.pace, self.phase) = (shortest.min(seconds), Phase::Settling);
                Verdict::Draw
            }
            Phase::Resting { frames, late, shortest } => {
                let (frames, shortest) = (frames + 1, shortest.min(seconds));
                self.phase = Phase::Resting { frames, late, shortest };
                Verdict::Rest
            }
            Phase::Settling | Phase::Watching { .. } => self.watch(seconds),
        }
    }

    fn watch(&mut self, seconds: f32) -> Verdict {
        let window = &mut self.window;
        window.seconds += seconds;
        window.frames += 1;
        if seconds > LATE * self.pace {
            window.least_late = Some(window.least_late.map_or(seconds, |it| it.min(seconds)));
            window.late_frames += 1;
        }
        if window.seconds < WINDOW_SECONDS {
            return Verdict::Draw;
        }
        let Window { seconds, frames, late_frames, least_late } = std::mem::take(window);
        // The display has been let off its cap.
        if seconds < SOONER * self.pace * frames as f32 {
            self.pace = GOAL;
        }
        let slow_windows = match self.phase {
            Phase::Watching { slow_windows } if 3 * late_frames > frames => slow_windows + 1,
            _ => 0,
        };
        let Some(late) = least_late.filter(|_| slow_windows == SLOW_WINDOWS) else {
            self.phase = Phase::Watching { slow_windows };
            return Verdict::Draw;
        };
        self.phase = Phase::Resting { frames: 1, late, shortest: LONGEST_SECONDS };
        Verdict::Rest
    }
}
