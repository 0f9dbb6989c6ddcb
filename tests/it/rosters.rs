//! Rosters as schools have them, from the file to the slips.

use serde_json::{Value, json};
use tonic::Code;

use crate::{
    corpus,
    support::{
        binary::{Desk, Ran, Served},
        proxy::Proxy,
        *,
    },
};

/// With the empty contest `c`.
fn serving() -> (Desk, Served) {
    let mut desk = Desk::new();
    let server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    (desk, server)
}

/// Each as `ID|NAME|ATTRIBUTES`.
fn describe(participants: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let describe = |one: &Value| {
        let attributes = one["attributes"].as_object().unwrap().iter();
        let attributes: Vec<_> = attributes.map(|(name, value)| format!("{name}={}", text(value))).collect();
        format!("{}|{}|{}", text(&one["id"]), text(&one["display_name"]), attributes.join(","))
    };
    participants.as_array().unwrap().iter().map(describe).collect()
}

fn people_of(desk: &Desk, contest: &str) -> Vec<String> {
    describe(&desk.run(&format!("participant list {contest} --json")).json()["participants"])
}

fn preview(desk: &Desk, roster: impl AsRef<[u8]>, flags: &str) -> Ran {
    desk.write("roster.csv", roster);
    desk.run(&format!("participant import c roster.csv --check --json {flags}"))
}

fn newcomers(preview: Ran) -> Vec<String> {
    describe(&preview.json()["newcomers"])
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let rosters = [
        b"id,name\nann,\"Lee, \xd0\x90\xd0\xbd\xd0\xbd\xd0\xb0\"\nbob,Bob Roy".to_vec(),
        "\u{feff}Class 7b;\r\n;\r\nDisplay Name;ID;Class\r\n\r\nLee, Анна; ann ;7b\r\n;;\r\nBob Roy;bob;7b\r\n".into(),
        "```csv\nid,name\nann,\"Lee, Анна\"\nbob,Bob Roy\n```\n".into(),
        utf16("\u{feff}sep=\t\nUSERNAME\tFirst name\tLast name\tRole\nann\tLee,\tАнна\t\nbob\tBob\tRoy\tContestant\n"),
    ];
    for (nth, roster) in rosters.iter().enumerate() {
        desk.run(&format!("contest create c{nth} --end +1h")).ok();
        desk.write("roster.csv", roster);
        let credentials = desk.run(&format!("participant import c{nth} roster.csv")).ok();
        let lines: Vec<_> = credentials
            .lines()
            .map(|line| line.rsplitn(3, ',').last().unwrap())
            .map(|line| line.trim_end_matches(",Class").trim_end_matches(",7b"))
            .map(|line| line.rsplit_once(',').unwrap())
            .collect();
        assert_eq!(
            lines.iter().map(|line| line.0).collect::<Vec<_>>(),
            ["\u{feff}id,name", "ann,\"Lee, Анна\"", "bob,Bob Roy"]
        );
        assert!(desk.run_as(lines[2].1, "participant whoami", "").ok().contains("Bob Roy"));
    }
    desk.write(
        "roster.csv",
        "id,name\nx y,X\n\ndee,Dee\ndee,Again\neve,Lee, Eve\n,Nobody\nfay,\"Fay\ngus,Gus\n",
    );
    let errors = desk.run("participant import c0 roster.csv --out tokens.csv").fails(2, "5 faults").errors;
    let faults = [
        "line 2: id: `x y`",
        "line 5: the id `dee` is on line 4",
        "line 6: 3 fields",
        "line 7: id: is required",
        "line 8: a quote",
    ];
    assert!(
        faults.iter().all(|fault| errors.contains(fault)) && !desk.path("tokens.csv").exists(),
        "{errors}"
    );
}

