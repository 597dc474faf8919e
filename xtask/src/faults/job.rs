//! One use of one feature. Its name is in what the user types and its answer in what the model says, so both can be
//! found wherever they end up.

use std::fmt;
use std::sync::LazyLock;

use clap::ValueEnum;
use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, ValueEnum)]
pub enum Feature {
    Turn,
    /// A turn with a command that changes files.
    Tool,
    Advisor,
    Draft,
    Rewrite,
    Clarify,
    Btw,
    Review,
    Branch,
    Explain,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Job {
    pub feature: Feature,
    pub number: u32,
}

impl Feature {
    /// How many the model gets if nothing goes wrong.
    pub fn requests(self) -> usize {
        match self {
            Self::Draft => 0,
            Self::Tool => 2,
            Self::Advisor | Self::Review => 3,
            _ => 1,
        }
    }

    pub fn is_turn(self) -> bool {
        matches!(self, Self::Turn | Self::Tool | Self::Advisor)
    }
}

impl Job {
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new("job-([A-Za-z]+)-([0-9]{6})").unwrap());
        NAME.captures_iter(text).filter_map(|name| {
            Some(Self { feature: Feature::from_str(&name[1], true).ok()?, number: name[2].parse().ok()? })
        })
    }

    /// A question that Explain finds worth a look.
    pub fn prompt(self) -> String {
        format!("why is {self} shared?")
    }

    pub fn answer(self) -> String {
        format!("got-{:06}", self.number)
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "job-{:?}-{:06}", self.feature, self.number)
    }
}
