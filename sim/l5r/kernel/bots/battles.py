"""Declaring conflicts and defending: whom to send, and whom to hold back for later."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.l5r.kernel.bots.brain import Brain
from sim.l5r.kernel.bots.notes import MAX_PARTY, MAX_SKILL, WORST, Battle, Notes
from sim.l5r.kernel.bots.prices import (
    chance,
    honor_gain,
    is_open,
    province_worth,
    readiness,
    row_worth,
    seeming_strength,
    total_skill,
    types_left,
)
from sim.l5r.kernel.bots.valuing import ring_worth, win_worth
from sim.l5r.kernel.conflicts import able_attackers, able_defenders, open_provinces
from sim.l5r.kernel.constants import skill_of
from sim.l5r.kernel.decisions import PASS, card_of, number_of
from sim.l5r.kernel.kit import Kit
from sim.l5r.kernel.opcodes import Mark
from sim.l5r.kernel.state import Game
from sim.l5r.kernel.terms import CONFLICT, KEEP, MILITARY, N_RINGS, NONE, POLITICAL, Zone
from sim.l5r.kernel.zones import hand_of, is_known

_MOST_CARDS = 7
_MOST_FATE = 4
"""More than these are not spent in one conflict."""
_TIE_BREAK = 0.01


@compiled
def _outcome(battle: Battle, lead: float) -> float:
    """For the attacker, who wins a tie."""
    lead += battle.edge + 0.5
    broken = chance(lead - battle.strength, battle.doubt)
    return battle.win * chance(lead, battle.doubt) + battle.province * broken


@compiled
def _hand_swing(kit: Kit, game: Game, notes: Notes, type_: int) -> float:
    """How much more lead the seat could play from its hand than from an unseen one of that size."""
    brain, hand = kit.brains[notes.brain], hand_of(game, notes.seat)
    swing = -brain.plan.usual_swing * count_bits(hand)
    while hand:
        card = (2 * notes.seat + CONFLICT) << 6 | lowest_bit(hand)
        hand &= hand - 1
        if kit.cards[card].cost <= game.players[notes.seat].fate:
            swing += brain.cards[card].swings[type_]
    return swing


@compiled
def _prepare(kit: Kit, game: Game, notes: Notes, attacker: int, type_: int, place: int) -> None:
    """Once `notes.battle.win` is set."""
    brain, battle, seat = kit.brains[notes.brain], notes.battle, notes.seat
    plan, defender = brain.plan, 1 - attacker
    battle.province = province_worth(kit, game, notes, defender, place) * (not game.conflict.broke)
    battle.strength = seeming_strength(kit, game, notes, defender, place, type_)
    battle.unopposed = -honor_gain(kit, game, notes, defender, -kit.unopposed_honor)
    battle.edge = plan.attack_edge if seat == attacker else plan.defence_edge
    battle.doubt = plan.doubt
    for each in range(2):
        cards = min(count_bits(hand_of(game, each)), _MOST_CARDS)
        means = plan.edge_card * cards + plan.edge_fate * min(game.players[each].fate, _MOST_FATE)
        if each == seat:
            means += plan.edge_hand * _hand_swing(kit, game, notes, type_)
        battle.edge += means if each == attacker else -means
        battle.doubt += plan.doubt_card * cards
        battle.attacks[each] = types_left(game, each) & ~(int(each == attacker) << type_)
        next_place = KEEP if is_open(kit, game, each) else 0
        battle.provinces[each] = province_worth(kit, game, notes, each, next_place)
        battle.strengths[each] = plan.strength
        if next_place == KEEP:
            battle.strengths[each] = seeming_strength(kit, game, notes, each, KEEP, 1 - type_)
    battle.their_attack = plan.last_attack if is_open(kit, game, seat) else plan.their_attack
    battle.their_defence = plan.last_defence if is_open(kit, game, 1 - seat) else plan.their_defence
    ready = game.characters & game.sides[1 - seat] & ~game.bowed & ~game.fighting
    for each in range(2):
        battle.at_home[each] = total_skill(game, ready, each)
        battle.known_later[each] = 0
    battle.known_results = battle.n_replies = 0
    if seat == attacker:
        _list_replies(game, battle, able_defenders(game, defender, type_), type_)
        uses = notes.uses[2 * defender] + notes.uses[2 * defender + 1]
        battle.reply_cost = plan.reply_cost * uses


@compiled
def _list_replies(game: Game, battle: Battle, slots: int, type_: int) -> None:
    """The defender is taken to add characters from the strongest down."""
    total = 0
    while slots and battle.n_replies <= MAX_PARTY:
        best, rest = lowest_bit(slots), slots
        while rest:
            if skill_of(game, lowest_bit(rest), type_) > skill_of(game, best, type_):
                best = lowest_bit(rest)
            rest &= rest - 1
        slots ^= 1 << best
        total += skill_of(game, best, type_)
        battle.replies[battle.n_replies] = total
        battle.n_replies += 1


@compiled
def _attack_result(battle: Battle, total: int) -> float:
    """Against the reply that is best for the defender."""
    if not total:
        return 0.0
    if not battle.known_results >> total & 1:
        result = _outcome(battle, total) + battle.unopposed
        for index in range(battle.n_replies):
            reply = battle.replies[index]
            result = min(result, _outcome(battle, total - reply) + battle.reply_cost * reply)
        battle.results[total] = result
        battle.known_results |= 1 << total
    return battle.results[total]


@compiled
def _typical(brain: Brain, battle: Battle, defender: int, lead: float) -> float:
    broken = chance(lead - battle.strengths[defender], battle.doubt)
    return brain.price.ring * chance(lead, battle.doubt) + battle.provinces[defender] * broken


@compiled
def _later(brain: Brain, notes: Notes, type_: int, skill: int) -> float:
    """The worth of having this much skill of a type at home for the round's other conflicts."""
    battle, plan, seat, skill = notes.battle, brain.plan, notes.seat, min(skill, MAX_SKILL)
    index = type_ * (MAX_SKILL + 1) + skill
    if not battle.known_later[type_] >> skill & 1:
        worth, theirs = 0.0, battle.at_home[type_]
        if battle.attacks[seat] >> type_ & 1 and skill:
            lead = skill - battle.their_defence * theirs
            worth += plan.next_ring + plan.next_attack * _typical(brain, battle, 1 - seat, lead)
        if battle.attacks[1 - seat] >> type_ & 1 and theirs:
            lead = battle.their_attack * theirs - skill
            worth -= plan.next_defence * _typical(brain, battle, seat, lead)
        battle.later[index] = worth
        battle.known_later[type_] |= 1 << skill
    return battle.later[index]


