//! The tiers, and their names.

/// One of the four qualities, from the cheapest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// For old phones, and for drawing in software.
    Low,
    /// For recent phones and integrated graphics.
    Medium,
    /// The picture as its maker sees it.
    #[default]
    High,
    /// Only for a player who asks for it.
    Ultra,
}

impl Tier {
    /// All of them, in order.
    pub const ALL: [Self; 4] = [Self::Low, Self::Medium, Self::High, Self::Ultra];

    /// What files, addresses and scripts call it.
    pub fn name(self) -> &'static str {
        ["low", "medium", "high", "ultra"][self as usize]
    }

    /// The one that is called so.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tier| tier.name() == name)
    }

    /// The next cheaper one.
    pub fn below(self) -> Option<Self> {
        (self as usize).checked_sub(1).map(|index| Self::ALL[index])
    }
}
