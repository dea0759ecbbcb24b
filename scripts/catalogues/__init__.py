"""The translation catalogues in locale/: extracted, merged, checked and compiled."""
