"""Odds as the player sees them."""

from apple2ui.engine.position import Position
from apple2ui.engine.solver.odds import odds_of
from apple2ui.play.remark import Remark, Sign

SHADES_KEY = "- TO 15%  = TO 30%  % TO 60%  @ MORE"
_SHADES = {Sign.UNLIKELY: 0.15, Sign.POSSIBLE: 0.3, Sign.EVEN: 0.6, Sign.LIKELY: 1}


def shading(position: Position) -> Remark:
    odds = odds_of(position)
    signs = [(Sign.SAFE, odds.safe), (Sign.MINE, odds.mined)]
    for squares, chance in odds.chances:
        if 0 < chance < 1:
            signs.append((next(sign for sign, top in _SHADES.items() if chance < top), squares))
    return Remark(
        SHADES_KEY, signs=signs, more="+ SAFE   * MINE" + ("" if odds.exact else "   APPROX")
    )


def percent(chance: float, exact: bool = True) -> str:
    """Rounding never turns a doubt into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return f"{min(max(chance, 0.001), 0.999):.1%}" if exact else f"APPROX {chance:.0%}"
