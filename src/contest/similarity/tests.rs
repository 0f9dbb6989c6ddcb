use super::*;

const PRIMES: &str = "#include <stdio.h>
int main() {
    int n, count = 0;
    scanf(\"%d\", &n);
    for (int i = 2; i <= n; i++) {
        int is_prime = 1;
        for (int j = 2; j * j <= i; j++) {
            if (i % j == 0) { is_prime = 0; break; }
        }
        count += is_prime;
    }
    printf(\"%d\\n\", count);
}";
const PRIMES_DISGUISED: &str = "// My own work.
#include <stdlib.h>
#include <stdio.h>
int main()
{ int limit,total=0; scanf( \" %d\" , &limit );
  /* every number */ for(int a=2;a<=limit;a++){int ok=1;
  for(int b=2;b*b<=a;b++) if(a%b==0){ok=0;break;} total+=ok;}
  printf(\"%i\",total); }";
const SIEVE: &str = "char crossed[1000001];
int main() {
    long n = 0, found = 0, p = 1;
    if (scanf(\"%ld\", &n) != 1) return 1;
    while (++p <= n) {
        if (crossed[p]) continue;
        found++;
        for (long m = p + p; m <= n; m += p) crossed[m] = 1;
    }
    return !printf(\"%ld\", found);
}";

/// Each source is from the contestant beside it. Returns the contestants of each pair, with its percent.
fn pairs(sources: &[(u32, &str)], given: &GivenCode) -> Vec<([u32; 2], u32)> {
    let program = |(&(contestant, source), id)| ComparedProgram {
        submission: SubmissionId(id),
        contestant: ParticipantSlot(contestant),
        fingerprints: Fingerprints::new(source, "c"),
    };
    let found = find_similar(&sources.iter().zip(1..).map(program).collect_vec(), given);
    found.iter().map(|pair| (pair.programs.each_ref().map(|one| one.contestant.0), pair.percent)).collect()
}

#[test]
fn a_copy_survives_renaming_comments_and_layout() {
    assert_eq!(
        pairs(&[(0, PRIMES), (1, SIEVE), (2, PRIMES_DISGUISED)], &GivenCode::default()),
        [([0, 2], 100)]
    );
}

#[test]
fn two_contestants_make_one_pair_and_nobody_copies_from_themselves() {
    let sources = [(0, PRIMES), (0, PRIMES), (1, PRIMES_DISGUISED), (1, PRIMES), (2, SIEVE), (2, SIEVE)];
    assert_eq!(pairs(&sources, &GivenCode::default()), [([0, 1], 100)]);
}

#[test]
fn given_code_and_common_code_are_no_evidence() {
    let mut given = GivenCode::default();
    given.add(PRIMES, "c");
    assert_eq!(pairs(&[(0, PRIMES), (1, PRIMES_DISGUISED)], &given), []);

    let everybody = (0..9).map(|contestant| (contestant, PRIMES));
    let sources = everybody.chain([(9, SIEVE), (10, SIEVE)]).collect_vec();
    assert_eq!(pairs(&sources, &GivenCode::default()), [([9, 10], 100)]);
}

#[test]
fn each_language_has_its_own_comments_and_no_text_is_too_odd() {
    let hashes =
        |source, language| tokens::tokenize(source, language).iter().map(|one| one.hash).collect_vec();
    assert_eq!(
        hashes("import sys\nx = a // 2 # half\n\"\"\"it's\nso\"\"\"", "python"),
        hashes("я=b//2", "python")
    );
    assert_ne!(hashes("x = a // 2", "python"), hashes("x = a", "python"));
    assert_eq!(hashes("IF a THEN { why } BEGIN b (* so *) END", "pascal"), hashes("if x then y", "pascal"));
    assert_eq!(
        hashes("fn f<'a>(x: &'a str) { '\\n' }", "rust"),
        hashes("fn g<'b>(y: &'b str) { 'c' }", "rust")
    );
    for unclosed in ["\"é\\", "/*é", "'", "`é\\é", "#include"] {
        assert!(hashes(unclosed, "c").len() <= 1, "{unclosed}");
    }
}
