//! `/status`, and the table that `sotto usage` shares with it.

use sotto_i18n::Text;
use sotto_protocol::library::IndexProgress;
use sotto_protocol::session::Status;
use sotto_protocol::side_call::{DayUsage, ReadUsage, Tokens, Usage};
use sotto_term::{Line, Style, line, wrap};

use crate::app::App;
use crate::panels::Sheet;
use crate::style::{PLAIN, THEME, compact, inert, padded};
use crate::{library, strings};

const LABEL_CELLS: usize = 18;
const NUMBER_CELLS: usize = 10;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn open(app: &mut App) {
    let mailbox = app.mailbox.clone();
    let on_progress = move |IndexProgress { done, total }| {
        mailbox.post(move |app| app.inform(library::strings::indexing(done, total)))
    };
    app.stream(ReadUsage { session: app.conversation.session.clone() }, on_progress, |app, usage| {
        app.flash = None;
        let mut sheet = app.status().map(|status| about_session(app, status)).unwrap_or_default();
        sheet.push(Line::default());
        match usage {
            Ok(usage) => sheet.extend(lines(&usage, app.conversation.session.is_some())),
            Err(failure) => sheet.push(inert(failure.message.as_str(), THEME.error)),
        }
        let rows = sheet.iter().flat_map(|line| wrap::wrap(line, app.display.width())).collect();
        if app.panel.is_none() {
            Sheet::open(app, rows);
        }
    });
}

fn about_session(app: &App, status: &Status) -> Vec<Line> {
    let route = status.route.as_ref().map(|route| format!("{route} {}", route.effort.as_deref().unwrap_or_default()));
    let context = status.context.map(|context| format!("{} / {}", compact(context.used), compact(context.window)));
    let row = |(label, value): (Text, Option<String>)| {
        Some(Line::styled(padded(label.as_str(), LABEL_CELLS), THEME.muted).join(inert(&value?, PLAIN)))
    };
    [
        (strings::title(), status.title.clone()),
        (strings::session(), app.conversation.session.as_ref().map(ToString::to_string)),
        (strings::model(), route),
        (strings::preset(), status.preset.clone()),
        (strings::permission(), status.permission.clone()),
        (strings::context(), context),
    ]
    .into_iter()
    .filter_map(row)
    .collect()
}

pub fn lines(usage: &Usage, one_session: bool) -> Vec<Line> {
    let title = if one_session { strings::tokens_of_session() } else { strings::tokens_of_all() };
    let columns = [
        strings::uncached(),
        strings::cache_read(),
        strings::cache_write(),
        strings::output(),
        strings::total(),
        strings::hit_rate(),
    ];
    let mut lines = vec![
        table_row(title.as_str(), columns.map(String::from), THEME.muted),
        tokens_row(strings::official().as_str(), usage.official, PLAIN),
        tokens_row(strings::auxiliary().as_str(), usage.auxiliary, PLAIN),
    ];
    lines.extend(
        usage.purposes.iter().map(|p| tokens_row(&format!("  {} ×{}", p.purpose, p.calls), p.tokens, THEME.muted)),
    );
    lines.push(tokens_row(strings::combined().as_str(), usage.combined, THEME.strong));

    let unreported: u64 = usage.purposes.iter().map(|purpose| purpose.unreported).sum();
    lines.extend((unreported > 0).then(|| Line::styled(strings::unreported(unreported), THEME.muted)));
    lines.extend(chart(&usage.days).into_iter().flat_map(|chart| [Line::default(), chart]));
    lines
}

fn tokens_row(label: &str, tokens: Tokens, style: Style) -> Line {
    let Tokens { uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } = tokens;
    let [a, b, c, d, e] =
        [uncached_input_tokens, cache_read_tokens, cache_write_tokens, output_tokens, tokens.total()].map(compact);
    let rate = tokens.cache_hit_percent().map_or_else(|| "–".to_owned(), |percent| format!("{percent}%"));
    table_row(label, [a, b, c, d, e, rate], style)
}

fn table_row(label: &str, cells: [String; 6], style: Style) -> Line {
    let right_aligned = |cell: String| padded("", NUMBER_CELLS.saturating_sub(line::width(&cell))) + &cell;
    inert(&(padded(label, LABEL_CELLS) + &cells.map(right_aligned).concat()), style)
}

fn chart(days: &[DayUsage]) -> Option<Line> {
    let peak = days.iter().map(|day| day.tokens.total()).max().filter(|peak| *peak > 0)?;
    let month_and_day = |day: &DayUsage| day.date.get(5..).unwrap_or_default().to_owned();
    let mut line = Line::styled(
        padded(strings::by_day().as_str(), LABEL_CELLS) + &month_and_day(days.first()?) + " ",
        THEME.muted,
    );
    for day in days {
        match day.tokens.total() {
            0 => line.push("· ", THEME.muted),
            total => line.push(format!("{} ", BARS[((total * 8).div_ceil(peak) - 1) as usize]), THEME.accent),
        }
    }
    Some(line.with(format!("{}  {}", month_and_day(days.last()?), strings::peak(compact(peak))), THEME.muted))
}
