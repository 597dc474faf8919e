use crate::schema::table;

table! { review: Review, "review", "Review", "评审" {
}}
