//! Surroundings in which the test is the clock and the model.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use serde_json::json;
use sotto_i18n::Text;
use sotto_protocol::explain::{LessonOrigin, ReadLessons};
use sotto_protocol::{Category, Failure};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::explain::fixtures;
use crate::explain::scheduler::*;
use crate::explain::source::Turn;

/// All that outlives an engine.
pub struct Home {
    pub settings: Mutex<Explain>,
    pub has_typo: AtomicBool,
    pub database: Mutex<Connection>,
    /// 0 if it is not known.
    pub window: AtomicU64,
    /// Every request that reached the model.
    pub sent: Mutex<Vec<Sent>>,
    born: Instant,
}

pub struct Sent {
    pub step: &'static str,
    pub at: i64,
    pub route: Route,
    pub message: String,
    /// As the settings stood.
    pub enabled: bool,
    pub limit: u64,
    reply: Option<oneshot::Sender<Result<String>>>,
}

pub struct World {
    pub home: Arc<Home>,
    scheduler: Scheduler,
}

/// A running engine.
pub struct Rig {
    pub world: Arc<World>,
    tasks: RefCell<Vec<tokio::task::AbortHandle>>,
}

impl Sent {
    pub fn is_in_flight(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| !reply.is_closed())
    }
}

impl Surroundings for World {
    fn scheduler(&self) -> &Scheduler {
        &self.scheduler
    }

    fn now(&self) -> i64 {
        self.home.born.elapsed().as_millis() as i64
    }

    fn preferences(&self) -> Result<Explain> {
        if self.home.has_typo.load(Ordering::Relaxed) {
            return Err(Failure::new(Category::Error, "BAD_SETTINGS", Text::verbatim("a typo")));
        }
        Ok(self.home.settings.lock().unwrap().clone())
    }

    fn store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> impl Future<Output = Result<T>> + Send {
        let result = job(&mut self.home.database.lock().unwrap()).unwrap();
        async {
            tokio::task::yield_now().await;
            Ok(result)
        }
    }

    /// Each session has a provider of its own name.
    async fn route(&self, whose: Otherwise) -> Result<Route> {
        Ok(match whose {
            Otherwise::Session(SessionId(provider)) => Route { provider, ..fixtures::route() },
            Otherwise::Route(route) => route,
            Otherwise::HostDefault => fixtures::route(),
        })
    }

    async fn window(&self, _: &Route) -> Result<Option<u64>> {
        Ok(Some(self.home.window.load(Ordering::Relaxed)).filter(|tokens| *tokens > 0))
    }

    /// Like the gate, it repairs once.
    async fn ask<T: Send + 'static, Again: Future<Output = bool>>(
        &self,
        Question { step, route, message, .. }: Question,
        _: impl Fn(Report) + Send + Sync,
        mut again: impl FnMut() -> Again,
        accept: impl Fn(&str) -> Result<T, Box<Objection>> + Send + Sync + 'static,
    ) -> Result<T> {
        let mut repaired = false;
        loop {
            let ((reply, replied), settings) = (oneshot::channel(), self.preferences()?);
            let (enabled, limit) = (settings.enabled, settings.max_auto_requests_per_day);
            let sent = Sent {
                step,
                at: self.now(),
                route: route.clone(),
                message: message.clone(),
                enabled,
                limit,
                reply: Some(reply),
            };
            self.home.sent.lock().unwrap().push(sent);
            match accept(&replied.await.unwrap()?) {
                Ok(accepted) => return Ok(accepted),
                Err(objection) if repaired || !again().await => return Err(objection.failure),
                Err(_) => repaired = true,
            }
        }
    }
}

impl Rig {
    pub fn new() -> Self {
        let Route { provider, model, .. } = fixtures::route();
        Self::on(Arc::new(Home {
            settings: Mutex::new(Explain { enabled: true, provider, model, ..Explain::default() }),
            has_typo: AtomicBool::new(false),
            database: Mutex::new(fixtures::database()),
            window: AtomicU64::new(1_000_000),
            sent: Mutex::default(),
            born: Instant::now(),
        }))
    }

    fn on(home: Arc<Home>) -> Self {
        let rig = Self { world: Arc::new(World { home, scheduler: Scheduler::default() }), tasks: RefCell::default() };
        rig.spawn(|world| async move { run(&*world).await });
        rig
    }

    /// As after `kill -9`.
    pub fn restart(&mut self) {
        self.tasks.take().iter().for_each(|task| task.abort());
        *self = Self::on(self.world.home.clone());
    }

    pub fn spawn<F: Future + 'static>(&self, work: impl FnOnce(Arc<World>) -> F) -> JoinHandle<F::Output> {
        let task = tokio::task::spawn_local(work(self.world.clone()));
        self.tasks.borrow_mut().push(task.abort_handle());
        task
    }

    /// The paused clock moves only when nothing else can.
    pub async fn pass(&self, milliseconds: i64) {
        tokio::time::sleep(Duration::from_millis(milliseconds.cast_unsigned())).await;
    }

    pub fn set(&self, edit: impl FnOnce(&mut Explain)) {
        edit(&mut self.world.home.settings.lock().unwrap());
        reconsider(&*self.world).unwrap();
        self.world.scheduler.changed();
    }

    pub fn turn(&self, session: impl ToString, said: &str) {
        let material = Turn { user: said.into(), ..Turn::default() }.material(1_000);
        offer(&*self.world, Candidate { source: fixtures::source(session), material });
    }

    pub fn ask(&self, session: impl ToString, text: &str) -> JoinHandle<Result<LessonCard>> {
        let (origin, source) = (LessonOrigin::Manual, fixtures::source(session));
        let asked = Request { id: String::new(), text: text.into(), origin, source, material: None, earlier: None };
        self.spawn(|world| async move { request(&*world, asked).await })
    }

    /// Answers the request in flight, if there is one, and gives its step. With no reply it fails.
    pub fn reply(&self, reply: impl FnOnce(&str) -> Option<String>) -> Option<&'static str> {
        let mut sent = self.world.home.sent.lock().unwrap();
        let sent = sent.iter_mut().find(|sent| sent.is_in_flight())?;
        let failure = || Failure::new(Category::Unavailable, "SERVER", Text::verbatim("the provider's own words"));
        let _ = sent.reply.take()?.send(reply(sent.step).ok_or_else(failure));
        Some(sent.step)
    }

    /// Every explanation, active or closed.
    pub fn cards(&self) -> Vec<LessonCard> {
        let all = ReadLessons { query: String::new(), before: None, limit: 1_000 };
        let page = cards::page(&self.world.home.database.lock().unwrap(), &all, 0).unwrap();
        [page.active, page.cards].concat()
    }
}

/// A reply that the step accepts.
pub fn good(step: &str, topic: impl std::fmt::Display) -> Option<String> {
    static WRITTEN: AtomicU64 = AtomicU64::new(0);
    let mut reply = json!(fixtures::lesson(&format!("{topic}, take {:09}", WRITTEN.fetch_add(1, Ordering::Relaxed))));
    (reply["kind"], reply["topicKey"]) = (json!("explain"), json!(format!("topic/{topic}")));
    reply["contextObservations"] = json!([{ "kind": "topic-familiarity", "topicKey": format!("near/{topic}"), "level": "working", "confidence": "low" }]);
    if step == "compact" {
        reply = json!({ "dialogueProfile": [], "knowledgeOverview": format!("knows {topic}"), "learningTrend": "" });
    }
    Some(reply.to_string())
}
