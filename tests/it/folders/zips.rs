//! Contests and packages in zips.

use crate::support::{binary::Desk, zips::zip_of};

#[test]
fn a_zip_is_read_like_its_folder_and_nothing_outside_it_is() {
    let mut desk = Desk::new();
    let _server = desk.serve();
    desk.run("contest create c --end +1h").ok();
    let package = [
        ("sum/problem.yaml", "name: Sum\nlimits: {time_limit: 1}"),
        ("sum/data/sample/1.in", "1 2"),
        ("sum/data/sample/1.ans", "3"),
        ("sum/data/secret/1.in", "->../sample/1.in"),
        ("sum\\data\\secret\\1.ans", "3"),
        ("__MACOSX/sum/._problem.yaml", "junk"),
    ];
    desk.write("p.zip", zip_of(&package));
    assert!(desk.run("problem create c A p.zip").ok().contains("Sum"));
    assert_eq!(desk.run("problem tests c A").ok().matches("1 2").count(), 2);

    for escaping in [
        ("../a", "x"),
        ("/etc/a", "x"),
        ("sum/data/secret/2.in", "->../../../../a"),
        ("sum/b", "->/etc/hostname"),
    ] {
        desk.write("p.zip", zip_of(&[&package[..], &[escaping]].concat()));
        desk.run("problem create c B p.zip").fails(2, "leads out of the zip");
    }
    desk.write("p.zip", "no zip");
    desk.run("problem create c B p.zip").fails(2, "cannot be read as a zip");

    let manifest =
        "id = 'd'\nstart = 'now'\nend = '+1h'\n[[problem]]\nid = 'p'\nkind = 'text'\nfolder = '../outside'";
    desk.write("outside/1.in", "1");
    desk.write("outside/1.ans", "1");
    desk.write("d.zip", zip_of(&[("contest.toml", manifest)]));
    desk.run("contest import d.zip").fails(2, "no such file or folder");
}

#[test]
fn a_zip_that_swells_is_refused() {
    let desk = Desk::new();
    // The size of each unpacked file lies 24 bytes into its entry of the zip's directory.
    let with_sizes = |size: u32| {
        let mut zip = zip_of(&[("contest.toml", &" ".repeat(9_999)), ("a", ""), ("b", "")]);
        let entries: Vec<_> = (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
        entries.into_iter().for_each(|at| zip[at + 24..at + 28].copy_from_slice(&size.to_le_bytes()));
        desk.write("c.zip", zip);
        desk.run("contest import c.zip --check")
    };
    with_sizes(4_000_000_000).fails(2, "unpacked, it is past the limit");
    with_sizes(10).fails(2, "contest.toml: ");
}
