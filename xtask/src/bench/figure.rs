//! One line of the benchmark's table.

/// The most that a terminal and the engine may have resident, in MiB.
const TERMINAL_MIB: f64 = 20.0;
const ENGINE_MIB: f64 = 30.0;

pub struct Figure {
    label: String,
    /// Not a number if it could not be measured.
    value: f64,
    unit: Unit,
    /// What it is compared with, and that one's value.
    baseline: Option<(&'static str, f64)>,
    /// How the target is worded, and the most that meets it.
    target: Option<(String, f64)>,
    peaks: Option<Peaks>,
}

/// Of resident memory while a figure was measured, in MiB.
pub struct Peaks {
    pub terminal: Option<f64>,
    pub engine: f64,
    pub host: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Seconds,
    CpuSeconds,
    Mib,
    Count,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: f64, unit: Unit) -> Self {
        Self { label: label.into(), value, unit, baseline: None, target: None, peaks: None }
    }

    pub fn failed(label: String) -> Self {
        Self::new(label, f64::NAN, Unit::Count)
    }

    pub fn against(self, baseline: &'static str, value: f64) -> Self {
        Self { baseline: Some((baseline, value)), ..self }
    }

    pub fn beside_host(self, value: f64) -> Self {
        self.against("host", value)
    }

    pub fn at_most(self, wording: impl Into<String>, limit: f64) -> Self {
        Self { target: Some((wording.into(), limit)), ..self }
    }

    pub fn with_peaks(self, peaks: Peaks) -> Self {
        Self { peaks: Some(peaks), ..self }
    }

    pub fn is_missed(&self) -> bool {
        !matches!(self.verdict(), "" | "met")
    }

    pub fn heading() -> String {
        columns(["", "Measured", "Ratio", "to", "Target", "", "Terminal, engine, host", ""])
    }

    /// A time with no baseline of its own has H.
    pub fn line(&self, h: f64) -> String {
        let (ratio, to) = match self.baseline {
            Some((name, value)) => {
                (format!("{:.2} ×", self.value / value), format!("{name} {}", self.unit.show(value)))
            }
            None if self.unit == Unit::Seconds => (format!("{:.3} ×", self.value / h), "H".to_owned()),
            None => Default::default(),
        };
        let target = self.target.as_ref().map(|(wording, limit)| (wording.as_str(), self.unit.show(*limit)));
        let (wording, limit) = target.unwrap_or_default();
        let peaks = self.peaks.as_ref().map(|Peaks { terminal, engine, host }| {
            let terminal = terminal.map(|peak| format!("{peak:.1}")).unwrap_or_default();
            format!("{terminal:>4} {engine:>5.1} {host:>5.0} MiB")
        });
        let value = self.unit.show(self.value);
        columns([&self.label, &value, &ratio, &to, &limit, wording, &peaks.unwrap_or_default(), self.verdict()])
    }

    fn verdict(&self) -> &'static str {
        let is_over = |peaks: &Peaks| peaks.terminal > Some(TERMINAL_MIB) || peaks.engine > ENGINE_MIB;
        match &self.target {
            _ if self.value.is_nan() => "FAILED",
            Some((_, limit)) if self.value > *limit => "MISSED",
            _ if self.peaks.as_ref().is_some_and(is_over) => "MISSED in memory",
            Some(_) => "met",
            None => "",
        }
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

fn columns([label, value, ratio, to, limit, wording, peaks, verdict]: [&str; 8]) -> String {
    let line = format!("{label:<52}{value:>10}{ratio:>9} {to:<20}{limit:>10} {wording:<15}{peaks:<23}{verdict}");
    line.trim_end().to_owned()
}
