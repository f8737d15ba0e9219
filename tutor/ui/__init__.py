"""The Textual app and line mode, both thin."""
