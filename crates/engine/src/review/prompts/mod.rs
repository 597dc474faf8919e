//! What the critic is told. What a review's calls share comes first, so that the provider's cache serves it.

use std::fmt::Write;
use std::sync::Arc;

use sotto_protocol::review::{Annotation, RequestLimit};
use sotto_sandbox::{Receipt, Snapshot};

use super::answers::Suspect;
use super::subject::Subject;

pub const INVESTIGATION: &str = include_str!("investigation.md");
pub const REFUTATION: &str = include_str!("refutation.md");
pub const JUDGEMENT: &str = include_str!("judgement.md");

pub fn suspicion(with_claims: bool) -> String {
    let claims = "\nEnd each line with `| claim: <the words that make the claim, copied exactly from its block>`.\n";
    [include_str!("suspicion.md"), if with_claims { claims } else { "" }].concat()
}

/// All that phase 1 may see.
pub fn exchange(subject: &Subject) -> String {
    let mut text = String::new();
    for piece in &subject.request.pieces {
        let _ = writeln!(text, "<request>\n{piece}\n</request>");
    }
    for limit in &subject.request.context.reasons {
        text += match limit {
            RequestLimit::Missing => "The request is not available, so do not guess at what it required.\n",
            RequestLimit::Replaced => "The agent may have seen another version of the request.\n",
            RequestLimit::Truncated => "The agent saw more of the request than you do.\n",
            RequestLimit::Attachments => "The request had attachments that you cannot see.\n",
        };
    }
    text += "\n<reply>\n";
    for block in &subject.blocks {
        let _ = writeln!(text, "<block id=\"{}\" kind=\"{}\">\n{}\n</block>", block.id, block.kind, block.text);
    }
    text + "</reply>\n"
}

pub fn receipts(receipts: &[Arc<Receipt>], snapshot: Option<&Snapshot>) -> String {
    let mut text = String::new();
    for receipt in receipts {
        let _ = write!(text, "\n<receipt id=\"{}\" kind=\"{}\"", receipt.id, receipt.kind.name());
        let _ = match &receipt.path {
            Some(path) => write!(text, " path={path:?}"),
            None => write!(text, " from={:?}", receipt.origin),
        };
        let file = receipt.path.as_ref().zip(snapshot).and_then(|(path, snapshot)| snapshot.text(path));
        if let (Some(start), Some(end), Some(file)) = (receipt.start_line, receipt.end_line, file) {
            let _ = write!(text, " lines=\"{start}-{end} of {}\"", file.lines().count());
        }
        let part = if receipt.truncated { " excerpt=\"true\"" } else { "" };
        let _ = writeln!(text, "{part}>\n{}\n</receipt>", receipt.content.trim_end());
    }
    text
}

pub fn rejected(findings: &[Annotation]) -> String {
    if findings.is_empty() {
        return String::new();
    }
    let mut text = "\nThe developer has rejected these findings on this reply. If a defect of yours is one of them in \
        substance, add the line `repeats: <its id>` after its comment.\n"
        .to_owned();
    for (Annotation { title, comment, .. }, number) in findings.iter().zip(1..) {
        let _ = writeln!(text, "<rejected id=\"r{number}\">\n{title}\n{comment}\n</rejected>");
    }
    text
}

pub fn targets(targets: &[String]) -> String {
    if targets.is_empty() {
        return String::new();
    }
    let list = targets.join("\n- ");
    format!(
        "\nAn advisor told the agent to verify these. They are hints, not evidence.\n<advice>\n- {list}\n</advice>\n"
    )
}

pub fn claim(Suspect { text, block, falsify, .. }: &Suspect) -> String {
    let block = block.as_ref().map(|block| format!(" block=\"{block}\"")).unwrap_or_default();
    format!("\nCheck this claim.\n<claim{block}>\n{text}\n</claim>\n<how-to-check>\n{falsify}\n</how-to-check>")
}

pub fn report(Annotation { title, block, anchor, comment, evidence, .. }: &Annotation) -> String {
    let mut text = format!("\nTry to refute this report.\n<report block=\"{block}\">\n{title}\n");
    if let Some(anchor) = anchor {
        let _ = writeln!(text, "The reply says: {anchor}");
    }
    for citation in evidence {
        let _ = writeln!(text, "It cites {}: {}", citation.id, citation.quote);
    }
    text + comment + "\n</report>"
}
