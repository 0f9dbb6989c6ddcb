//! Every bound of the product. `docs/operations.md` lists them for operators.

use std::{num::NonZeroU32, time::Duration};

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

// Boards and text.
pub(crate) const MIN_SIDE: usize = 4;
pub(crate) const MAX_SIDE: usize = 25;
pub(crate) const LINE_BYTES: usize = 4 * MIB;
pub(crate) const JSON_OBJECT_BYTES: usize = 4 * MIB;
pub(crate) const NESTING: usize = 16;

// Solving. A step is the work of scanning one row, column or box.
pub(crate) const SOLVER_STEPS: u64 = 30_000_000;
pub(crate) const SOLVER_STEPS_A_CALL: u64 = 300_000_000;
pub(crate) const SOLVER_JOBS_WAITING: usize = 64;
pub(crate) const SOLVER_THREADS: usize = 128;

// Requests and replies.
pub(crate) const REQUEST_BYTES: usize = 4 * MIB;
pub(crate) const ADMIN_REQUEST_BYTES: usize = 32 * MIB;
/// What `submit --run` takes from a program over all tests, which leaves room for the rest of a request.
#[cfg(unix)]
pub(crate) const OUTPUT_BYTES_A_SUBMISSION: usize = REQUEST_BYTES - 256 * KIB;
pub(crate) const HEADER_BYTES: usize = 16 * KIB;
/// The items of one list of messages or strings, counted before the request is decoded. Every list has a
/// lower limit of its own.
pub(crate) const ITEMS_A_LIST: usize = 20_000;
/// The same, over all the lists of a request.
pub(crate) const ITEMS_A_REQUEST: usize = 250_000;
pub(crate) const BOARDS_A_CALL: usize = 10_000;
pub(crate) const CELLS_A_CALL: usize = 1_000_000;
pub(crate) const CONFLICT_CELLS_A_REPLY: usize = 100_000;
pub(crate) const SUBMISSIONS_A_BATCH: usize = 1_000;
pub(crate) const DEFAULT_PAGE_ITEMS: usize = 100;
pub(crate) const PAGE_ITEMS: usize = 1_000;
/// Leaves room under gRPC's 4 MiB for a page's framing and last item.
pub(crate) const PAGE_BYTES: usize = 2 * MIB;
pub(crate) const REPORT_ITEMS: usize = 10_000;
pub(crate) const JUDGEMENTS_A_REPLY: usize = 100;
pub(crate) const ERROR_MESSAGE_BYTES: usize = 700;

// Contests.
pub(crate) const ID_BYTES: usize = 64;
pub(crate) const REQUEST_ID_BYTES: usize = 128;
pub(crate) const NAME_CHARS: usize = 200;
pub(crate) const NOTE_CHARS: usize = 4_000;
pub(crate) const STATEMENT_CHARS: usize = 64_000;
pub(crate) const PROBLEMS_A_CONTEST: usize = 100;
pub(crate) const TESTS_A_PROBLEM: usize = 1_000;
pub(crate) const TEST_INPUT_BYTES: usize = MIB;
/// One bit each in a judgement.
pub(crate) const GROUPS_A_PROBLEM: usize = 64;
pub(crate) const POINTS: u32 = 1_000_000;
pub(crate) const PENALTY_MINUTES: u32 = 100_000;
pub(crate) const PARTICIPANTS_A_CALL: usize = 10_000;
pub(crate) const CONFLICTS_A_SUBMISSION: usize = 100;

// Load.
/// Text up to this size is read where it arrives; more goes to a worker thread.
pub(crate) const INLINE_WORK_BYTES: usize = 8 * KIB;
pub(crate) const GRADING_JOBS_WAITING: usize = 256;
pub(crate) const QUEUE_BYTES: usize = 64 * MIB;
pub(crate) const SUBMISSIONS_A_COMMIT: usize = 4_096;
pub(crate) const SUBMISSIONS_A_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// A contestant may send this many seconds' worth of submissions at once.
pub(crate) const SUBMISSION_BURST_SECONDS: u32 = 4;
/// Each further share of this size counts as one more submission against the rate.
pub(crate) const BYTES_A_RATE_UNIT: usize = 4 * KIB;
pub(crate) const LEADERBOARD_SNAPSHOTS: usize = 16;
pub(crate) const WATCHERS: usize = 10_000;
pub(crate) const WATCHERS_A_TOKEN: usize = 16;
/// A whole hall may have one address.
pub(crate) const WATCHERS_AN_ADDRESS: usize = 2_500;
pub(crate) const WATCH_ROWS: usize = 200;
/// Of one update's rows. Each watcher's encoder keeps a buffer of that size.
pub(crate) const WATCH_BYTES: usize = 64 * KIB;
/// A caller's further reads wait their turn.
pub(crate) const READS_A_CALLER: usize = 4;
pub(crate) const CONNECTIONS: usize = 16_384;
/// These never make way for a new one.
pub(crate) const CONNECTIONS_KEPT_A_TOKEN: usize = 16;
/// Of the process's limit on open files, for all that is not a connection.
pub(crate) const FILES_SET_ASIDE: usize = 64;
/// HTTP/2 tells the client this, which holds further calls back.
pub(crate) const CALLS_A_CONNECTION: u32 = 2_048;
/// Calls that stay open. If they could take every place, the next call would wait for ever.
pub(crate) const STREAMS_A_CONNECTION: usize = 1_024;
pub(crate) const BYTES_IN_FLIGHT: usize = 128 * MIB;
pub(crate) const BYTES_IN_FLIGHT_A_CALLER: usize = 16 * MIB;
/// A caller who holds no more than this is served even when others have reached the limit in all.
pub(crate) const BYTES_IN_FLIGHT_ASSURED: usize = 256 * KIB;
/// A stream is given no further message while this much of it waits to be sent.
pub(crate) const UNSENT_BYTES_A_STREAM: usize = 16 * KIB;

// Time.
pub(crate) const WATCH_INTERVAL: Duration = Duration::from_secs(1);
pub(crate) const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
pub(crate) const REQUEST_PAUSE: Duration = Duration::from_secs(30);
pub(crate) const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(30);
pub(crate) const DRAIN_TIMEOUT: Duration = Duration::from_secs(5);
pub(crate) const RETRY_PATIENCE: Duration = Duration::from_secs(30);
