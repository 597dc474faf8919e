//! One line of the benchmark's table.

pub struct Figure {
    label: &'static str,
    value: f64,
    unit: Unit,
    host_alone: Option<f64>,
    /// How the target is worded, and the most that meets it.
    target: Option<(&'static str, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Seconds,
    CpuSeconds,
    Mib,
    Count,
}

impl Figure {
    pub fn new(label: &'static str, value: f64, unit: Unit) -> Self {
        Self { label, value, unit, host_alone: None, target: None }
    }

    pub fn beside_host(self, value: f64) -> Self {
        Self { host_alone: Some(value), ..self }
    }

    pub fn at_most(self, wording: &'static str, limit: f64) -> Self {
        Self { target: Some((wording, limit)), ..self }
    }

    pub fn is_missed(&self) -> bool {
        self.target.is_some_and(|(_, limit)| self.value > limit)
    }

    pub fn heading() -> String {
        columns(["", "Measured", "In H", "Host alone", "Target", "", ""])
    }

    pub fn line(&self, h: f64) -> String {
        let in_h = match self.value / h {
            _ if self.unit != Unit::Seconds => String::new(),
            ratio @ 0.5.. => format!("{ratio:.2} H"),
            ratio => format!("H/{:.1}", 1.0 / ratio),
        };
        let host_alone = self.host_alone.map(|value| self.unit.show(value)).unwrap_or_default();
        let (wording, limit, verdict) = match self.target {
            Some((wording, limit)) => (wording, self.unit.show(limit), if self.is_missed() { "MISSED" } else { "met" }),
            None => Default::default(),
        };
        columns([self.label, &self.unit.show(self.value), &in_h, &host_alone, &limit, wording, verdict])
    }
}

impl Unit {
    fn show(self, value: f64) -> String {
        match self {
            Self::Seconds | Self::CpuSeconds if value >= 1.0 => format!("{value:.2} s"),
            Self::Seconds | Self::CpuSeconds if value >= 1e-3 => format!("{:.1} ms", value * 1e3),
            Self::Seconds | Self::CpuSeconds => format!("{:.1} µs", value * 1e6),
            Self::Mib => format!("{value:.1} MiB"),
            Self::Count => format!("{value:.0}"),
        }
    }
}

fn columns([label, value, in_h, host, limit, wording, verdict]: [&str; 7]) -> String {
    format!("{label:<52}{value:>10}{in_h:>10}{host:>12}{limit:>11} {wording:<15}{verdict}").trim_end().to_owned()
}
