//! The panel's rows: a title, a window on the thread, and the next question.

use sotto_term::{Line, line, wrap};

use super::panel::Aside;
use super::strings;
use crate::style::{THEME, dotted, inert};

const MAX_THREAD_ROWS: usize = 16;
const MAX_TYPED_ROWS: usize = 4;

/// Which of the thread's rows show.
#[derive(Default)]
pub struct Window {
    /// The first of them, if the user has scrolled away from the end.
    top: Option<usize>,
    last_top: usize,
    pub height: usize,
}

impl Window {
    pub fn scroll(&mut self, rows: isize) {
        self.top = Some(self.top.unwrap_or(self.last_top).saturating_add_signed(rows));
    }

    pub fn scrolls(&self) -> bool {
        self.last_top > 0
    }

    fn show(&mut self, rows: &[&Line], height: usize) -> (Vec<Line>, Option<Line>) {
        (self.height, self.last_top) = (height, rows.len().saturating_sub(height));
        self.top.take_if(|top| *top >= self.last_top);
        let top = self.top.unwrap_or(self.last_top);
        let hidden = [("↑", top), ("↓", self.last_top - top)].into_iter().filter(|(_, count)| *count > 0);
        let hidden: Vec<_> = hidden.map(|(arrow, count)| format!("{arrow} {count}")).collect();
        let shown = rows.iter().skip(top).take(height).map(|row| (*row).clone()).collect();
        (shown, self.scrolls().then(|| Line::styled(hidden.join(" "), THEME.accent)))
    }
}

pub fn rows(panel: &mut Aside, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
    let mut thread = panel.thread.borrow_mut();
    let (route, is_new) = (thread.route.clone(), thread.exchanges.is_empty());
    let typed_rows = (max_rows / 3).clamp(1, MAX_TYPED_ROWS);
    let mut typed = panel.typed.view(width.saturating_sub(2), typed_rows, &THEME, &|_, _| String::new());
    if panel.typed.is_empty() {
        let invitation = if is_new { strings::ask_here() } else { strings::follow_up_here() };
        typed.rows = vec![Line::styled(invitation, THEME.muted)];
    }

    let gap = Line::default();
    let all = thread.exchanges.iter_mut().flat_map(|exchange| [&gap].into_iter().chain(exchange.rows(width)));
    let all: Vec<_> = all.skip(1).collect();
    let room = max_rows.saturating_sub(1 + typed.rows.len());
    let has_gap = room > 3 && !is_new;
    let (body, hidden) = panel.window.show(&all, (room - usize::from(has_gap)).clamp(1, MAX_THREAD_ROWS));

    let title = Line::styled("✦ ", THEME.accent).with(strings::title(), THEME.strong);
    let start = dotted([title].into_iter().chain(hidden));
    let about = match route {
        Some(route) if start.width() + 3 + line::width(&route.to_string()) <= width => route.to_string(),
        Some(route) => route.model,
        None => strings::stays_out().into(),
    };
    let mut rows = vec![wrap::truncate(&dotted([start, inert(&about, THEME.muted)]), width)];
    rows.extend(body.into_iter().chain(has_gap.then(Line::default)));
    let caret = (rows.len() + typed.caret.0, typed.caret.1 + 2);
    for (index, row) in typed.rows.into_iter().enumerate() {
        let marker = if index == 0 && !panel.is_on_answer { "▸ " } else { "  " };
        rows.push(Line::styled(marker, THEME.accent).join(row));
    }
    (rows, Some(caret))
}

#[cfg(test)]
mod tests {
    use super::super::Exchange;
    use super::*;

    fn panel_with(answer: &str) -> Aside {
        let panel = Aside::default();
        panel.thread.borrow_mut().exchanges.push(Exchange::new("为什么".repeat(500)));
        panel.thread.borrow_mut().exchanges[0].push(answer);
        panel
    }

    #[test]
    fn it_keeps_to_its_rows_in_any_window() {
        let mut panel = panel_with(&"测\t试\n\n".repeat(100));
        panel.typed.insert(&"追问\n".repeat(20));
        for (width, max_rows) in [(1, 3), (2, 3), (5, 4), (40, 9), (100, 60)] {
            let (rows, caret) = rows(&mut panel, width, max_rows);
            assert!(rows.len() <= max_rows && caret.unwrap().0 < rows.len(), "{width}x{max_rows}");
        }
    }

    #[test]
    fn what_the_user_scrolled_to_holds_still_while_more_arrives() {
        let mut panel = panel_with(&(0..40).map(|n| format!("- {n}\n")).collect::<String>());
        let body = |panel: &mut Aside| rows(panel, 40, 12).0.split_off(1);
        body(&mut panel);
        panel.window.scroll(-5);
        let before = body(&mut panel);
        panel.thread.borrow_mut().exchanges[0].push("- newest\n");
        assert_eq!(body(&mut panel), before);
        panel.window.scroll(100);
        assert!(body(&mut panel).iter().any(|row| row.text().contains("newest")));
    }
}
