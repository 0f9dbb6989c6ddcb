//! Reading questions and their answers. This is the one place that decides what each reader is shown of them.

use std::{
    collections::{HashMap, VecDeque},
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::Arc,
};

use futures_util::Stream;
use itertools::Either;

use crate::{
    contest::{
        Actor, Audience, Clarification, ClarificationId, Delivery, Invalid, Moment, ParticipantId,
        ParticipantSlot, ProblemId,
    },
    judge::{
        Caller, Direction, Error, Judge, Page, PageRequest, Result, Watcher,
        access::{Acting, ParticipantCaller},
        paging::Cursor,
        state::{ContestState, State},
    },
};

/// The most bytes that a question takes in a reply, besides its two texts.
const MAX_BYTES_BESIDES_TEXTS: usize = 1_200;
/// Readers who may not know the asker see a question's id as this prefix plus its public number.
const PUBLIC_ID_START: &str = "all-";

#[derive(Hash)]
pub(crate) struct ClarificationView {
    pub id: String,
    /// Shown only to the asker and the officials.
    pub asker: Option<Asker>,
    pub problem: Option<ProblemId>,
    pub ask_time: Moment,
    pub question: String,
    pub answer: Option<AnswerView>,
}

#[derive(Hash)]
pub(crate) struct Asker {
    pub id: ParticipantId,
    pub display_name: String,
}

#[derive(Hash)]
pub(crate) struct AnswerView {
    pub time: Moment,
    pub text: String,
    pub audience: Audience,
    /// Shown only to the officials.
    pub by: Option<Actor>,
}

#[derive(Default, Hash)]
pub(crate) struct ClarificationFilter {
    pub participant_id: Option<String>,
    pub unanswered_only: bool,
    pub direction: Direction,
}

#[derive(Clone, Copy)]
pub(in crate::judge) enum Reader<'a> {
    Official,
    Contestant { slot: ParticipantSlot, id: &'a ParticipantId, has_started: bool },
}

impl<'a> Reader<'a> {
    pub fn contestant(
        caller: &Caller,
        own: &'a ParticipantCaller,
        contest: &ContestState,
        now: Moment,
    ) -> Self {
        let has_started = caller.may_know_problems(contest, now);
        Self::Contestant { slot: own.slot, id: &own.participant.id, has_started }
    }

    /// Fails for a runner or a site, which read no questions.
    fn of<'state>(
        state: &'state State,
        caller: &'a Caller,
        contest_id: &str,
        now: Moment,
    ) -> Result<(&'state ContestState, Self)> {
        let entered = state.enter(caller, contest_id)?;
        match entered.acting {
            Acting::Contestant(own) => {
                Ok((entered.contest, Self::contestant(caller, own, entered.contest, now)))
            }
            Acting::Jury | Acting::Site => Ok((state.officiate(caller, contest_id)?, Self::Official)),
        }
    }

    fn knows_asker_of(self, clarification: &Clarification) -> bool {
        match self {
            Self::Official => true,
            Self::Contestant { slot, .. } => slot == clarification.asker,
        }
    }

    fn may_read(self, clarification: &Clarification) -> bool {
        let waits_for_start = clarification.problem.is_some()
            || clarification.answer.as_ref().is_some_and(|answer| answer.delivery == Delivery::AtOwnStart);
        let is_too_early = waits_for_start && matches!(self, Self::Contestant { has_started: false, .. });
        self.knows_asker_of(clarification) || (clarification.public_number.is_some() && !is_too_early)
    }

    /// The reader must be allowed to read `clarification`.
    pub fn view(self, contest: &ContestState, clarification: &Clarification) -> ClarificationView {
        let Clarification { id, problem, ask_time, question, answer, public_number, .. } = clarification;
        let knows_asker = self.knows_asker_of(clarification);
        let asker = || {
            let name = contest
                .roster
                .participant(clarification.asker)
                .map_or(&*id.asker, |asker| &asker.display_name);
            Asker { id: id.asker.clone(), display_name: name.to_owned() }
        };
        ClarificationView {
            id: if knows_asker {
                id.to_string()
            } else {
                format!("{PUBLIC_ID_START}{}", public_number.unwrap_or(0))
            },
            asker: knows_asker.then(asker),
            problem: problem.clone(),
            ask_time: *ask_time,
            question: question.clone(),
            answer: answer.as_ref().zip(clarification.audience()).map(|(answer, audience)| AnswerView {
                time: answer.time,
                text: answer.text.clone(),
                audience,
                by: matches!(self, Self::Official).then(|| answer.by.clone()),
            }),
        }
    }

    /// The position of the question that the reader knows by this id.
    fn position_of(self, contest: &ContestState, shown_id: &str) -> Option<usize> {
        let all = &contest.clarifications;
        match ClarificationId::parse(shown_id) {
            Some(id) => all.position_of(&id).filter(|&position| self.knows_asker_of(all.at(position))),
            None => all.position_of_published(shown_id.strip_prefix(PUBLIC_ID_START)?.parse().ok()?),
        }
    }

    /// Returns the wanted questions that the reader may read, in order, among those at the positions `range`.
    fn list<'state>(
        self,
        contest: &'state ContestState,
        filter: &ClarificationFilter,
        range: Range<usize>,
    ) -> Result<impl DoubleEndedIterator<Item = &'state Clarification>> {
        let all = &contest.clarifications;
        let asker = filter
            .participant_id
            .as_deref()
            .map(|id| ParticipantId::parse("participant_id", id))
            .transpose()?;
        let positions: Box<dyn DoubleEndedIterator<Item = usize>> = match (self, &asker) {
            (Self::Contestant { id: own, .. }, Some(asker)) if own != asker => {
                return Err(Error::Denied("a contestant is not told who asked the others' questions"));
            }
            (_, Some(asker)) => Box::new(all.asked_by(asker).iter().copied()),
            (Self::Contestant { id: own, .. }, None) => {
                let mut positions: Vec<usize> =
                    all.published().chain(all.asked_by(own).iter().copied()).collect();
                positions.sort_unstable();
                positions.dedup();
                Box::new(positions.into_iter())
            }
            (Self::Official, None) if filter.unanswered_only => {
                Box::new(all.unanswered().range(range.clone()).copied())
            }
            (Self::Official, None) => Box::new(range.start..range.end.min(all.count())),
        };
        let rest =
            positions.filter(move |position| range.contains(position)).map(|position| all.at(position));
        Ok(rest.filter(move |one| self.may_read(one) && !(filter.unanswered_only && one.answer.is_some())))
    }

    /// Returns a stamp that changes whenever what the reader may read changes.
    pub fn stamp(self, contest: &ContestState) -> u64 {
        match self {
            Self::Official => contest.clarifications.stamp_for_jury(),
            Self::Contestant { id, has_started, .. } => {
                contest.clarifications.stamp_for(id).wrapping_add(has_started.into())
            }
        }
    }
}

