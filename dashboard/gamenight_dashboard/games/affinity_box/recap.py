"""The printed Affinity's recap: its namesake's charts, with no sentence to quote."""

from gamenight_dashboard.games.affinity.recap import figures

story = figures
