//! A clarification with `--plain`: each round is said once it is whole, and answered with a line.

use sotto_i18n::Text;

use super::dialog::{Dialog, Effect, Phase};
use super::strings;
use crate::plain;

/// What a number after those of the options does.
type Choice = (Text, fn(&mut Dialog) -> Effect);

impl Dialog {
    pub fn spoken(&self) -> Vec<String> {
        let draft = self
            .rounds()
            .last()
            .into_iter()
            .flat_map(|round| round.changes.iter().cloned().chain([plain::strings::draft(&round.draft).into()]));
        let mut lines: Vec<String> = match self.phase() {
            _ if self.about_to_close => return vec![strings::spoken_discard().into()],
            _ if self.is_waiting() => return vec![strings::thinking().into()],
            Phase::Paused(why) => vec![plain::strings::warning(self.reassured(&why)).into()],
            Phase::Failed(failure) => vec![plain::strings::error(self.reassured(&failure.message)).into()],
            Phase::Asking(question) => draft.chain([question.text.clone()]).collect(),
            Phase::Confirming => vec![self.confirmation.to_string()],
            Phase::Reviewing | Phase::Thinking => self.verdict().map(String::from).into_iter().chain(draft).collect(),
        };
        let note = |index| if index == 0 { strings::recommended().into() } else { String::new() };
        let options = self.spoken_options().iter().enumerate().map(|(index, option)| (option.clone(), note(index)));
        let others = self.choices().into_iter().map(|(label, _)| (label.into(), String::new()));
        lines.extend(plain::numbered(options.chain(others)));
        let how = match self.phase() {
            Phase::Asking(question) if question.multiple => strings::spoken_ask_many(),
            Phase::Asking(_) => strings::spoken_ask(),
            Phase::Reviewing => strings::spoken_review(),
            _ => plain::strings::type_a_number(),
        };
        lines.extend(self.notice.iter().map(|(_, text)| plain::strings::error(text).into()));
        lines.push(format!("{how} {}", strings::spoken_close()));
        lines
    }

    pub fn answer(&mut self, line: &str) -> Effect {
        let about_to_close = std::mem::take(&mut self.about_to_close);
        self.notice = None;
        if line.trim().is_empty() {
            return self.close(about_to_close);
        }
        if self.is_waiting() {
            return Effect::None;
        }
        let (options, choices) = (self.spoken_options().len(), self.choices());
        let chosen = plain::chosen(line, options + choices.len());
        let multiple = self.question().is_some_and(|question| question.multiple);
        self.field.clear();
        match chosen.as_deref() {
            Some(&[index]) if index >= options => return choices[index - options].1(self),
            Some(indexes) if indexes.iter().all(|index| *index < options) && (multiple || indexes.len() == 1) => {
                (self.selected, self.ticked) = (0, (0..options).filter(|index| indexes.contains(index)).collect());
            }
            _ if matches!(self.phase(), Phase::Asking(_) | Phase::Reviewing) => {
                self.ticked.clear();
                self.field.insert(line);
            }
            _ => return Effect::None,
        }
        self.enter()
    }

    fn is_waiting(&self) -> bool {
        self.sent.is_some() || self.is_writing() || matches!(self.phase(), Phase::Thinking)
    }

    fn spoken_options(&self) -> &[String] {
        if let Phase::Asking(question) = self.phase() { &question.options } else { &[] }
    }

    fn choices(&self) -> Vec<Choice> {
        let mut choices: Vec<Choice> = match self.phase() {
            Phase::Thinking => Vec::new(),
            Phase::Paused(_) => vec![(strings::hint_go_on(), Self::enter)],
            Phase::Failed(_) => vec![(strings::hint_retry(), Self::enter)],
            Phase::Asking(_) => vec![(strings::hint_review(), Self::turn_page)],
            Phase::Reviewing if self.question().is_none() => vec![(strings::hint_accept(), Self::enter)],
            Phase::Reviewing => {
                vec![(strings::hint_accept(), Self::enter), (strings::hint_question(), Self::turn_page)]
            }
            Phase::Confirming => {
                return vec![(crate::strings::hint_confirm(), Self::enter), (strings::hint_not_yet(), Self::turn_page)];
            }
        };
        if self.can_step_back() {
            choices.push((strings::hint_back(), Self::step_back));
        }
        choices
    }
}
