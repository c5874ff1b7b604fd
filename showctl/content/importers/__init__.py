"""Other tools' question files, each read into drafts."""
