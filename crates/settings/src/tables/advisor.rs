use crate::schema::table;

table! { advisor: Advisor, "advisor", "Advisor", "顾问" {
}}