struct ClarificationWatch {
    watcher: Watcher,
    contest_id: String,
    last_stamp: Option<u64>,
    /// A hash of each question's answer as it was last sent.
    sent: HashMap<ClarificationId, u64>,
    hasher: RandomState,
    unsent: VecDeque<ClarificationId>,
}

impl ClarificationWatch {
    async fn next_update(&mut self) -> Result<ClarificationView> {
        while self.unsent.is_empty() {
            let _turn = self.watcher.next_turn().await?;
            self.look()?;
        }
        let state = self.watcher.judge.state()?;
        let (contest, reader) =
            Reader::of(&state, &self.watcher.caller, &self.contest_id, self.watcher.judge.now())?;
        let position = self.unsent.pop_front().and_then(|id| contest.clarifications.position_of(&id));
        Ok(reader.view(contest, contest.clarifications.at(position.ok_or(Error::Changed("the contest"))?)))
    }

    fn look(&mut self) -> Result<()> {
        let state = self.watcher.judge.state()?;
        let (contest, reader) =
            Reader::of(&state, &self.watcher.caller, &self.contest_id, self.watcher.judge.now())?;
        let stamp = reader.stamp(contest);
        if self.last_stamp.replace(stamp) == Some(stamp) {
            return Ok(());
        }
        for one in reader.list(contest, &ClarificationFilter::default(), 0..usize::MAX)? {
            let hash = self.hasher.hash_one((&one.answer, one.public_number));
            if self.sent.insert(one.id.clone(), hash) != Some(hash) {
                self.unsent.push_back(one.id.clone());
            }
        }
        Ok(())
    }
}

impl Judge {
    pub fn list_clarifications(
        &self,
        caller: &Caller,
        contest_id: &str,
        filter: &ClarificationFilter,
        page: &PageRequest,
    ) -> Result<Page<ClarificationView>> {
        let state = self.state()?;
        let (contest, reader) = Reader::of(&state, caller, contest_id, self.now())?;
        // The page token holds an id, because a position would reveal how many questions the others have asked.
        let cursor = Cursor::<String>::new(page, ("clarifications", contest_id, filter))?;
        let not_of_listing = || Invalid::new("page_token", "is not from this listing");
        let last =
            cursor.after.as_ref().map(|last| reader.position_of(contest, last).ok_or_else(not_of_listing));
        let rest = match (filter.direction, last.transpose()?) {
            (Direction::OldestFirst, last) => {
                Either::Left(reader.list(contest, filter, last.map_or(0, |last| last + 1)..usize::MAX)?)
            }
            (Direction::NewestFirst, last) => {
                Either::Right(reader.list(contest, filter, 0..last.unwrap_or(usize::MAX))?.rev())
            }
        };
        let views = rest.map(|one| reader.view(contest, one));
        let max_bytes = |view: &ClarificationView| {
            view.question.len()
                + view.answer.as_ref().map_or(0, |answer| answer.text.len())
                + MAX_BYTES_BESIDES_TEXTS
        };
        Ok(cursor.fill_within_bytes(views, |view| view.id.clone(), max_bytes))
    }

    /// Streams every question that the caller may read, and then each new question or answer. The stream ends after its
    /// first error.
    pub fn watch_clarifications(
        self: &Arc<Self>,
        caller: Caller,
        contest_id: String,
    ) -> Result<impl Stream<Item = Result<ClarificationView>> + use<>> {
        Reader::of(&*self.state()?, &caller, &contest_id, self.now())?;
        let watch = ClarificationWatch {
            watcher: self.add_watcher(caller)?,
            contest_id,
            last_stamp: None,
            sent: HashMap::new(),
            hasher: RandomState::new(),
            unsent: VecDeque::new(),
        };
        Ok(futures_util::stream::unfold(Some(watch), async |watch| {
            let mut watch = watch?;
            let update = watch.next_update().await;
            let watch_if_it_goes_on = update.is_ok().then_some(watch);
            Some((update, watch_if_it_goes_on))
        }))
    }
}
