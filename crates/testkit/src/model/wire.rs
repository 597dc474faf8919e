//! The server-sent events of both protocols.

use serde_json::{Value, json};

use super::Usage;
use super::reply::Part;

#[derive(Clone, Copy)]
pub(super) enum Protocol {
    Messages,
    Completions,
}

pub(super) enum Event<'a> {
    Start { usage: Option<Usage> },
    Open { index: usize, part: &'a Part, call_id: Option<&'a str> },
    Piece { index: usize, part: &'a Part, text: &'a str },
    Close { index: usize, part: &'a Part },
    End { stop: Stop, usage: Option<Usage> },
}

#[derive(Clone, Copy)]
pub(super) enum Stop {
    Done,
    Tools,
    MaxTokens,
}

impl Protocol {
    pub fn encode(self, model: &Value, event: Event) -> String {
        match self {
            Self::Messages => messages(model, event),
            Self::Completions => completions(model, event),
        }
    }
}

fn messages(model: &Value, event: Event) -> String {
    let frame = |name: &str, mut data: Value| {
        data["type"] = name.into();
        format!("event: {name}\ndata: {data}\n\n")
    };
    // Formatted directly, because a flood is made of these.
    let delta = |index: usize, kind: &str, field: &str, text: &str| {
        let (name, text) = ("content_block_delta", Value::from(text));
        format!(
            "event: {name}\ndata: {{\"type\":\"{name}\",\"index\":{index},\
             \"delta\":{{\"type\":\"{kind}\",\"{field}\":{text}}}}}\n\n"
        )
    };
    // The host insists on an object here, so a reply without counts has an empty one.
    let counts = |usage: Option<Usage>| {
        usage.map_or(json!({}), |usage| {
            json!({
                "input_tokens": usage.input,
                "cache_read_input_tokens": usage.cache_read,
                "cache_creation_input_tokens": 0,
                "output_tokens": usage.output,
            })
        })
    };
    match event {
        Event::Start { usage } => {
            let message = json!({
                "id": "scripted", "type": "message", "role": "assistant", "model": model,
                "content": [], "usage": counts(usage),
            });
            frame("message_start", json!({ "message": message }))
        }
        Event::Open { index, part, call_id } => {
            let block = match part {
                Part::Text => json!({ "type": "text", "text": "" }),
                Part::Reasoning => json!({ "type": "thinking", "thinking": "", "signature": "" }),
                Part::Tool(name) => json!({ "type": "tool_use", "id": call_id, "name": name, "input": {} }),
            };
            frame("content_block_start", json!({ "index": index, "content_block": block }))
        }
        Event::Piece { index, part, text } => match part {
            Part::Text => delta(index, "text_delta", "text", text),
            Part::Reasoning => delta(index, "thinking_delta", "thinking", text),
            Part::Tool(_) => delta(index, "input_json_delta", "partial_json", text),
        },
        Event::Close { index, part } => {
            let signature = (*part == Part::Reasoning).then(|| delta(index, "signature_delta", "signature", "signed"));
            signature.unwrap_or_default() + &frame("content_block_stop", json!({ "index": index }))
        }
        Event::End { stop, usage } => {
            let reason = match stop {
                Stop::Done => "end_turn",
                Stop::Tools => "tool_use",
                Stop::MaxTokens => "max_tokens",
            };
            frame("message_delta", json!({ "delta": { "stop_reason": reason }, "usage": counts(usage) }))
                + &frame("message_stop", json!({}))
        }
    }
}

fn completions(model: &Value, event: Event) -> String {
    let chunk = |delta: Value, finish: Option<&str>, usage: Option<Value>| {
        let choices = json!([{ "index": 0, "delta": delta, "finish_reason": finish }]);
        let data = json!({
            "id": "scripted", "object": "chat.completion.chunk", "model": model, "choices": choices, "usage": usage,
        });
        format!("data: {data}\n\n")
    };
    let delta = match event {
        Event::Start { .. } => json!({ "role": "assistant" }),
        Event::Open { index, part: Part::Tool(name), call_id } => {
            let function = json!({ "name": name, "arguments": "" });
            json!({ "tool_calls": [{ "index": index, "id": call_id, "type": "function", "function": function }] })
        }
        Event::Open { .. } | Event::Close { .. } => return String::new(),
        Event::Piece { index, part, text } => match part {
            Part::Text => json!({ "content": text }),
            Part::Reasoning => json!({ "reasoning_content": text }),
            Part::Tool(_) => json!({ "tool_calls": [{ "index": index, "function": { "arguments": text } }] }),
        },
        Event::End { stop, usage } => {
            let reason = match stop {
                Stop::Done => "stop",
                Stop::Tools => "tool_calls",
                Stop::MaxTokens => "length",
            };
            let counts = usage.map(|Usage { input, cache_read, output }| {
                json!({
                    "prompt_tokens": input + cache_read,
                    "prompt_tokens_details": { "cached_tokens": cache_read },
                    "completion_tokens": output,
                    "total_tokens": input + cache_read + output,
                })
            });
            return chunk(json!({}), Some(reason), counts) + "data: [DONE]\n\n";
        }
    };
    chunk(delta, None, None)
}
