"""Plays a finished game again, on the screen of the program that it was played in."""

from apple2ui.machine.keys import Key
from apple2ui.machine.page import COLUMNS, Page
from apple2ui.programs import catalog
from apple2ui.programs.app import App
from apple2ui.programs.context import Context
from apple2ui.programs.controls import VERTICAL
from apple2ui.programs.screen import Screen
from apple2ui.programs.session import Session
from apple2ui.programs.widgets.text import draw_bar
from apple2ui.records.games import SavedGame

# A long think is cut short, and a burst of moves is slowed enough to follow.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.15, 3.0


class Replay(App):
    def __init__(self, context: Context, saved: SavedGame, speed: float) -> None:
        super().__init__(context)
        self._saved = saved
        self._speed = speed
        self.colorful = catalog.load(saved.heading.game).colorful

    def title(self) -> Screen:
        return Projector(self, self._saved, self._speed)


class Projector(Screen):
    def __init__(self, replay: Replay, saved: SavedGame, speed: float) -> None:
        super().__init__(replay.context)
        self._replay = replay
        self._saved = saved
        self._speed = speed
        self._app = catalog.load(saved.heading.game)(replay.context)
        self._playing = True
        self._rewind()

    def draw(self, page: Page) -> None:
        self._screen.draw(page)
        state = f"{self._speed:g}X" if self._playing else "PAUSED"
        if self._at_end:
            state = (self._session.game.outcome or "").upper()
        lines = [
            f"REPLAY  MOVE {self._shown}/{len(self._saved.moves)}  {state}",
            "SPACE PAUSE  <> STEP  A/Z SPEED  Q QUIT",
        ]
        rows = self._screen.key_rows
        if len(rows) == 1:
            lines = [f"{state} SPACE=PAUSE <>=STEP AZ=SPEED Q"]
        for row in rows:
            page.write(0, row, " " * COLUMNS)
        for row, line in zip(rows[-len(lines) :], lines, strict=True):
            draw_bar(page, row, line)

    def on_key(self, key: str) -> None:
        key = key.upper()
        if key in ("Q", Key.ESC):
            self._replay.quit()
        elif key == Key.SPACE and self._at_end:
            self._rewind()
            self._playing = True
        elif key == Key.SPACE:
            self._playing = not self._playing
        elif key in (Key.RIGHT, ">", "."):
            self._playing = False
            self._step()
        elif key in (Key.LEFT, "<", ","):
            self._playing = False
            self._rewind(self._shown - 1)
        elif key in VERTICAL:
            speed = self._speed / 2 ** VERTICAL[key]
            self._speed = speed if speed in catalog.REPLAY_SPEEDS else self._speed
        self._shown_at = self.machine.now

    def set_visible(self, visible: bool) -> None:
        self._shown_at = self.machine.now

    def wake_at(self) -> float | None:
        if self._at_end or not self._playing:
            return None
        gap = self._saved.moves[self._shown].seconds - self._session.clock.seconds
        return self._shown_at + min(max(gap, _SHORTEST_WAIT), _LONGEST_WAIT) / self._speed

    def tick(self) -> None:
        while (due := self.wake_at()) is not None and due <= self.machine.now:
            self._shown_at = due
            self._step()

    @property
    def _at_end(self) -> bool:
        return self._shown == len(self._saved.moves)

    def _rewind(self, moves: int = 0) -> None:
        self._session = Session.rewound(self.context, self._saved, self._app.rules)
        self._screen = self._app.play_screen(self._session)
        self._shown, self._shown_at = 0, self.machine.now
        for _ in range(moves):
            self._step()

    def _step(self) -> None:
        if not self._at_end:
            self._session.repeat(self._saved.moves[self._shown])
            self._shown += 1
        if self._at_end:
            self._session.game.abandon()
            self._session.clock.stop_at(self._saved.seconds)
