//! Every bound of the product. `docs/operations.md` lists those that users meet.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    time::Duration,
};

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

// Boards and text.
pub(crate) const MIN_SIDE: usize = 4;
pub(crate) const MAX_SIDE: usize = 25;
pub(crate) const MAX_LINE_BYTES: usize = 4 * MIB;
pub(crate) const MAX_JSON_OBJECT_BYTES: usize = 4 * MIB;
pub(crate) const MAX_NESTING_DEPTH: usize = 16;
/// The size of one record of a data set that is graded.
pub(crate) const MAX_RECORD_BYTES: usize = 4 * MIB;
pub(crate) const MAX_ANSWERS_PER_RECORD: usize = 100_000;
/// Counts a puzzle again for each answer to it.
pub(crate) const MAX_PAIRED_BYTES_PER_RECORD: usize = 32 * MIB;
pub(crate) const MAX_GROUPS_PER_SUMMARY: usize = 20_000;
/// Counts a puzzle again for each group that it is in.
pub(crate) const MAX_PUZZLES_FOR_PASS_AT_K: usize = 1_000_000;
/// A compressed input may unpack to this many bytes, and `MAX_UNPACKING_FACTOR` more for each of its own.
pub(crate) const BYTES_ALWAYS_UNPACKED: u64 = 1024 * MIB as u64;
pub(crate) const MAX_UNPACKING_FACTOR: u64 = 1_000;
pub(crate) const MAX_XZ_MEMORY_KIB: u32 = 128 * 1024;

// Variants.
/// The size of one file, or of what one link unpacks to.
pub(crate) const MAX_PUBLISHED_BYTES: usize = MIB;
/// A link may unpack to this many times its length, so the cost of reading links is bounded by their length.
pub(crate) const MAX_GROWTH_OF_LINK: usize = 32;
/// The size of all the files or links in a command's input, which is read whole.
pub(crate) const MAX_PUBLISHED_INPUT_BYTES: usize = 16 * MIB;
pub(crate) const MAX_RULESET_CHARS: usize = 20_000;
pub(crate) const MAX_SHAPES_PER_DRAWING: usize = 4_000;
/// The points of all the lines of one puzzle's drawings.
pub(crate) const MAX_POINTS_PER_DRAWING: usize = 20_000;
pub(crate) const MAX_CHARS_PER_DRAWING: usize = 10_000;
pub(crate) const MAX_CHARS_PER_SYMBOL: usize = 500;
/// Each link to SudokuPad is packed anew for each reader of a problem.
pub(crate) const MAX_SUDOKUPAD_LINKS_PER_PROBLEM: usize = 50;
pub(crate) const MAX_CONSTRAINTS_PER_PUZZLE: usize = 2_000;
/// The solver gives each cell of a constraint one bit of a `u128`.
pub(crate) const MAX_CELLS_PER_CONSTRAINT: usize = 128;
/// A cell counts once for each constraint that names it.
pub(crate) const MAX_CELLS_IN_ALL_CONSTRAINTS: usize = 5_000;
pub(crate) const MAX_CELLS_PER_BULB: usize = 4;
pub(crate) const MAX_CLUE_NUMBER: u32 = 9_999;
pub(crate) const MAX_VIOLATIONS_PER_RESULT: usize = 50;

// Solving. A step is the work of scanning one row, column or box.
pub(crate) const MAX_SOLVER_STEPS_PER_PUZZLE: u64 = 3_000_000_000;
/// An answer is graded by the rules, so this search serves only to count right cells and to detect a puzzle with no
/// solution.
pub(crate) const MAX_SOLVER_STEPS_PER_GRADED_PUZZLE: u64 = 30_000_000;
/// Enough for a classic 9x9, to see whether the rules that stand beside it could matter.
pub(crate) const MAX_SOLVER_STEPS_WHILE_READING: u64 = 200_000;
pub(crate) const MAX_SOLVER_STEPS_PER_UPLOAD: u64 = 12_000_000_000;
pub(crate) const MAX_SOLVER_STEPS_PER_CALL: u64 = 300_000_000;
pub(crate) const MAX_SOLVER_THREADS: usize = 128;

