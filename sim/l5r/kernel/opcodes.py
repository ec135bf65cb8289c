"""The content's vocabulary, numbered. `effects`, `selectors` and `models` say what each word is."""

from enum import auto

from sim.core.packing import Word


class Op(Word):
    """Control comes first, then effects on cards from DUEL to BREAK, then the others."""

    END = auto()
    COMMIT = auto()
    INITIATE = auto()
    PICK = auto()
    CHOOSE = auto()
    OPTION = auto()
    MAY = auto()
    IF = auto()
    ELSE = auto()
    LATER = auto()
    CONSTANT = auto()
    DUEL = auto()
    REDIRECT = auto()
    BOW = auto()
    READY = auto()
    HONOR = auto()
    DISHONOR = auto()
    MAKE_ORDINARY = auto()
    ADD_FATE = auto()
    REMOVE_FATE = auto()
    DISCARD = auto()
    RETURN_TO_HAND = auto()
    RETURN_TO_DECK = auto()
    JOIN = auto()
    SEND_HOME = auto()
    PUT_INTO_PLAY = auto()
    PLAY = auto()
    TAKE_CONTROL = auto()
    MOVE_ATTACHMENT = auto()
    STEAL_ATTACHMENT = auto()
    MODIFY = auto()
    COPY_ABILITY = auto()
    TURN_FACEUP = auto()
    TRADE_PROVINCES = auto()
    PLACE_IN_PROVINCE = auto()
    PEEK = auto()
    BREAK = auto()
    CANCEL = auto()
    GAIN_FATE = auto()
    LOSE_FATE = auto()
    GAIN_HONOR = auto()
    LOSE_HONOR = auto()
    DRAW = auto()
    DISCARD_FROM_HAND = auto()
    SEARCH = auto()
    SHOW_TOP_CARD = auto()
    CHANGE_BID = auto()
    DISCOUNT = auto()
    IMPOSE = auto()
    REFILL_FACEUP = auto()
    RESOLVE_RING = auto()
    RESOLVE_UNCLAIMED_RINGS = auto()
    SWITCH_RING = auto()
    SWITCH_TYPE = auto()
    EXCHANGE_RING = auto()
    FORBID_RING = auto()
    DECLARE_NEXT = auto()


class Ref(Word):
    """From TARGET on, these are a frame's picks. PICKED is one made inside an effect."""

    SELF = auto()
    HOST = auto()
    SUBJECT = auto()
    ITS_TARGETS = auto()
    TARGET = auto()
    SECOND_TARGET = auto()
    PAID = auto()
    WINNER = auto()
    LOSER = auto()
    PICKED = auto()


class Whose(Word):
    ANY = auto()
    MINE = auto()
    OPPONENT = auto()
    SUBJECT = auto()


class Who(Word):
    ME = auto()
    OPPONENT = auto()
    BOTH = auto()
    ATTACKER = auto()


class To(Word):
    BANK = auto()
    OWNER = auto()
    BEARER = auto()
    OTHER_PLAYER = auto()
    RING = auto()


class Picking(Word):
    OWN = auto()
    RANDOM = auto()
    OTHER = auto()


class Change(Word):
    NOTHING = auto()
    DOUBLE_BASE_MILITARY = auto()
    SWAP_BASE_SKILLS = auto()
    DOUBLE_MILITARY = auto()


class State(Word):
    PARTICIPATING = auto()
    ATTACKING = auto()
    DEFENDING = auto()
    ALONE = auto()
    WINNING = auto()
    BOWED = auto()
    HONORED = auto()
    DISHONORED = auto()
    DASHED = auto()
    UNIQUE = auto()
    FACEDOWN = auto()
    BROKEN = auto()


class Stat(Word):
    MILITARY = auto()
    POLITICAL = auto()
    GLORY = auto()
    COST = auto()
    FATE = auto()
    ATTACHMENTS = auto()


class Quantity(Word):
    """From MY_HONOR to OPPONENT_LOSSES they come in pairs."""

    NUMBER = auto()
    CARDS = auto()
    REF = auto()
    MY_HONOR = auto()
    OPPONENT_HONOR = auto()
    MY_FATE = auto()
    OPPONENT_FATE = auto()
    MY_HAND = auto()
    OPPONENT_HAND = auto()
    MY_DIAL = auto()
    OPPONENT_DIAL = auto()
    MY_TOTAL = auto()
    OPPONENT_TOTAL = auto()
    MY_CONFLICTS = auto()
    OPPONENT_CONFLICTS = auto()
    MY_LOSSES = auto()
    OPPONENT_LOSSES = auto()
    MARGIN = auto()
    CLAIMED_RINGS = auto()
    UNCLAIMED_RINGS = auto()
    RING_FATE = auto()
    EARLIER_MILITARY_CONFLICTS = auto()


