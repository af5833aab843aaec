//! Which tier is in force, and why.

use trefoil_core::{Diagnostic, suggest};

use crate::{Tier, Tuner, Verdict};

/// The choice that leaves the tier to the probe and the tuner.
pub const AUTO: &str = "auto";

/// Why a tier is in force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    /// Nothing said otherwise, on a page that has no probe.
    #[default]
    Default,
    /// The page's address, or its app, asked for it.
    Asked,
    /// The player chose it, now or on an earlier visit.
    Chosen,
    /// It suits the graphics card.
    Probe,
    /// Frames were slow at the tier above.
    Tuner,
}

impl Reason {
    /// What scripts and tools call it.
    pub fn name(self) -> &'static str {
        ["default", "asked", "chosen", "probe", "tuner"][self as usize]
    }
}

/// The tier of one page. By default it is high, and stays so.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chooser {
    /// What somebody has named, which nothing else changes.
    named: Option<(Tier, Reason)>,
    /// The tier while there is none. It only ever goes down.
    automatic: (Tier, Reason),
    tuner: Tuner,
}

impl Chooser {
    /// Starts from the `saved` choice, which may be any text, or else from the probe's tier. With
    /// no probe there is no tuner either.
    pub fn new(saved: &str, probed: Option<Tier>) -> Self {
        Self {
            named: Tier::named(saved).map(|tier| (tier, Reason::Chosen)),
            automatic: probed.map(|tier| (tier.min(Tier::High), Reason::Probe)).unwrap_or_default(),
            tuner: Tuner::default(),
        }
    }

    /// The tier in force.
    pub fn tier(&self) -> Tier {
        self.named.unwrap_or(self.automatic).0
    }

    /// Why that one.
    pub fn reason(&self) -> Reason {
        self.named.unwrap_or(self.automatic).1
    }

    /// What a menu shows as chosen: a tier's name, or [`AUTO`].
    pub fn choice(&self) -> &'static str {
        self.named.map_or(AUTO, |(tier, _)| tier.name())
    }

    /// Takes a tier's name, or [`AUTO`], in place of any earlier choice. Other text changes nothing.
    pub fn choose(&mut self, choice: &str, reason: Reason) -> Result<(), Diagnostic> {
        let tier = Tier::named(choice);
        if tier.is_none() && choice != AUTO {
            let known = Tier::ALL.map(Tier::name).into_iter().chain([AUTO]);
            let cause = format!("There is no quality \"{choice:.60}\", so that is ignored.");
            return Err(Diagnostic::warning("T2303", cause, suggest(choice, known)));
        }
        (self.named, self.tuner) = (tier.map(|tier| (tier, reason)), Tuner::default());
        Ok(())
    }

    /// Takes the time since the last frame began, and says what to do with this one. After
    /// [`Verdict::StepDown`] the tier is another.
    pub fn frame(&mut self, seconds: f32) -> Verdict {
        let is_tuned = matches!(self.reason(), Reason::Probe | Reason::Tuner);
        let Some(below) = self.tier().below().filter(|_| is_tuned) else { return Verdict::Draw };
        let verdict = self.tuner.frame(seconds);
        if verdict == Verdict::StepDown {
            self.automatic = (below, Reason::Tuner);
        }
        verdict
    }
}
