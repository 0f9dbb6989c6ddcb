//! Sorts calls into kinds by their path. The kind decides which limits apply to a call.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::server) enum CallKind {
    /// A read changes nothing and is soon answered, so it can be made to wait, or be refused at any point.
    Read,
    /// `WatchLeaderboard`, `WatchClarifications`, or the feed of a page.
    ContestWatch,
    HealthWatch,
    /// It waits for a verdict, which may take a while.
    Wait,
    Reflection,
    Other,
}

/// How a reply counts towards its caller's bytes in flight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::server) enum ReplyPolicy {
    /// The call changed nothing, so a reply that is past a limit is replaced by a gRPC refusal.
    RefusePastLimit,
    /// The caller must learn what the call did, so the reply is sent even past a limit. It still counts,
    /// and the caller's next call is refused instead.
    AlwaysSend,
    /// Watchers and their updates have limits of their own. If they were counted here too, the watchers in
    /// one contest hall would use up all the bytes that the hall's address may hold.
    NotCounted,
}

impl CallKind {
    pub fn of(path: &str) -> Self {
        let (service, method) = path.rsplit_once('/').unwrap_or_default();
        let is_page_feed = path.starts_with("/live/");
        if is_page_feed || (service == "/sudoku_judge.v1.ContestService" && method.starts_with("Watch")) {
            Self::ContestWatch
        } else if service == "/grpc.health.v1.Health" && method == "Watch" {
            Self::HealthWatch
        } else if service.starts_with("/grpc.reflection.") {
            Self::Reflection
        } else if method == "WaitForVerdict" {
            Self::Wait
        } else if method.starts_with("Get") || method.starts_with("List") {
            Self::Read
        } else {
            Self::Other
        }
    }

    pub fn stays_open(self) -> bool {
        matches!(self, Self::ContestWatch | Self::HealthWatch | Self::Wait | Self::Reflection)
    }

    /// A reflection client sends a message whenever it has a question, so it may pause for as long as it
    /// likes. Every other request is a single message.
    pub fn may_pause_within_request(self) -> bool {
        self == Self::Reflection
    }

    pub fn reply_policy(self) -> ReplyPolicy {
        match self {
            Self::Read | Self::Wait | Self::Reflection => ReplyPolicy::RefusePastLimit,
            Self::HealthWatch | Self::Other => ReplyPolicy::AlwaysSend,
            Self::ContestWatch => ReplyPolicy::NotCounted,
        }
    }
}