class Fact(Word):
    """Those before HERE are the same for all of a player's cards."""

    CONFLICT = auto()
    NO_CONFLICT = auto()
    MILITARY = auto()
    POLITICAL = auto()
    AIR = auto()
    EARTH = auto()
    FIRE = auto()
    WATER = auto()
    VOID = auto()
    ATTACKER = auto()
    DEFENDER = auto()
    UNOPPOSED = auto()
    CONFLICT_PHASE = auto()
    FIRST_PLAYER = auto()
    MORE_HONOR = auto()
    LESS_HONOR = auto()
    OPPONENT_HAS_FAVOR = auto()
    CLAIMED_AIR = auto()
    CLAIMED_EARTH = auto()
    CLAIMED_FIRE = auto()
    CLAIMED_WATER = auto()
    CLAIMED_VOID = auto()
    HERE = auto()
    PARTICIPATING = auto()
    ATTACKING = auto()
    DEFENDING = auto()
    ALONE = auto()
    WINNING = auto()
    AN_EVENT = auto()
    A_CHARACTER = auto()
    FROM_HAND = auto()
    FROM_PROVINCE = auto()
    RING_HELD_FATE = auto()
    ROLE_ELEMENT = auto()
    BY_OPPONENT_OR_RING = auto()
    BROKE_PROVINCE = auto()
    WON_DUEL = auto()
    LOST_DUEL = auto()


class Mark(Word):
    COVERT = auto()
    COURTESY = auto()
    SINCERITY = auto()
    PRIDE = auto()
    BLANK = auto()
    SILENCED = auto()
    EXTRA_USE = auto()
    STAYS_READY = auto()
    IMMOVABLE = auto()
    SAFE_FROM_EVENTS = auto()
    NEVER_DECLARED_ATTACKER = auto()
    NEVER_DECLARED_DEFENDER = auto()
    NEVER_ATTACKS = auto()
    NEVER_MILITARY = auto()
    NEVER_POLITICAL = auto()
    NO_EXTRA_FATE = auto()
    KEEPS_FATE = auto()
    NEVER_DISCARDED = auto()
    DOOMED = auto()
    DOOMED_AT_NO_POLITICAL = auto()


class Rule(Word):
    NO_EVENTS = auto()
    NO_HAND_CHARACTERS = auto()
    NO_JOINING = auto()
    NO_DISHONOR = auto()
    ONE_DEFENDER = auto()
    FIRST_ACTION_CANCELLED = auto()
    BLANK_PROVINCE = auto()
    NO_RING_EFFECTS = auto()
    SEIZES_RING = auto()


class Trigger(Word):
    """An action listens to each of the first three that it could be used in."""

    ACTION = auto()
    MILITARY_ACTION = auto()
    POLITICAL_ACTION = auto()
    TAKING_EFFECT = auto()
    LEAVING_PLAY = auto()
    CHANGING_STATUS = auto()
    PROVINCE_BREAKING = auto()
    CONFLICT_PHASE_ENDING = auto()
    PASSING_FIRST_PLAYER = auto()
    DYNASTY_PHASE_STARTED = auto()
    DRAW_PHASE_STARTED = auto()
    CONFLICT_PHASE_STARTED = auto()
    FATE_PHASE_STARTED = auto()
    DIALS_REVEALED = auto()
    CONFLICT_DECLARED = auto()
    CONFLICT_PASSED = auto()
    PROVINCE_REVEALED = auto()
    CONFLICT_WON = auto()
    CONFLICT_LOST = auto()
    PROVINCE_BROKEN = auto()
    RING_CLAIMED = auto()
    CONFLICT_ENDED = auto()
    CARD_PLAYED = auto()
    ENTERED_PLAY = auto()
    LEFT_PLAY = auto()
    ATTACHED = auto()
    FATE_PLACED = auto()
    HONORED = auto()
    DISHONORED = auto()
    BOWED = auto()
    JOINED = auto()
    COMMITTED = auto()


N_MARKS = len(Mark)
N_TRIGGERS = len(Trigger)
SHARED_FACTS = (1 << Fact.HERE) - 1
DUEL_FACTS = 1 << Fact.WON_DUEL | 1 << Fact.LOST_DUEL
CONFLICT_FACTS = 1 << Fact.CONFLICT | sum(
    1 << fact
    for fact in Fact
    if Fact.MILITARY <= fact <= Fact.UNOPPOSED or Fact.HERE <= fact <= Fact.WINNING
)
