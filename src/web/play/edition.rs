//! Caches what is computed once for each version of a problem, and shared by all who have it open.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use tokio::sync::OnceCell;

use super::statement;
use crate::{
    contest::Problem,
    judge::{Error, Result, SharedByKey},
};

pub(super) struct Edition {
    pub problem: Arc<Problem>,
    /// A hash that changes when the jury changes anything on the problem's sheet.
    pub name: String,
    statement_html: OnceCell<String>,
}

impl Edition {
    fn new(problem: Arc<Problem>) -> Self {
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        let hash = hasher.hash_one((&problem.settings, problem.tests.revision, problem.is_withdrawn));
        Self { problem, name: format!("{hash:x}"), statement_html: OnceCell::new() }
    }

    pub async fn statement_html(&self) -> Result<Option<String>> {
        if self.problem.settings.statement.trim().is_empty() {
            return Ok(None);
        }
        let problem = self.problem.clone();
        let render = || tokio::task::spawn_blocking(move || statement::to_html(&problem.settings));
        let html = self.statement_html.get_or_try_init(render).await;
        Ok(Some(html.map_err(|error| Error::Internal(error.to_string()))?.clone()))
    }
}

/// The cache of editions, which open desks keep alive. The key is the problem's memory address, which cannot be reused
/// while an edition holds the problem.
#[derive(Clone, Default)]
pub(in crate::web) struct Editions(Arc<SharedByKey<usize, Edition>>);

impl Editions {
    pub(super) fn of(&self, problem: &Arc<Problem>) -> Arc<Edition> {
        self.0.get(Arc::as_ptr(problem).addr(), || Edition::new(problem.clone()))
    }
}
