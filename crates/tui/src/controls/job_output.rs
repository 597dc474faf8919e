//! The end of one job's output, as it is written.

use sotto_i18n::Text;
use sotto_protocol::controls::{FollowJob, JobInfo, JobReport, JobState};
use sotto_term::composer::Edit;
use sotto_term::{Line, sanitize, wrap};

use super::{Following, follow, jobs, strings};
use crate::app::App;
use crate::editing;
use crate::keymap::{Action, Input};
use crate::panels::{Panel, Verb, verb};
use crate::style::{THEME, indent};

const MAX_ROWS: usize = 14;
const SCROLL_ROWS: usize = 3;

struct JobOutput {
    report: JobReport,
    lines: Vec<Line>,
    /// Rows scrolled back from the end. While there are any, `lines` stay as they are.
    back: usize,
    _following: Following,
}

pub fn open(app: &mut App, request: FollowJob) {
    let show = |app: &mut App, report, following| app.panel = Some(Box::new(JobOutput::new(report, following)));
    follow(app, request, show, update, |app| {
        if app.panel_as::<JobOutput>().is_some() {
            app.panel = None;
        }
    });
}

fn update(app: &mut App, report: JobReport) {
    if let Some(panel) = app.panel_as::<JobOutput>().filter(|panel| panel.report.job.handle == report.job.handle) {
        panel.report = report;
        panel.catch_up();
    }
}

impl JobOutput {
    fn new(report: JobReport, following: Following) -> Self {
        let mut panel = Self { report, lines: Vec::new(), back: 0, _following: following };
        panel.catch_up();
        panel
    }

    fn catch_up(&mut self) {
        if self.back > 0 {
            return;
        }
        let JobReport { tail, truncated, .. } = &self.report;
        // A cut may fall anywhere in a line, even inside an escape sequence.
        let whole_lines = tail.split_once('\n').map(|(_, rest)| rest).filter(|rest| *truncated && !rest.is_empty());
        let remark = match (truncated, tail.is_empty()) {
            (true, _) => Some(strings::earlier_output_left_out()),
            (false, true) => Some(strings::no_output()),
            (false, false) => None,
        };
        let remark = remark.map(|remark| Line::styled(remark, THEME.muted));
        self.lines = remark.into_iter().chain(sanitize::output(whole_lines.unwrap_or(tail))).collect();
    }

    fn running(&self) -> Option<&JobInfo> {
        Some(&self.report.job).filter(|job| job.state == JobState::Running)
    }
}

impl Panel for JobOutput {
    fn view(&mut self, width: usize, max_rows: usize) -> (Vec<Line>, Option<(usize, usize)>) {
        let job = &self.report.job;
        let colour = match job.state {
            JobState::Running | JobState::Stopping => THEME.accent,
            JobState::Failed => THEME.error,
            JobState::Completed | JobState::Killed | JobState::Ended | JobState::Unknown => THEME.muted,
        };
        let header = [
            Line::styled(format!("{} ", jobs::marker(job.state)), colour).with(jobs::label(job), THEME.strong),
            indent(Line::styled(jobs::facts(job), THEME.muted)),
        ];
        let room = max_rows.saturating_sub(header.len()).clamp(1, MAX_ROWS);
        let upwards =
            self.lines.iter().rev().flat_map(|line| wrap::chop(line, width.saturating_sub(4).max(2)).into_iter().rev());
        let rows: Vec<_> = upwards.take(self.back + room).collect();
        self.back = rows.len().saturating_sub(room);
        let body = rows.into_iter().skip(self.back).rev().map(|row| Line::styled("  │ ", THEME.muted).join(row));
        (header.iter().map(|row| wrap::truncate(row, width)).chain(body).collect(), None)
    }

    fn hints(&self) -> Vec<(&'static str, Text)> {
        let stop = self.running().map(|_| ("enter", strings::hint_stop()));
        [("esc", strings::hint_back())].into_iter().chain(stop).chain([("↑↓", crate::strings::hint_scroll())]).collect()
    }

    fn input(mut self: Box<Self>, input: Input, app: &mut App) -> Option<Box<dyn Panel>> {
        match (verb(&input), input.action(), self.running()) {
            (Some(Verb::Accept), _, Some(job)) => jobs::ask_to_stop(app, job.clone()),
            (Some(_), ..) => jobs::open(app),
            (_, Some(Action::Edit(Edit::Up)), _) => {
                self.back += SCROLL_ROWS;
                return Some(self);
            }
            (_, Some(Action::Edit(Edit::Down)), _) => {
                self.back = self.back.saturating_sub(SCROLL_ROWS);
                self.catch_up();
                return Some(self);
            }
            _ => editing::input(app, input),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use sotto_protocol::controls::JobHandle;
    use sotto_protocol::session::SessionId;
    use tokio::sync::oneshot;

    use super::*;

    fn following(tail: &str) -> JobOutput {
        let handle = JobHandle::Job { id: "bash-1".into(), owner: SessionId("s".into()) };
        let job = JobInfo {
            handle,
            kind: "bash".into(),
            label: "make\n\x1b[2J".into(),
            state: JobState::Running,
            detail: None,
        };
        JobOutput::new(JobReport { job, tail: tail.into(), truncated: true }, oneshot::channel().1)
    }

    #[test]
    fn only_whole_inert_lines_are_shown() {
        let rows = following("1mcut\n1%\r\x1b[2A99%\n").view(40, 20).0;
        assert_eq!(rows[3..].iter().map(Line::text).collect::<Vec<_>>(), ["  │ 99%"]);
        assert_eq!(rows[0].text().trim_end(), "● make");
    }

    #[test]
    fn it_keeps_to_its_rows_in_any_window() {
        let mut panel = following(&"测\t试".repeat(2_000));
        for (width, rows) in [(1, 3), (2, 3), (5, 4), (40, 9), (100, 60)] {
            panel.back += 1_000_000;
            assert_eq!(panel.view(width, rows).0.len(), rows.min(MAX_ROWS + 2));
        }
    }
}