@compiled
def _enlist(
    brain: Brain, game: Game, notes: Notes, index: int, slot: int, type_: int, attacking: bool
) -> None:
    member, piece, battle = notes.battle.members[index], game.pieces[slot], notes.battle
    tires = ~game.marked[Mark.STAYS_READY] >> slot & 1
    member.slot, member.skill = slot, skill_of(game, slot, type_)
    member.military, member.political = tires * piece.military, tires * piece.political
    share = brain.plan.tiring if attacking else brain.plan.defence_tiring
    member.cost = tires * share * readiness(brain, game, notes, slot) + _TIE_BREAK
    member.cost -= brain.plan.ability * brain.cards[piece.card].fighting
    if battle.n_replies and game.marked[Mark.COVERT] >> slot & 1:
        member.skill += int(brain.plan.covert * battle.replies[0])


@compiled
def _best_party(
    kit: Kit, game: Game, notes: Notes, able: int, type_: int, attacking: bool
) -> float:
    """Set `battle.party`, and return its gain over adding nobody. The first attacker is a must."""
    brain, battle, seat = kit.brains[notes.brain], notes.battle, notes.seat
    sent = game.fighting & game.sides[seat]
    home = game.characters & game.sides[seat] & ~game.bowed & ~sent
    military, political = total_skill(game, home, MILITARY), total_skill(game, home, POLITICAL)
    total = total_skill(game, sent & ~game.bowed, type_)
    total += int(game.favor == seat and game.favor_type == type_)
    if sent:
        total = game.players[seat].total
    if battle.n_replies and sent & game.marked[Mark.COVERT]:
        total += int(brain.plan.covert * battle.replies[0])
    count = party = 0
    while able and count < MAX_PARTY:
        _enlist(brain, game, notes, count, lowest_bit(able), type_, attacking)
        able &= able - 1
        count += 1
    cost, most, idle = 0.0, WORST, 0.0
    # A Gray code: each subset differs from the last by one character.
    for subset in range(1 << count):
        if subset:
            member = battle.members[lowest_bit(subset)]
            party ^= 1 << member.slot
            way = 1 if party >> member.slot & 1 else -1
            total += way * member.skill
            military -= way * member.military
            political -= way * member.political
            cost += way * member.cost
        worth = _later(brain, notes, MILITARY, military) - cost
        worth += _later(brain, notes, POLITICAL, political)
        if attacking:
            worth += _attack_result(battle, min(total, MAX_SKILL)) if party | sent else 0.0
        elif party | sent:
            worth -= _outcome(battle, game.players[1 - seat].total - total)
        else:
            worth -= _outcome(battle, game.players[1 - seat].total) + battle.unopposed
        if not subset:
            idle = worth
        if worth > most and (party | sent or not attacking):
            most, battle.party, battle.total = worth, party, total
    return most - idle


