//! A stand-in for Clarify: two set questions, whose answers are added to the draft.

use sotto_testkit::{Reply, Request};

use super::strings;

pub fn answer(request: &Request) -> Option<Reply> {
    let material = request.last_user_text();
    let seed = between(material, "seed")?;
    let answers = material.lines().filter_map(|line| line.strip_prefix("Chose: ").or(line.strip_prefix("Typed: ")));
    let answers: Vec<_> = answers.collect();
    let head = match answers.len() {
        0 => format!("ASK: {}", strings::clarify_scope()),
        1 => format!("ASK ANY: {}", strings::clarify_limits()),
        _ => "READY".to_owned(),
    };
    let opening = strings::clarify_opening();
    let current = between(material, "current").unwrap_or(if seed.is_empty() { opening.as_str() } else { seed });
    let body = match between(material, "feedback").or(answers.last().copied()) {
        Some(added) => format!("<request>\n{current}\n- {added}\n</request>\nCHANGE: {}", strings::clarify_change()),
        None => format!("<request>\n{current}\n</request>"),
    };
    let kept: String = answers.iter().zip(1..).map(|(answer, number)| format!("\nKEPT {number}: {answer}")).collect();
    Some(format!("{head}\n{body}{kept}").as_str().into())
}

fn between<'a>(material: &'a str, tag: &str) -> Option<&'a str> {
    let (before, _) = material.rsplit_once(&format!("\n</{tag}>"))?;
    Some(before.rsplit_once(&format!("<{tag}>\n"))?.1)
}