// Requests and replies.
pub(crate) const MAX_REQUEST_BYTES: usize = 4 * MIB;
pub(crate) const MAX_ADMIN_REQUEST_BYTES: usize = 32 * MIB;
/// The output that `submit --run` takes from a program over all tests. The limit leaves room for the rest of the request.
#[cfg(unix)]
pub(crate) const MAX_OUTPUT_BYTES_PER_SUBMISSION: usize = MAX_REQUEST_BYTES - 256 * KIB;
pub(crate) const MAX_HEADER_BYTES: usize = 16 * KIB;
/// Checked for each list of messages or strings before a request is decoded. Every list also has a lower
/// limit of its own.
pub(crate) const MAX_ITEMS_PER_LIST: usize = 20_000;
/// The items of all the lists in one request, added up.
pub(crate) const MAX_ITEMS_PER_REQUEST: usize = 250_000;
pub(crate) const MAX_VALUES_PER_JSON_REQUEST: usize = 1_000_000;
/// A request for health, reflection or an account holds no more than a few names.
pub(crate) const MAX_STANDARD_REQUEST_BYTES: usize = 64 * KIB;
pub(crate) const MAX_BOARDS_PER_CALL: usize = 10_000;
pub(crate) const MAX_PUZZLES_RATED_PER_CALL: usize = 1_000;
pub(crate) const MAX_CELLS_PER_CALL: usize = 1_000_000;
pub(crate) const MAX_CONFLICT_CELLS_PER_REPLY: usize = 100_000;
pub(crate) const MAX_SUBMISSIONS_PER_BATCH: usize = 1_000;
pub(crate) const DEFAULT_ITEMS_PER_PAGE: usize = 100;
pub(crate) const MAX_ITEMS_PER_PAGE: usize = 1_000;
/// Leaves room under gRPC's 4 MiB for a page's framing and its last item.
pub(crate) const MAX_PAGE_BYTES: usize = 2 * MIB;
/// The length of each list in a rejudge's report. The report's counts include what is cut off.
pub(crate) const MAX_ITEMS_PER_REPORT_LIST: usize = 10_000;
pub(crate) const MAX_NAMES_PER_REPORT_LIST: usize = 200;
/// A puzzle keeps its first form, and the latest of the others.
pub(crate) const MAX_EARLIER_FORMS_PER_PUZZLE: usize = 4;
pub(crate) const MAX_NAMED_GIVENS_PER_CORRECTION: usize = 9;
pub(crate) const MAX_ITEMS_PER_GRADE_CALL: usize = 1_000;
/// This is every cell of a 16x16 board. With more, the results of a call might not fit in its reply.
pub(crate) const MAX_CELLS_PER_GRADE_RESULT: usize = 256;
pub(crate) const MAX_WARNINGS_PER_REPLY: usize = 1_000;
pub(crate) const MAX_JUDGEMENTS_PER_REPLY: usize = 100;
pub(crate) const MAX_ERROR_MESSAGE_BYTES: usize = 700;

// Contests.
pub(crate) const MAX_ID_BYTES: usize = 64;
pub(crate) const MAX_REQUEST_ID_BYTES: usize = 128;
pub(crate) const MAX_NAME_CHARS: usize = 200;
/// A note is a contest's rules, an announcement, an answer to a question, the reason for an override, or a compiler's message.
pub(crate) const MAX_NOTE_CHARS: usize = 4_000;
pub(crate) const MAX_STATEMENT_CHARS: usize = 64_000;
/// A longer formula in a statement is shown as its source.
pub(crate) const MAX_FORMULA_BYTES: usize = 2_000;
/// With its name, an attachment fits in a reply of gRPC's 4 MiB.
pub(crate) const MAX_ATTACHMENT_BYTES: usize = 4_000_000;
pub(crate) const MAX_ATTACHMENT_BYTES_PER_PROBLEM: usize = 16_000_000;
pub(crate) const MAX_ATTACHMENTS_PER_PROBLEM: usize = 50;
pub(crate) const MAX_ATTACHMENT_NAME_BYTES: usize = 200;
pub(crate) const MAX_PROBLEMS_PER_CONTEST: usize = 100;
pub(crate) const MAX_TESTS_PER_PROBLEM: usize = 1_000;
/// For the tests that the server generates. The command has neither limit.
pub(crate) const MAX_GENERATED_TESTS: usize = 50;
pub(crate) const MAX_GENERATED_SIDE: usize = 16;
pub(crate) const MAX_TEST_INPUT_BYTES: usize = MIB;
pub(crate) const MAX_TEXT_ANSWER_BYTES: usize = 2 * MIB;
/// A judgement records the groups that passed in 64 bits.
pub(crate) const MAX_GROUPS_PER_PROBLEM: usize = 64;
pub(crate) const MAX_POINTS_PER_PROBLEM: u32 = 1_000_000;
pub(crate) const MAX_PENALTY_MINUTES: u32 = 100_000;
pub(crate) const MAX_PARTICIPANTS_PER_CALL: usize = 10_000;
pub(crate) const MAX_CONFLICTS_PER_SUBMISSION: usize = 100;

