//! A rewrite against a model with a real one's pace, where output tokens are what takes the time.

use sotto_testkit::{Kind, Reply};

use super::figure::{Figure, Unit::Seconds};
use super::rig::{Rig, timed};

pub fn rewrite(rig: &Rig) -> Vec<Figure> {
    let log: String = (10..40)
        .map(|n| {
            format!("2025-03-04T09:15:{n}Z ERROR worker-{} upload failed: connection reset (attempt {n})\n", n % 4)
        })
        .collect();
    let draft = format!("the nightly upload keeps failing, here is the log\n\n{log}\nplease find out why and fix it");
    let (world, model) = (&rig.world, &rig.world.model);
    model.pace();
    model.answer_with(|request| request.draft().map(Reply::from));

    // The pace sets the time, so one run is enough.
    model.enqueue(Kind::Agent, draft.as_str());
    let echo = timed(|| world.run(&["-p", "Repeat this."], &draft).success());
    let rewrite = timed(|| {
        let rewritten = world.run(&["rewrite"], &draft).success();
        assert!(rewritten.contains(&log), "the rewrite lost the log:\n{rewritten}");
    });
    let figure = Figure::new("Rewrite of a draft that is mostly a log", rewrite, Seconds);
    vec![figure.against("its echo", echo).at_most("half", echo / 2.0)]
}
