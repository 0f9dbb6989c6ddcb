//! The scripts, style sheets and message files, which are built into the binary.

use axum::{
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
};
use include_dir::{Dir, include_dir};

use super::failure::no_such_page;

/// These folders are served as one, so their file names must be unique across all of them.
static FOLDERS: [Dir; 5] = [
    include_dir!("$CARGO_MANIFEST_DIR/src/web/assets"),
    include_dir!("$CARGO_MANIFEST_DIR/src/web/public/assets"),
    include_dir!("$CARGO_MANIFEST_DIR/src/web/play/assets"),
    include_dir!("$CARGO_MANIFEST_DIR/src/web/jury/assets"),
    include_dir!("$CARGO_MANIFEST_DIR/src/web/admin/assets"),
];

pub(super) async fn serve(Path(name): Path<String>) -> Response {
    let Some(file) = FOLDERS.iter().find_map(|folder| folder.get_file(&name)) else { return no_such_page() };
    let content_type = format!("{}; charset=utf-8", mime_guess::from_path(file.path()).first_or_text_plain());
    ([(header::CONTENT_TYPE, content_type)], file.contents()).into_response()
}
