//! What Explain holds about the user: observations, the context that they are compacted into, and corrections.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use sotto_i18n::Text;
use sotto_protocol::explain::{Inference, LessonCard, LessonSource};

use super::{Json, Outcome, cards, column, forget, rows, value};
use crate::explain::{failures, strings};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ExplainContext {
    pub dialogue_profile: Vec<Preference>,
    pub knowledge_overview: String,
    pub learning_trend: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preference {
    pub kind: Dimension,
    pub preference: String,
    pub confidence: Confidence,
    #[serde(default)]
    pub evidence_observation_ids: Vec<u32>,
    #[serde(default)]
    pub evidence_entry_ordinals: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dimension {
    Verbosity,
    Structure,
    Examples,
    Terminology,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confidence {
    Low,
    Medium,
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Knowledge,
    Trend,
    Preference(Dimension),
    /// With the topic of this key.
    Familiarity(String),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Observation {
    pub about: Subject,
    pub value: String,
    /// Absent for what the user stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
}

/// The context and all that is not in it yet, oldest first.
pub struct Learner {
    pub context: ExplainContext,
    pub stated: Vec<(u32, Observation)>,
    pub observed: Vec<(u32, Observation)>,
    pub closed: Vec<LessonCard>,
    epoch: u32,
}

#[derive(Default)]
pub struct Times {
    pub action: Option<i64>,
    pub compaction: Option<i64>,
    /// When the idle period began, if there is anything to compact.
    pub idle_since: Option<i64>,
}

impl Learner {
    pub fn uncompacted(&self) -> usize {
        self.observed.len() + self.closed.len()
    }

    /// Keeps only the first `count` of what is uncompacted.
    pub fn truncate(&mut self, count: usize) {
        self.observed.truncate(count);
        self.closed.truncate(count - self.observed.len());
    }
}

pub fn read(database: &Connection) -> Outcome<Learner> {
    let sql = "SELECT id, subject, value, confidence FROM explain_observations WHERE compacted = 0 ORDER BY id";
    let observations = rows(database, sql, [], |row| {
        let (id, Json(about), value, confidence): (u32, _, _, Option<Json<_>>) = row.try_into()?;
        Ok((id, Observation { about, value, confidence: confidence.map(|Json(confidence)| confidence) }))
    })?;
    let (stated, observed) = observations.into_iter().partition(|(_, observation)| observation.confidence.is_none());
    let closed = "SELECT id FROM explain_cards WHERE outcome IS NOT NULL AND compacted = 0 ORDER BY id";
    let context: Option<Json<_>> = value(database, "SELECT context FROM explain_state", [])?;
    Ok(Learner {
        context: context.map(|Json(context)| context).unwrap_or_default(),
        stated,
        observed,
        closed: cards::read_all(database, column(database, closed, [])?)?,
        epoch: value(database, "SELECT epoch FROM explain_state", [])?,
    })
}

pub fn times(database: &Connection) -> Outcome<Times> {
    let sql = "SELECT action_at, compaction_at, iif(
                   EXISTS (SELECT 1 FROM explain_cards WHERE outcome IS NOT NULL AND compacted = 0)
                   OR EXISTS (SELECT 1 FROM explain_observations WHERE confidence IS NOT NULL AND compacted = 0),
                   coalesce(action_at, first_result_at), NULL)
               FROM explain_state";
    let (action, compaction, idle_since) = database.prepare_cached(sql)?.query_row([], |row| row.try_into())?;
    Ok(Times { action, compaction, idle_since })
}

pub fn observe(database: &Connection, source: &LessonSource, observations: &[Observation], now: i64) -> Outcome<()> {
    for Observation { about, value, confidence } in observations {
        database.execute(
            "INSERT INTO explain_observations (session, turn, subject, value, confidence) SELECT ?1, ?2, ?3, ?4, ?5
             WHERE NOT EXISTS (SELECT 1 FROM explain_observations WHERE subject = ?3 AND value = ?4 AND compacted = 0)",
            (source.session.as_ref().map(|session| &session.0), source.turn, Json(about), value, confidence.map(Json)),
        )?;
        database.execute("UPDATE explain_state SET first_result_at = coalesce(first_result_at, ?)", [now])?;
    }
    Ok(())
}

/// Replaces the context with one made from `batch`. An observation is then kept only while the profile cites it.
pub fn compact(database: &Connection, batch: &Learner, context: &ExplainContext, now: i64) -> Outcome<()> {
    let sql = "UPDATE explain_state SET context = ?, compaction_at = ? WHERE epoch = ?";
    if database.execute(sql, (Json(context), now, batch.epoch))? == 0 {
        return Err(failures::compaction_stale().into());
    }
    for card in &batch.closed {
        database.execute("UPDATE explain_cards SET compacted = 1 WHERE id = ?", [card.id])?;
    }
    for (id, _) in &batch.observed {
        database.execute("UPDATE explain_observations SET compacted = 1 WHERE id = ?", [id])?;
    }
    let cited: Vec<_> = context.dialogue_profile.iter().flat_map(|item| &item.evidence_observation_ids).collect();
    let sql = "DELETE FROM explain_observations WHERE compacted = 1 AND id NOT IN (SELECT value FROM json_each(?))";
    database.execute(sql, [Json(cited)])?;
    Ok(())
}

pub fn inferences(database: &Connection) -> Outcome<Vec<Inference>> {
    let listed = items(database, &read(database)?)?.into_iter().map(|(id, _, observation)| Inference {
        id,
        about: name(&observation.about),
        stated: observation.confidence.is_none(),
        text: in_words(observation),
    });
    Ok(listed.collect())
}

/// What was inferred goes, with its evidence, so that the next compaction does not bring it back.
pub fn correct(database: &Connection, id: &str, text: &str) -> Outcome<()> {
    let learner = read(database)?;
    let found = items(database, &learner)?.into_iter().find(|(found, ..)| found == id);
    let (_, place, Observation { about, .. }) = found.ok_or_else(failures::stale_inference)?;
    let mut context = learner.context;
    let mut evidence = Vec::new();
    match place {
        Place::Overview => context.knowledge_overview.clear(),
        Place::Trend => context.learning_trend.clear(),
        Place::Profile(index) => evidence = context.dialogue_profile.remove(index).evidence_observation_ids,
        Place::Row(id) => evidence.push(id),
    }
    for item in &mut context.dialogue_profile {
        item.evidence_observation_ids.retain(|id| !evidence.contains(id));
    }
    database
        .execute("DELETE FROM explain_observations WHERE id IN (SELECT value FROM json_each(?))", [Json(evidence)])?;
    database.execute("UPDATE explain_state SET context = ?", [Json(context)])?;
    if !text.is_empty() {
        database.execute("INSERT INTO explain_observations (subject, value) VALUES (?, ?)", (Json(about), text))?;
    }
    forget::note_erasure(database)
}

enum Place {
    Overview,
    Trend,
    Profile(usize),
    Row(u32),
}

/// The id of a part of the context holds the context's version, so that it never comes to mean another part.
fn items(database: &Connection, learner: &Learner) -> Outcome<Vec<(String, Place, Observation)>> {
    let version = format!("{}.{}", learner.epoch, times(database)?.compaction.unwrap_or_default());
    let ExplainContext { dialogue_profile, knowledge_overview, learning_trend } = &learner.context;
    let texts = [
        (Place::Overview, Subject::Knowledge, knowledge_overview, Confidence::Medium),
        (Place::Trend, Subject::Trend, learning_trend, Confidence::Medium),
    ];
    let profile = (dialogue_profile.iter().enumerate()).map(|(index, item)| {
        (Place::Profile(index), Subject::Preference(item.kind), &item.preference, item.confidence)
    });
    let parts = texts.into_iter().chain(profile).enumerate().map(|(part, (place, about, value, confidence))| {
        (format!("{version}.{part}"), place, Observation { about, value: value.clone(), confidence: Some(confidence) })
    });
    let rows = learner.stated.iter().chain(&learner.observed);
    let rows = rows.map(|(id, observation)| (id.to_string(), Place::Row(*id), observation.clone()));
    Ok(parts.chain(rows).filter(|(.., observation)| !observation.value.is_empty()).collect())
}

fn in_words(Observation { about, value, .. }: Observation) -> Text {
    match (about, value.as_str()) {
        (Subject::Familiarity(_), "unknown") => strings::unknown(),
        (Subject::Familiarity(_), "beginner") => strings::beginner(),
        (Subject::Familiarity(_), "working") => strings::working(),
        (Subject::Familiarity(_), "advanced") => strings::advanced(),
        _ => Text::verbatim(value),
    }
}

fn name(subject: &Subject) -> Text {
    match subject {
        Subject::Knowledge => strings::knowledge(),
        Subject::Trend => strings::trend(),
        Subject::Preference(Dimension::Verbosity) => strings::verbosity(),
        Subject::Preference(Dimension::Structure) => strings::structure(),
        Subject::Preference(Dimension::Examples) => strings::examples(),
        Subject::Preference(Dimension::Terminology) => strings::terminology(),
        Subject::Familiarity(key) => strings::familiarity(key),
    }
}
