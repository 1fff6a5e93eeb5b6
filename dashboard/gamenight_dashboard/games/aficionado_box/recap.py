"""The printed Aficionado's recap. A scorekeeper records no wrong answer, and so no accuracy."""

from gamenight_dashboard.games.aficionado import recap

story = recap.figures
score = recap.score