#[test]
fn columns_are_found_by_their_headings_or_named_by_flags() {
    let (desk, _server) = serving();
    let cases: &[(&str, &str, &[&str])] = &[
        ("Name;Class\nAnn Lee;9A\nBo Chan;\n", "", &["p001|Ann Lee|Class=9A", "p002|Bo Chan|Class="]),
        ("id,team,name\nann,Owls,Ann Lee\n", "", &["ann|Ann Lee|team=Owls"]),
        ("id,f,e,d,c,b,a\nann,6,5,4,3,2,1\n", "", &["ann||a=1,b=2,c=3,d=4,e=5,f=6"]),
        (
            "Name,School,Country\nAnn,East,MY\nDewi,East,ID\n",
            "--ignore-column 2",
            &["p001|Ann|Country=MY", "p002|Dewi|Country=ID"],
        ),
        (
            ",Name,Class,Status\n1,Ann,9A,student\n",
            "--ignore-column 1",
            &["p001|Ann|Class=9A,Status=student"],
        ),
        ("Name:,Spring cup\n\nPupil,Class\nAnn,9A\n", "", &["p001|Ann|Class=9A"]),
        ("Student\nName\nAnn\n", "", &["p001|Ann|"]),
        ("Last name;First name\nLee;Ann\nTotal;200\nGesamt: 2;\n", "", &["p001|Lee Ann|"]),
        ("Nr;Name\n1;Ann\nИтого;1\n", "--ignore-column 1", &["p001|Ann|"]),
        ("id\ntotal\n", "", &["total||"]),
        ("ID,Name,Name2\n1,,Ann\n", "", &["1|Ann|"]),
        ("Voornaam;Tussenvoegsel;Achternaam\nJan;van der;Berg\n", "", &["p001|Jan van der Berg|"]),
        ("Nombre;Primer apellido;Segundo apellido\nJosé;Núñez;Peña\n", "", &["p001|José Núñez Peña|"]),
        ("id,name,token,Surname\np001,foxy,sj_1,Lee\n", "", &["p001|foxy|Surname=Lee"]),
        ("id,team\nt1,Owls\n", "", &["t1|Owls|"]),
        ("Team,School,Room\nOwls,East,B12\n", "", &["p001|Owls|Room=B12,School=East"]),
        ("Spieler,Team\nAnn Lee,Owls\n", "--name-column spieler", &["p001|Ann Lee|Team=Owls"]),
        ("Login,Name\nann@example.org,Ann\n", "--id-column login", &["ann@example.org|Ann|"]),
        (
            "Sent,Mail,Name\n8:01,a@example.org,Ann\n8:03,a@example.org,Bo\n17:20,A@example.org,ann\n",
            "",
            &["p001|ann|Mail=A@example.org,Sent=17:20", "p002|Bo|Mail=a@example.org,Sent=8:03"],
        ),
        ("Login,Password,Surname,First name\nann,secret,Lee,Ann\n", "", &["ann|Lee Ann|"]),
        ("Name,E-mail\nAnn,ann@example.org\n", "", &["p001|Ann|E-mail=ann@example.org"]),
        ("Spring cup,,\n\nName,Class,\nAnn,9A,\nTotal,1,\n", "", &["p001|Ann|Class=9A"]),
        ("Ann Lee\nBo Chan\n", "--name-column 1", &["p001|Ann Lee|", "p002|Bo Chan|"]),
        ("No.|Kid|Form\n7|Ann|9A\n", "--id-column 1 --name-column kid", &["7|Ann|Form=9A"]),
        (
            "id,name,phone\n7,Ann,555\n",
            "--id-column none --ignore-column id --ignore-column 3",
            &["p001|Ann|"],
        ),
        ("id,name\r7,Ann \"Ace\" Lee\r", "", &["7|Ann \"Ace\" Lee|"]),
    ];
    for (roster, flags, expected) in cases {
        assert_eq!(newcomers(preview(&desk, roster, flags)), *expected, "{roster}");
    }
    assert!(people_of(&desk, "c").is_empty(), "a preview imported somebody");

    let said = preview(&desk, b"Name;Class\nJos\xe9 M\xfcller;9A\nTotal;1\n", "").errors;
    for expected in ["read as windows-1252", "id: made up", "name: `Name`", "`Class`", "name nobody: 3"] {
        assert!(said.contains(expected), "no {expected} in {said}");
    }
    let said = preview(&desk, "Sent,Name\n9/1/2026 8:01:10,Ann\n9/2/2026 17:20:05,Ann\n", "").errors;
    assert!(said.contains("line 2 and line 3 are the same"), "{said}");
    let said = preview(&desk, "Name,Class\nAnn,9A\nBo,\nPage 1 of 1,\n", "").errors;
    for expected in
        ["line 4: `Page 1 of 1` is taken for a person", "`Class` is empty for 2 of 3, first on line 3"]
    {
        assert!(said.contains(expected), "no {expected} in {said}");
    }
}

