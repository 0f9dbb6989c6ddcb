fn main() {
    let mut row = String::new();
    std::io::stdin().read_line(&mut row).unwrap();
    let missing: Vec<String> = ('1'..='9').filter(|&digit| !row.contains(digit)).map(String::from).collect();
    println!("{}", if missing.is_empty() { "full".to_owned() } else { missing.join(" ") });
}
