//! Statements in Markdown, and the files that come with them.

use tonic::{Code, Status};

use crate::support::{
    binary::Desk,
    http::{bearer, http},
    *,
};

fn file(name: &str, content: impl Into<Vec<u8>>) -> v1::Attachment {
    v1::Attachment { name: name.into(), content: content.into(), size_bytes: 0 }
}

fn with_files(attachments: Vec<v1::Attachment>) -> v1::Problem {
    v1::Problem { id: "A".into(), attachments, ..Default::default() }
}

fn in_markdown(statement: &str) -> v1::Problem {
    let statement_format = v1::StatementFormat::Markdown.into();
    v1::Problem { statement: statement.into(), statement_format, ..with_files(vec![file("a b.png", "x")]) }
}

async fn download(api: &Api, name: &str) -> Result<Vec<u8>, Status> {
    let request =
        v1::GetAttachmentRequest { contest_id: "c".into(), problem_id: "A".into(), name: name.into() };
    Ok(api.contest().get_attachment(request).await?.into_inner().attachment.unwrap().content)
}

async fn shown(judge: &Judge, problem: v1::Problem) -> String {
    judge.admin.update_problem(problem, &[]).await.unwrap();
    let reply = http(&judge.url, "GET /parts/c/problems/A/sheet", &bearer(&judge.tokens["ann"]), b"").await.1;
    let sheet: serde_json::Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    sheet["statementHtml"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn nothing_in_a_statement_becomes_a_tag_or_an_address_that_runs() {
    let judge = Judge::playing(contest()).await;
    for (markdown, html) in [
        ("<script>x</script>", "<p class=\"text\">&lt;script&gt;x&lt;/script&gt;</p>"),
        ("a <b onclick=x>", "<p>a &lt;b onclick=x&gt;</p>"),
        ("[a](javascript:x) <data:text/html,b>", "<p><a>a</a> <a>data:text/html,b</a></p>"),
        ("![*\"a\"*](img/a%20b.png)", "<p><img data-attachment=\"a b.png\" alt=\"&#34;a&#34;\"></p>"),
        ("![a](lost.png)", "<p><a>a</a></p>"),
        (
            "![a](<http://x/\"/a b.png>)",
            "<p><a href=\"http://x/&#34;/a b.png\" target=\"_blank\" rel=\"noopener\">a</a></p>",
        ),
        ("$\\text{<b>}$", "<p><math><mtext>&lt;b&gt;</mtext></math></p>"),
        ("$\\operatorname{<b>}$", "<p><code>$\\operatorname{&#60;b&#62;}$</code></p>"),
        ("$\\operatorname*{{a}\\lt b}$", "<p><code>$\\operatorname*{{a}\\lt b}$</code></p>"),
        ("$\\operatorname{lcm}$", "<p><math><mo lspace=\"0\" rspace=\"0\">lcm</mo></math></p>"),
        ("$\\nothing <b>$", "<p><code>$\\nothing &#60;b&#62;$</code></p>"),
    ] {
        assert_eq!(shown(&judge, in_markdown(markdown)).await.trim(), html);
    }
}

#[tokio::test]
async fn the_deepest_formula_and_the_deepest_markdown_are_shown() {
    let judge = Judge::playing(contest()).await;
    let nested =
        |open: &str, close: &str, depth: usize| format!("${}x{}$", open.repeat(depth), close.repeat(depth));
    for (markdown, part) in [
        (nested("{", "}", 20), "<mi>x</mi>"),
        (
            nested("\\sqrt", " ", 399).replace("x", " x").replace("  ", "").replace(" $", "$"),
            "<msqrt><msqrt>",
        ),
        (nested("{", "}", 999), "x"),
        (format!("${}$", "x^".repeat(999)), "x"),
        (nested("{", "}", 30_000), "{{x}}"),
        (">".repeat(60_000), "<blockquote>"),
    ] {
        assert!(shown(&judge, in_markdown(&markdown)).await.contains(part), "{}", &markdown[..20]);
    }
}

#[tokio::test]
async fn a_statement_that_is_sent_without_a_format_is_plain_and_what_is_sent_back_clears_nothing() {
    let judge = Judge::playing(contest()).await;
    assert_eq!(shown(&judge, in_markdown("*a*")).await, "<p><em>a</em></p>\n");
    let plain =
        |statement: &str| v1::Problem { statement: statement.into(), ..problem("A", v1::ProblemKind::Solve) };
    let kept = judge.admin.update_problem(plain("*a*"), &["title"]).await.unwrap();
    assert_eq!((kept.statement_format(), kept.attachments.len()), (v1::StatementFormat::Markdown, 1));
    let judge = judge.restart().await;
    assert_eq!(judge.admin.update_problem(kept.clone(), &["*"]).await.unwrap(), kept);
    assert_eq!(shown(&judge, plain("*b* <i>")).await, "<p class=\"text\">*b* &#60;i&#62;</p>");
}

#[tokio::test]
async fn attachments_are_kept_replaced_and_read_under_the_problems_access() {
    let judge = Judge::playing(v1::Contest { start_time: at(60), ..contest() }).await;
    let largest = vec![7; 4_000_000];
    let first = vec![file("b.pdf", largest.clone()), file("a", "old"), file("gone", "x")];
    judge.admin.update_problem(with_files(first), &[]).await.unwrap();
    let second = vec![file("a", "new"), file("b.pdf", ""), file("Условие.txt", "y")];
    let listed = judge.admin.update_problem(with_files(second), &[]).await.unwrap().attachments;
    let listed: Vec<_> =
        listed.iter().map(|file| (&*file.name, file.size_bytes, file.content.len())).collect();
    assert_eq!(listed, [("a", 3, 0), ("b.pdf", 4_000_000, 0), ("Условие.txt", 1, 0)]);

    let judge = judge.restart().await;
    refused(download(&judge.by("ann"), "a").await, Code::FailedPrecondition, "starts at");
    judge.set_time(60);
    assert_eq!(download(&judge.by("ann"), "a").await.unwrap(), b"new");
    assert!(download(&judge.by("ann"), "b.pdf").await.unwrap() == largest);
    refused(download(&judge.by("ann"), "gone").await, Code::NotFound, "no attachment `gone`");

    let many =
        |count: usize, bytes: usize| (0..count).map(|nth| file(&nth.to_string(), vec![1; bytes])).collect();
    for (files, cause) in [
        (vec![file("../a", "x")], "no file's name"),
        (vec![file("new", "")], "attachments[0].content: is required"),
        (vec![file("a", "x"), file("a", "y")], "given twice"),
        (many(1, 4_000_001), "4000000 bytes"),
        (many(5, 3_200_001), "16000000 bytes a problem"),
        (many(51, 1), "50 files"),
    ] {
        refused(judge.admin.update_problem(with_files(files), &[]).await, Code::InvalidArgument, cause);
    }
}

#[test]
fn a_folder_gives_its_markdown_with_its_pictures_and_attachments_and_a_contestant_downloads_them() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    desk.write("p/statement.md", "![](img/grid.png) ![](../secret.png) ![](lost.png)");
    for (path, content) in
        [("p/img/grid.png", "old"), ("p/attachments/rules.pdf", "rules"), ("secret.png", "x")]
    {
        desk.write(path, content);
    }
    desk.write("p/data/secret/1.in", EASY);
    let created = desk.run("problem create c A p --kind solve");
    assert!(
        ["`../secret.png`", "`lost.png`"].iter().all(|name| created.errors.contains(name)),
        "{created:?}"
    );
    let shown = || desk.run("problem show c A").ok();
    assert!(shown().contains("Attachments: grid.png (3 bytes), rules.pdf (5 bytes)"));

    desk.write("p/img/grid.png", "newer");
    desk.run("problem update c A --statement p/statement.md").ok();
    desk.run("problem attachments c A --out got").ok();
    assert_eq!([desk.read("got/grid.png"), desk.read("got/rules.pdf")], ["newer", "rules"]);
    desk.write("got/rules.pdf", "my own notes");
    desk.run("problem attachments c A --out got").fails(2, "is there already");

    desk.write("more/hints.txt", "hints");
    desk.run("problem update c A --attachments more").ok();
    assert!(shown().contains("Attachments: grid.png (5 bytes), hints.txt (5 bytes)\n"));

    let format = || desk.run("problem show c A --json").json()["problem"]["statement_format"].take();
    assert_eq!(format(), "STATEMENT_FORMAT_MARKDOWN");
    desk.write("plain.txt", "*a*");
    desk.run("problem update c A --statement plain.txt --attachments p/img").ok();
    assert_eq!(format(), "STATEMENT_FORMAT_PLAIN");
    assert!(shown().contains("Attachments: grid.png (5 bytes)\n"));
}