#[test]
fn a_roster_that_would_lose_somebody_is_refused_with_the_cause() {
    let (desk, _server) = serving();
    for (roster, flags, cause) in [
        ("id,name\na,\"Ann\nb,Bo\nc,Cy\"\n", "", "line 2: a quote is not closed"),
        ("id,name\na,Ann\n", "--name-column pupil", "pupil"),
        ("id,name\na,Ann\n", "--name-column 3", "3"),
        ("Name,Class,,Name,Class\nAnn,9A,,Bo,9B\n", "", "two columns are headed `Name`"),
        ("id,name\n", "", "no participants"),
        ("Spieler,Team\nAnn Lee,Owls\nBo Chan,Foxes\n", "", "under `Team` or under `Spieler`"),
        ("No,Team\n1,Owls\n2,Owls\n", "", "--name-column"),
        ("Login,Name\nann@example.org,Ann\n", "", "--id-column none to keep them private"),
        ("id,name,role\na,Ann,teacher\n", "", "--ignore-column role"),
        ("id,name\nаня,Аня\n", "", "--id-column none"),
    ] {
        preview(&desk, roster, flags).fails(2, cause);
    }
}

#[test]
fn an_update_adds_the_newcomers_and_keeps_everybody_elses_token() {
    let (desk, _server) = serving();
    desk.write("pupils.csv", "name,class\nAnn Lee,9A\nAnn Lee,9B\nBo Chan,9B\n");
    desk.run("participant import c pupils.csv --out first.csv").ok();
    let first = desk.read("first.csv");
    assert!(first.starts_with("id,name,token,class,username,password\n"), "{first}");
    let bo_token = first.lines().last().unwrap().split(',').nth(2).unwrap();

    desk.write("pupils.csv", "name,class\nCy Roy,9A\nAnn Lee,9B\nBo Chan,9C\nAnn Lee,9A\n");
    desk.run("participant import c pupils.csv").fails(1, "pass --update");
    let updated = desk.run("participant import c pupils.csv --update --out second.csv");
    assert!(updated.errors.contains("Newcomers: 1. Changed: 1. As they were: 2."), "{updated:?}");
    assert_eq!(
        people_of(&desk, "c"),
        ["p001|Ann Lee|class=9A", "p002|Ann Lee|class=9B", "p003|Bo Chan|class=9C", "p004|Cy Roy|class=9A"]
    );
    assert_eq!(desk.read("second.csv").lines().count(), 2);
    assert!(desk.run_as(bo_token, "participant whoami", "").ok().contains("Bo Chan"));

    preview(&desk, "name,class\nAnn Lee,10A\n", "--update").fails(2, "may be p001, p002 or a newcomer");

    preview(&desk, "name,class\nBo Chan,11B\nDi Wu,11B\n", "--update").fails(2, "may be p003 or a newcomer");
    desk.run("participant delete c p004").ok();
    assert_eq!(newcomers(preview(&desk, "name\nDi Wu\n", "")), ["p005|Di Wu|"]);
    desk.run("participant set c p001 CLASS=9C").ok();
    assert_eq!(people_of(&desk, "c")[0], "p001|Ann Lee|class=9C");
    assert_eq!(
        describe(&desk.run("participant list c --search 'CHÂN bo' --json").json()["participants"]).len(),
        1
    );

    desk.write("first.csv", first.replace("Bo Chan", "Bo Chang"));
    let corrected = desk.run("participant import c first.csv --update");
    assert!(
        corrected.errors.contains("p003 (Bo Chan): name `Bo Chan` → `Bo Chang`, class `9C` → `9B`"),
        "{corrected:?}"
    );
    assert_eq!(people_of(&desk, "c")[2], "p003|Bo Chang|class=9B");
}

