"""Every screen, reached by touch alone. Each tour yields a name whenever there is one to see."""

from apple2ui.engine.formats.challenge import Challenge, write_challenge
from apple2ui.engine.race import Rival
from tests.games.test_daily import mines_of
from tests.hosts.browser.phone import HOLD
from tests.rig import CHRISTMAS

DOWN = "\u2193"


def squares(phone, which):
    """The mines, or the safe squares that are still covered."""
    game = phone.rig.game
    return phone.rig.squares(
        game.layout.mines if which == "mines" else game.layout.safe & ~game.state.opened
    )


def in_view(phone, square):
    """Where a square is. If the tiles are too small to aim at, a first tap enlarges them."""
    if phone.square_size[0] < 14.7:
        phone.touch(phone.on(*square))
    for _ in range(40):
        box, (x, y) = phone.picture.box, phone.picture.point_of(square[0] + 0.5, square[1] + 0.5)
        if box.x < x < box.right - 1 and box.y < y < box.bottom - 1:
            return phone.on(*square)
        middle = phone.spot_of((box.x + box.width // 2, box.y + box.height // 2))
        there = phone.on(*square)
        phone.drag(middle, middle.x - there.x, middle.y - there.y)
    raise AssertionError(square)


def open_square(phone, square):
    return phone.touch(in_view(phone, square))


def play_some(phone, count):
    for _ in range(count):
        open_square(phone, squares(phone, "safe")[0])
    for mine in squares(phone, "mines")[:3]:
        phone.touch(in_view(phone, mine), HOLD)


def win(phone):
    while not phone.rig.game.outcome:
        open_square(phone, squares(phone, "safe")[0])
    return phone.wait(3)


def lose(phone):
    return open_square(phone, squares(phone, "mines")[-1]).wait(3)


def beginner(phone):
    yield "title"
    phone.tap("Play")
    yield "set-up"
    phone.tap("Player")
    yield "players"
    phone.tap("Somebody new")
    yield "new player"
    phone.rig.keys("TYPE:Bo RETURN")
    phone.wait().tap("Player", "Join")
    yield "join"
    phone.tap("Back", "Back", "Calendar")
    yield "calendar"
    phone.tap("Back", "Beginner")
    yield "beginner"
    open_square(phone, (4, 4))
    play_some(phone, 1)
    yield "beginner begun"
    phone.tap("Flag")
    yield "flag on"
    phone.tap("Flag", "Menu")
    yield "menu"
    phone.tap("Help")
    for page in ("Guide", "Game", "Machine", "Controls"):
        phone.tap(page)
        yield f"help {page}"
    phone.tap("Back", "Menu", "Pause")
    yield "pause"
    win(phone.tap("Resume"))
    yield "win"
    phone.tap("Menu", "Last game") if not phone.find("Last game") else phone.tap("Last game")
    yield "last game"
    phone.tap("Back", "Back", "Race")
    yield "races"
    phone.tap("Menu", "Disk")
    yield "disk"
    phone.tap("Records")
    yield "records"
    phone.tap("Beginner")
    yield "ranking"


def a_returning_player(phone):
    phone.tap("Play", "Intermediate")
    lose(open_square(phone, (4, 4)))
    phone.tap("Back", "Beginner")
    win(open_square(phone, (4, 4)))
    yield "medal"
    phone.tap("Back")
    yield "set-up with a medal"
    phone.tap("Menu", "Disk", "Progress")
    for page in ("Advice", "Losses", "Patterns", "Charts", "Next chart"):
        phone.tap(page)
        yield f"progress {page}"


def expert(phone):
    phone.tap("Play", "Expert")
    yield "expert"
    open_square(phone, (15, 8))
    play_some(phone, 12)
    yield "expert begun"
    phone.tap("Zoom")
    yield "expert zoomed"
    phone.tap("Hint")
    yield "hint"
    phone.tap("Menu", "All odds")
    yield "odds"
    lose(phone)
    yield "loss"
    phone.tap("Menu", "Last game") if not phone.find("Last game") else phone.tap("Last game")
    phone.tap("Replay")
    yield "review"
    phone.tap("Menu", "Summary")
    yield "verdicts"


def a_race_on_the_day(phone):
    layout = mines_of(CHRISTMAS.date())
    phone.machine.bring(write_challenge(Challenge(layout, Rival("Bo", 61.5, False))))
    phone.wait(1)
    yield "race"
    open_square(phone, layout.start).wait(20)
    yield "race begun"
    phone.tap("Menu", "New")
    yield "another"


def the_course(phone):
    yield "map"
    phone.tap("Numbers")
    yield "lesson"
    phone.tap("Hint")
    yield "lesson hint"
    phone.tap("Back", "Mixed drills")
    yield "practice"
    phone.tap("Begin")
    yield "drill"
    phone.tap("Hint")
    yield "drill hint"
    phone.tap("Answer")
    yield "drill answer"


def a_position(phone):
    phone.touch(phone.on(4, 4)).tap("2")
    yield "editor"
    phone.tap("Size")
    yield "editor size"


def mines(phone):
    yield "mines title"
    open_square(phone.tap("Play"), (4, 4))
    yield "mines"
    for word in ("Options", "Own", "Scores"):
        phone.tap("Menu", word)
        yield f"mines {word}"
        phone.send("back").wait(1)
    lose(phone)
    yield "mines loss"


def the_text_pages(phone):
    yield "classic title"
    phone.tap("Play")
    yield "classic set-up"
    phone.tap("Play", DOWN, "Open")
    yield "classic"
    phone.tap("Pause")
    yield "classic pause"
    phone.tap("Menu")
    yield "classic menu"
    for name, game in (("shapes", "Charles"), ("crossing", "John"), ("lessons", "Mines-El")):
        phone.tap("Disk", game, "Play")
        yield f"{name} first"
        phone.tap("3" if name == "crossing" else "Play")
        yield name
        phone.tap("Menu", "Help")
        yield f"{name} help"
        phone.tap("Back", "Menu")
    phone.tap("Disk", "Romasz")
    yield "typed"


TOURS = {
    a_returning_player: "sequel --first-move open",
    beginner: "sequel --seed 7",
    expert: "sequel --coach --seed 7",
    a_race_on_the_day: "sequel",
    the_course: "learn --seed 1",
    a_position: "position",
    mines: "mines --seed 7",
    the_text_pages: "classic --seed 7",
}
