"""What `undo` would take back. A view does not say, so a tab knows it only of its own taps."""

from gamenight_dashboard.bridge import Json
from gamenight_dashboard.console.framework.desk import Desk, Trail
from gamenight_dashboard.shown_table import ShownTable

ACTIONS_KEPT = 10
PASSED_OVER = ("pause", "resume", "extend", "lock", "unlock")


def extend(desk: Desk, action: str, view: Json) -> None:
    """`view` is the reply to a move or a control."""
    trail = desk.trails.pop(view["id"], Trail())
    if "undo" not in view["controls"]:
        return
    actions = trail.actions if trail.version == view["version"] - 1 else []
    if action == "undo":
        actions = actions[:-1]
    elif action not in PASSED_OVER:
        actions = [*actions, action][-ACTIONS_KEPT:]
    desk.trails[view["id"]] = Trail(view["version"], actions)


def last(desk: Desk, table: ShownTable) -> str | None:
    trail = desk.trails.get(table.id, Trail())
    return trail.actions[-1] if trail.actions and trail.version == table.view.version else None
