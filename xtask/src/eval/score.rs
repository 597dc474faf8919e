//! Figures, their aims, and the table that shows them.

use std::fmt::Write;

#[derive(Clone)]
pub struct Figure {
    name: &'static str,
    value: Value,
    aim: Option<Aim>,
}

#[derive(Clone, Copy)]
enum Value {
    Count(u64),
    Share(usize, usize),
    Mean(usize, usize),
}

/// For a share, in percent.
#[derive(Clone, Copy)]
pub enum Aim {
    AtLeast(usize),
    Under(usize),
    Zero,
}

impl Figure {
    pub fn count(name: &'static str, count: u64) -> Self {
        Self { name, value: Value::Count(count), aim: None }
    }

    pub fn share(name: &'static str, part: usize, whole: usize) -> Self {
        Self { name, value: Value::Share(part, whole), aim: None }
    }

    /// The share of `items` for which `holds`.
    pub fn among<T>(name: &'static str, items: &[T], holds: impl Fn(&T) -> bool) -> Self {
        Self::share(name, items.iter().filter(|item| holds(item)).count(), items.len())
    }

    pub fn mean(name: &'static str, sum: usize, count: usize) -> Self {
        Self { name, value: Value::Mean(sum, count), aim: None }
    }

    pub fn aim(self, aim: Aim) -> Self {
        Self { aim: Some(aim), ..self }
    }

    /// A share of nothing meets no aim: a model that never answers has not done well.
    pub fn is_missed(&self) -> bool {
        let (Some(aim), Value::Share(part, whole)) = (self.aim, self.value) else { return false };
        whole == 0
            || match aim {
                Aim::AtLeast(percent) => part * 100 < percent * whole,
                Aim::Under(percent) => part * 100 >= percent * whole,
                Aim::Zero => part > 0,
            }
    }

    pub fn shown(&self) -> String {
        match self.value {
            Value::Count(count) => count.to_string(),
            Value::Share(_, 0) | Value::Mean(_, 0) => "-".to_owned(),
            Value::Share(part, whole) => format!("{part} of {whole} ({:.0}%)", 100.0 * part as f64 / whole as f64),
            Value::Mean(sum, count) => format!("{:.1}", sum as f64 / count as f64),
        }
    }
}

pub fn table(title: &str, ours: &[Figure], plain: &[Figure]) -> String {
    let line = |name: &str, ours: &str, plain: &str, aim: &str| {
        format!("{name:<36}{ours:<20}{plain:<20}{aim}").trim_end().to_owned()
    };
    let mut table = line(title, "Sotto", "Plain prompt", "Aim");
    for (ours, plain) in ours.iter().zip(plain) {
        let aim = match ours.aim {
            Some(Aim::AtLeast(percent)) => format!("{percent}%"),
            Some(Aim::Under(percent)) => format!("under {percent}%"),
            Some(Aim::Zero) => "none".to_owned(),
            None => String::new(),
        };
        let mark = if ours.is_missed() { "  MISSED" } else { "" };
        let _ = write!(table, "\n{}", line(ours.name, &ours.shown(), &plain.shown(), &(aim + mark)));
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aim_is_judged_unrounded_and_nothing_measured_misses_it() {
        let missed = |part, whole, aim| Figure::share("", part, whole).aim(aim).is_missed();
        assert!(!missed(9, 10, Aim::AtLeast(90)) && missed(899, 1_000, Aim::AtLeast(90)));
        assert!(!missed(1, 21, Aim::Under(5)) && missed(1, 20, Aim::Under(5)));
        assert!(!missed(0, 3, Aim::Zero) && missed(1, 1_000, Aim::Zero));
        assert!(missed(0, 0, Aim::Zero) && missed(0, 0, Aim::AtLeast(80)));
    }
}
