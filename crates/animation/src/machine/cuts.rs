//! Compiles the clips that an `Animator` declares: their takes, trims and markers.

use std::rc::Rc;

use trefoil_core::prelude::*;

use super::Fault;
use super::clips::{Clips, Cut, LEAST_SECONDS, Root};
use super::compiler::{Compiler, MAX_ITEMS};
use crate::library::Library;
use crate::rigged::Rigged;
use crate::{Animator, AnimatorClip};

/// How far past the end of a take still means its end: people round 0.9666 s up to 0.97 s.
const ROUNDING: f32 = 0.01;

impl<'a> Compiler<'a> {
    pub fn clips(&mut self, animator: &Animator, model: &Rc<Rigged>) -> Clips {
        let source = self.file(animator.source);
        let mut clips = Clips {
            model: model.clone(),
            source: self.note(source).flatten().cloned(),
            root: Root::Kept.or(animator.root_motion, animator.in_place),
            declared: Vec::new(),
        };
        for clip in self.list(animator.clips, MAX_ITEMS, "clips") {
            let name = self.text(clip.name);
            self.place = format!("the clip \"{name}\"");
            if self.is_new(name, clips.declared.iter().map(|(name, _)| name)) {
                let cut = self.cut(&clips, clip).inspect_err(|fault| self.fault(fault.clone()));
                clips.declared.push((name.to_owned(), cut));
            }
        }
        clips
    }

    fn cut(&mut self, clips: &Clips, clip: &AnimatorClip) -> Result<Cut, Fault> {
        let whole =
            clips.take(self.file(clip.source)?, self.text(clip.name), self.text(clip.take))?;
        let duration = whole.span.end;
        let mut within_take = |what: &str, time: f32| {
            if time > duration + ROUNDING {
                let clause = format!("{what} is at {time} s, but the take ends at {duration} s");
                self.fault(Fault::new("T1009", clause, "Count in seconds from the take's start."));
            }
            time.max(0.0).min(duration)
        };
        let start = within_take("the start", clip.start);
        let mut end = if clip.end > 0.0 { within_take("the end", clip.end) } else { duration };
        if end < start {
            let remedy = "To reverse a clip, give it a speed of -1.";
            self.fault(Fault::new("T1009", format!("the end is before {start} s"), remedy));
            end = start;
        }
        let mut markers = Vec::new();
        for marker in self.list(clip.markers, MAX_ITEMS, "markers") {
            let (name, time) = (self.text(marker.name), marker.time);
            if time > duration + ROUNDING {
                let clause = format!("the marker \"{name}\" is past the take's end, {duration} s");
                self.fault(Fault::new("T1009", clause, "Count in seconds from the take's start."));
            } else if (start..=end).contains(&time.min(duration)) {
                let share = (time - start) / (end - start).max(LEAST_SECONDS);
                markers.push((name.to_owned(), share.min(1.0).into()));
            }
        }
        let root = whole.root.or(clip.root_motion, clip.in_place);
        Ok(Cut { span: start..end, speed: clip.speed, root, markers, ..whole })
    }

    /// `None` if no file is named.
    fn file(&self, asset: Asset) -> Result<Option<&'a Rc<Rigged>>, Fault> {
        let path = self.world.arena.path(asset);
        let file = self.world.state::<Library>().model(path).filter(|it| !it.rig.clips.is_empty());
        if file.is_none() && !path.is_empty() {
            let clause = format!("{path} is not a model with clips");
            let fault = Fault::new("T1002", clause, "Name a glTF or FBX file that has some.");
            return Err(Fault::uncooked(self.world, path).unwrap_or(fault));
        }
        Ok(file)
    }
}
