//! The `season` command: stores a series under a name, and shows its standings.

use anyhow::Result;

use super::{export::print_export, series::SeriesTables, standings_flags::StandingsFlags};
use crate::{
    cli::terminal::{
        failure::bad_input,
        output::{Style, table},
    },
    client::Client,
    wire::v1,
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Store a season, which the home page and its rounds then link to
    Create(CreateArgs),
    /// Change a season; what is not named stays
    Update(UpdateArgs),
    /// List the seasons
    List,
    /// Show a season's standings
    Show(ShowArgs),
    /// Delete a season; its contests stay
    Delete {
        /// The season's id
        season: String,
    },
}

#[derive(clap::Args)]
struct Settings {
    /// The title [default: the id]
    #[arg(long)]
    title: Option<String>,
    /// Count only each contestant's best N results; 0 counts all
    #[arg(long, value_name = "N")]
    best: Option<u32>,
    /// Scale each round's points so that its winner has this many, such as 1000; 0 leaves them as they are
    #[arg(long, value_name = "POINTS")]
    scale_to: Option<u32>,
}

#[derive(clap::Args)]
struct CreateArgs {
    /// The season's id
    season: String,
    /// The ids of its rounds
    #[arg(required = true, value_delimiter = ',')]
    contests: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
struct UpdateArgs {
    /// The season's id
    season: String,
    /// Add these rounds
    #[arg(long, value_name = "CONTESTS", value_delimiter = ',')]
    add: Vec<String>,
    /// Take these rounds out
    #[arg(long, value_name = "CONTESTS", value_delimiter = ',')]
    remove: Vec<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
struct ShowArgs {
    /// The season's id
    season: String,
    /// Count the frozen verdicts too (the admin)
    #[arg(long)]
    unfrozen: bool,
    /// Write the standings as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
    #[command(flatten)]
    standings: StandingsFlags,
}

pub(crate) async fn run(args: Args, client: &Client, style: Style) -> Result<()> {
    match args.action {
        Action::Create(args) => create(args, client, style).await,
        Action::Update(args) => update(args, client, style).await,
        Action::List => style.print(client.list(v1::ListSeasonsRequest::default()).await?, |reply| {
            seasons_table(reply.seasons)
        }),
        Action::Show(args) => show(args, client, style).await,
        Action::Delete { season } => {
            let reply = client.call(v1::DeleteSeasonRequest { season_id: season.clone() }).await?;
            style.print(reply, |_| format!("Deleted {season}."))
        }
    }
}

async fn find(id: &str, client: &Client) -> Result<Option<v1::Season>> {
    Ok(client
        .list(v1::ListSeasonsRequest::default())
        .await?
        .seasons
        .into_iter()
        .find(|season| season.id == id))
}

async fn create(
    CreateArgs { season: id, contests, settings }: CreateArgs,
    client: &Client,
    style: Style,
) -> Result<()> {
    if find(&id, client).await?.is_some() {
        return Err(bad_input(format!("the season `{id}` exists already; `season update` changes it")));
    }
    save(v1::Season { id, contest_ids: contests, ..Default::default() }, settings, client, style).await
}

async fn update(
    UpdateArgs { season: id, add, remove, settings }: UpdateArgs,
    client: &Client,
    style: Style,
) -> Result<()> {
    let mut season =
        find(&id, client).await?.ok_or_else(|| bad_input(format!("there is no season `{id}`")))?;
    if let Some(stranger) = remove.iter().find(|round| !season.contest_ids.contains(round)) {
        return Err(bad_input(format!("`{stranger}` is no round of `{id}`")));
    }
    season.contest_ids.retain(|round| !remove.contains(round));
    season.contest_ids.extend(add);
    save(season, settings, client, style).await
}

async fn save(old: v1::Season, settings: Settings, client: &Client, style: Style) -> Result<()> {
    let season = v1::Season {
        title: settings.title.unwrap_or(old.title),
        best: settings.best.unwrap_or(old.best),
        scale_to: settings.scale_to.unwrap_or(old.scale_to),
        ..old
    };
    style.print(client.call(v1::SaveSeasonRequest { season: Some(season) }).await?, |reply| {
        seasons_table(reply.season)
    })
}

async fn show(
    ShowArgs { season: season_id, unfrozen, csv, standings }: ShowArgs,
    client: &Client,
    style: Style,
) -> Result<()> {
    if csv && style == Style::Json {
        return Err(bad_input("--json does not go with --csv"));
    }
    if csv {
        let format = v1::ExportFormat::Series.into();
        return print_export(
            v1::ExportRequest { season_id, unfrozen, format, ..standings.export_request() },
            client,
        )
        .await;
    }
    let request = v1::GetSeriesRequest {
        season_id,
        unfrozen,
        any_of: standings.only.filter(),
        submitted_only: standings.submitted_only,
        ..Default::default()
    };
    SeriesTables::fetch(request, &standings, client).await?.print(style)
}

fn seasons_table(seasons: impl IntoIterator<Item = v1::Season>) -> String {
    let number_or =
        |number: u32, if_zero: &str| if number == 0 { if_zero.to_owned() } else { number.to_string() };
    let row = |season: v1::Season| {
        [
            season.id,
            season.title,
            number_or(season.best, "all"),
            number_or(season.scale_to, "no"),
            season.contest_ids.join(", "),
        ]
    };
    table(["season", "title", "best", "scaled to", "rounds"], seasons.into_iter().map(row))
}
