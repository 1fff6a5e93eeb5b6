"""The parts of a night's page."""
