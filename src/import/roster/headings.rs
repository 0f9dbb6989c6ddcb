//! The headings that identify a roster's columns. Each list is in order of preference, in the form [`simplify`] returns.

pub(super) const ID: &[&str] =
    &["id", "participantid", "username", "login", "userid", "studentid", "teamid", "handle", "логин"];
/// Id headings that could also be a value in somebody's row.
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
    "фамилияимя",
    "фамилияимяотчество",
    "фиоученика",
    "фиоучастника",
    "фиоучащегося",
    "фи",
    "naam",
    "nom",
    "nombre",
    "姓名",
];
/// Name headings that are used only if there is no column of personal names.
pub(super) const WEAK_NAME: &[&str] =
    &["student", "pupil", "contestant", "ученик", "участник", "teamname", "team"];
pub(super) const TEAM: &[&str] = &["teamname", "team"];
/// Headings of columns that often stand beside a team's name, and never hold a contestant's name.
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
/// First-name headings beside which a plain `name` or `nom` is the family name.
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
pub(super) const MIDDLE_NAME: &[&str] = &["отчество", "patronymic", "middlename", "побатькові"];
/// Headings for the prefix of a last name, such as `van der`.
pub(super) const LAST_NAME_PREFIX: &[&str] = &["tussenvoegsel"];
pub(super) const SECOND_LAST_NAME: &[&str] = &["segundoapellido"];
/// Headings that mean the first name when there is a last-name column too.
pub(super) const NAME_BESIDE_LAST_NAME: &[&str] = &["name", "nombre", "nome"];
pub(super) const ROLE: &[&str] = &["role"];
pub(super) const TOKEN: &[&str] = &["token"];
/// A heading that contains one of these words marks a secret, which must not become an attribute.
pub(super) const PARTS_OF_SECRET: &[&str] = &["token", "password", "passwort", "пароль"];

/// Strips a heading's spaces and punctuation, and puts it in lower case.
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
