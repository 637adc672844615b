"""This module animates a field: the ripple of an opening, and the finale of a win or a loss.

Only the lighting changes, so every number can be read at once.
"""

from functools import lru_cache
from math import dist, hypot

from apple2ui.engine.game import Outcome
from apple2ui.engine.grid import TOP_LEFT, Grid, Square
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.page import Page
from apple2ui.play.pane.picture import Tiles
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Scene, Uncovering

RIPPLE_SPEED = 45  # squares a second
_RIPPLE_FRAME_SECONDS = 1 / 40
_FINALE_SECONDS: dict[Outcome | None, float] = {Outcome.WON: 1.5, Outcome.LOST: 0.8}
_FINALE_FRAME_SECONDS = 0.05
_RAINBOW = (Color.GREEN, Color.YELLOW, Color.ORANGE, Color.RED, Color.PURPLE, Color.BLUE)
_FIRE = (Color.WHITE, Color.YELLOW, Color.ORANGE, Color.RED, Color.BROWN)
_STRIPE_WIDTH = 2  # cells
_FAR = 40  # squares
_GLINT_WIDTH = 3  # squares
_BLAST_SHARE = 0.1  # of the finale, for each frame of one mine's blast


class Animation:
    """This animates a scene's latest uncovering. Nothing moves if flashing is turned off."""

    def __init__(self, machine: Machine, scene: Scene) -> None:
        self._machine = machine
        self._scene = scene
        self._frame_at = 0.0
        self._finished: Uncovering | None = None
        """The finale of this uncovering has ended, or was skipped."""

    def skip_finale(self) -> None:
        self._finished = self._scene.uncovering

    def wake_at(self, *, is_painted: bool) -> float | None:
        if not (latest := self._scene.uncovering):
            return None
        shown_at = max(self._frame_at, latest.at)
        if self._finale is not None:
            return shown_at + _FINALE_FRAME_SECONDS
        is_rippling = is_painted and shown_at < self._ripple_ends_at(latest)
        return shown_at + _RIPPLE_FRAME_SECONDS if is_rippling else None

    def tick(self) -> None:
        self._frame_at = self._machine.now
        if self._finale == 1:
            self.skip_finale()

    def light_text(self, page: Page, view: TextView) -> None:
        """Sweep a rainbow over a win, or spread a blast from a fatal mine."""
        if not (progress := self._finale):
            return
        scene = self._scene
        won = scene.outcome is Outcome.WON
        left, top = view.cell_of(TOP_LEFT if won else scene.grid.square(scene.state.exploded))
        stripes = _RAINBOW if won else _FIRE
        distances = {
            (x, y): x - left + y - top if won else hypot(x - left, y - top)
            for y in range(view.top + view.rows.start, view.top + view.rows.stop)
            for x in range(view.cell_of(Square(view.columns.start, 0)).column, view.right)
        }
        front = progress * (max(distances.values()) + _STRIPE_WIDTH * len(stripes))
        for cell, distance in distances.items():
            if 0 <= (stripe := int((front - distance) // _STRIPE_WIDTH)) < len(stripes):
                page.light_up(*cell, ink(stripes[stripe]))

    def light_tiles(self, tiles: Tiles) -> None:
        scene = self._scene
        if progress := self._finale:
            (_glint if scene.outcome is Outcome.WON else _blow_up)(tiles, scene, progress)
        elif scene.uncovering and not scene.outcome:
            self._ripple(tiles, scene.uncovering)

    @property
    def _finale(self) -> float | None:
        """Return how far the finale has gone, from 0 to 1, or None if there is none running."""
        latest, seconds = self._scene.uncovering, _FINALE_SECONDS.get(self._scene.outcome)
        if not latest or latest is self._finished or not seconds or not self._machine.can_flash:
            return None
        return min((self._machine.now - latest.at) / seconds, 1)

    def _ripple_ends_at(self, uncovering: Uncovering) -> float:
        if uncovering.squares.bit_count() <= 1 or not self._machine.can_flash:
            return uncovering.at
        return uncovering.at + (_reach(self._scene.grid, uncovering) + 1) / RIPPLE_SPEED

    def _ripple(self, tiles: Tiles, uncovering: Uncovering) -> None:
        """Sink the ground under the numbers as a wave passes."""
        scene, now = self._scene, self._machine.now
        if not uncovering.at < now < self._ripple_ends_at(uncovering):
            return
        front = (now - uncovering.at) * RIPPLE_SPEED
        for square in scene.grid.members(uncovering.squares & scene.state.opened & tiles.squares):
            ahead, is_number = dist(square, uncovering.centre) - front, len(tiles[square]) > 1
            if ahead > -1:
                tiles.change_base(square, "pressed" if ahead > 0 or is_number else "spark")


@lru_cache(maxsize=1)
def _reach(grid: Grid, uncovering: Uncovering) -> float:
    """Return how far the ripple must go, leaving out squares too far off to be on screen."""
    column, row = uncovering.centre
    near = grid.box(range(column - _FAR, column + _FAR), range(row - _FAR // 2, row + _FAR // 2))
    squares = grid.members(uncovering.squares & near)
    return max((dist(square, uncovering.centre) for square in squares), default=0)


def _blow_up(tiles: Tiles, scene: Scene, progress: float) -> None:
    """Set the mines off one after another, outward from the fatal one."""
    fatal = scene.grid.square(scene.state.exploded)
    shown = scene.revealed.mines if scene.revealed else scene.state.exploded  # as in the course
    mines = scene.grid.members(shown & ~scene.state.marked & tiles.squares)
    distances = {mine: dist(mine, fatal) for mine in mines}
    furthest = max(distances.values(), default=0) or 1
    for mine, distance in distances.items():
        since = progress - distance / furthest * (1 - 2 * _BLAST_SHARE)
        if since < 0:
            tiles[mine] = ("covered", "mine")
        elif since < 2 * _BLAST_SHARE:
            tiles[mine] = ("open", "blast1" if since < _BLAST_SHARE else "blast2")


def _glint(tiles: Tiles, scene: Scene, progress: float) -> None:
    """Send a glint across a won field."""
    grid = scene.grid
    front = progress * (grid.width + grid.height + _GLINT_WIDTH)
    for square in grid.members(tiles.squares):
        if 0 <= front - sum(square) < _GLINT_WIDTH:
            tiles.change_base(square, "spark")