// Rosters and questions.
/// An import is one request, so these two limits replace the usual limits on items in a list and in a request.
pub(crate) const MAX_PARTICIPANTS_PER_IMPORT: usize = 100_000;
pub(crate) const MAX_ITEMS_PER_IMPORT: usize = 1_000_000;
/// Deleted participants count too.
pub(crate) const MAX_PARTICIPANTS_PER_CONTEST: usize = 1_000_000;
pub(crate) const MAX_COLUMNS_PER_ROSTER: usize = 1_024;
/// Counts the empty cells among the filled ones too.
pub(crate) const MAX_CELLS_PER_WORKBOOK: u64 = 2_000_000;
pub(crate) const MAX_UNPACKED_WORKBOOK_BYTES: u64 = 128 * MIB as u64;
pub(crate) const MAX_LOOK_ALIKES: usize = 200;
pub(crate) const MAX_SLIPS_PER_CALL: usize = 5_000;
pub(crate) const MAX_ATTRIBUTES_PER_PARTICIPANT: usize = 32;
pub(crate) const MAX_ATTRIBUTE_NAMES_PER_CONTEST: usize = 64;
pub(crate) const MAX_ATTRIBUTE_NAME_CHARS: usize = 64;
pub(crate) const MAX_ATTRIBUTE_VALUE_CHARS: usize = 200;
/// The values that a filter allows for one attribute.
pub(crate) const MAX_VALUES_PER_CONDITION: usize = 200;
/// A page offers no choice of an attribute that has more values than this.
pub(crate) const MAX_VALUES_PER_CHOICE: usize = 2_000;
pub(crate) const MAX_QUESTION_CHARS: usize = 2_000;
pub(crate) const MAX_QUESTIONS_PER_MINUTE: usize = 5;
pub(crate) const MAX_UNANSWERED_QUESTIONS_PER_CONTESTANT: usize = 10;

// Championships.
/// The rows and columns of one answer key.
pub(crate) const MAX_MARKED_LINES: usize = 6;
pub(crate) const MAX_CONTESTS_PER_SERIES: usize = 64;
/// Ranked series are cached for callers who are paging through them.
pub(crate) const MAX_CACHED_SERIES: NonZeroUsize = NonZeroUsize::new(8).unwrap();
/// Bounds a contest's duration, and one contestant's extension.
pub(crate) const MAX_WINDOW_DAYS: i64 = 366;
pub(crate) const MAX_BONUS_PER_MINUTE: u32 = 10_000;
/// While windows run, the server saves its time this often. So no restart brings back more of a window than this.
pub(crate) const MAX_UNSAVED_MILLIS: i64 = 5_000;
pub(crate) const DEFAULT_REGISTRATION_LIMIT: u32 = 10_000;
/// Per hour. A whole school may share one address.
pub(crate) const DEFAULT_REGISTRATIONS_PER_ADDRESS: u32 = 100;
pub(crate) const MAX_REGISTRATION_LIMIT: u32 = 100_000;
/// Per hour, for the whole server.
pub(crate) const MAX_REGISTERING_ADDRESSES: usize = 200_000;

