//! Receipts for what a review was shown, so that its citations can be checked in code.

use std::borrow::Cow;
use std::ops::{Deref, RangeInclusive};
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

use crate::{Snapshot, now, secrets};

/// How the receipt of a query that found nothing says so.
pub(crate) const NO_MATCHES: &str = "no matches";
/// A Chinese character counts as two.
const MIN_QUOTE_CHARS: usize = 4;
const RECEIPT_BYTES: usize = 16 << 10;
const RECEIPT_LINES: usize = 200;
/// What one holder may have. Each has its own, so that one wide search cannot leave the others with nothing to cite.
const ALLOWANCE: Allowance = Allowance { receipts: 128, bytes: 128 << 10 };
/// The part of it that recorded evidence may take.
const RECORDED: Allowance = Allowance { receipts: ALLOWANCE.receipts / 2, bytes: ALLOWANCE.bytes / 2 };

struct Allowance {
    receipts: usize,
    bytes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source,
    /// A search that found nothing.
    Search,
    Listing,
    ToolOutput,
    HostFact,
    Directory,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Evidence {
    pub kind: Kind,
    pub origin: String,
    pub path: Option<String>,
    pub start_line: Option<usize>,
    pub end_line: Option<usize>,
    pub content: String,
    pub truncated: bool,
    /// In Unix milliseconds.
    pub observed_at: Option<u64>,
    /// For tool output.
    pub is_error: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Receipt {
    pub id: String,
    pub evidence: Evidence,
    pub content_sha256: String,
    pub captured_at: u64,
}

/// The receipts of one review. Clones share them.
#[derive(Clone, Default)]
pub struct Ledger(Arc<Mutex<Receipts>>);

#[derive(Default)]
struct Receipts {
    recorded: Vec<Arc<Receipt>>,
    issued: Vec<Arc<Receipt>>,
}

/// One reader of a ledger, who may cite only what it was given. Clones are the same reader.
#[derive(Clone)]
pub struct Holder {
    ledger: Ledger,
    given: Arc<Mutex<Vec<Arc<Receipt>>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadCitation {
    Unknown,
    NotGiven,
    QuoteMissing,
}

impl Ledger {
    /// Adds evidence from outside the queries as `a1`, `a2`…, which every holder has. `None` if there is no room.
    pub fn record(&self, evidence: Evidence) -> Option<Arc<Receipt>> {
        let evidence = evidence.fitted();
        let recorded = &mut self.0.lock().unwrap().recorded;
        RECORDED.has_room(recorded.iter(), &evidence).then(|| find_or_add(recorded, 'a', evidence))
    }

    pub fn get(&self, id: &str) -> Option<Arc<Receipt>> {
        let Receipts { recorded, issued } = &*self.0.lock().unwrap();
        recorded.iter().chain(issued).find(|receipt| receipt.id == id).cloned()
    }

    pub fn holder(&self) -> Holder {
        Holder { ledger: self.clone(), given: Arc::default() }
    }
}

impl Holder {
    /// Hands over lines of a file, counted from 1, in as many receipts as they need and there is room for.
    pub fn give_source(&self, snapshot: &Snapshot, path: &str, lines: RangeInclusive<usize>) -> Vec<Arc<Receipt>> {
        let Some(file) = snapshot.file(path) else { return Vec::new() };
        let mut first = (*lines.start()).max(1);
        let text = snapshot.text_of(file);
        let wanted: Vec<_> = text.split_inclusive('\n').take(*lines.end()).skip(first - 1).collect();
        let (mut rest, mut receipts) = (wanted.as_slice(), Vec::new());
        while !rest.is_empty() {
            let piece;
            (piece, rest) = rest.split_at(lines_that_fit(rest.iter().copied()).max(1));
            let Some(receipt) = self.issue(snapshot.source(&file.path, first, piece.concat())) else { break };
            receipts.push(receipt);
            first += piece.len();
        }
        receipts
    }

    pub fn cite(&self, id: &str, quote: &str) -> Result<Arc<Receipt>, BadCitation> {
        let receipt = self.ledger.get(id).ok_or(BadCitation::Unknown)?;
        if id.starts_with('e') && !self.given.lock().unwrap().iter().any(|given| given.id == id) {
            return Err(BadCitation::NotGiven);
        }
        if receipt.bears_out(quote) { Ok(receipt) } else { Err(BadCitation::QuoteMissing) }
    }

    /// The receipts for its own queries and source, oldest first.
    pub fn given(&self) -> Vec<Arc<Receipt>> {
        self.given.lock().unwrap().clone()
    }

    pub(crate) fn issue(&self, evidence: Evidence) -> Option<Arc<Receipt>> {
        let evidence = evidence.fitted();
        let mut given = self.given.lock().unwrap();
        if let Some(held) = given.iter().find(|held| held.evidence == evidence) {
            return Some(held.clone());
        }
        let Receipts { recorded, issued } = &mut *self.ledger.0.lock().unwrap();
        let has_room = ALLOWANCE.has_room(recorded.iter().chain(given.iter()), &evidence);
        has_room.then(|| find_or_add(issued, 'e', evidence)).inspect(|receipt| given.push(receipt.clone()))
    }
}

impl Allowance {
    fn has_room<'a>(&self, held: impl Iterator<Item = &'a Arc<Receipt>>, more: &Evidence) -> bool {
        let (count, bytes) = held.fold((0, 0), |(count, bytes), held| (count + 1, bytes + held.content.len()));
        count < self.receipts && bytes + more.content.len() <= self.bytes
    }
}

fn find_or_add(receipts: &mut Vec<Arc<Receipt>>, letter: char, evidence: Evidence) -> Arc<Receipt> {
    if let Some(same) = receipts.iter().find(|receipt| receipt.evidence == evidence) {
        return same.clone();
    }
    let id = format!("{letter}{}", receipts.len() + 1);
    let content_sha256 = hex::encode(Sha256::digest(&evidence.content));
    let receipt = Arc::new(Receipt { id, content_sha256, captured_at: now(), evidence });
    receipts.push(receipt.clone());
    receipt
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Source => "source",
            Self::Search => "search",
            Self::Listing => "listing",
            Self::ToolOutput => "tool-output",
            Self::HostFact => "host-fact",
            Self::Directory => "directory",
        }
    }
}

