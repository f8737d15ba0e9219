"""The degree file: a curriculum as YAML that an adviser can read and edit (docs/catalogues.md)."""
