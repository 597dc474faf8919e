mod jev;

pub use jev::{DEFAULT_JEV_ENDPOINT, is_jev_model};

use crate::Kind;
use crate::schema::table;

table! { review: Review, "review", "Review", "评审" {
    "jevEnabled" jev_enabled: bool = false, Kind::Switch,
        "Have Jev judge up to 8 claims too; sends them and their cited evidence to jevEndpoint, and costs extra",
        "让 Jev 另行核对最多 8 条说法；会把它们和所引证据发给 jevEndpoint，并产生额外费用";
    "jevEndpoint" jev_endpoint: String = DEFAULT_JEV_ENDPOINT, jev::ENDPOINT,
        "Where Jev checks are sent; each address has its own key", "Jev 核对请求的发送地址；每个地址使用各自的密钥";
    "jevModel" jev_model: String = "jev-1.13.0", jev::MODEL,
        "The model that Jev is asked to use", "请求 Jev 使用的模型";
}}
