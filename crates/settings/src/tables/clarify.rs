use crate::schema::table;

table! { clarify: Clarify, "clarify", "Clarify", "澄清" {
}}
