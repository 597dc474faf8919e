//! Numbers, their units and the numbers that only count the items of a list.

use std::borrow::Cow;
use std::ops::Range;

use crate::text::{is_cjk, is_one_of, is_word_char, regex, run_len};

/// The length of the unit that follows a number, with the space or hyphen before it.
pub(super) fn unit_len(after: &str) -> usize {
    if let Some(unit) =
        regex!(r"^\ ?(?: [毫微纳]?秒 | 分钟 | 个?小时 | 个月 | 字节 | [天周年月万亿倍兆%％℃] | °[CF]? )").find(after)
    {
        return unit.end();
    }
    let gap = usize::from(after.starts_with([' ', '-']));
    let word = &after[gap..gap + run_len(&after[gap..], is_word_char)];
    let is_symbol = is_one_of!(
        &word.to_ascii_lowercase(),
        "ns µs μs ms s h k m g kb mb gb tb kib mib gib tib kbps mbps gbps
         hz khz mhz ghz px pt em rem dpi fps qps rps mm cm km kg"
    );
    if !is_symbol && spelled_unit(word).is_none() {
        return 0;
    }
    let len = gap + word.len();
    len + regex!(r"^/(?:s|min|h)(?-u:\b)").find(&after[len..]).map_or(0, |rate| rate.end())
}

/// A number as it is compared. Grammar may inflect a unit that is a word, and space it from Chinese.
pub fn canonical(number: &str) -> Cow<'_, str> {
    let unit_start = number.trim_end_matches(|c: char| c.is_alphabetic()).len();
    let (value, unit) = number.split_at(unit_start);
    match spelled_unit(unit).or_else(|| unit.contains(is_cjk).then(|| unit.trim_start_matches('个'))) {
        Some(unit) => format!("{} {unit}", value.trim_end_matches([' ', '-'])).into(),
        None => number.into(),
    }
}

fn spelled_unit(word: &str) -> Option<&str> {
    match word.strip_suffix('s').unwrap_or(word) {
        "sec" => Some("second"),
        "min" => Some("minute"),
        "hr" => Some("hour"),
        unit => is_one_of!(
            unit,
            "nanosecond microsecond millisecond second minute hour day week month year bit byte kilobyte megabyte
             gigabyte pixel percent thousand million billion"
        )
        .then_some(unit),
    }
}

/// The markers of a list that is run into one line: "1) build 2) test". They count up from 1.
pub fn enumerators(line: &str) -> Vec<Range<usize>> {
    let mut markers = Vec::new();
    for found in regex!(r"[0-9]+[.)、）]?").find_iter(line) {
        let (before, after) = (&line[..found.start()], &line[found.end()..]);
        let stands_alone = !before.ends_with(|c| is_word_char(c) || c == '.')
            && !after.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && !after.is_empty();
        // In Chinese the number alone may do, as long as it counts nothing.
        let is_marked = !found.as_str().ends_with(|c: char| c.is_ascii_digit())
            || (regex!(r"^\ ?[\p{Han}--[个次行条天年月日号点分秒倍位张页到至和或]]").is_match(after)
                && (!markers.is_empty() || !before.trim_end().ends_with(char::is_alphanumeric)));
        if stands_alone
            && is_marked
            && found.as_str().trim_end_matches(['.', ')', '、', '）']).parse() == Ok(markers.len() + 1)
        {
            markers.push(found.range());
        }
    }
    if markers.len() < 2 {
        markers.clear();
        // The first word of an item may follow its number directly: "2.run it".
        markers.extend(regex!(r"^[0-9]{1,2}[.)][A-Za-z]{2}").find(line).map(|found| 0..found.end() - 2));
    }
    markers
}
