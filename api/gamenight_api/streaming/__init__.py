"""Server-sent events and long polls."""
