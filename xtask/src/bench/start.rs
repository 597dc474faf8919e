//! From starting the program until it is of use.

use super::figure::{Figure, Unit::Seconds};
use super::rig::{Opened, Rig, medians};

pub fn start(rig: &Rig) -> Vec<Figure> {
    let [typed, cold] = medians(|| {
        let Opened { typed, replied, .. } = rig.open_cold();
        [typed, replied]
    });
    let [warm] = medians(|| [rig.open().replied]);
    vec![
        Figure::new("Typed text first shows, host cold", typed, Seconds).at_most("H/80", rig.h / 80.0),
        Figure::new("Start to first reply, host warm", warm, Seconds).at_most("H/5", rig.h / 5.0),
        Figure::new("Start to first reply, host cold", cold, Seconds).beside_host(rig.h).at_most("1.4 H", 1.4 * rig.h),
    ]
}