// Programs.
pub(crate) const MAX_SOURCE_BYTES: usize = 256 * KIB;
pub(crate) const MAX_HARNESS_BYTES: usize = 64 * KIB;
/// The languages of one problem, and of one runner.
pub(crate) const MAX_LANGUAGES: usize = 32;
/// Bounds a run's standard output, and each of its files. One such output fits in a request, together with the other
/// runs reported.
pub(crate) const MAX_OUTPUT_BYTES_PER_RUN: usize = 3 * MIB;
/// A judgement keeps this much of each output, for this many tests.
pub(crate) const MAX_EXCERPT_BYTES: usize = 2 * KIB;
pub(crate) const MAX_TESTS_WITH_EXCERPTS: usize = 10;
/// The jury may hand in more programs for a contestant.
pub(crate) const MAX_PENDING_PROGRAMS_PER_CONTESTANT: usize = 50;
pub(crate) const MAX_TRIALS_PER_CALLER: usize = 2;
pub(crate) const MAX_FAULTS_PER_JOB: usize = 3;
/// The tests that a runner is given at a time. A runner always gets one test, however large.
pub(crate) const MAX_TESTS_PER_HANDOUT: usize = 64;
pub(crate) const MAX_BYTES_PER_HANDOUT: usize = 256 * KIB;
pub(crate) const MAX_JOB_SLOTS_PER_RUNNER: u32 = 256;
/// Past this limit, the server forgets the runner that has been silent for longest.
pub(crate) const MAX_KNOWN_RUNNERS: usize = 1_000;
pub(crate) const LEASE_TIME: Duration = Duration::from_secs(15);
pub(crate) const TIME_TO_FORGET_A_RUNNER: Duration = Duration::from_mins(10);
/// How long `ClaimJob` and `WaitForVerdict` wait. Proxies cut off a call that is silent for much longer.
pub(crate) const MAX_WAIT_PER_CALL: Duration = Duration::from_secs(10);
/// How long a trial on the samples may wait and run.
pub(crate) const MAX_TRIAL_TIME: Duration = Duration::from_mins(5);

// Large tests, checkers and interactors.
pub(crate) const BYTES_PER_CHUNK: usize = MIB;
pub(crate) const MINUTES_TO_USE_A_CHUNK: u32 = 24 * 60;
pub(crate) const MAX_STORED_TEST_FILE_BYTES: u64 = 256 * MIB as u64;
/// A large test keeps this much of its input and its answer, to be shown.
pub(crate) const MAX_START_OF_LARGE_TEST_BYTES: usize = 2 * MAX_EXCERPT_BYTES;
/// A file that several tests share counts once.
pub(crate) const MAX_STORED_BYTES_PER_PROBLEM: u64 = 2048 * MIB as u64;
/// An output that the runner checks may have this size, or twice that of the problem's largest answer.
pub(crate) const MAX_CHECKED_OUTPUT_BYTES: u64 = 16 * MIB as u64;
pub(crate) const MAX_TOOL_FILE_BYTES: usize = MIB;
pub(crate) const MAX_OTHER_FILES_PER_TOOL: usize = 16;
pub(crate) const MAX_ARGUMENTS_PER_TOOL: usize = 32;
/// For building a checker or an interactor, and for each of its runs.
pub(crate) const MAX_TOOL_TIME_MS: u32 = 60_000;
pub(crate) const MAX_TOOL_MEMORY_MB: u32 = 2_048;
/// The built checkers and interactors that a runner keeps, besides those in use.
pub(crate) const MAX_IDLE_TOOLS: usize = 64;
/// The disk that a runner's cache of tests may take.
pub(crate) const MAX_CACHED_CHUNK_BYTES: u64 = 8 * 1024 * MIB as u64;
pub(crate) const MAX_EXTENSIONS_PER_LANGUAGE: usize = 16;
/// The sizes of all the files in a zip, once unpacked.
pub(crate) const MAX_UNPACKED_ZIP_BYTES: u64 = 8 * 1024 * MIB as u64;
/// A zip that is sent to the server to be imported there.
pub(crate) const MAX_UPLOADED_ZIP_BYTES: u64 = 1024 * MIB as u64;
pub(crate) const MAX_ENTRIES_PER_ZIP: usize = 100_000;
pub(crate) const MAX_PROBLEM_XML_BYTES: usize = MIB;

