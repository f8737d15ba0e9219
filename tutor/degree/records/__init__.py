"""Students' records as registrars and portals give them, read as attempts (docs/records.md)."""
