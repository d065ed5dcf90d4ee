"""The line of keys at the foot of a screen. Textual's Footer mounts a widget a key, which slows every screen."""

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from kc_tui.text import text


class Keys(Widget):
    ALLOW_SELECT = False

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        return text(*(label for _, label in self._labels()))

    def on_click(self, event: events.Click) -> None:
        end = 0
        for binding, label in self._labels():
            end += label.cell_length
            if event.x < end:
                self.app.simulate_key(binding.key)
                return

    def _labels(self) -> list[tuple[Binding, Content]]:
        by_action: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show:
                by_action.setdefault(active.binding.action, active.binding)
        return [
            (binding, text((self.app.get_key_display(binding), "bold $primary"), f" {binding.description}  "))
            for binding in by_action.values()
        ]
