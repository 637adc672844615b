"""The pane, through which every field is drawn, pointed at and clicked."""

from apple2ui.engine.game import Face, Outcome
from apple2ui.engine.grid import Square, Squares
from apple2ui.machine.bitmap import Bitmap
from apple2ui.machine.charset import Style
from apple2ui.machine.colors import ink
from apple2ui.machine.computer import Machine
from apple2ui.machine.keys import Mouse, Point
from apple2ui.machine.page import Page
from apple2ui.machine.switches import Monitor
from apple2ui.play.pane.animation import Animation
from apple2ui.play.pane.mouse import FieldMouse
from apple2ui.play.pane.picture import PictureView, add_signs, tiles_of
from apple2ui.play.pane.skins import PRESSED, SIGNS, Skin, Tile
from apple2ui.play.pane.text import TextView
from apple2ui.play.scene import Scene
from apple2ui.ui.canvas import Canvas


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

    def draw(self, page: Page, *, cursor: bool = True) -> None:
        """Draw the field, the cursor, and whatever the coach is pointing at."""
        faces, view = self.scene.faces(), self.text
        skin = self._skin.after_a_win if self.scene.outcome is Outcome.WON else self._skin
        view.draw_faces(page, faces, skin)
        for square in view.grid.members(self.pressed):
            view.draw_tile(page, square, PRESSED)
        for sign, square in self.scene.signs():
            own = skin.tiles[faces[square.row][square.column]]
            view.draw_tile(page, square, SIGNS.get(sign) or own._replace(style=Style.FLASH))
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
        for sign, signed in self.scene.signs():
            if signed == square and sign in SIGNS:
                tile = SIGNS[sign]._replace(color=ink(skin.cursor), style=Style.FLASH)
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
        add_signs(tiles, self.scene)
        cursor, exploded = self.shown_cursor, self.scene.state.exploded
        if cursor and not bitmap.in_color and tiles[cursor.row][cursor.column] == ("covered",):
            tiles[cursor.row][cursor.column] = ("pressed",)  # or the frame is lost among its like
        fatal = self.scene.grid.square(exploded) if exploded else None
        self.picture.paint(bitmap, tiles, cursor or fatal)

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
