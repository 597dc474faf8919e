use crate::schema::table;

table! { explain: Explain, "explain", "Explain", "讲解" {
}}
