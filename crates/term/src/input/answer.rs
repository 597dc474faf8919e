//! What the terminal says about itself.

use super::Event;

/// Asks for the background colour. The answer, if one ever comes, is an [`Event::Background`].
pub const BACKGROUND_QUERY: &str = "\x1b]11;?\x1b\\";

/// No answer that we understand is longer.
pub(super) const LONGEST: usize = 64;

/// Reads the body of an OSC answer, such as `11;rgb:ffff/ffff/dddd`.
pub(super) fn event(body: &[u8]) -> Option<Event> {
    let body = str::from_utf8(body).ok()?;
    let mut channels = body.strip_prefix("11;rgb:").or(body.strip_prefix("11;rgba:"))?.split('/');
    let mut brightness = 0.0;
    for weight in [0.299, 0.587, 0.114] {
        let digits = channels.next()?;
        let full = 16_f64.powi(digits.len() as i32) - 1.0;
        brightness += weight * f64::from(u16::from_str_radix(digits, 16).ok()?) / full;
    }
    Some(Event::Background { light: brightness > 0.5 })
}
