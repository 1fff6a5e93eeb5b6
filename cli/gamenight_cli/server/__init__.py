"""Serving HTTP: gunicorn, and the apps that it holds."""
