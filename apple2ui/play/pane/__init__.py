"""Every field is drawn, pointed at and clicked through a `Pane`.

A pane draws on the text page or paints on the picture. A "remark" is what the coach is saying, and
its "signs" are the highlights that it puts on squares.
"""

from functools import reduce
from operator import or_
from textwrap import wrap

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.engine.moves import Action
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Box, Mouse, Point
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.switches import Monitor
from apple2ui.machine.touch import Drag, Press
from apple2ui.play.pane.animation import Animation
from apple2ui.play.pane.fitting import can_be_aimed_at
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.picture import FACES, PictureView, add_signs, tiles_of
from apple2ui.play.pane.scrolling import Scroll
from apple2ui.play.pane.skins import PRESSED, SIGNS, Skin, TextTile
from apple2ui.play.pane.text import TextView
from apple2ui.play.pane.tiles import Layers, TileSize
from apple2ui.play.pane.turning import Orientation
from apple2ui.play.scene import Remark, Scene
from apple2ui.play.settings import ZOOM
from apple2ui.settings import Toggle

_LIT = ink(Color.YELLOW)
_FIGURES_KEY = "Each figure is a risk, in percent."
_SIGNS_KEY = "+ is safe, - = % @ riskier, * a mine."


class Pane:
    """A pane shows a scene in a rectangle, and turns clicks and touches into moves."""

    def __init__(
        self,
        machine: Machine,
        scene: Scene,
        skin: Skin,
        text: TextView | None = None,
        *,
        mouse: FieldMouse | None = None,
        animated: bool = False,
    ) -> None:
        """Make a pane. An old game passes `text` to place the field; otherwise a `Board` does."""
        self.scene = scene
        self.text = text or TextView(scene.grid, 0, 0)
        self.picture: PictureView | None = None
        self.scroll = Scroll()
        self._machine = machine
        self._skin = skin
        self._mouse = mouse
        self._animation = Animation(machine, scene) if animated else None
        self.can_zoom = False
        """The `Board` sets this if the whole field's tiles are too small for a finger."""
        self.is_enlarged = False
        """The `Board` sets this if the tiles are larger than would show the field whole."""
        self.frame_rows = 0
        """An old game's frame takes this many rows above the field, and as many below."""
        self.overflow = ""
        """This holds the remark's words, if an old game's screen had no room for them all."""
        self._hides_cursor = machine.is_touched and mouse is not None
        """True while a pointer is in use, since the cursor would cover each new mark's colour."""
        self._held: tuple[Square, Action] | None = None
        """A resting finger will make this move when it lifts."""
        self._zoomed_during: Remark | None = None

    @property
    def pressed(self) -> Squares:
        return self._mouse.pressed if self._mouse else 0

    @property
    def wants_zoom(self) -> bool:
        """Say whether the tiles should be a finger's size, even if the field must then scroll."""
        return self.can_zoom and self._mouse is not None and bool(self._machine.settings[ZOOM])

    @property
    def orientation(self) -> Orientation:
        view = self._picture_in_view
        return view.orientation if view else Orientation(self.scene.grid)

    @property
    def shown_cursor(self) -> Square | None:
        """Return the cursor's square, or the remark's square while the cursor is hidden."""
        is_aimed_by_cursor = self._machine.is_touched and not self._picture_in_view
        if (self._hides_cursor and not is_aimed_by_cursor) or self.scene.outcome:
            return self._remarked_square
        return self.scene.cursor

    @property
    def squares_to_show_together(self) -> Squares:
        """Return the squares that the remark points at, which should all be in view.

        There are none if the player has zoomed in since the remark was made.
        """
        remark, grid = self.scene.remark, self.scene.grid
        if not remark or remark.odds or remark is self._zoomed_during:
            return 0
        if self.scene.outcome is Outcome.WON and self.wants_zoom:
            return grid.squares
        pointed_at = grid.only(remark.square) if remark.square else 0
        return reduce(or_, (squares for _, squares in remark.signs), pointed_at)

    def words(self, why_key: str = "W") -> str:
        """Return the coach's words. While the odds are shown, add how to read them."""
        words, remark = self.scene.words(why_key), self.scene.remark
        words = self.orientation.reworded(words)
        if not (remark and remark.odds):
            return words
        key = _FIGURES_KEY if self.text.pitch > 1 else _SIGNS_KEY
        if self._machine.in_graphics:
            far = self.scene.position.covered & ~self._beside_numbers & ~self.scene.state.marked
            key = " ".join(
                [
                    *["A tick is safe."] * bool(remark.odds.safe & ~self.scene.state.marked),
                    *["Figures are risks, in %."] * bool(self.scene.figures(self._beside_numbers)),
                    *[f"Far from numbers: {remark.odds.at(far):.0%}."] * bool(far),
                ]
            )
        return f"{words} {key}".strip()

    @property
    def _beside_numbers(self) -> Squares:
        """Return the squares beside open ones, which alone get figures in the picture.

        The rest all have the same risk, and repeating it would drown the figures that matter.
        """
        return self.scene.grid.around(self.scene.state.opened)

    def draw_remark(self, page: Page, rows: range, words: str) -> range:
        """Put a remark in an old game's free rows, and say which rows it took.

        One that needs more takes the rest of those under the field, or else those above it. It
        never covers the field: what still does not fit is left for the border to show.
        """
        needed = len(wrap(words, COLUMNS, break_on_hyphens=False))
        under = range(min(self.text.bottom + self.frame_rows, ROWS - 1), ROWS)
        above = range(max(self.text.top - self.frame_rows, 0))
        lines_wanted = max(needed, 1)
        places = (rows, range(under.start, rows.stop)[-lines_wanted:], under[-lines_wanted:], above)
        place = next((it for it in places if len(it) >= needed), max(places, key=len))
        lines = wrap(words, COLUMNS, break_on_hyphens=False, max_lines=len(place), placeholder="..")
        self.overflow = words if len(lines) < needed else ""
        for row, line in zip(place, lines, strict=False):
            page.write(0, row, line.center(COLUMNS), color=_LIT)
        return place[: len(lines)]

    def draw(self, page: Page, *, cursor: bool = True) -> None:
        """Draw the field, the cursor, and whatever the coach is pointing at."""
        faces, view = self.scene.faces(), self.text
        skin = self._skin.after_a_win if self.scene.outcome is Outcome.WON else self._skin
        view.draw_faces(page, faces, skin)
        for square in view.grid.members(self.pressed):
            view.draw_tile(page, square, PRESSED)
        figures = self.scene.figures(view.in_view) if view.pitch > 1 else {}
        for sign, square in self.scene.signs(view.in_view):
            own = skin.tiles[faces[square.row][square.column]]
            tile = SIGNS.get(sign) or own._replace(color=_LIT, style=Style.INVERSE)
            if square in figures:
                # Neighbours take turns, or their digits would run together.
                style = Style.INVERSE if sum(square) % 2 else Style.NORMAL
                tile = tile._replace(wide=figures[square], style=style)
            view.draw_tile(page, square, tile)
        if pointed := self.shown_cursor if cursor else self._remarked_square:
            self.draw_cursor(page, pointed)
        if self._animation:
            self._animation.light_text(page, view)

    def draw_cursor(self, page: Page, square: Square) -> None:
        """Draw the cursor on the text page, so that it stands out from what is under it."""
        skin, view = self._skin, self.text
        if view.shows(square):
            page.focus = view.cell_of(square)
        face, wide = self.scene.faces()[square.row][square.column], view.pitch > 1
        tile = skin.tile(face, square, ruled=view.is_ruled(page), wide=wide)
        tile = skin.under_cursor(tile, wide=wide)
        if face == Face.HOLE and skin.scenery:
            tile = TextTile("+", ink(skin.cursor), Style.FLASH)
        for sign, _ in self.scene.signs(only := view.grid.only(square)):
            if sign in SIGNS:
                figure = self.scene.figures(only).get(square, SIGNS[sign].wide)
                tile = SIGNS[sign]._replace(
                    color=ink(skin.cursor), style=Style.INVERSE, wide=figure
                )
                view.draw_tile(page, square, tile)
                return
        chessboard = skin.cover and not wide and not page.shows_mousetext
        if chessboard and self._machine.monitor is not Monitor.COLOR:
            steady = not self._machine.can_flash and face == Face.COVERED
            tile = tile._replace(text="+" if steady else tile.text, style=Style.FLASH)
        view.draw_tile(page, square, tile)

    def paint(self, bitmap: Bitmap) -> None:
        """Paint the field, the cursor and the coach's signs as tiles on the picture."""
        assert self.picture
        tiles = tiles_of(self.scene, self.picture, self.pressed)
        if self._animation:
            self._animation.light_tiles(tiles)
        add_signs(tiles, self.scene.signs(tiles.squares))
        if self._held and self.picture.shows(self._held[0]):
            tiles[self._held[0]] = self._tile_when_held(tiles[self._held[0]], self._held[1])
        cursor, exploded = self.shown_cursor, self.scene.state.exploded
        is_shown = cursor and self.picture.shows(cursor)
        if cursor and is_shown and not bitmap.in_color and tiles[cursor] == ("covered",):
            tiles[cursor] = ("pressed",)  # in monochrome, a frame is lost on a covered tile
        fatal = self.scene.grid.square(exploded) if exploded else None
        figures = self.scene.figures(tiles.squares & self._beside_numbers)
        self.picture.paint(bitmap, tiles, cursor or fatal, figures)
        if self._held:
            self.picture.paint_halo(bitmap, self._held[0])

    def scroll_to_fit(
        self, orientation: Orientation, size: TileSize, box: Box, step: Point
    ) -> Point:
        """Keep what matters in view in a box, and say how many dots and lines have scrolled off."""
        room = (box.width / size.dots, box.height / size.height)
        wanted = self._squares_of_interest
        if any(
            len(span) > has for span, has in zip(orientation.bounds_of(wanted), room, strict=True)
        ):
            wanted = self.scene.grid.only(self._remarked_square or self.scene.cursor)
        left, top = self.scroll.view(orientation, room, wanted)
        return Point(
            round(left * size.dots / step.x) * step.x, round(top * size.height / step.y) * step.y
        )

    def square_at(self, point: Point | None) -> Square | None:
        return (self._picture_in_view or self.text).square_at(point)

    def on_point(self, point: Point | None) -> bool:
        """Follow the pointer, and say whether it has come to another square."""
        square = self.square_at(point)
        if not self._mouse or square == self._mouse.square:
            return False
        self._point_at(self._mouse, square)
        return True

    def on_mouse(self, event: Mouse) -> None:
        if not (mouse := self._mouse):
            return
        if event.pressed:
            self.skip_finale()
            self._point_at(mouse, self.square_at(event.point))
            mouse.press(event.button)
        elif event.button in mouse.down:  # or else it went down on another screen
            self.on_point(event.point)
            mouse.release(event.button)

    def touch(self, point: Point, press: Press, *, flags_on_a_tap: bool = False) -> None:
        """Make a finger's move. If the squares are too small to aim at, zoom in there instead."""
        mouse, square, view = self._mouse, self.square_at(point), self._picture_in_view
        if not (mouse and square) or press is Press.IN_DOUBT:
            return
        self.skip_finale()
        if view and not self._can_be_aimed_at(view):
            self.zoom(zooms_in=True, around=point)
            return
        self._point_at(mouse, square)
        if view:  # in text it has moved the cursor, for a button to act on
            action = self._action_for(square, press, flags_on_a_tap)
            if action is Action.MARK and press is Press.TAP and not self.scene.outcome:
                self._machine.vibrate()
            mouse.play(action, square)

    def rest_finger(self, point: Point | None, *, flags_on_a_tap: bool = False) -> None:
        """Show the move that a hold there will make, without making it."""
        square, view = self.square_at(point), self._picture_in_view
        self._held = None
        if square and view and self._can_be_aimed_at(view) and not self.scene.outcome:
            self._held = (square, self._action_for(square, Press.HOLD, flags_on_a_tap))
            if self.scene.is_covered(square):
                self._machine.vibrate()

    def drag(self, drag: Drag) -> None:
        """Slide the field with a finger."""
        if view := self._picture_in_view:
            (x, y), (new_x, new_y) = drag.before, drag.now
            self.scroll.move((x - new_x) / view.size.dots, (y - new_y) / view.size.height)

    def zoom(self, *, zooms_in: bool, around: Point | None = None) -> None:
        """Make the tiles a finger's size, or show the field whole. Later fields do the same."""
        if not self.can_zoom:
            return
        self._machine.settings.change(ZOOM, Toggle.ON if zooms_in else Toggle.OFF)
        self._zoomed_during = self.scene.remark if zooms_in else None
        if zooms_in and (square := self.square_at(around)):
            self.scroll.centre_on(*self.orientation.place_of(square))

    def step_cursor(self, across: int, down: int) -> None:
        """Move the cursor the way that an arrow points, however the field is turned."""
        self.show_cursor()
        self.scene.move_cursor(self.scene.cursor.moved(*self.orientation.step_for(across, down)))

    def let_go(self) -> None:
        if self._mouse:
            self._mouse.let_go()

    def show_cursor(self) -> None:
        self._hides_cursor = False

    def skip_finale(self) -> None:
        if self._animation:
            self._animation.skip_finale()

    def wake_at(self) -> float | None:
        is_painted = self._picture_in_view is not None
        return self._animation.wake_at(is_painted=is_painted) if self._animation else None

    def tick(self) -> None:
        if self._animation:
            self._animation.tick()

    def _can_be_aimed_at(self, view: PictureView) -> bool:
        fingertip = self._machine.glass.finger
        return not fingertip or can_be_aimed_at(view.size, fingertip)

    def _action_for(self, square: Square, press: Press, flags_on_a_tap: bool) -> Action:
        """Choose the move for a touch. A tap and a hold do the same on an open square."""
        assert self._mouse
        if not self.scene.is_covered(square):
            return self._mouse.on_a_number
        return Action.MARK if (press is Press.TAP) == flags_on_a_tap else Action.REVEAL

    @staticmethod
    def _tile_when_held(layers: Layers, action: Action) -> Layers:
        """Return how a tile looks while a resting finger is about to make this move on it."""
        flag, covered = FACES[Face.MARKED], FACES[Face.COVERED]
        if action is Action.MARK:
            return covered if layers == flag else flag
        return ("pressed",) if layers == covered else layers

    @property
    def _squares_of_interest(self) -> Squares:
        square = self._remarked_square or self.scene.cursor
        return self.squares_to_show_together | self.scene.grid.only(square)

    @property
    def _picture_in_view(self) -> PictureView | None:
        return self.picture if self._machine.in_graphics else None

    @property
    def _remarked_square(self) -> Square | None:
        return self.scene.remark.square if self.scene.remark else None

    def _point_at(self, mouse: FieldMouse, square: Square | None) -> None:
        """Hide the cursor and move it with the mouse, so that the coach's keys act there."""
        mouse.square = square
        if square and not self.scene.outcome:
            self._hides_cursor = True
            self.scene.move_cursor(square)
            self.scroll.stay_for(self._squares_of_interest, self.scene.grid.only(square))