impl Evidence {
    pub fn new(kind: Kind, origin: impl Into<String>, content: impl Into<String>) -> Self {
        Self {
            kind,
            origin: origin.into(),
            path: None,
            start_line: None,
            end_line: None,
            content: content.into(),
            truncated: false,
            observed_at: None,
            is_error: None,
        }
    }

    /// Masked, and cut to the size of a receipt.
    fn fitted(mut self) -> Self {
        loop {
            // Before a cut, which could hide a secret's shape, and after it, which could make one.
            if let Cow::Owned(masked) = secrets::mask(&self.content) {
                self.content = masked;
            }
            let lines = || self.content.split_inclusive('\n');
            let (count, end) = match lines_that_fit(lines()) {
                0 => (1, self.content.floor_char_boundary(RECEIPT_BYTES - secrets::MASK.len())),
                count => (count, lines().take(count).map(str::len).sum()),
            };
            if end == self.content.len() {
                return self;
            }
            self.content.truncate(end);
            self.truncated = true;
            self.end_line = self.start_line.map(|first| first + count - 1);
        }
    }
}

fn lines_that_fit<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let mut bytes = 0;
    let fits = |line: &&str| {
        bytes += line.len();
        bytes <= RECEIPT_BYTES
    };
    lines.take(RECEIPT_LINES).take_while(fits).count()
}

impl Receipt {
    /// A query's receipt repeats the pattern that the model wrote, which proves nothing by itself.
    fn bears_out(&self, quote: &str) -> bool {
        let says_nothing_found = || squeezed(quote).contains(&squeezed(NO_MATCHES));
        match self.kind {
            Kind::Search => says_nothing_found() && is_quoted(&self.content, quote),
            Kind::Listing => self.content.split_once('\n').is_some_and(|(_, paths)| is_quoted(paths, quote)),
            _ => is_quoted(&self.content, quote),
        }
    }
}

/// Whether `text` has the quote, and it is a whole line or too long to be in any text. Differences in white space do not
/// count, since a quote is written on one line.
pub fn is_quoted(text: &str, quote: &str) -> bool {
    let quote = squeezed(quote);
    match quote.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum() {
        0 => false,
        1..MIN_QUOTE_CHARS => text.lines().any(|line| squeezed(line) == quote),
        _ => squeezed(text).contains(&quote),
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Deref for Receipt {
    type Target = Evidence;

    fn deref(&self) -> &Evidence {
        &self.evidence
    }
}
