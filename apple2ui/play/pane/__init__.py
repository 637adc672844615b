"""The pane, through which every field is drawn, pointed at and clicked."""

from textwrap import wrap

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import CELL, Button, Mouse, Point
from apple2ui.machine.page import COLUMNS, ROWS, Page
from apple2ui.machine.switches import Monitor
from apple2ui.play.pane.animation import Animation
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.picture import PictureView, add_signs, tiles_of
from apple2ui.play.pane.scrolling import Scroll
from apple2ui.play.pane.skins import PRESSED, SIGNS, Skin, Tile
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Scene

_LIT = ink(Color.YELLOW)
_FIGURES_KEY = "Each figure is a risk, in percent."
_SIGNS_KEY = "+ is safe, - = % @ riskier, * a mine."


class Pane:
    """A scene in a rectangle: of the text page or of the picture."""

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
        """An old game says where its `text` lies. A `Board` places it, and the picture too."""
        self.scene = scene
        self.text = text or TextView(scene.grid, 0, 0)
        self.picture: PictureView | None = None
        self.scroll = Scroll()
        self._machine = machine
        self._skin = skin
        self._mouse = mouse
        self._animation = Animation(machine, scene) if animated else None
        self._hides_cursor = False
        """True while the mouse is in use, since the cursor would cover each new mark's colour."""

    @property
    def pressed(self) -> Squares:
        return self._mouse.pressed if self._mouse else 0

    @property
    def takes_clicks(self) -> bool:
        return self._mouse is not None

    @property
    def shown_cursor(self) -> Square | None:
        """The cursor while the keys are in use, and otherwise what the coach is pointing at."""
        if self._hides_cursor or self.scene.outcome:
            return self._remarked_square
        return self.scene.cursor

    @property
    def square_of_interest(self) -> Square:
        """The one to keep in view."""
        return self._remarked_square or self.scene.cursor

    @property
    def how_to_touch(self) -> str:
        tap, hold = ("flag", "open") if self._machine.swaps_touches else ("open", "flag")
        return f"Tap to {tap}. Hold to {hold}. Drag to scroll"

    def words(self, why_key: str = "W") -> str:
        """The coach's remark. The odds come with a word on how to read them."""
        words, remark = self.scene.words(why_key), self.scene.remark
        if not (remark and remark.odds):
            return words
        key = _FIGURES_KEY if self.text.pitch > 1 else _SIGNS_KEY
        if self._machine.in_graphics:
            far = self.scene.position.covered & ~self._beside_numbers & ~self.scene.state.marked
            elsewhere = f", and {remark.odds.at(far):.0%} elsewhere" * bool(far)
            key = f"A tick is safe. Risks are in percent{elsewhere}."
        return f"{words} {key}".strip()

    @property
    def _beside_numbers(self) -> Squares:
        """Where a picture has figures. The rest have one risk, whose figure would drown theirs."""
        return self.scene.grid.around(self.scene.state.opened)

    def draw_remark(self, page: Page, rows: range, words: str) -> range:
        """Put a remark in an old game's few free rows, and say which rows it took.

        One that needs more covers the field's foot, or its head if the remark is about the foot.
        """
        lines = wrap(words, COLUMNS, break_on_hyphens=False)
        taken = range(rows.start, rows.start + len(lines))
        if len(lines) > len(rows):
            head = range(max(self.text.top, 1), ROWS)[: len(lines)]
            spoken_of = [self.text.top + square.row for square in self._spoken_of()]
            taken = min(
                range(rows.stop - len(lines), rows.stop),
                head,
                key=lambda place: sum(place.start - 1 <= row <= place.stop for row in spoken_of),
            )
        for row, line in zip(taken, lines, strict=True):
            page.write(0, row, line.center(COLUMNS), color=_LIT)
        return taken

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
        skin, view = self._skin, self.text
        if view.shows(square):
            page.focus = view.cell_of(square)
        face, wide = self.scene.faces()[square.row][square.column], view.pitch > 1
        tile = skin.tile(face, square, ruled=view.is_ruled(page), wide=wide)
        tile = skin.under_cursor(tile, wide=wide)
        if face == Face.HOLE and skin.scenery:
            tile = Tile("+", ink(skin.cursor), Style.FLASH)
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
        """Paint the same in tiles."""
        assert self.picture
        tiles = tiles_of(self.scene, self.picture, self.pressed)
        if self._animation:
            self._animation.light_tiles(tiles)
        add_signs(tiles, self.scene.signs(tiles.squares))
        cursor, exploded = self.shown_cursor, self.scene.state.exploded
        is_shown = cursor and self.picture.shows(cursor)
        if cursor and is_shown and not bitmap.in_color and tiles[cursor] == ("covered",):
            tiles[cursor] = ("pressed",)  # or the frame is lost among its like
        fatal = self.scene.grid.square(exploded) if exploded else None
        figures = self.scene.figures(tiles.squares & self._beside_numbers)
        self.picture.paint(bitmap, tiles, cursor or fatal, figures)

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
            if self._machine.is_touched:
                marks = (event.button is Button.RIGHT) != self._machine.swaps_touches
                mouse.touch(self.scene, marks=marks)
            else:
                mouse.press(event.button)
        elif event.button in mouse.down:  # or else it went down on another screen
            self.on_point(event.point)
            mouse.release(event.button)

    def drag(self, by: Point) -> Point:
        """Slide the field with a finger, and return the dots that are less than a square."""
        view = self._picture_in_view
        width, height = view.size if view else (CELL.x * self.text.pitch, CELL.y)
        across, down = int(by.x / width), int(by.y / height)
        self.scroll.move(-across, -down)
        return Point(by.x - across * width, by.y - down * height)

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

    def _spoken_of(self) -> list[Square]:
        remark = self.scene.remark
        signed = [] if remark and remark.odds else [square for _, square in self.scene.signs()]
        return [*signed, self.scene.cursor]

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
            self.scroll.stay_for(self.square_of_interest)
