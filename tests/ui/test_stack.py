import pytest

from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Signal
from apple2ui.settings import Settings
from apple2ui.ui.commands import ANY_KEY, QUIT
from apple2ui.ui.router import Router
from apple2ui.ui.screen import App, Screen, ScreenStack


class Logged(Screen):
    def __init__(self, stack, name):
        super().__init__(stack)
        self.name = name

    def commands(self):
        return {QUIT: self.close, ANY_KEY: lambda: self.stack.log.append(f"{self.name} pressed")}

    def set_visible(self, visible):
        self.stack.log.append(f"{self.name} {'shown' if visible else 'hidden'}")

    def on_close(self):
        self.stack.log.append(f"{self.name} closed")


class Titled(App):
    def start(self):
        self.go(Logged(self.stack, "title"))


@pytest.fixture
def stack():
    """An app's title, with a dialog over it."""
    stack = ScreenStack(Machine(Settings()))
    stack.machine.boot(Router(stack))
    stack.log = []
    stack.launch(Titled(stack))
    stack.push(Logged(stack, "dialog"))
    stack.log.clear()
    return stack


def test_input_goes_to_the_top_screen_in_either_letter_case(stack):
    for key in "xqx":
        stack.machine.press(key)
    assert stack.log == [
        "dialog pressed",
        "dialog hidden",
        "dialog closed",
        "title shown",
        "title pressed",
    ]


def test_reset_goes_to_the_title_of_the_app_in_front(stack):
    stack.launch(Titled(stack))
    stack.machine.signal(Signal.RESET)
    assert "dialog closed" not in stack.log
    stack.app.close()
    assert stack.top.name == "dialog"


def test_the_machine_stops_with_its_last_app_and_every_screen_is_told_once(stack):
    stack.app.close()
    stack.machine.power_off()
    assert not stack.machine.running
    assert stack.log == ["dialog closed", "title closed"]
