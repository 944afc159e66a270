//! Where a session's replies go. Both the searching thread and the reading thread may send one.

use std::sync::Arc;

#[derive(Clone)]
pub struct Output(Arc<dyn Fn(&str) + Send + Sync>);

impl Output {
    /// `write` is given one or more lines, without the last one's ending.
    pub fn new(write: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Arc::new(write))
    }

    pub fn send(&self, text: &str) {
        log::debug!("> {}", crate::support::text::printable(text.trim_end()));
        self.0(text);
    }
}
