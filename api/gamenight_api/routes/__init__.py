"""The routes. Each only translates between HTTP and the service."""
