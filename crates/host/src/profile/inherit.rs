//! Picks the providers and the default model out of another profile's patch.
//!
//! It copies YAML events rather than values, so `!!js` expressions and quoting arrive as they were written.

use std::error::Error;

use libyaml_safer::{Document, Emitter, Encoding, Event, EventData, Parser, SequenceStyle};

/// The rows in which the host's Models page and model picker save their settings.
const MODEL_ROWS: [&str; 3] = ["llm-deepseek", "llm-pi-ai", "agent-default-model"];

/// Those rows of `patch` that configure models, as items to append to a block list.
pub fn model_rows(patch: &str) -> Result<String, Box<dyn Error>> {
    let patch = format!("{}\n", patch.trim_start_matches('\u{feff}'));
    let mut events = parser(&patch).collect::<Result<Vec<_>, _>>()?.into_iter().skip(2);
    match events.next().map(|event| event.data) {
        None => return Ok(String::new()),
        Some(EventData::SequenceStart { .. }) => {}
        Some(_) => return Err("expected a YAML list".into()),
    }
    let rows: Vec<_> = std::iter::from_fn(|| next_node(&mut events)).filter(|row| configures_models(row)).collect();
    if rows.is_empty() {
        return Ok(String::new());
    }
    let list = emit_list(rows)?;
    // Fails if a row refers to an anchor in one that was left behind, which would stop the host from booting.
    Document::load(&mut parser(&list))?;
    Ok(list)
}

fn parser(text: &str) -> Parser<&[u8]> {
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    parser
}

/// The events of the next value in a list or mapping, or `None` at its end.
fn next_node<E: std::borrow::Borrow<Event>>(events: &mut impl Iterator<Item = E>) -> Option<Vec<E>> {
    let mut node = Vec::new();
    let mut depth = 0_usize;
    while node.is_empty() || depth > 0 {
        let event = events.next()?;
        match event.borrow().data {
            EventData::SequenceStart { .. } | EventData::MappingStart { .. } => depth += 1,
            EventData::SequenceEnd | EventData::MappingEnd => depth = depth.checked_sub(1)?,
            _ => {}
        }
        node.push(event);
    }
    Some(node)
}

fn configures_models(row: &[Event]) -> bool {
    let mut fields = row.iter().skip(1);
    while let (Some(key), Some(value)) = (next_node(&mut fields), next_node(&mut fields)) {
        if let (EventData::Scalar { value: key, .. }, EventData::Scalar { value, .. }) = (&key[0].data, &value[0].data)
            && key == "id"
        {
            return MODEL_ROWS.contains(&value.as_str());
        }
    }
    false
}

fn emit_list(rows: Vec<Vec<Event>>) -> Result<String, Box<dyn Error>> {
    let mut bytes = Vec::new();
    let mut emitter = Emitter::new();
    emitter.set_output_string(&mut bytes);
    emitter.set_unicode(true);
    emitter.set_width(-1);
    let opening = [
        Event::stream_start(Encoding::Utf8),
        Event::document_start(None, &[], true),
        Event::sequence_start(None, None, true, SequenceStyle::Block),
    ];
    let closing = [Event::sequence_end(), Event::document_end(true), Event::stream_end()];
    for event in opening.into_iter().chain(rows.into_iter().flatten()).chain(closing) {
        emitter.emit(event)?;
    }
    Ok(String::from_utf8(bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PROVIDERS: &str = "\
- name: '@deepseek-ai/dsh-llm-pi-ai'
  config:
    providers:
      实验室:
        baseURL: !!js process.env.LAB_URL ?? 'http://localhost'
        models: [{id: '007', contextWindow: 32000}]
  id: llm-pi-ai
";

    #[test]
    fn model_rows_arrive_unchanged_and_others_stay_behind() {
        let others = "- id: webserver # mine\n  config: {id: llm-deepseek}\n- insert:\n    - id: llm-pi-ai\n";
        let patch = format!("# 我的设置\n{others}{PROVIDERS}{others}");
        assert_eq!(model_rows(&patch).unwrap(), PROVIDERS);
        assert_eq!(model_rows(&format!("\u{feff}{}", patch.replace('\n', "\r\n"))).unwrap(), PROVIDERS);
        assert_eq!(model_rows("[{id: a}, {id: llm-deepseek}]").unwrap(), "- {id: llm-deepseek}\n");
        assert_eq!(model_rows("- id: llm-pi-ai\n  a: |\n    b").unwrap(), "- id: llm-pi-ai\n  a: |\n    b\n");
    }

    #[test]
    fn a_patch_without_them_gives_nothing() {
        for patch in ["", "# nothing\n", "[]", "- 1\n- []\n- id: other"] {
            assert_eq!(model_rows(patch).unwrap(), "", "{patch}");
        }
    }

    #[test]
    fn what_the_host_could_not_load_is_refused() {
        for patch in ["id: llm-pi-ai", "- id: \"llm", "- {id: a, config: &c {}}\n- {id: llm-pi-ai, config: *c}", "\0"] {
            assert!(model_rows(patch).is_err(), "{patch}");
        }
    }

    #[test]
    fn a_file_cut_off_anywhere_gives_an_error_or_a_list_that_loads() {
        for (cut, _) in PROVIDERS.char_indices() {
            if let Ok(rows) = model_rows(&format!("- id: llm-deepseek\n{}", &PROVIDERS[..cut])) {
                assert_eq!(model_rows(&rows).unwrap(), rows);
            }
        }
    }
}
