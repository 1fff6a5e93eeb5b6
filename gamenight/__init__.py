"""The core of Gamenight. Every module is internal: routes, commands and settings are public."""
