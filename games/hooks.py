"""Where apps above `games` may take part, without `games` importing them."""

from dataclasses import dataclass

from django.utils.safestring import SafeString


@dataclass(frozen=True, slots=True)
class Addition:
    """What an app adds to one view of a table. Pushes share it, so it holds no CSRF token."""

    line: SafeString | None = None
    """Stands in for the table's own line, unless that is a refusal or a question."""
    spoken: str = ""
    """Added to what a screen reader hears."""
    marked_dice: tuple[int, ...] = ()
    marked_box: str = ""
    tool: str = ""
    """A small control for the strip under the dice."""
    side_button: str = ""
    """A button to the left of Roll."""
    ending: str = ""
    """Shown under the places when the game is over."""
    panel: str = ""
    """Anything else, such as a popover that the line opens."""


table_page_heads = ["leaderboards/table_head.html", "coach/table/head.html"]
"""Templates for the head of a table's page: styles and scripts."""

table_page_parts = ["coach/table/forms.html", "rewards/start_form.html"]
"""Templates for a table's page, outside the fragment that is swapped."""
