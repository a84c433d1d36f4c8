//! Reading Discord's JSON. A field of the wrong type counts as missing.

use std::str::FromStr;

use serde_json::Value;

pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

/// Ids, permissions and times all come as strings.
pub fn parse<T: FromStr>(value: &Value) -> Option<T> {
    value.as_str()?.parse().ok()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