#[test]
fn a_second_response_to_a_form_updates_the_person_who_has_the_first_ones_number() {
    let (desk, _server) = serving();
    let first = "ID,Email,Name,Class\n1,ann@x.org,Ann,9A\n2,bo@x.org,Bo,9B\n";
    desk.write("form.csv", first);
    desk.run("participant import c form.csv").ok();
    let both = format!("{first}3,ann@x.org,Ann,9C\n");
    assert_eq!(newcomers(preview(&desk, &both, "--update --id-column ID")).len(), 1);
    desk.write("form.csv", both);
    desk.run("participant import c form.csv --update").ok();
    assert_eq!(people_of(&desk, "c"), ["1|Ann|Class=9C,Email=ann@x.org", "2|Bo|Class=9B,Email=bo@x.org"]);
}

#[test]
fn a_roster_that_is_not_unicode_is_read_in_the_contests_encoding_unless_the_flag_gives_another() {
    let (desk, _server) = serving();
    desk.run("contest update c --encoding windows-1251").ok();
    let roster = "name\nЯн Ли\n";
    for (bytes, flags) in [
        (encoding_rs::WINDOWS_1251.encode(roster).0.into_owned(), ""),
        (roster.into(), ""),
        (encoding_rs::KOI8_R.encode(roster).0.into_owned(), "--encoding koi8-r"),
        (format!("\u{feff}{roster}").into(), "--encoding koi8-r"),
    ] {
        assert_eq!(newcomers(preview(&desk, bytes, flags)), ["p001|Ян Ли|"]);
    }
}

#[test]
fn a_contest_takes_the_contestants_of_another_with_new_tokens() {
    let (desk, _server) = serving();
    desk.write("pupils.csv", "id,name,role,class\nann,Ann,,9A\neve,Eve,jury,\n");
    let old = desk.run("participant import c pupils.csv --json").json();
    desk.run("participant disqualify c ann").ok();
    desk.run("contest create next --end +1h").ok();
    let new = desk.run("participant import next --from c --json").json();
    assert_eq!(people_of(&desk, "next"), ["ann|Ann|class=9A"]);
    assert_ne!(new["credentials"][0]["token"], old["credentials"][0]["token"]);
    assert_ne!(
        desk.run("participant list next --json").json()["participants"][0]["disqualified"],
        json!(true)
    );
}

fn newcomer(number: u32) -> v1::Newcomer {
    let participant = v1::Participant { id: format!("p{number}"), ..Default::default() };
    v1::Newcomer { participant: Some(participant), token: format!("sj_{number:032x}"), ..Default::default() }
}

async fn import(api: &Api, newcomers: Vec<v1::Newcomer>) -> Result<(), tonic::Status> {
    let request = v1::ImportParticipantsRequest { contest_id: "c".into(), newcomers, ..Default::default() };
    api.admin().import_participants(request).await.map(drop)
}

async fn count_people(api: &Api) -> u32 {
    api.board().await.total_rows
}

