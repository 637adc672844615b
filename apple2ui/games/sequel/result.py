"""Words the result of a win: its time, how that compares, and then the experts' figures."""

from apple2ui.engine.field import standard_level
from apple2ui.engine.judge import Worth
from apple2ui.engine.played import Measures
from apple2ui.machine.colors import Color
from apple2ui.play.medals import Rung, medal_just_earned
from apple2ui.play.session import Session
from apple2ui.records import days, results
from apple2ui.ui.layout import Part
from apple2ui.ui.parts import Illustrated, Words
from apple2ui.ui.text import fitted


def result_of_a_win(session: Session) -> Part:
    """Make the words for a win, with a picture of the medal if the win earned one."""
    level = standard_level(*session.field.category[:3])
    medal = None
    if level and session.worth is Worth.RANKED:
        medal = medal_just_earned(session.context, session.player, level, session.clock.seconds)
    if not level or medal is None:
        return Words(_words_for_a_win(session), color=Color.GREEN)
    next_up = Rung(level, medal).next_up
    aim = f"Beat {next_up[1]} s for {next_up[0].word}." if next_up else "There is none higher."
    won = f"Won in {session.clock.seconds:.2f} s{_race(session)}."
    words = f"{won} {medal.name} MEDAL!\n{aim}" + " With a pause" * session.was_paused
    return Illustrated(Rung(level, medal).picture, Words(words, color=Color.YELLOW))


def _words_for_a_win(session: Session) -> str:
    context, measures = session.context, Measures.of(session.game, session.clock.seconds)
    notes = [f"3BV/s {measures.rate:.2f}"] if measures.rate else []
    notes.append(f"Efficiency {measures.efficiency:.0%}")
    if session.worth is Worth.TRY:
        tries = days.first_tries(context.database, session.player)
        notes.append(f"Streak {days.streaks(tries, context.today).present}")
    if session.was_paused:
        notes.append("With a pause")
    return f"Won in {measures.seconds:.2f} s{_race(session)}. {_rank(session)}\n{'   '.join(notes)}"


def _rank(session: Session) -> str:
    """Say where the time stands among the player's wins, or why it is not ranked."""
    context, worth = session.context, session.worth
    if not worth.ranks:
        # Of course a race's mines were chosen by somebody.
        return "" if session.rival and worth is Worth.CHOSEN else f"{worth.value}."
    programs, category = context.sharers(session.program), session.field.category
    place, wins = results.rank(
        context.database, results.Group(session.player, programs, category), session.clock.seconds
    )
    if wins == 1:
        return "Your first win here!"
    return "Your best time!" if session.is_best_time else f"Number {place} of your {wins} wins."


def _race(session: Session) -> str:
    """Say how far ahead of the rival, or behind, the player finished; "" with no rival."""
    if not session.rival:
        return ""
    name = fitted(session.rival.name, 14)
    lead = round(session.rival.seconds - session.clock.seconds, 2)
    if not lead:
        return f", a dead heat with {name}"
    return f", {abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} {name}"