// The sandbox.
/// The size of `/tmp`, where a program may keep files during one test.
pub(crate) const MAX_SCRATCH_BYTES: usize = 16 * MIB;
pub(crate) const MAX_BUILT_FILE_BYTES: usize = 128 * MIB;
/// The size of `/box`. A large array with an initial value is in the object file, and again in the program.
pub(crate) const MAX_BUILD_FOLDER_BYTES: usize = 2 * MAX_BUILT_FILE_BYTES;
pub(crate) const MAX_CLASS_FILE_BYTES: u64 = 16 * MIB as u64;
/// The first half holds a compile error's whole message, even at four bytes a character.
pub(crate) const MAX_KEPT_COMPILER_MESSAGE_BYTES: usize = 10 * MAX_NOTE_CHARS;
/// A timer holds a place in the kernel's queue of signals, which all sandboxes share.
pub(crate) const MAX_PENDING_SIGNALS: u64 = 256;
/// A command's wall time may reach this multiple of its limit on sleep. Past that, the machine counts as too busy to judge.
pub(crate) const MAX_SLOWDOWN: u32 = 10;
/// An empty file takes no space in its folder, but some of the kernel's memory.
pub(crate) const MAX_FILES_PER_FOLDER: u64 = 4_096;
pub(crate) const MAX_THREADS_PER_SANDBOX: u64 = 128;
pub(crate) const MAX_OPEN_FILES_PER_PROCESS: u64 = 256;
pub(crate) const MAX_LANGUAGE_FILE_BYTES: usize = 256 * KIB;

// Problem packages.
/// The size of each file of settings, such as `problem.yaml`.
pub(crate) const MAX_PACKAGE_CONFIG_BYTES: usize = 64 * KIB;
/// The keys and values of one YAML file, with those that its aliases repeat.
pub(crate) const MAX_YAML_NODES: usize = 10_000;
/// The text in those keys and values.
pub(crate) const MAX_YAML_TEXT_BYTES: usize = MIB;

// Work and queues.
/// Text up to this size is read on the task that received it. Larger text goes to a worker thread.
pub(crate) const MAX_INLINE_WORK_BYTES: usize = 8 * KIB;
/// Applies to large submissions, to checks, and to runners' calls, each separately.
pub(crate) const MAX_WAITING_QUICK_TASKS: usize = 256;
/// Applies to long searches, to uploads and rejudges, and to series, each separately.
pub(crate) const MAX_WAITING_LONG_TASKS: usize = 64;
pub(crate) const MAX_WRITE_QUEUE_BYTES: usize = 64 * MIB;
/// The report of copies takes 16 bytes for each contestant's disguise of each test. Past this many disguises, the
/// report works them out again for each answer.
pub(crate) const MAX_DISGUISES_INDEXED: usize = 4_000_000;
pub(crate) const MAX_SUBMISSIONS_PER_COMMIT: usize = 4_096;
/// Each contestant's rate, unless `--submission-rate` sets another.
pub(crate) const DEFAULT_SUBMISSIONS_PER_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// A contestant may send this many seconds' worth of submissions at once.
pub(crate) const SUBMISSION_BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).unwrap();
/// Against the submission rate, a submission counts once, and once more for each full block of this size.
pub(crate) const BYTES_PER_EXTRA_SUBMISSION: usize = 4 * KIB;
/// The storage for each contestant's own submissions, unless `--contestant-storage-mb` sets another.
pub(crate) const DEFAULT_CONTESTANT_STORAGE_MB: NonZeroU32 = NonZeroU32::new(16).unwrap();
/// On top of that storage, a contestant has room for this many answers to each open test.
pub(crate) const STORED_ANSWERS_PER_TEST: u64 = 100;
/// Against a contestant's storage, a submission counts as this much at least, for its row and its place in memory.
pub(crate) const MIN_STORED_BYTES_PER_SUBMISSION: u64 = KIB as u64;
/// A program counts as this much more, for the results that it will get.
pub(crate) const STORED_BYTES_PER_PROGRAM_RESULT: u64 = 8 * KIB as u64;
/// Enough for a 25x25 board in rows.
pub(crate) const MAX_KEPT_BYTES_OF_MALFORMED_ANSWER: usize = 4 * KIB;
/// A caller's further reads wait until one of these has finished.
pub(crate) const MAX_CONCURRENT_READS_PER_CALLER: usize = 4;
/// A larger request is answered on the side lane.
pub(crate) const MAX_SMALL_REQUEST_BYTES: usize = 64 * KIB;

