//! Storing a series under a name.

use std::{ops::Bound, sync::Arc};

use crate::{
    contest::{
        Action, Actor, FactName, FactValue, Invalid, Measure, Season, SeriesRules, ServerChange, ServerEdit,
        Visibility,
    },
    judge::{Caller, Error, Judge, Page, PageRequest, Result, paging::Cursor, state::State, writer::Planned},
    limits::{MAX_ID_BYTES, MAX_SEASONS},
};

impl Judge {
    pub async fn save_season(&self, caller: &Caller, season: Season) -> Result<Arc<Season>> {
        caller.require_admin()?;
        let season = Arc::new(season);
        let plan = move |state: &State, _| {
            let measure_of = |id: &_| Ok(state.contest(id)?.settings().scoring.measure());
            let measures: Vec<_> =
                season.rules.contest_ids.iter().map(|id| measure_of(id)).collect::<Result<_>>()?;
            common_measure(&season.rules, measures)?;
            if state.seasons.len() >= MAX_SEASONS && !state.seasons.contains_key(&season.id) {
                return Err(Invalid::past_limit("season", format!("{MAX_SEASONS} seasons")).into());
            }
            let facts = vec![FactName::Season.is(FactValue::text(&season.id))];
            let edit =
                ServerEdit::new(Action::SaveSeason, facts, vec![ServerChange::SaveSeason(season.clone())]);
            Ok(Planned { edit, reply: season })
        };
        self.queue.edit_server(Some(Actor::Admin), plan).await
    }

    pub async fn delete_season(&self, caller: &Caller, id: String) -> Result<()> {
        caller.require_admin()?;
        let plan = move |state: &State, _| {
            let id = state.seasons.get(&*id).ok_or_else(|| Error::unknown("season", &id))?.id.clone();
            let facts = vec![FactName::Season.is(FactValue::text(&id))];
            let edit = ServerEdit::new(Action::DeleteSeason, facts, vec![ServerChange::DeleteSeason(id)]);
            Ok(Planned { edit, reply: () })
        };
        self.queue.edit_server(Some(Actor::Admin), plan).await
    }

    pub fn list_seasons(
        &self,
        caller: &Caller,
        contest_id: Option<&str>,
        page: &PageRequest,
    ) -> Result<Page<Arc<Season>>> {
        let state = self.state()?;
        let reader = state.as_whole_person(caller);
        let cursor = Cursor::<String>::new(page, ("seasons", contest_id))?;
        let start = cursor.after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let rest = state.seasons.range::<str, _>((start, Bound::Unbounded)).map(|(_, season)| season);
        let is_wanted = |season: &&Arc<Season>| {
            contest_id.is_none_or(|wanted| season.rules.contest_ids.iter().any(|id| **id == *wanted))
                && state.may_read_season(&reader, season)
        };
        Ok(cursor.fill_within_bytes(
            rest.filter(is_wanted).cloned(),
            |season| season.id.to_string(),
            |season| season.title.len() + 2 * MAX_ID_BYTES * (1 + season.rules.contest_ids.len()),
        ))
    }
}

impl State {
    /// A season that has private rounds is for those who may see one of them.
    pub(super) fn may_read_season(&self, reader: &Caller, season: &Season) -> bool {
        let settings_of = |id| {
            self.contests.get(id).map(|open| open.settings()).or(self.archived.get(id).map(|one| &**one))
        };
        let rounds = season.rules.contest_ids.iter().filter_map(settings_of);
        let mut private = rounds.filter(|round| round.visibility != Visibility::Public).peekable();
        private.peek().is_none() || private.any(|round| reader.can_see(round))
    }
}

/// Returns what the rounds count, unless they cannot be added up by these rules.
pub(super) fn common_measure(
    rules: &SeriesRules,
    of_rounds: Vec<Measure>,
) -> std::result::Result<Measure, Invalid> {
    let measure = *of_rounds.first().ok_or_else(|| Invalid::missing("contest_ids"))?;
    if of_rounds.iter().any(|other| *other != measure) {
        return Err(Invalid::new(
            "contest_ids",
            "some count solves and others points, which cannot be added up",
        ));
    }
    if measure == Measure::Solves && rules.scale_to.is_some() {
        return Err(Invalid::new("scale_to", "the contests count solves, and only points can be scaled"));
    }
    Ok(measure)
}
