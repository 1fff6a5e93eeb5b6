"""Carries taps and replies to handlers, and their changes to the page. It knows no screen."""
