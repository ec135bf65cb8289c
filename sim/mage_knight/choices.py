"""The set-up flags of a study of fights. `sim combat` has all but two of them."""

from sim.core.labs import Choice

CHOICES = (
    Choice("enemy", "names", "One fight against these tokens or piles. Default: each pile."),
    Choice("one_by_one", "nothing", "Meet each of --enemy in a fight of its own."),
    Choice("site", "name", "keep, mage-tower, dungeon, tomb, monastery, red-city..."),
    Choice("city_level", "number", "Draw the city's garrison at this level."),
    Choice("night", "nothing", "It is night."),
    Choice("expansion", "name", "lost-legion adds its tokens to the piles."),
    Choice("seen", "names", "Tokens that are out of the piles."),
    Choice("goal", "name", "win (the default), or safe to put harm first."),
    Choice("hand", "names", "The cards held. Default: a hand dealt from the deck."),
    Choice("holding", "names", "Cards that are in every hand. The rest of it is dealt."),
    Choice("hero", "name", "Whose starting deck is dealt. Default: the common cards."),
    Choice("deck", "names", "The whole deck, in place of a starting deck."),
    Choice("level", "number", "Sets armor and hand limit. Default: 1."),
    Choice("crystals", "names", "Such as red*2,blue."),
    Choice("units", "names", "Such as peasants:wounded."),
    Choice("skills", "names", "The skills that can still be used."),
    Choice("source", "names", "The dice showing, or none. Default: a fresh roll."),
    Choice("players", "number", "Sets the size of a fresh Source. Default: 1."),
    Choice("die_used", "nothing", "The turn's Source die is gone."),
    Choice("mana", "names", "Mana tokens held."),
    Choice("reserve", "name", "Movement to pay first, as move=3. A hand that cannot has lost."),
    Choice("draw_pile", "names", "What a draw in the fight draws from, beside --hand."),
    Choice("offer", "names", "Advanced actions, spells and units on offer."),
    Choice("terrain", "name", "Where the hero stands, for effects that count it."),
    Choice("last_in_fame", "nothing", "The hero has the least fame."),
)
