//! What the stock host costs with no terminal in front of it.

use std::path::Path;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use sotto_testkit::World;

use super::rig::{medians, timed};

pub struct HostAlone(World);

/// In seconds.
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
}

impl HostAlone {
    pub fn new(sotto: &Path) -> Self {
        let host = Self(World::new(sotto));
        // The first boot of a home also sets it up.
        host.run_once("hi");
        host
    }

    pub fn run(&self, prompt: &str) -> Cost {
        let [wall, cpu] = medians(|| self.run_once(prompt));
        Cost { wall, cpu }
    }

    /// What the reply to `prompt` costs over the reply to `hi`. The two alternate, so that drift cancels out.
    pub fn added_by(&self, prompt: &str) -> Cost {
        let [wall, cpu] = medians(|| {
            let ([short_wall, short_cpu], [wall, cpu]) = (self.run_once("hi"), self.run_once(prompt));
            [wall - short_wall, cpu - short_cpu]
        });
        Cost { wall, cpu }
    }

    fn run_once(&self, prompt: &str) -> [f64; 2] {
        let before = cpu_of_children();
        let wall = timed(|| self.0.dsh(&["--profile", "headless", prompt]).success());
        [wall, cpu_of_children() - before]
    }
}

fn cpu_of_children() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("a process can read its children's usage");
    (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6
}
