//! The standings and the submissions as records for a spreadsheet. Attributes come last, so that no other column moves.

use crate::contest::{
    AttributeName, CellView, ContestSettings, Moment, RowView, SubmissionView, Timing, Total, Word,
    clock_text,
};

#[derive(Clone, Copy)]
enum TotalColumn {
    Penalty,
    Points,
}

/// A column that only some contests have. It follows the problems' columns.
#[derive(Clone, Copy)]
enum ExtraColumn {
    Bonus,
    /// The tie-break as a length of time, since no contestant's window need begin at this start.
    LastSolveSince(Moment),
}

impl ExtraColumn {
    fn all_of(contest: &ContestSettings) -> Vec<Self> {
        let bonus = (contest.bonus_per_minute > 0).then_some(Self::Bonus);
        bonus.into_iter().chain(contest.duration.map(|_| Self::LastSolveSince(contest.start))).collect()
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Bonus => "bonus_points",
            Self::LastSolveSince(_) => "last_solve",
        }
    }

    fn field(self, row: &RowView) -> String {
        match self {
            Self::Bonus => row.bonus.to_string(),
            Self::LastSolveSince(start) => {
                row.last_solve.map(|time| clock_text(time.millis_since(start).max(0))).unwrap_or_default()
            }
        }
    }
}

/// The headings come first.
pub(crate) fn standings_records(
    contest: &ContestSettings,
    problem_ids: &[String],
    attributes: Vec<AttributeName>,
    rows: Vec<RowView>,
) -> impl Iterator<Item = Vec<String>> + use<> {
    // Penalty and points share a column, since no scoring rule has both.
    let has_penalty = contest.scoring.totals(contest.bonus_per_minute).contains(&Total::Penalty);
    let total = if has_penalty { TotalColumn::Penalty } else { TotalColumn::Points };
    let mut headings = headings(total, problem_ids);
    let extras = ExtraColumn::all_of(contest);
    headings.extend(extras.iter().map(|extra| extra.heading().to_owned()));
    headings.extend(attributes.iter().map(ToString::to_string));
    std::iter::once(headings)
        .chain(rows.into_iter().map(move |row| row_fields(total, row, &extras, &attributes)))
}

fn headings(total: TotalColumn, problem_ids: &[String]) -> Vec<String> {
    let total = match total {
        TotalColumn::Penalty => "penalty_minutes",
        TotalColumn::Points => "points",
    };
    let mut headings = ["rank", "participant_id", "display_name", "solved", total, "tie_break_time"]
        .map(str::to_owned)
        .to_vec();
    for id in problem_ids {
        headings.extend(["tries", "pending", "solve_minute", "points"].map(|part| format!("{id} {part}")));
    }
    headings
}

fn row_fields(
    total: TotalColumn,
    row: RowView,
    extras: &[ExtraColumn],
    attributes: &[AttributeName],
) -> Vec<String> {
    let extra_fields: Vec<_> = extras.iter().map(|extra| extra.field(&row)).collect();
    let total = match total {
        TotalColumn::Penalty => row.penalty_minutes,
        TotalColumn::Points => row.points.into(),
    };
    let mut fields = vec![
        row.rank.to_string(),
        row.participant.to_string(),
        row.display_name,
        row.solved.to_string(),
        total.to_string(),
        row.last_solve.map(|time| time.timestamp().to_string()).unwrap_or_default(),
    ];
    for CellView { tries, pending, solve_minute, points, .. } in row.cells {
        let solve_minute = solve_minute.map(|minute| minute.to_string()).unwrap_or_default();
        fields.extend([tries.to_string(), pending.to_string(), solve_minute, points.to_string()]);
    }
    fields.extend(extra_fields);
    fields.extend(row.attributes.values(attributes));
    fields
}

pub(crate) fn submission_headings(attributes: &[AttributeName]) -> Vec<String> {
    let own = [
        "id",
        "submit_time",
        "participant_id",
        "display_name",
        "problem_id",
        "language",
        "verdict",
        "points",
        "practice",
    ];
    own.into_iter().chain(attributes.iter().map(|name| &**name)).map(str::to_owned).collect()
}

/// `attribute_values` has one value for each of the attributes among the headings.
pub(crate) fn submission_record(submission: SubmissionView, attribute_values: Vec<String>) -> Vec<String> {
    let mut fields = vec![
        submission.id.to_string(),
        submission.time.timestamp().to_string(),
        submission.participant.to_string(),
        submission.display_name,
        submission.problem.to_string(),
        submission.language.map(|language| language.to_string()).unwrap_or_default(),
        submission.verdict.word().to_owned(),
        submission.points.map(|points| points.to_string()).unwrap_or_default(),
        (submission.timing == Timing::Practice).to_string(),
    ];
    fields.extend(attribute_values);
    fields
}
