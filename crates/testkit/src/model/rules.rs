//! The histories that the real API refuses.

use std::collections::HashMap;

use super::{Block, Request};

#[derive(Default)]
pub(super) struct Rules {
    /// For each tool call made, the thinking block that came before it.
    thinking: HashMap<String, Option<String>>,
}

impl Rules {
    /// Records a tool call and gives its id.
    pub fn new_call(&mut self, thinking: Option<String>) -> String {
        let id = format!("call_{}", self.thinking.len() + 1);
        self.thinking.insert(id.clone(), thinking);
        id
    }

    pub fn check(&self, request: &Request) -> Result<(), String> {
        let messages = request.messages();
        let thinks = request.body()["thinking"]["type"] == "enabled";
        for (index, message) in messages.iter().enumerate() {
            for block in &message.blocks {
                let Block::ToolCall { id, .. } = block else { continue };
                let answered = messages[index + 1..]
                    .iter()
                    .take_while(|later| later.role != "assistant")
                    .flat_map(|later| &later.blocks)
                    .any(|block| matches!(block, Block::ToolResult { id: answers, .. } if answers == id));
                if !answered {
                    return Err(format!("messages.{index}: the tool call {id} is not followed by its result."));
                }
                if thinks
                    && let Some(Some(thinking)) = self.thinking.get(*id)
                    && !message.blocks.contains(&Block::Thinking(thinking))
                {
                    return Err(format!("messages.{index}: the thinking block of {id} must be passed back."));
                }
            }
        }
        Ok(())
    }
}
