"""A challenge survives chat and mail, or is refused. It never opens another field."""

import html
import re
import textwrap
from datetime import date
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apple2ui.engine.dice import Dice
from apple2ui.engine.formats.challenge import Challenge, as_link, write_challenge
from apple2ui.engine.formats.reading import read_text
from apple2ui.engine.formats.tatham import write_id
from apple2ui.engine.grid import Grid, Square
from apple2ui.engine.layout import FirstMove, scatter
from apple2ui.engine.race import Rival
from apple2ui.errors import InputError

CODE = "5x3:0,1,u2008"
NAMES = ("Ann", "Mrs. Smith", "J. R. Hartley", "jo_ann", "Zoë")
ODD_NAMES = ("Ann - work", "Jr. Kim", "Henry I", "I", "Bo (2)", "_jo_", 'Al "Ace" B', "A+B 5%41")
PAGE = "https://example.com/mines/"


def challenges(names=NAMES + ODD_NAMES):
    def make(size, seed, name, hundredths, was_paused, day):
        layout = scatter(Grid(*size), size[0], Square(1, 1), FirstMove.SAFE, Dice(seed))
        return Challenge(layout, Rival(name, hundredths / 100, was_paused), day)

    return st.builds(
        make,
        st.sampled_from([(5, 3), (9, 9), (30, 16), (100, 100)]),
        st.integers(0, 99),
        st.sampled_from(names) if isinstance(names, tuple) else names,
        st.integers(1, 99_999),
        st.booleans(),
        st.sampled_from([None, date(2026, 12, 21)]),
    )


def essence(challenge):
    return write_id(challenge.layout), challenge.rival, challenge.day


def wrapped(line, joint="\n"):
    return joint.join(textwrap.wrap(line, 37))


PASSINGS = {
    "as it is": str,
    "wrapped": wrapped,
    "quoted": lambda line: "> > " + wrapped(line, "\r\n> > "),
    "soft line ends": lambda line: line[:-3] + "=\r\n" + line[-3:],
    "in bold": lambda line: f"**{line}**",
    "in backticks": lambda line: f"`{line}`",
    "fenced": lambda line: f"```\n{line}\n```",
    "with parts in bold": lambda line: re.sub(r"(\S+ s)\b(.*: )(.*)", r"*\1*\2`\3`", line),
    "with other hyphens and spaces": lambda line: line.translate({45: 0x2011, 32: 0xA0}),
    "in a link": lambda line: f"https://example.com/#{quote(line)}",
    "in a form": quote_plus,
    "in a page": lambda line: f"<p><b>{html.escape(line)}</b></p>",
    "after a greeting": lambda line: f"Hi Bob, look at that. {line}. Beat that!",
    "after another code": lambda line: f"Last time was {CODE}\n{line}\nand before, {CODE}",
    "under a reply": lambda line: f"I won this Minefield in 70 s!\n\n> {line}",
    "broken in our name": lambda line: line.replace("Minefield", "Mine=\r\nfield"),
    "after a dash": lambda line: f"Look at this - {line}",
    "far down": lambda line: "Minefield is fun, and so on.\n" * 9 + "More words. " * 20_000 + line,
}


@pytest.mark.parametrize("passing", PASSINGS)
@settings(max_examples=15)
@given(challenges())
def test_a_challenge_is_read_however_it_was_passed_on(passing, challenge):
    assert essence(read_text(PASSINGS[passing](write_challenge(challenge)))) == essence(challenge)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"I won this Minefield in 8.25 s: {CODE}", "your friend"),
        (f"> Hi! Jo Ann won this\r\nMinefield in 8,25 s:\r\n{CODE}\r\n", "Jo Ann"),
        (f"[12:01] jo: ANN WON THIS MINEFIELD IN 8.25 S: {CODE} beat that", "ANN"),
    ],
)
def test_a_line_with_no_check_is_read_too(text, name):
    assert read_text(text).rival[:2] == (name, 8.25)


@given(challenges(st.text()))
def test_no_name_spoils_the_line(challenge):
    line = write_challenge(challenge)
    found = read_text(line)
    assert line.isprintable()
    assert (write_id(found.layout), *found.rival[1:]) == (
        essence(challenge)[0],
        *challenge.rival[1:],
    )


@settings(max_examples=200)
@given(challenges(), st.data(), st.sampled_from(["", "7", "77"]))
def test_a_digit_that_is_changed_lost_or_added_never_gives_another_challenge(
    challenge, data, digits
):
    line = write_challenge(challenge)
    figures = re.finditer(r"[0-68-9]", line[line.index(" s") :])
    place = line.index(" s") + data.draw(st.sampled_from([found.start() for found in figures]))
    changed = f"{line[:place]}{digits}{line[place + 1 :]}"
    try:
        found = read_text(f"{changed} a bad day? Try {CODE}")
    except InputError as error:
        found = str(error)
    # 9x: still means 9x9, and the last digit has bits to spare.
    assert "is damaged" in found if isinstance(found, str) else essence(found) == essence(challenge)


@pytest.mark.parametrize("rest", [": ", f" (2026-13-45): {CODE}", f": see below\n{CODE}"])
def test_a_challenge_with_no_code_of_its_own_is_damaged(rest):
    with pytest.raises(InputError, match="challenge is damaged"):
        read_text(f"Ann won this Minefield in 8.25 s{rest}")


@given(challenges(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=20)))
def test_any_name_comes_through_whole_in_a_line_and_in_a_link(challenge):
    line = write_challenge(challenge)
    assert read_text(line).rival == read_text(as_link(PAGE, line)).rival == challenge.rival


@given(challenges(NAMES))
def test_a_plain_name_is_written_bare(challenge):
    assert write_challenge(challenge).startswith(f"{challenge.rival.name} won this")


@pytest.mark.parametrize("name", ["Ann - work", "Jr. Kim", "Henry I"])
def test_in_a_link_even_a_bare_name_is_whole(name):
    link = as_link(PAGE, f"{name} won this Minefield in 8.25 s: {CODE}")
    assert read_text(f"Look at this - {link}").rival.name == name


@given(challenges(("", " ")))
def test_a_rival_with_no_name_is_your_friend(challenge):
    line = write_challenge(challenge)
    assert {read_text(text).rival.name for text in (line, as_link(PAGE, line))} == {"your friend"}


def test_an_escaped_name_holds_no_control_code():
    assert read_text(f'"A%1B%0Ab" won this Minefield in 8 s: {CODE}').rival.name == "A b"
