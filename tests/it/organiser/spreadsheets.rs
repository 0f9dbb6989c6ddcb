//! Rosters in Excel's and OpenDocument's formats, and values that look alike.

use crate::{
    corpus,
    support::{zips::zip_of, *},
};

/// Each sheet is its name, and the XML of its contents.
fn excel(sheets: &[(&str, &str)]) -> Vec<u8> {
    const KIND: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{KIND}/{kind}" Target="{target}"/>"#)
    };
    let (mut listed, mut links, mut files) = (String::new(), String::new(), Vec::new());
    for (name, rows) in sheets {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        files.push((format!("xl/worksheets/{name}.xml"), format!("<worksheet>{rows}</worksheet>")));
    }
    let root = link("root", "officeDocument", "xl/workbook.xml");
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{KIND}"><sheets>{listed}</sheets></workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zip_of(&files.iter().map(|(name, content)| (&**name, &**content)).collect::<Vec<_>>())
}

fn excel_rows(csv: &str) -> String {
    let cell = |text: &str| match text.parse::<u32>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    format!("<sheetData>{}</sheetData>", csv.lines().map(row).collect::<String>())
}

fn open_document(rows: &str) -> Vec<u8> {
    let content = format!(
        r#"<office:document-content><table:table table:name="a">{rows}</table:table></office:document-content>"#
    );
    zip_of(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

fn open_document_rows(csv: &str) -> String {
    let cell = |text: &str| {
        format!(r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#)
    };
    let row = |line: &str| {
        format!("<table:table-row>{}</table:table-row>", line.split(',').map(cell).collect::<String>())
    };
    csv.lines().map(row).collect()
}

async fn read(judge: &Judge, content: Vec<u8>, sheet: &str) -> v1::ReadRosterResponse {
    let file = v1::RosterFile { name: "pupils".into(), content, sheet: sheet.into(), ..Default::default() };
    let source = Some(v1::read_roster_request::Source::File(file));
    let request = v1::ReadRosterRequest { contest_id: "c".into(), source, ..Default::default() };
    judge.admin.setup().read_roster(request).await.unwrap().into_inner()
}

const PUPILS: &str = "Фамилия,Имя,Отчество,Класс,Школа
Иванова,Анна,Ильинична,9А,57
Петров,Пётр,Петрович,9А,57
Орлов,Глеб,,9 а,57
Ли,Юн,,9A,57";

#[tokio::test]
async fn a_spreadsheet_gives_what_its_csv_gives() {
    let judge = Judge::playing(contest()).await;
    let from_csv = read(&judge, PUPILS.into(), "").await;
    assert_eq!(from_csv.newcomers[0].display_name, "Иванова Анна Ильинична");
    assert!(from_csv.look_alikes[0].spellings.iter().map(|one| one.count).eq([2, 1, 1]));
    for file in [
        excel(&[("a", &excel_rows(PUPILS)), ("empty", "<sheetData/>")]),
        open_document(&open_document_rows(PUPILS)),
    ] {
        assert_eq!(
            read(&judge, file, "").await,
            v1::ReadRosterResponse { sheets: vec!["a".into()], ..from_csv.clone() }
        );
    }
}

#[tokio::test]
async fn a_merged_class_is_everybodys_beside_it_and_a_signature_is_nobody() {
    let judge = Judge::playing(contest()).await;
    let table = "Name,Class\nZoe,9B\nYan\nXia\nWes,9C\nTeacher: Val Roy";
    let in_excel = excel_rows(table) + r#"<mergeCells><mergeCell ref="B2:B4"/></mergeCells>"#;
    let in_open_document =
        open_document_rows(table).replace("><text:p>9B", r#" table:number-rows-spanned="3"><text:p>9B"#);
    for file in [excel(&[("a", &in_excel)]), open_document(&in_open_document)] {
        let people = read(&judge, file, "").await.newcomers;
        assert!(people.iter().map(|one| &one.attributes["Class"]).eq(["9B", "9B", "9B", "9C"]), "{people:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_name_is_the_same_with_or_without_the_dots_on_its_yo() {
    let judge = Judge::playing(contest()).await;
    let desk = judge.desk();
    for name in ["Фёдоров", "Федоров"] {
        desk.write("pupils.csv", format!("name,class\n{name} Иван,9А\n"));
        desk.run("participant import c pupils.csv --update").ok();
    }
    assert_eq!(judge.anyone.board().await.rows.len(), 4);
}

#[tokio::test]
async fn one_of_several_sheets_must_be_chosen() {
    let judge = Judge::playing(contest()).await;
    let file = excel(&[("a", &excel_rows(PUPILS)), ("b", &excel_rows("name\nZoe"))]);
    assert_eq!(read(&judge, file.clone(), "").await.faults, ["pupils: choose one of the sheets `a`, `b`"]);
    assert_eq!(read(&judge, file, "b").await.newcomers[0].display_name, "Zoe");
}

#[tokio::test]
async fn a_small_file_that_describes_a_huge_sheet_is_refused() {
    let judge = Judge::playing(contest()).await;
    let far_cell = r#"<sheetData><row r="1"><c r="A1"><v>1</v></c></row><row r="1000000"><c r="CV1000000"><v>1</v></c></row></sheetData>"#;
    let repeated = open_document_rows("name")
        .replace("<table:table-row", r#"<table:table-row table:number-rows-repeated="1000000""#)
        .replace("<table:table-cell", r#"<table:table-cell table:number-columns-repeated="16000""#);
    for file in [
        excel(&[("a", far_cell)]),
        open_document(&repeated),
        open_document(&repeated.replace("1000000", "4294967296")),
    ] {
        let faults = read(&judge, file, "").await.faults;
        assert!(faults[0].contains("past the limit"), "{faults:?}");
    }
    let faults = read(&judge, zip_of(&[("word/document.xml", "")]), "").await.faults;
    assert!(faults[0].contains("cannot be read as a spreadsheet"), "{faults:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_points_out_values_that_look_alike_and_joins_them() {
    let judge = Judge::playing(contest()).await;
    let desk = judge.desk();
    desk.write("pupils.xlsx", excel(&[("a", &excel_rows(PUPILS))]));
    let preview = desk.run("participant import c pupils.xlsx --check");
    assert!(preview.errors.contains("--join-alike"), "{preview:?}");
    desk.run("participant import c pupils.xlsx --join-alike --out tokens.csv").ok();
    let listed = desk.run("participant list c --where Класс=9А --json").json();
    assert_eq!(listed["participants"].as_array().unwrap().len(), 4);
}

#[tokio::test]
#[ignore = "needs the corpus"]
async fn a_workbook_from_elsewhere_is_read() {
    let judge = Judge::playing(contest()).await;
    let file = std::fs::read(corpus::path("cases/roster-xlsx/pupils.xlsx")).unwrap();
    assert_eq!(read(&judge, file, "").await.newcomers.len(), 2);
}
