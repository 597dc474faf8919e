use super::figure::Figure;
use super::rig::Rig;

pub fn measure(_rig: &Rig) -> Vec<Figure> {
    Vec::new()
}
