ALTER TABLE checks ADD COLUMN graded_items BLOB NOT NULL DEFAULT x''; -- StoredGradedItems
