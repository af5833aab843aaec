//! What a run prints and reports, in order and with its places. A tick that is run again is silent.

use std::collections::VecDeque;

use serde::Serialize;
use trefoil_core::Diagnostic;
use trefoil_engine::Engine;

/// Of more than this between two asks, the oldest are dropped. A console keeps no more.
const MAX_WAITING: usize = 5000;

/// One thing that the game said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Said {
    /// A line of a script's `console`.
    Line {
        /// With the mark of its level, as the engine passes it on.
        text: String,
        /// The file and the line that printed it, if the host has told.
        place: Option<(String, u32)>,
    },
    /// A problem.
    Problem {
        /// What it is.
        problem: Diagnostic,
    },
}

#[derive(Default)]
pub(crate) struct Output {
    pub waiting: VecDeque<Said>,
    /// For each line of this tick so far, where it was printed.
    pub places: Vec<Option<(String, u32)>>,
}

impl Output {
    /// Takes what the world has to say, and gives the causes of its errors.
    pub fn gather(&mut self, engine: &mut Engine) -> Vec<String> {
        let is_silent = engine.is_revisiting();
        let world = engine.world_mut();
        let (lines, problems) = (world.take_console(), world.take_problems());
        let mut places = self.places.drain(..);
        if is_silent {
            return Vec::new();
        }
        let errors =
            problems.iter().filter(|it| it.is_error()).map(|it| it.cause.clone()).collect();
        let lines =
            lines.into_iter().map(|text| Said::Line { text, place: places.next().flatten() });
        self.waiting
            .extend(lines.chain(problems.into_iter().map(|problem| Said::Problem { problem })));
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
        errors
    }
}