// Leaderboards.
/// The snapshots in each of a contest's leaderboard caches, kept for callers who are paging or share a filter.
pub(crate) const MAX_SNAPSHOTS_PER_CACHE: NonZeroUsize = NonZeroUsize::new(16).unwrap();
pub(crate) const MAX_WATCHERS: usize = 10_000;
pub(crate) const MAX_WATCHERS_PER_TOKEN: usize = 16;
/// The limit is high because a whole contest hall may share one address.
pub(crate) const MAX_WATCHERS_PER_ADDRESS: usize = 2_500;
/// Applies to leaderboard watchers with a token and, separately, to those without. Past it, each watcher is updated
/// less often.
pub(crate) const MAX_WATCH_BYTES_PER_SECOND: usize = 32 * MIB;
pub(crate) const MAX_ROWS_PER_WATCH_UPDATE: usize = 200;
/// The size of the rows in one update.
pub(crate) const MAX_BYTES_PER_WATCH_UPDATE: usize = 64 * KIB;
pub(crate) const MAX_ROWS_PER_WEB_PAGE: usize = 50;
/// Applies to officials and, separately, to everybody else. Further exports wait.
pub(crate) const MAX_CONCURRENT_EXPORTS: usize = 4;
pub(crate) const MAX_SEARCH_CHARS: usize = 200;

// Connections.
pub(crate) const MAX_CONNECTIONS: usize = 16_384;
/// At the connection limit the oldest connection is closed, but this many of each token's connections are spared.
pub(crate) const PROTECTED_CONNECTIONS_PER_TOKEN: usize = 16;
/// Connections leave this much of the process's limit on open files for the database and other files.
pub(crate) const RESERVED_FILE_DESCRIPTORS: usize = 64;
/// HTTP/2 announces this to the client, which then holds further calls back.
pub(crate) const MAX_CALLS_PER_CONNECTION: u32 = 2_048;
/// A stream is a call that stays open. This is below the limit on calls, because a connection that was
/// full of streams would hold its next call back for ever.
pub(crate) const MAX_STREAMS_PER_CONNECTION: usize = 1_024;
/// The requests being read and the replies not yet sent, of all callers together.
pub(crate) const MAX_BYTES_IN_FLIGHT: usize = 128 * MIB;
pub(crate) const MAX_BYTES_IN_FLIGHT_PER_CALLER: usize = 16 * MIB;
/// A caller who holds no more than this is still served when larger callers have reached the total limit.
pub(crate) const ASSURED_BYTES_IN_FLIGHT_PER_CALLER: usize = 256 * KIB;
/// A stream is given no further message while this much of it waits to be sent.
pub(crate) const MAX_UNSENT_BYTES_PER_STREAM: usize = 16 * KIB;

// Time.
/// How often a watcher looks for a change.
pub(crate) const WATCH_INTERVAL: Duration = Duration::from_secs(1);
/// A connection that sends no request for this long after it opens is closed.
pub(crate) const FIRST_REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
pub(crate) const MAX_PAUSE_WITHIN_REQUEST: Duration = Duration::from_secs(30);
pub(crate) const MAX_PAUSE_WITHIN_DOWNLOAD: Duration = Duration::from_secs(30);
/// For an export by anybody but an official, so that slow readers cannot keep the others waiting for long.
pub(crate) const MAX_PUBLIC_DOWNLOAD_TIME: Duration = Duration::from_mins(2);
pub(crate) const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(30);
/// How long a shutdown waits for clients that have stalled.
pub(crate) const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the client repeats a submission while the server is away or busy.
pub(crate) const DEFAULT_RETRY_TIME: Duration = Duration::from_secs(30);

