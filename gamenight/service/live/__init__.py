"""Telling those who follow a session or a night that it has changed."""
