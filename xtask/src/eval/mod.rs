//! How well rewrite, Clarify and review do on the user's model, each beside a plain prompt to the same model.

mod cases;
mod clarify;
mod relay;
mod review;
mod rewrite;
mod score;
mod subject;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Serialize;
use serde_json::{Value, json};

use crate::cargo;
use cases::Cases;
use relay::Relay;
use score::Figure;
use subject::{Subject, Tokens};

#[derive(clap::Args)]
pub struct Args {
    /// Only these
    features: Vec<Feature>,
    /// Cases for each feature, if the set has as many
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(2..))]
    cases: u16,
    /// Chooses the sample
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Drafts in place of ours: a JSON object a line, with id, full and vague
    #[arg(long, value_name = "FILE")]
    issues: Option<PathBuf>,
    /// Tasks in place of ours: a JSON object a line, with id, instruction, correct and buggy
    #[arg(long, value_name = "FILE")]
    bugs: Option<PathBuf>,
    /// Write what came of each case to this file, as JSON
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Call no model: write N.request.md below this folder and wait for N.answer.txt beside it
    #[arg(long, value_name = "DIR")]
    relay: Option<PathBuf>,
    /// Cases at once; 1 suits a model on your own machine
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=8))]
    #[arg(conflicts_with = "relay")]
    jobs: u8,
    /// Spend tokens without asking first
    #[arg(short, long)]
    yes: bool,
    /// Score this executable, and build nothing
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
enum Feature {
    Rewrite,
    Clarify,
    Review,
}

/// Who does a feature's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Arm {
    Sotto,
    Plain,
}

struct Scored {
    figures: Vec<Figure>,
    outcomes: Value,
}

type Scores = BTreeMap<(Feature, Arm), (Scored, Tokens)>;

/// Says whether every aim was met.
pub fn run(args: Args) -> Result<bool> {
    let chosen = |feature: &Feature| args.features.is_empty() || args.features.contains(feature);
    let features: Vec<_> = Feature::value_variants().iter().copied().filter(chosen).collect();
    let cases = Cases::draw(args.issues.as_deref(), args.bugs.as_deref(), args.cases.into(), args.seed)?;
    let sotto = args.binary.map_or_else(cargo::build_sotto, |binary| Ok(binary.canonicalize()?))?;
    let work = if features.contains(&Feature::Review) { &cases.work[..] } else { &[] };
    let subject = Subject::new(&sotto, args.relay.is_none().then_some(args.jobs), |world| review::stage(world, work))?;
    let relay = args.relay.map(|folder| Relay::serve(subject.scripted_model(), folder)).transpose()?;
    if relay.is_none() {
        let thousands = features.iter().map(|feature| feature.estimate(&cases)).sum::<usize>().div_ceil(1_000);
        eprintln!("This spends about {thousands},000 tokens on {}, and more if it thinks.", subject.route);
        ensure!(args.yes || agrees()?, "nothing was spent; answer y or pass --yes to go on");
    }

    let scores = score(&subject, &cases, &features, relay.as_ref())?;
    println!("Model: {}", if relay.is_some() { "relayed, with tokens estimated" } else { &subject.route });
    let mut all_met = true;
    for feature in features {
        let [ours, plain] = [Arm::Sotto, Arm::Plain].map(|arm| {
            let (scored, Tokens { input, output }) = &scores[&(feature, arm)];
            let spent = [Figure::count("Input tokens", *input), Figure::count("Output tokens", *output)];
            [&scored.figures[..], &spent].concat()
        });
        println!("\n{}", score::table(&format!("{feature:?}"), &ours, &plain));
        all_met &= !ours.iter().any(Figure::is_missed);
    }
    if let Some(path) = args.record {
        let named =
            scores.iter().map(|((feature, arm), (scored, _))| (format!("{feature:?}/{arm:?}"), &scored.outcomes));
        let record = json!(named.collect::<BTreeMap<_, _>>());
        fs::write(&path, format!("{record:#}\n")).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(all_met)
}

fn agrees() -> Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() {
        eprint!("Go on? [y/N] ");
        io::stdin().read_line(&mut answer)?;
    }
    Ok(answer.trim().eq_ignore_ascii_case("y"))
}

/// A pass that met requests with no relayed answer counts for nothing, and is made again once they have one.
fn score(subject: &Subject, cases: &Cases, features: &[Feature], relay: Option<&Relay>) -> Result<Scores> {
    let passes = features.iter().flat_map(|&feature| [(feature, Arm::Sotto), (feature, Arm::Plain)]);
    let mut awaited: BTreeMap<_, Vec<PathBuf>> = passes.map(|pass| (pass, Vec::new())).collect();
    let mut scores = Scores::new();
    while !awaited.is_empty() {
        for ((feature, arm), answers) in awaited.clone() {
            if !answers.iter().all(|path| relay::answer_in(path).is_some()) {
                thread::sleep(Duration::from_millis(500));
                continue;
            }
            let before = subject.spent()?;
            let scored = match feature {
                Feature::Rewrite => rewrite::score(subject, arm, &cases.rewrites),
                Feature::Clarify => clarify::score(subject, arm, &cases.clarifications),
                Feature::Review => review::score(subject, arm, &cases.work),
            };
            let missing = relay.map(Relay::take_unanswered).transpose()?.unwrap_or_default();
            if missing.is_empty() {
                eprintln!("{feature:?}, {arm:?}: done");
                scores.insert((feature, arm), (scored, subject.spent()?.since(before)));
                awaited.remove(&(feature, arm));
            } else {
                eprintln!("{feature:?}, {arm:?}: waiting for {} answers", missing.len());
                awaited.insert((feature, arm), missing);
            }
        }
    }
    Ok(scores)
}

impl Feature {
    /// Tokens for both arms: for each case the instructions, and its text as often as it is read and written.
    fn estimate(self, cases: &Cases) -> usize {
        let tokens = |instructions: usize, times: usize, text: &str| instructions + times * text.len() / 4;
        match self {
            Self::Rewrite => cases.rewrites.iter().map(|draft| tokens(500, 4, &draft.text)).sum(),
            Self::Clarify => cases.clarifications.iter().map(|draft| tokens(2_800, 4, &draft.text)).sum(),
            Self::Review => cases.work.iter().map(|work| tokens(3_000, 8, &work.code)).sum(),
        }
    }
}

/// Runs each case, a few at a time, and scores the outcomes.
fn each<C: Sync, O: Send + Serialize>(
    subject: &Subject,
    cases: &[C],
    run: impl Fn(usize, &C) -> O + Sync,
    figures: impl FnOnce(&[O]) -> Vec<Figure>,
) -> Scored {
    let (queue, outcomes) = (Mutex::new(cases.iter().enumerate()), Mutex::new(BTreeMap::new()));
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..subject.jobs {
            scope.spawn(|| {
                while let Some((index, case)) = next() {
                    let outcome = run(index, case);
                    outcomes.lock().unwrap().insert(index, outcome);
                }
            });
        }
    });
    let outcomes: Vec<_> = outcomes.into_inner().unwrap().into_values().collect();
    Scored { figures: figures(&outcomes), outcomes: json!(outcomes) }
}
