//! The figure in words, for readers who cannot see it.

use super::outcomes::run_sentences;
use super::sweeps::sweep_sentences;
use crate::figure::context::Context;

pub(crate) fn description(context: Context<'_>) -> String {
    let mut sentences = context.study.map_or_else(Vec::new, |study| sweep_sentences(context, study));
    if context.options.shows_each_run() {
        sentences.extend(run_sentences(context));
    }
    sentences.join(" ")
}
