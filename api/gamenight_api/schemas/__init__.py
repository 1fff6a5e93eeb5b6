"""Request bodies and queries, which load into the core's structs."""
