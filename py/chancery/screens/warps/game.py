"""What this game gives the screens."""

from chancery.campaign.warps import prep_lines
from chancery.campaign.warps.rolls import ROLL
from chancery.screens.core.game import Screens, Tab
from chancery.screens.plain_dice.screens import with_plain_dice
from chancery.screens.roller.everyone import with_party_rolls
from chancery.screens.warps import (
    beats,
    calls,
    character,
    describe,
    link,
    link_writer,
    odds,
    ongoing,
    reference,
    result,
    roll_bar,
    setup,
    tray,
)
from chancery.screens.warps.roller import WarpsRoller

_OWN = Screens(
    roller=WarpsRoller,
    follow_link=link.follow,
    link_values=link_writer.values,
    brief=link_writer.brief,
    calls=calls.CALLS,
    setup=setup.draw,
    roll_bar=roll_bar.draw,
    odds=odds.in_full,
    hands=roll_bar.hands,
    roll=roll_bar.roll,
    dice=tray.dice,
    own_side=result.own_side,
    follow_ups=result.follow_ups,
    ongoing=ongoing.draw,
    describe=describe.describe,
    describe_by_kind={ROLL.name: describe.describe_roll},
    amendments=result.amendments,
    blurb=character.blurb,
    conditions=character.conditions,
    character_tools=character.tools,
    character_dialog=character.dialog_for,
    beat=beats.beat,
    read_prep=prep_lines.read,
    prep_example=prep_lines.EXAMPLE,
    sample_party=character.sample_party,
    book={
        "challenges": Tab("Challenges", "warps.custom:ChallengesPage"),
        "opponents": Tab("Opponents", "warps.opponents:OpponentsPage"),
        "prep": Tab("Tonight’s prep", "prep.page:PrepPage"),
    },
    reference=reference.sections,
)
SCREENS = with_plain_dice(with_party_rolls(_OWN))
