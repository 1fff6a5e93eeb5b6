"""The printed Affinity's recap: its namesake's charts, with no sentence to quote."""

from gamenight_dashboard.games.affinity import recap

story = recap.figures
score = recap.score
