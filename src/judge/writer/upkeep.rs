//! What the writer does besides its operations: recovering from a failed commit, and saving the server's time.

use super::{Health, Writer};
use crate::{
    contest::Moment,
    judge::{Error, state::State},
    limits::MAX_UNSAVED_MILLIS,
    store,
};

impl Writer {
    pub(super) async fn do_upkeep(&mut self) {
        self.shared.metrics.wal_bytes.set(self.writes.log_bytes().cast_signed());
        self.leftovers.notice_dropped_stagings();
        // The time is read in every case, so that a step of the clock is logged even if nobody calls.
        let now = self.shared.time.now();
        if self.require_no_doubt().is_err() {
            self.match_state_to_disk().await;
        } else if *self.health.borrow() == Health::ReadOnly {
            self.resume_if_disk_has_room().await;
        } else if self.has_unsaved_milestone(now) {
            self.save_time().await;
        }
    }

    /// A commit that reports a failure may be on the disk all the same, so the writer checks the disk before it goes on.
    pub(super) async fn after_failed_commit(&mut self, error: store::Error) -> Error {
        self.shared.metrics.storage_errors.inc();
        self.health.send_replace(Health::ReadOnly);
        self.match_state_to_disk().await;
        error.into()
    }

    /// If the disk cannot be read, the state is in doubt until a later try succeeds.
    async fn match_state_to_disk(&mut self) {
        let result = self.reload_if_disk_differs().await;
        if let Err(error) = &result {
            tracing::error!(%error, "the database cannot be read back");
        }
        self.shared.state.write().in_doubt = result.is_err();
    }

    async fn reload_if_disk_differs(&mut self) -> store::Result<()> {
        if self.writes.reconnect().await? == self.last_ids {
            return Ok(());
        }
        self.shared.state.write().in_doubt = true;
        let stored = self.writes.load().await?;
        self.last_ids = stored.last_ids;
        let state = State::new(stored.contests, stored.archived, stored.server);
        let pending_programs = state.pending_programs();
        *self.shared.state.write() = state;
        self.shared.programs.queue.set_stored_programs(pending_programs);
        Ok(())
    }

    async fn resume_if_disk_has_room(&mut self) {
        if self.writes.probe_for_room(self.shared.time.now()).await.is_ok() {
            tracing::info!("the database can be written again");
            self.health.send_replace(Health::Writing);
            // This removes the probe's padding.
            self.save_time().await;
        }
    }

    /// Whether a contest has started, frozen or ended since the time was last saved. Saving the time then keeps an
    /// ended contest ended, even if the next start finds the clock set back. Windows end at any time, so while they run
    /// the time is saved every few seconds.
    fn has_unsaved_milestone(&self, now: Moment) -> bool {
        let is_unsaved = |time: Moment| self.saved_time < time && time <= now;
        let is_long_unsaved = now.millis_since(self.saved_time) >= MAX_UNSAVED_MILLIS;
        self.shared.state.read().contests.values().map(|contest| contest.settings()).any(|settings| {
            let has_running_windows =
                settings.duration.is_some() && (settings.start..settings.end).contains(&now);
            is_unsaved(settings.start)
                || is_unsaved(settings.end)
                || settings.freeze.is_some_and(is_unsaved)
                || (has_running_windows && is_long_unsaved)
        })
    }

    pub(super) async fn save_time(&mut self) {
        let now = self.shared.time.now();
        match self.writes.save_time(now).await {
            Ok(()) => self.saved_time = now,
            Err(error) => _ = self.after_failed_commit(error).await,
        }
    }
}
