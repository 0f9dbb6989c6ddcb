//! Times signing in beside submissions, and resuming the stream of events.

use std::time::{Duration, Instant};

use futures_util::future::join_all;

use crate::{
    load::{Arena, connect},
    stalls::{add_other_contest, report},
    support::*,
};

const PEOPLE: u32 = 2_000;
const MISSED_EVENTS: usize = 100;
const TRIES: usize = 25;

struct Login {
    username: String,
    password: String,
}

/// Starts the sign-ins evenly over `spread`, and returns the longest that one took.
async fn sign_all_in(arena: &Arena, logins: &[Login], spread: Duration) -> Duration {
    let connections: Vec<_> = (0..40).map(|_| connect(&arena.desk.url)).collect();
    let sign_in = async |((login, api), nth): ((&Login, &Api), u32)| {
        tokio::time::sleep(spread * nth / PEOPLE).await;
        let started = Instant::now();
        api.sign_in(&login.username, &login.password).await.unwrap();
        started.elapsed()
    };
    join_all(logins.iter().zip(connections.iter().cycle()).zip(0..).map(sign_in))
        .await
        .into_iter()
        .max()
        .unwrap()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

async fn time_sign_ins() {
    let arena = Arena::new(1).await;
    add_other_contest(&arena);
    let mut chosen = Vec::new();
    for nth in 0..PEOPLE {
        let username = arena.admin.create_account(&format!("u{nth}"), PASSWORD).await.unwrap().username;
        chosen.push(Login { username, password: PASSWORD.to_owned() });
    }
    let lines: String = (0..PEOPLE).map(|nth| format!("s{nth},Pupil {nth}\n")).collect();
    arena.desk.write("roster.csv", format!("id,name\n{lines}"));
    let login = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        Login { username: cells[3].to_owned(), password: cells[4].to_owned() }
    };
    let slips: Vec<_> =
        arena.desk.run("participant import c roster.csv").ok().lines().skip(1).map(login).collect();
    for (what, logins, spread) in [
        ("chosen passwords, over a minute", &chosen, Duration::from_mins(1)),
        ("chosen passwords, all at once", &chosen, Duration::ZERO),
        ("slips, all at once", &slips, Duration::ZERO),
    ] {
        let longest = report(&arena, &format!("{PEOPLE} {what}"), sign_all_in(&arena, logins, spread)).await;
        println!("    the longest sign-in: {longest:.1?}");
    }

    let (mut of_names, mut of_passwords, mut of_slips) = (Vec::new(), Vec::new(), Vec::new());
    for nth in 0..TRIES {
        let nobody = format!("nobody{nth}");
        for (times, username) in [
            (&mut of_names, &nobody),
            (&mut of_passwords, &chosen[nth].username),
            (&mut of_slips, &slips[nth].username),
        ] {
            let started = Instant::now();
            arena.admin.sign_in(username, "a wrong one").await.unwrap_err();
            times.push(started.elapsed());
        }
    }
    let [name, password, slip] = [of_names, of_passwords, of_slips].map(median);
    println!(
        "  median refusal: a wrong name {name:.1?}, a wrong password {password:.1?}, one for a slip {slip:.1?}"
    );
}

async fn time_resuming(history: usize) {
    let arena = Arena::new(2_000).await;
    arena.time_batches(history).await;
    let last = history as i64;
    let started = Instant::now();
    let cursor = arena.admin.events_up_to("", last).await.swap_remove(history - MISSED_EVENTS - 1).cursor;
    let whole = started.elapsed();
    let mut times = Vec::new();
    for _ in 0..TRIES {
        let started = Instant::now();
        assert_eq!(arena.admin.events_up_to(&cursor, last).await.len(), MISSED_EVENTS);
        times.push(started.elapsed());
    }
    println!("  {history} events: all in {whole:.1?}, the last {MISSED_EVENTS} in {:.2?}", median(times));
}

pub async fn run() {
    println!("Signing in:");
    time_sign_ins().await;
    println!("The stream of events:");
    for history in [10_000, 1_000_000] {
        time_resuming(history).await;
    }
}
