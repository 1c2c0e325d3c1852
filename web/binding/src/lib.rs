//! Hands `lobshot::web` to JavaScript. What fails throws a `Failure` as JSON.

#![cfg(target_family = "wasm")]

use lobshot::web::{self, Failure};
use wasm_bindgen::prelude::wasm_bindgen;

fn thrown<T>(result: Result<T, Failure>) -> Result<T, String> {
    result.map_err(|failure| failure.json())
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(web::Folder);

#[wasm_bindgen]
impl Folder {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.insert(path, bytes);
    }

    pub fn open(&self, path: &str, assignments: Vec<String>) -> Result<Document, String> {
        thrown(self.0.open(path, &assignments)).map(Document)
    }

    pub fn starter(&self, path: &str) -> Result<String, String> {
        thrown(self.0.starter(path))
    }
}

#[wasm_bindgen]
pub struct Document(web::Document);

#[wasm_bindgen]
impl Document {
    pub fn svg(&self) -> Result<String, String> {
        thrown(self.0.svg())
    }

    pub fn poster(&self, is_dark: bool) -> Result<String, String> {
        thrown(self.0.poster(is_dark))
    }

    pub fn solve(&self) -> Result<String, String> {
        thrown(self.0.solve())
    }

    pub fn score(&self) -> Result<String, String> {
        thrown(self.0.score())
    }

    pub fn text(&self) -> Result<String, String> {
        thrown(self.0.text())
    }

    pub fn outline(&self) -> String {
        self.0.outline()
    }

    pub fn font(&self, is_bold: bool) -> Option<Vec<u8>> {
        self.0.font(is_bold)
    }

    pub fn fit(&mut self, page: &str) -> Result<String, String> {
        thrown(self.0.fit(page))
    }

    pub fn drag(&mut self, handle: usize, right: f64, down: f64, is_by_key: bool) -> Result<String, String> {
        thrown(self.0.drag(handle, right, down, is_by_key))
    }

    pub fn slide(&mut self, key: &str, number: f64) -> Result<String, String> {
        thrown(self.0.slide(key, number))
    }

    pub fn reset(&mut self) {
        self.0.reset();
    }
}
