use crate::schema::table;

table! { branches: Branches, "branches", "Branches", "分支" {
}}
