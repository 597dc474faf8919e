//! What can go wrong, and how often it does.

use clap::ValueEnum;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Fault {
    KillTerminal,
    KillScript,
    KillEngine,
    KillHost,
    StallTerminal,
    StallScript,
    /// A client asks for much and reads nothing
    DeafPeer,
    FullDisk,
    /// The engine is killed and has to start on a full disk
    FullDiskEngine,
    /// The host is killed after the work, before there is room again
    FullDiskHost,
    BadKey,
    NoCredit,
    BadRequest,
    RateLimit,
    ServerError,
    Overflow,
    CutStream,
    /// The model stops in the middle, until the user gives up
    Silence,
    EmptyReply,
    OnlyReasoning,
    MaxTokens,
    NoUsage,
    /// Prose in place of the form that was asked for
    Nonsense,
    UnknownTool,
}

/// One of each kind, or `count` of them by weight.
pub fn plan(kinds: &[Fault], count: Option<usize>, rng: &mut Rng) -> Vec<Fault> {
    let weighted = kinds.iter().flat_map(|kind| vec![*kind; kind.weight()]);
    let mut plan = kinds.to_vec();
    if let Some(count) = count {
        let mut deck = Deck::new(weighted);
        plan.resize_with(count, || deck.draw(rng));
    }
    rng.shuffle(&mut plan);
    plan
}

impl Fault {
    pub fn is_the_models(self) -> bool {
        self >= Self::BadKey
    }

    pub fn fills_the_disk(self) -> bool {
        matches!(self, Self::FullDisk | Self::FullDiskEngine | Self::FullDiskHost)
    }

    pub fn hits_everyone(self) -> bool {
        self.fills_the_disk() || matches!(self, Self::KillEngine | Self::KillHost)
    }

    /// In 200. Booting a host and loading its page cost as much as ten other faults.
    fn weight(self) -> usize {
        match self {
            Self::KillEngine => 30,
            Self::KillTerminal => 25,
            Self::KillScript | Self::FullDisk => 20,
            Self::StallTerminal | Self::StallScript => 10,
            Self::FullDiskEngine => 4,
            Self::FullDiskHost => 1,
            _ => 5,
        }
    }
}

/// Random, but every card comes before any comes again.
pub struct Deck<T> {
    cards: Vec<T>,
    left: Vec<T>,
}

impl<T: Copy> Deck<T> {
    pub fn new(cards: impl IntoIterator<Item = T>) -> Self {
        Self { cards: cards.into_iter().collect(), left: Vec::new() }
    }

    pub fn draw(&mut self, rng: &mut Rng) -> T {
        if self.left.is_empty() {
            self.left.clone_from(&self.cards);
        }
        self.left.swap_remove(rng.usize(..self.left.len()))
    }
}