// Cancellations and deadlines.
/// Calls that the client cancelled before the server looked at them. Past this limit the connection is closed. The
/// limit lets a client cancel every call that it may have under way.
pub(crate) const MAX_UNSEEN_CANCELLATIONS_PER_CONNECTION: usize = 2 * MAX_CALLS_PER_CONNECTION as usize;
/// gRPC sets this limit for the number in a `grpc-timeout` header.
pub(crate) const MAX_TIMEOUT_DIGITS: usize = 8;

// Faults of the clock and of storage.
/// A smaller change of the clock is drift, which is followed at once and not logged.
pub(crate) const MIN_CLOCK_STEP: Duration = Duration::from_millis(500);
/// How long a step of the clock must last before the server trusts the clock again.
pub(crate) const CLOCK_STEP_PROBATION: Duration = Duration::from_mins(1);
/// The submissions that storage failed to take, and whose times are kept for their retries.
pub(crate) const MAX_FIRST_TIMES: usize = 100_000;
pub(crate) const MAX_FIRST_TIMES_PER_CONTESTANT: usize = 1_000;

// Accounts, sites and seasons.
pub(crate) const MAX_ACCOUNTS: usize = 1_000_000;
pub(crate) const MAX_EXTERNAL_ID_CHARS: usize = 255;
pub(crate) const MIN_PASSWORD_CHARS: usize = 8;
pub(crate) const MAX_PASSWORD_CHARS: usize = 256;
/// A further session ends the one that would expire first.
pub(crate) const MAX_SESSIONS_PER_ACCOUNT: usize = 20;
pub(crate) const PASSWORD_SESSION_TIME: Duration = Duration::from_hours(30 * 24);
pub(crate) const LINK_SESSION_TIME: Duration = Duration::from_hours(2 * 24);
pub(crate) const SIGN_IN_LINK_TIME: Duration = Duration::from_mins(5);
/// How long the jury's page tells of a restore.
pub(crate) const RESTORE_NOTICE_TIME: Duration = Duration::from_hours(7 * 24);
pub(crate) const ADMIN_LINK_TIME: Duration = Duration::from_hours(1);
/// A further link ends the oldest.
pub(crate) const MAX_SIGN_IN_LINKS: NonZeroUsize = NonZeroUsize::new(100_000).unwrap();
pub(crate) const MAX_WAITING_PASSWORDS: usize = 4_096;
/// Past its free wrong passwords, an account or an address takes one try after each pause.
pub(crate) const FREE_GUESSES_PER_ACCOUNT: u32 = 5;
pub(crate) const PAUSE_PER_GUESS_AT_ACCOUNT: Duration = Duration::from_secs(2);
pub(crate) const FREE_GUESSES_PER_ADDRESS: u32 = 100;
pub(crate) const PAUSE_PER_GUESS_FROM_ADDRESS: Duration = Duration::from_millis(200);
/// The tries at one account that may wait from one address.
pub(crate) const MAX_WAITING_GUESSES: usize = 16;
/// The accounts, and the addresses, whose wrong passwords are remembered.
pub(crate) const MAX_GUESSERS: NonZeroUsize = NonZeroUsize::new(100_000).unwrap();
pub(crate) const MAX_NAMED_TOKENS: usize = 1_000;
/// A site follows every contest that is running.
pub(crate) const MAX_WATCHERS_PER_NAMED_TOKEN: usize = 1_000;
pub(crate) const MAX_SEASONS: usize = 1_000;
pub(crate) const MAX_SCALED_POINTS: u32 = 1_000_000;

// Similar programs.

/// Besides these, a contestant's first accepted program is compared.
pub(crate) const LATEST_PROGRAMS_COMPARED: usize = 5;
/// A longer program is compared by its start.
pub(crate) const MAX_TOKENS_COMPARED: usize = 20_000;
/// The tokens of all the programs of one problem.
pub(crate) const MAX_TOKENS_PER_COMPARISON: usize = 50_000_000;
pub(crate) const MAX_SIMILAR_PAIRS: usize = 200;
pub(crate) const MAX_SHARED_RANGES_PER_PROGRAM: usize = 200;
