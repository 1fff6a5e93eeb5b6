"""The deck editor: a page of its own, whose cards never leave the browser but for the API."""
