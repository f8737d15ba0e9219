"""The list that every screen uses."""

from textual.widgets import OptionList


class Listing(OptionList):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual crashes on paging through a list that is empty, or has no room."""
        return action not in ("page_up", "page_down") or bool(
            self.option_count and self.scrollable_content_region
        )
