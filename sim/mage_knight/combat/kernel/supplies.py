"""What the hero's mana is worth at the market's prices."""

from sim.core.compiling import compiled
from sim.core.references import count_bits, lowest_bit
from sim.mage_knight.combat.kernel.mana import SPECIAL_FACES, faces_showing
from sim.mage_knight.combat.kernel.records import Kit, Option, State
from sim.mage_knight.combat.kernel.terms import N_BASICS, N_FACES, Face, Rule
from sim.mage_knight.combat.kernel.workspace import Lane, Workspace


@compiled
def trade(work: Workspace, lane: int, count: float, weight: float) -> float:
    """What so many of something fetch at its price."""
    if weight:
        work.market.slopes.lanes[lane] += weight * count
    return count * work.scenario.prices.lanes[lane]


@compiled
def _dearer(work: Workspace, first: int, second: int) -> int:
    return (
        first if work.scenario.prices.lanes[first] >= work.scenario.prices.lanes[second] else second
    )


@compiled
def mana_supply(kit: Kit, work: Workspace, state: State) -> float:
    """Also notes where gold and dice sell best."""
    market, prospects = work.market, work.survey.prospects
    basic = Lane.MANA + Face.RED
    for colour in range(1, N_BASICS):
        basic = _dearer(work, basic, Lane.MANA + colour)
    market.basic_lane = basic
    anything = _dearer(work, _dearer(work, basic, Lane.MANA + Face.GOLD), Lane.MANA + Face.BLACK)
    gold_usable = not (kit.night and kit.night_on_the_way) or prospects.rules & Rule.GOLD_USABLE
    gold = Lane.MANA + Face.GOLD
    market.gold_lane = _dearer(work, basic, gold) if gold_usable else gold
    market.die_lane = _best_die(kit, work, state, anything)

    total = trade(work, market.die_lane, state.die_uses + state.wild_die_uses, 1)
    total += trade(work, basic, state.crystal_rolls + state.gold_rolls, 1)
    for face in range(N_FACES):
        count = state.tokens[face] + (market.demand[face] if state.unlimited >> face & 1 else 0)
        total += trade(work, market.gold_lane if face == Face.GOLD else Lane.MANA + face, count, 1)
    crystal_price = (
        0.0 if prospects.rules & Rule.CRYSTALS_RETURN else work.scenario.prices.lanes[Lane.CRYSTALS]
    )
    market.crystal_price = crystal_price
    for colour in range(N_BASICS):
        own = state.own_crystals[colour]
        total += trade(work, Lane.MANA + colour, state.crystals[colour] - own, 1)
        if work.scenario.prices.lanes[Lane.MANA + colour] > crystal_price:
            total += trade(work, Lane.MANA + colour, own, 1) - own * crystal_price
            market.slopes.lanes[Lane.CRYSTALS] -= own
    market.polarizer_price = 0.0
    polarizers = count_bits(prospects.items & kit.polarizers)
    if polarizers:
        market.polarizer_price = _best_conversion(kit, work, polarizers)
    return total + polarizers * market.polarizer_price


@compiled
def _best_conversion(kit: Kit, work: Workspace, weight: float) -> float:
    prices = work.scenario.prices.lanes
    best_from = best_to = Lane.MANA + Face.RED
    for face in range(N_FACES):
        source, result = Lane.MANA + face, Lane.MANA + (face ^ 1)
        if face == Face.BLACK:
            result = source if kit.night and kit.night_on_the_way else work.market.basic_lane
        elif face == Face.GOLD and not kit.night:
            result = source
        if prices[result] - prices[source] > prices[best_to] - prices[best_from]:
            best_from, best_to = source, result
    return trade(work, best_to, 1, weight) + trade(work, best_from, -1, weight)


@compiled
def _best_die(kit: Kit, work: Workspace, state: State, anything: int) -> int:
    market, prospects = work.market, work.survey.prospects
    if prospects.rerolls or state.source_rolls:
        return anything
    best = Lane.NOTHING.value
    faces = faces_showing(state)
    wild = state.wild_die_uses or prospects.items & kit.wild_dice_items
    if faces & SPECIAL_FACES and (wild or prospects.rules & Rule.SPECIAL_DICE_ARE_WILD):
        best = market.basic_lane
    while faces:
        face = lowest_bit(faces)
        faces &= faces - 1
        best = _dearer(work, market.gold_lane if face == Face.GOLD else Lane.MANA + face, best)
    return best


@compiled
def mana_made(work: Workspace, option: Option, weight: float) -> float:
    market = work.market
    total = trade(work, market.die_lane, option.extra_dice + option.wild_dice, weight)
    total += trade(work, market.basic_lane, option.crystal_rolls, weight)
    for face in range(N_FACES):
        count = option.tokens[face] + (option.crystals[face] if face < N_BASICS else 0)
        count += market.demand[face] if option.unlimited >> face & 1 else 0
        if count:
            total += trade(
                work, market.gold_lane if face == Face.GOLD else Lane.MANA + face, count, weight
            )
    return total
