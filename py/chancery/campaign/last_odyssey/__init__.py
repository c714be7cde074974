"""What a Last Odyssey campaign remembers."""

from chancery.campaign.kinds import Kind
from chancery.campaign.last_odyssey import characters, obstacles, rolls, rulings
from chancery.campaign.party import TITLE, party_kinds

KINDS = party_kinds(characters.Edit, characters.NEW_SHEET) | {
    "adjust": Kind(characters.Adjustment, characters.fold_adjustment),
    "roll": Kind(rolls.Roll, rolls.fold_roll, is_roll=True, verify=rolls.verify_roll),
    "anima": Kind(rolls.Fortune, rolls.fold_anima),
    "consequence": Kind(rolls.Consequence, rolls.fold_consequence),
    "investigation": Kind(rolls.Inquiry, is_roll=True),
    "questions": Kind(rolls.Questions, rolls.fold_questions),
    "ruling": Kind(rulings.Decision, rulings.fold_decision, is_prepared=True),
    "retire-ruling": Kind(rulings.Retirement, rulings.fold_retirement, is_prepared=True),
    "barred": Kind(rulings.Barred, rulings.fold_barred),
    "obstacle": Kind(obstacles.Change, obstacles.fold_change),
    "move-on": Kind(obstacles.MoveOn, obstacles.fold_move_on),
}
TABLES = (TITLE, characters.SHEETS, rulings.RULINGS, obstacles.OBSTACLES, obstacles.OVER, obstacles.LINGERING)
