"""What a WARPS campaign remembers."""

from chancery.campaign.kinds import Kind
from chancery.campaign.party import TITLE, party_kinds
from chancery.campaign.warps import characters, efforts, follow_ups, joints, offers, prepared, rolls

KINDS = party_kinds(characters.Edit, characters.NEW_SHEET) | {
    "roll": Kind(rolls.Roll, rolls.fold_roll, is_roll=True, verify=rolls.verify_roll),
    "determination": Kind(follow_ups.Determination, follow_ups.fold_determination),
    "hit": Kind(follow_ups.Hit, follow_ups.fold_follow_up),
    "again": Kind(follow_ups.Again, follow_ups.fold_follow_up),
    "end-round": Kind(efforts.Pause, efforts.fold_end_round),
    "give-up": Kind(efforts.Pause, efforts.fold_give_up),
    "stop-waiting": Kind(joints.Stop, joints.fold_stop),
    "help": Kind(offers.Offer, offers.fold_offer),
    "opponent": Kind(prepared.Opponent, prepared.fold_opponent, is_prepared=True),
    "challenge": Kind(prepared.Saved, prepared.fold_saved, is_prepared=True, verify=prepared.verify_saved),
    "shelve": Kind(prepared.Shelving, prepared.fold_shelving, is_prepared=True),
}
TABLES = (
    TITLE,
    characters.SHEETS,
    efforts.EFFORTS,
    joints.JOINTS,
    offers.OFFERS,
    prepared.OPPONENTS,
    prepared.CHALLENGES,
)
