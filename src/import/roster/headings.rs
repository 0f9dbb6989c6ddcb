//! The headings by which a roster's columns are known. Each list has the best first, written as [`simplify`] leaves it.

pub(super) const ID: &[&str] =
    &["id", "participantid", "username", "login", "userid", "studentid", "teamid", "handle", "логин"];
/// Headings of ids that may also be somebody's value in a column.
pub(super) const WEAK_ID: &[&str] = &["user", "participant"];
pub(super) const NAME: &[&str] = &[
    "displayname",
    "name",
    "fullname",
    "studentname",
    "participantname",
    "pupilname",
    "yourname",
    "yourfullname",
    "name2",
    "imięinazwisko",
    "adsoyad",
    "adısoyadı",
    "nome",
    "фио",
    "naam",
    "nom",
    "nombre",
    "姓名",
];
/// Headings that give the names only if no column of personal names does.
pub(super) const WEAK_NAME: &[&str] =
    &["student", "pupil", "contestant", "ученик", "участник", "teamname", "team"];
pub(super) const TEAM: &[&str] = &["teamname", "team"];
/// Columns that stand beside a team's name, and hold no contestant's.
pub(super) const NO_NAME: &[&str] = &[
    "school",
    "university",
    "institution",
    "organization",
    "organisation",
    "affiliation",
    "country",
    "city",
    "region",
    "coach",
    "category",
];
pub(super) const FIRST_NAME: &[&str] = &[
    "firstname",
    "givenname",
    "forename",
    "first",
    "имя",
    "vorname",
    "prénom",
    "prenom",
    "voornaam",
    "imię",
];
/// Beside one of these, a plain `name` or `nom` is the family name.
pub(super) const FIRST_NAME_BESIDE_NAME: &[&str] = &["vorname", "prénom", "prenom", "voornaam"];
pub(super) const LAST_NAME: &[&str] = &[
    "lastname",
    "surname",
    "familyname",
    "last",
    "фамилия",
    "nachname",
    "achternaam",
    "apellidos",
    "apellido",
    "primerapellido",
    "nazwisko",
    "cognome",
    "sobrenome",
];
/// Stands before the last name, as in `van der`.
pub(super) const LAST_NAME_PREFIX: &[&str] = &["tussenvoegsel"];
pub(super) const SECOND_LAST_NAME: &[&str] = &["segundoapellido"];
/// Beside a last name, one of these is the first name.
pub(super) const NAME_BESIDE_LAST_NAME: &[&str] = &["name", "nombre", "nome"];
pub(super) const ROLE: &[&str] = &["role"];
pub(super) const TOKEN: &[&str] = &["token"];
/// A heading that holds one of these is that of a secret, which must not become an attribute.
pub(super) const PARTS_OF_SECRET: &[&str] = &["token", "password", "passwort", "пароль"];

/// Takes out a heading's spaces and punctuation, and puts it in lower case.
pub(super) fn simplify(heading: &str) -> String {
    heading.chars().filter(|character| character.is_alphanumeric()).collect::<String>().to_lowercase()
}

/// Whether a line with this cell may be the header.
pub(super) fn is_known(simplified: &str) -> bool {
    is_sure(simplified) || WEAK_ID.contains(&simplified) || WEAK_NAME.contains(&simplified)
}

pub(super) fn is_sure(simplified: &str) -> bool {
    [ID, NAME, FIRST_NAME, LAST_NAME].iter().any(|list| list.contains(&simplified))
}
