"""The pane, through which every field is drawn, pointed at and clicked."""

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import Color, ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Mouse, Point
from apple2ui.machine.page import ROWS, Page
from apple2ui.machine.switches import Monitor
from apple2ui.play.pane.animation import Animation
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.picture import PictureView, add_signs, tiles_of
from apple2ui.play.pane.skins import PRESSED, SIGNS, Skin, Tile
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Scene
from apple2ui.ui.canvas import Canvas

_LIT = ink(Color.YELLOW)
_FIGURES_KEY = "Each figure is a risk, in percent."
_GAUGES_KEY = "A fuller gauge is a greater risk."
_SIGNS_KEY = "+ is safe, - = % @ riskier, * a mine."


class Pane:
    """A scene in a rectangle: of the text page, and of the picture if it is given one."""

    def __init__(
        self,
        machine: Machine,
        scene: Scene,
        skin: Skin,
        text: TextView,
        *,
        picture: PictureView | None = None,
        mouse: FieldMouse | None = None,
        animated: bool = False,
    ) -> None:
        self.scene = scene
        self.text = text
        self.picture = picture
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
    def shown_cursor(self) -> Square | None:
        """The cursor while the keys are in use, and otherwise what the coach is pointing at."""
        if self._hides_cursor or self.scene.outcome:
            return self._remarked_square
        return self.scene.cursor

    def lay_out(self, canvas: Canvas) -> None:
        if canvas.bitmap:
            self.paint(canvas.bitmap)
        else:
            self.draw(canvas.page)

    def words(self, canvas: Canvas, why_key: str = "W") -> str:
        """The coach's remark. Odds that have no room for their figures come with a key."""
        words, remark = self.scene.words(why_key), self.scene.remark
        if not (remark and remark.odds):
            return words
        if canvas.bitmap and self.picture:
            key = _FIGURES_KEY if self.picture.has_room_for_figures else _GAUGES_KEY
        else:
            key = _FIGURES_KEY if self.text.pitch > 1 else _SIGNS_KEY
        return f"{words} {key}".strip()

    def lay_out_remark(
        self, canvas: Canvas, rows: range, words: str, *, small: bool = True
    ) -> range:
        """Put a remark in some free rows, and say which rows it took.

        One that needs more covers the field's foot, or its head if the remark is about the foot.
        """
        if not (lines := canvas.wrapped(words, small=small)):
            return range(0)
        taken = range(rows.start, rows.start + len(lines))
        if len(lines) > len(rows):
            view = self.picture if canvas.bitmap and self.picture else self.text
            taken = range(rows.stop - len(lines), rows.stop)
            head = range(max(view.row_of(view.first_row), 1), ROWS)[: len(lines)]
            spoken_of = [view.row_of(square.row) for square in self._spoken_of()]
            taken = min(
                taken,
                head,
                key=lambda place: sum(place.start - 1 <= row <= place.stop for row in spoken_of),
            )
        canvas.sentences(taken.start, lines, small=small)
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
        tiles = tiles_of(self.scene, self.pressed)
        if self._animation:
            self._animation.light_tiles(tiles)
        in_view = self.scene.grid.box(self.picture.columns, self.picture.rows)
        add_signs(tiles, self.scene.signs(in_view))
        cursor, exploded = self.shown_cursor, self.scene.state.exploded
        if cursor and not bitmap.in_color and tiles[cursor.row][cursor.column] == ("covered",):
            tiles[cursor.row][cursor.column] = ("pressed",)  # or the frame is lost among its like
        fatal = self.scene.grid.square(exploded) if exploded else None
        self.picture.paint(bitmap, tiles, cursor or fatal, self.scene.figures(in_view))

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

    def scroll_to(self, square: Square, rows: range) -> None:
        """Bring a square into view, in a field that is too large for those rows of text."""
        self.text = self.text.following(square, rows)
        self.picture = self.picture and self.picture.following(square, self.scene.grid)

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
