//! Bills input as a provider with a prefix cache does.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Usage, tokens};

/// Holds one hash for each prefix seen, so a session costs memory by its length and not by its requests.
#[derive(Default)]
pub(super) struct Cache(HashSet<u64>);

impl Cache {
    /// A prefix ends after the system prompt, the tools or any content block, and must match byte for byte.
    pub fn bill(&mut self, body: &[u8]) -> serde_json::Result<Usage> {
        let input: Input = serde_json::from_slice(body)?;
        let mut segments: Vec<_> = [input.system, input.tools].into_iter().flatten().map(|raw| ("", raw)).collect();
        for message in &input.messages {
            for content in [message.content, message.tool_calls].into_iter().flatten() {
                let blocks = serde_json::from_str(content.get()).unwrap_or_else(|_| vec![content]);
                segments.extend(blocks.into_iter().map(|block| (message.role, block)));
            }
        }

        let (mut usage, mut prefix) = (Usage::default(), DefaultHasher::new());
        input.model.hash(&mut prefix);
        for (role, raw) in segments {
            (role, raw.get()).hash(&mut prefix);
            let count = if self.0.insert(prefix.finish()) { &mut usage.input } else { &mut usage.cache_read };
            *count += tokens(raw.get().len());
        }
        Ok(usage)
    }
}

#[derive(Deserialize)]
struct Input<'a> {
    model: String,
    #[serde(borrow)]
    system: Option<&'a RawValue>,
    tools: Option<&'a RawValue>,
    messages: Vec<Message<'a>>,
}

#[derive(Deserialize)]
struct Message<'a> {
    role: &'a str,
    content: Option<&'a RawValue>,
    tool_calls: Option<&'a RawValue>,
}
