//! Frames and the pipes that carry them.

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sotto_i18n::Text;
use tokio::io::AsyncRead;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};

use crate::{Category, Failure, Result, strings};

pub const MAX_FRAME_BYTES: usize = 64 << 20;
pub const ITEM: &str = "$/item";
pub const CANCEL: &str = "$/cancel";

pub const UNKNOWN_METHOD: &str = "UNKNOWN_METHOD";
const BAD_FRAME: &str = "BAD_FRAME";

#[derive(Deserialize)]
pub struct Frame {
    #[serde(default)]
    pub id: Value,
    pub method: Option<String>,
    pub params: Option<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
    pub error: Option<WireError>,
}

/// The parameters of both notifications.
#[derive(Serialize, Deserialize)]
pub struct About<T> {
    pub id: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<T>,
}

#[derive(Serialize, Deserialize)]
pub struct WireError {
    code: i32,
    message: String,
    data: Option<Failure>,
}

impl From<WireError> for Failure {
    fn from(error: WireError) -> Self {
        error.data.unwrap_or_else(|| Self::new(Category::Error, error.code.to_string(), Text::verbatim(error.message)))
    }
}

pub struct Frames<R>(FramedRead<R, AnyDelimiterCodec>);

impl<R: AsyncRead + Unpin> Frames<R> {
    pub fn new(reader: R) -> Self {
        Self(FramedRead::new(reader, AnyDelimiterCodec::new_with_max_length(b"\n".into(), vec![], MAX_FRAME_BYTES)))
    }

    /// `None` once the pipe has closed, which also follows a frame past the limit.
    pub async fn next(&mut self) -> Option<Result<Frame>> {
        match self.0.next().await? {
            Ok(line) => Some(serde_json::from_slice(&line).map_err(bad_frame)),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => Some(Err(too_large())),
            Err(AnyDelimiterCodecError::Io(_)) => None,
        }
    }
}

pub fn decode<T: serde::de::DeserializeOwned>(raw: Option<&RawValue>) -> Result<T> {
    serde_json::from_str(raw.map_or("null", RawValue::get)).map_err(bad_frame)
}

pub fn request(id: u64, method: &str, params: &impl Serialize) -> Result<String> {
    let line = format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":\"{method}\",\"params\":{}}}\n", json(params));
    if line.len() > MAX_FRAME_BYTES { Err(too_large()) } else { Ok(line) }
}

pub fn notification(method: &str, about: &About<impl Serialize>) -> String {
    format!("{{\"jsonrpc\":\"2.0\",\"method\":\"{method}\",\"params\":{}}}\n", json(about))
}

/// `outcome` holds the result as JSON.
pub fn response(id: &Value, outcome: Result<String>) -> String {
    let line = response_of_any_size(id, outcome);
    // The caller would drop the connection, and its other requests with it.
    if line.len() > MAX_FRAME_BYTES { response_of_any_size(id, Err(too_large())) } else { line }
}

fn response_of_any_size(id: &Value, outcome: Result<String>) -> String {
    let (field, value) = match outcome {
        Ok(result) => ("result", result),
        Err(failure) => {
            let code = match failure.code.as_str() {
                BAD_FRAME if id.is_null() => -32700,
                BAD_FRAME => -32602,
                UNKNOWN_METHOD => -32601,
                _ => -32000,
            };
            ("error", json(&WireError { code, message: failure.message.en.clone(), data: Some(failure) }))
        }
    };
    format!("{{\"jsonrpc\":\"2.0\",\"id\":{id},\"{field}\":{value}}}\n")
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("wire types have only string keys")
}

fn bad_frame(error: serde_json::Error) -> Failure {
    Failure::new(Category::Error, BAD_FRAME, strings::bad_frame(error))
}

pub fn too_large() -> Failure {
    Failure::new(Category::Limit, "FRAME_TOO_LARGE", strings::frame_too_large(MAX_FRAME_BYTES >> 20))
}
