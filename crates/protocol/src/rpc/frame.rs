//! Frames and the pipes that carry them.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use sotto_i18n::Text;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::{Category, Failure, Result, strings};

pub const MAX_FRAME_BYTES: usize = 64 << 20;
const READ_BYTES: usize = 32 << 10;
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

/// Each line has a buffer of its own, so a connection does not keep the memory of its largest frame.
pub struct Frames<R> {
    reader: BufReader<R>,
    /// Kept here, since [`Self::next`] may be dropped in the middle of it.
    line: Vec<u8>,
}

impl<R: AsyncRead + Unpin> Frames<R> {
    pub fn new(reader: R) -> Self {
        Self { reader: BufReader::with_capacity(READ_BYTES, reader), line: Vec::new() }
    }

    /// `None` once the pipe has closed, which also follows a frame past the limit.
    pub async fn next(&mut self) -> Option<Result<Frame>> {
        let room = MAX_FRAME_BYTES.checked_sub(self.line.len())? + 1;
        (&mut self.reader).take(room as u64).read_until(b'\n', &mut self.line).await.ok()?;
        match self.line.last()? {
            last if *last != b'\n' && self.line.len() > MAX_FRAME_BYTES => Some(Err(too_large())),
            _ => Some(serde_json::from_slice(&std::mem::take(&mut self.line)).map_err(bad_frame)),
        }
    }
}

pub fn decode<T: serde::de::DeserializeOwned>(raw: Option<&RawValue>) -> Result<T> {
    serde_json::from_str(raw.map_or("null", RawValue::get)).map_err(bad_frame)
}

/// A frame, with its line break.
pub type Line = Vec<u8>;

pub fn request(id: u64, method: &str, params: &impl Serialize) -> Result<Line> {
    within_limit(line(format!("\"id\":{id},\"method\":\"{method}\",\"params\""), params))
}

pub fn notification(method: &str, about: &About<impl Serialize>) -> Line {
    line(format!("\"method\":\"{method}\",\"params\""), about)
}

pub fn result(id: &Value, result: &impl Serialize) -> Result<Line> {
    within_limit(line(format!("\"id\":{id},\"result\""), result))
}

pub fn error(id: &Value, failure: Failure) -> Line {
    let code = match failure.code.as_str() {
        BAD_FRAME if id.is_null() => -32700,
        BAD_FRAME => -32602,
        UNKNOWN_METHOD => -32601,
        _ => -32000,
    };
    let with = |failure: Failure| {
        let error = WireError { code, message: failure.message.en.clone(), data: Some(failure) };
        line(format!("\"id\":{id},\"error\""), &error)
    };
    within_limit(with(failure)).unwrap_or_else(with)
}

/// The other side would drop the connection, and its other requests with it.
fn within_limit(line: Line) -> Result<Line> {
    if line.len() > MAX_FRAME_BYTES { Err(too_large()) } else { Ok(line) }
}

/// `head` ends with the name of the last member, whose value is written in place, since it may be large.
fn line(head: String, value: &impl Serialize) -> Line {
    let mut line = format!("{{\"jsonrpc\":\"2.0\",{head}:").into_bytes();
    serde_json::to_writer(&mut line, value).expect("wire types have only string keys");
    line.extend(b"}\n");
    line
}

fn bad_frame(error: serde_json::Error) -> Failure {
    Failure::new(Category::Error, BAD_FRAME, strings::bad_frame(error))
}

pub fn too_large() -> Failure {
    Failure::new(Category::Limit, "FRAME_TOO_LARGE", strings::frame_too_large(MAX_FRAME_BYTES >> 20))
}