#[tokio::test]
async fn an_import_of_20000_is_whole_or_nothing_and_safe_to_repeat() {
    let judge = Judge::start().await;
    judge.admin.create_contest(contest()).await.unwrap();
    let everybody: Vec<_> = (1..=20_000).map(newcomer).collect();
    let and_last = |last| [everybody.clone(), vec![last]].concat();

    let same_token = v1::Newcomer { token: newcomer(1).token, ..newcomer(0) };
    refused(import(&judge.admin, and_last(same_token)).await, Code::InvalidArgument, "token");
    let weak_token = v1::Newcomer { token: "secret".into(), ..newcomer(0) };
    refused(import(&judge.admin, and_last(weak_token)).await, Code::InvalidArgument, "token");
    assert_eq!(count_people(&judge.admin).await, 0);

    import(&judge.admin, everybody.clone()).await.unwrap();
    import(&judge.admin, everybody.clone()).await.unwrap();
    let judge = judge.restart().await;
    assert_eq!(count_people(&judge.admin).await, 20_000);
    let last = judge.anyone.with_token(&everybody[19_999].token);
    let known = last.contest().who_am_i(v1::WhoAmIRequest {}).await.unwrap().into_inner();
    assert_eq!(known.participant.unwrap().id, "p20000");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_tokens_are_on_the_disk_before_the_server_hears_of_anybody() {
    let judge = Judge::start().await;
    judge.admin.create_contest(contest()).await.unwrap();
    let mut desk = Desk::new();
    desk.write(
        "pupils.csv",
        format!("name\n{}", (0..20_000).map(|n| format!("Pupil {n}\n")).collect::<String>()),
    );
    let tokens_path = desk.path("tokens.csv");
    let (saw, seen) = std::sync::mpsc::channel();
    let proxy = Proxy::start(&judge.url, move |request| {
        if request.uri.path().ends_with("Participants") && !request.uri.path().contains("List") {
            saw.send(std::fs::read_to_string(&tokens_path).unwrap().lines().count()).unwrap();
        }
        None
    })
    .await;
    desk.url.clone_from(&proxy.url);
    desk.run("participant import c pupils.csv --out tokens.csv").ok();
    assert_eq!(seen.try_iter().collect::<Vec<_>>(), [20_001], "not one call, after all the tokens");
    assert_eq!(count_people(&judge.admin).await, 20_000);
}

#[test]
fn slips_and_the_tokens_file_keep_a_name_as_text() {
    let (desk, _server) = serving();
    desk.write("pupils.csv", "name,class\n<b>Ann</b>,9B\n=1+1,9A\n");
    desk.run("participant import c pupils.csv --out tokens.csv").ok();
    let tokens = desk.read("tokens.csv");
    assert!(tokens.contains("p002,'=1+1,sj_"), "{tokens}");
    desk.run("participant slips c tokens.csv --by class --address http://judge.test:50051 --out slips.html")
        .ok();
    let slips = desk.read("slips.html");
    assert!(!slips.contains("<b>Ann") && !slips.contains("'=1+1") && !slips.contains("&#39;=1+1"), "{slips}");
    assert!(slips.find("=1+1").unwrap() < slips.find("Ann").unwrap(), "9A is not before 9B");
    assert_eq!(slips.matches("judge.test:50051").count(), 2);
    desk.run("participant reset-tokens c p001").ok();
    assert!(!desk.run("participant slips c tokens.csv").ok().contains("Ann"));
    desk.run("contest create next --end +1h").ok();
    desk.run("participant slips next tokens.csv").fails(2, "none of its tokens");
    desk.run("participant slips c pupils.csv --address http://judge.test").fails(2, "`token`");
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_rosters_lose_nobody_and_give_the_right_names() {
    let (desk, _server) = serving();
    let read = |name: &str, flags: &str| {
        preview(&desk, std::fs::read(corpus::path("faults/rosters").join(name)).unwrap(), flags)
    };
    read("quotes.csv", "").fails(2, "line 2: a quote");
    for (name, flags, said, person) in [
        ("team.csv", "", "name: `", "|Bo Chan|"),
        ("finnish_cp1252.csv", "", "windows-1252", "|HÄMÄLÄINEN Aino|"),
        ("macroman.csv", "", "give its --encoding", "|Jos"),
        ("macroman.csv", "--encoding macintosh", "macintosh", "|José Núñez|"),
        ("case.csv", "", "differ only in letter case", "|"),
        ("email.csv", "", "id: made up", "p001|"),
        ("canvas.csv", "", "name nobody", "101|Lee, Ann|"),
        ("domjudge_teams.tsv", "--id-column 1 --name-column 4", "headings: none", "11|Bit Flippers|"),
        ("school_cp1251.csv", "--name-column ФИО", "windows-1251", "Класс="),
    ] {
        let ran = read(name, flags);
        assert!(ran.errors.contains(said), "{name}: {ran:?}");
        let people = newcomers(ran);
        assert!(people.iter().any(|one| one.contains(person)), "{name}: {people:?}");
    }
}

#[test]
fn a_made_up_id_is_not_given_again_after_everybody_is_deleted() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    desk.write("first.csv", "name\nAnn Lee\n");
    desk.write("second.csv", "name\nBo Chan\n");
    assert!(desk.run("participant import c first.csv").ok().contains("p001"));
    desk.run("participant delete c p001").ok();
    assert!(desk.run("participant import c second.csv").ok().contains("p002"));
}
