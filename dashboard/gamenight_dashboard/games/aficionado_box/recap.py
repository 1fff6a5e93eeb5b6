"""The printed Aficionado's recap. A scorekeeper records no wrong answer, and so no accuracy."""

from gamenight_dashboard.games.aficionado.recap import figures

story = figures
