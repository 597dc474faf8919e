//! Generates the plugin's types and the manual's tables from the method table.

use std::collections::BTreeMap;

use sotto_testkit::{Manual, keep_current};
use ts_rs::{Config, TS, TypeVisitor};

use crate::rpc::frame::{self, MAX_FRAME_BYTES};
use crate::session::REQUEST_PREFIX;
use crate::{Failure, Method, VERSION, methods};

#[test]
fn the_plugin_has_the_current_types() {
    let module = every_method();
    let types: String = module.types.into_values().collect();
    let source = format!(
        "// Generated from crates/protocol by its tests. Do not edit.\n\nexport const VERSION = {VERSION}\n\
         export const REQUEST_PREFIX = '{REQUEST_PREFIX}'\nexport const MAX_FRAME_BYTES = {MAX_FRAME_BYTES}\n\
         export const FRAME_TOO_LARGE: Failure = {}\n\n{types}{}",
        serde_json::to_string(&frame::too_large()).unwrap(),
        module.tables
    );

    keep_current("plugin/src/generated/protocol.ts", &source);
}

#[test]
fn the_manual_lists_every_method() {
    let (of_host, of_engine): (Vec<_>, Vec<_>) =
        every_method().rows.into_iter().partition(|row| row[0].starts_with("`host/"));
    Manual::page("protocol")
        .table(["Engine method", "Parameters", "Result", "Streams"], of_engine)
        .table(["Plugin method", "Parameters", "Result", "Streams"], of_host)
        .keep();
}

fn every_method() -> Module {
    let config = Config::new().with_large_int("number");
    let mut module = Module { config, types: BTreeMap::new(), tables: String::new(), rows: Vec::new() };
    module.visit::<Failure>();
    methods::export(&mut module);
    crate::clarify::export(&mut module);
    crate::branches::export(&mut module);
    crate::advisor::export(&mut module);
    crate::review::export(&mut module);
    crate::jev::export(&mut module);
    crate::explain::export(&mut module);
    crate::btw::export(&mut module);
    crate::compat::export(&mut module);
    crate::doctor::export(&mut module);
    crate::handover::export(&mut module);
    crate::renewal::export(&mut module);
    crate::settings::export(&mut module);
    crate::web::export(&mut module);
    module
}

pub struct Module {
    config: Config,
    types: BTreeMap<String, String>,
    tables: String,
    /// For the manual.
    rows: Vec<[String; 4]>,
}

impl Module {
    pub fn method<M: Method<Result: TS, Item: TS> + TS>(&mut self) -> String {
        let (params, result, item) = (self.name::<M>(), self.name::<M::Result>(), self.name::<M::Item>());
        let cell = |name: &str| if name == "null" { String::new() } else { format!("`{name}`") };
        self.rows.push([M::NAME, &params, &result, &item].map(cell));
        format!("  '{}': {{ params: {params}, result: {result}, item: {item} }}\n", M::NAME)
    }

    pub fn table(&mut self, name: &str, rows: &[String]) {
        if !rows.is_empty() {
            self.tables += &format!("\nexport interface {name} {{\n{}}}\n", rows.concat());
        }
    }

    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.types.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two wire types share a name"),
            None => T::visit_dependencies(self),
        }
    }
}
