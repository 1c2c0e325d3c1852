//! A picture on the page.

use std::sync::Arc;

use super::keyframes::Keyframes;
use crate::picture::Art;

/// It is mirrored first, and then turned about its origin.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Posed {
    pub art: Arc<Art>,
    /// Pixels for each of its own units.
    pub scale: f64,
    /// In degrees, clockwise.
    pub angle: Keyframes,
    /// 1 as it is drawn, and −1 when it is mirrored left to right.
    pub facing: Keyframes,
}
