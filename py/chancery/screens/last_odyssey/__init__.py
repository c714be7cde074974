"""Last Odyssey at the table."""

from chancery.campaign.last_odyssey.plan import Draft
from chancery.screens.game import Screens, Tab
from chancery.screens.last_odyssey import (
    book,
    character,
    correction,
    dock,
    link,
    obstacles,
    odds_table,
    picks,
    reference,
    result,
    setup,
    telling,
)

SCREENS = Screens(
    draft=Draft,
    follow_link=link.follow,
    link_values=link.values,
    brief=link.brief,
    call_values=link.call_values,
    switched=picks.switched,
    setup=setup.draw,
    dock=dock.draw,
    roll=dock.roll,
    dice=result.dice,
    follow_ups=result.follow_ups,
    ongoing=obstacles.ongoing,
    tell=telling.tell,
    amendments=correction.amendments,
    blurb=character.blurb,
    form_values=character.form_values,
    form=character.form,
    read_form=character.read_form,
    book={
        "rulings": Tab("Rulings", book.draw),
        "obstacles": Tab("Obstacles", obstacles.draw),
        "odds": Tab("Odds", odds_table.draw),
    },
    reference=reference.sections,
)
