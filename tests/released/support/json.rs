//! Reads JSON fields, and fails if one is missing or has another type.

use serde_json::Value;

use super::vector::{Vector, vector};

pub trait Fields {
    fn number(&self, field: &str) -> f64;
    fn count(&self, field: &str) -> u64;
    fn text(&self, field: &str) -> &str;
    fn list(&self, field: &str) -> &[Value];
    /// A list of exactly this many numbers. In two dimensions, z is 0.
    fn vector(&self, field: &str, dimensions: usize) -> Vector;
    /// A field that is null must still be there.
    fn assert_null(&self, field: &str);
}

impl Fields for Value {
    fn number(&self, field: &str) -> f64 {
        self[field].as_f64().unwrap_or_else(|| panic!("`{field}` is no number in {self}"))
    }

    fn count(&self, field: &str) -> u64 {
        self[field].as_u64().unwrap_or_else(|| panic!("`{field}` is no whole number in {self}"))
    }

    fn text(&self, field: &str) -> &str {
        self[field].as_str().unwrap_or_else(|| panic!("`{field}` is no string in {self}"))
    }

    fn list(&self, field: &str) -> &[Value] {
        self[field].as_array().unwrap_or_else(|| panic!("`{field}` is no list in {self}"))
    }

    fn vector(&self, field: &str, dimensions: usize) -> Vector {
        let parts: Vec<f64> = self.list(field).iter().map(|part| part.as_f64().unwrap()).collect();
        assert_eq!(parts.len(), dimensions, "`{field}` in {self}");
        vector(parts[0], parts[1], parts.get(2).copied().unwrap_or(0.0))
    }

    fn assert_null(&self, field: &str) {
        assert_eq!(self.get(field), Some(&Value::Null), "`{field}` in {self}");
    }
}
