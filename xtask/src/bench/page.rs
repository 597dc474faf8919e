//! How long DSH's page takes to show a session, with Sotto's script and without.

use std::fs;

use serde_json::Value;
use sotto_testkit::{Browser, Look, Model, World};

use super::figure::{Figure, Unit::Seconds};
use super::rig::{Rig, median};

/// Loads vary by more than the difference that is looked for, so there are many, taken in turns.
const LOADS: usize = 15;
const REPLY: &str = "ECHO the last word";

/// Gives the milliseconds from navigation until the reply is in the page, with nothing cached.
const LOAD: &str = "
    const devTools = await page.context().newCDPSession(page)
    await devTools.send('Network.clearBrowserCache')
    await page.reload({ waitUntil: 'commit' })
    const shown = await page.waitForFunction((text) => document.body?.textContent.includes(text) && performance.now(), argument)
    await page.waitForTimeout(800)
    return shown.jsonValue()";

pub fn measure(rig: &Rig) -> Vec<Figure> {
    let bare = Rig::new(rig.sotto, rig.h);
    remove_our_script(&bare.world);
    let pages = [&bare.world, &rig.world].map(|world| {
        world.run(&["-c", "-p", "the last word"], "").success();
        let page = Browser::open(&world.web(&[]), Look::default());
        page.click(Model::TITLE);
        page.wait_for(REPLY);
        page
    });
    let stars = pages.each_ref().map(|page| page.run("return page.getByLabel('Rewrite the draft').count()", ()));
    assert_eq!(stars, [0, 1], "only the second page has Sotto in it");

    let load = |page: &Browser| page.run(LOAD, REPLY).as_f64().expect("a time") / 1e3;
    let pairs: Vec<_> = (0..LOADS).map(|_| pages.each_ref().map(load)).collect();
    let median = |of: fn(&[f64; 2]) -> f64| median(pairs.iter().map(of).collect());
    // The machine's pace drifts, which the two loads of a pair share.
    let without = median(|[without, _]| *without);
    let with = without + median(|[without, with]| with - without);
    vec![
        Figure::new("The page shows a session, nothing cached", with, Seconds)
            .beside_host(without)
            .at_most("5% more", without * 1.05),
    ]
}

/// The host reads which packages have a script when its page is switched on.
fn remove_our_script(world: &World) {
    let path = world.home().join("profiles/sotto/node_modules/dsh-sotto/package.json");
    let mut package: Value = serde_json::from_slice(&fs::read(&path).expect("the plugin is there")).expect("JSON");
    package["dsh"].as_object_mut().expect("it is a DSH plugin").remove("client");
    fs::write(path, package.to_string()).expect("the home is writable");
}