@compiled
def province_appeal(kit: Kit, game: Game, notes: Notes, place: int, type_: int) -> float:
    brain, seat = kit.brains[notes.brain], 1 - notes.seat
    province = game.players[seat].provinces[place]
    appeal = province_worth(kit, game, notes, seat, place)
    appeal -= brain.plan.weakness * seeming_strength(kit, game, notes, seat, place, type_)
    if is_known(game, notes.seat, province.card):
        appeal -= brain.cards[province.card].ability
    else:
        appeal -= brain.plan.deterrent
    if province.holds != NONE and game.zone[province.holds] == Zone.FACEUP:
        appeal += brain.plan.raze * row_worth(kit, game, notes, province.holds)
    return appeal


@compiled
def _best_place(kit: Kit, game: Game, notes: Notes, type_: int) -> int:
    places, best, most = open_provinces(kit, game, 1 - notes.seat), KEEP, WORST
    while places:
        appeal = province_appeal(kit, game, notes, lowest_bit(places), type_)
        if appeal > most:
            best, most = lowest_bit(places), appeal
        places &= places - 1
    return best


@compiled
def ring_appeal(kit: Kit, game: Game, notes: Notes, seat: int, ring: int) -> float:
    """To a seat that would contest it."""
    brain = kit.brains[notes.brain]
    effect = brain.plan.ring_share * ring_worth(kit, game, notes, seat, ring)
    return effect + brain.price.fate * game.ring_fate[ring]


@compiled
def score_declarations(kit: Kit, game: Game, notes: Notes) -> None:
    brain, decision, seat = kit.brains[notes.brain], game.decision, notes.seat
    battle, offered, best, most = notes.battle, 0, 0, WORST
    notes.muster.occasion = _occasion(game, seat)
    for index in range(1, decision.n_options):
        offered |= 1 << number_of(decision.options[index])
    for ring in range(N_RINGS):
        if (offered | offered >> 8) >> ring & 1:
            notes.odds[ring] = ring_appeal(kit, game, notes, seat, ring)
            if notes.odds[ring] > most:
                best, most = ring, notes.odds[ring]
    notes.scores[0] = brain.plan.least
    for type_ in range(2):
        if not offered >> 8 * type_ & 255:
            continue
        battle.win = brain.stake.ring * notes.rings[best] + 2 * brain.price.claim
        _prepare(kit, game, notes, seat, type_, _best_place(kit, game, notes, type_))
        gain = _best_party(kit, game, notes, able_attackers(game, seat, type_), type_, True)
        notes.muster.parties[type_] = battle.party
        # The surer the win, the more a ring's effect counts against its fate.
        reply = battle.replies[battle.n_replies - 1] if battle.n_replies else 0.0
        sure = brain.plan.ring_odds * chance(battle.total - reply + battle.edge, battle.doubt)
        gain += brain.price.fate * game.ring_fate[best] - most - sure * notes.rings[best]
        for index in range(1, decision.n_options):
            number = number_of(decision.options[index])
            if number >> 3 == type_:
                ring = number & 7
                notes.scores[index] = gain + notes.odds[ring] + sure * notes.rings[ring]


@compiled
def _occasion(game: Game, seat: int) -> int:
    """A number for a seat's part in this conflict opportunity."""
    left = game.players[0].opportunities + game.players[1].opportunities
    return (game.round << 4 | left) << 1 | seat


@compiled
def score_party(kit: Kit, game: Game, notes: Notes) -> None:
    """The strongest of the best party comes first, then passing, then those outside it."""
    decision, conflict, muster = game.decision, game.conflict, notes.muster
    attacking, able = conflict.attacker == notes.seat, 0
    for index in range(int(decision.options[0] == PASS), decision.n_options):
        able |= 1 << game.place[card_of(decision.options[index])]
    sent, party = game.fighting & game.sides[notes.seat], muster.parties[conflict.type]
    # Only so many are weighed at a time.
    is_whole = count_bits(able | sent) <= MAX_PARTY
    if muster.occasion != _occasion(game, notes.seat) or sent & ~party or not is_whole:
        notes.battle.win = win_worth(kit, game, notes)
        _prepare(kit, game, notes, conflict.attacker, conflict.type, conflict.place)
        _best_party(kit, game, notes, able, conflict.type, attacking)
        party = muster.parties[conflict.type] = notes.battle.party | sent
        muster.occasion = _occasion(game, notes.seat)
    first, most = NONE, NONE
    for index in range(decision.n_options):
        notes.scores[index] = 0.0
        if decision.options[index] != PASS:
            slot = game.place[card_of(decision.options[index])]
            skill = skill_of(game, slot, conflict.type)
            notes.scores[index] = -1 / (1 + skill)
            if party >> slot & 1:
                notes.scores[index] = WORST
                if skill > most:
                    first, most = index, skill
    if first != NONE:
        notes.scores[first] = 1.0
