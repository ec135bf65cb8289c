"""`sim check` for L5R deck lists."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from typer import Exit

from sim.cli.output import complain, show_json, show_lines
from sim.core.english import listing
from sim.core.mistakes import ContentError
from sim.core.names import slug
from sim.l5r.content import Content, load_content
from sim.l5r.deck_rules import Bag, copies_in
from sim.l5r.decklists import find_deck, is_deck_list
from sim.l5r.setups import Deck


def check_deck_lists(files: Sequence[str], as_json: bool) -> bool:
    """Check the deck lists among files, with the others as content. False if there are none."""
    if not (lists := list(filter(is_deck_list, files))):
        return False
    rows, errors = [], list[ContentError]()
    try:
        content = load_content([file for file in files if file not in lists])
    except ContentError as error:
        lists, errors = [], [error]
    for file in lists:
        try:
            deck = find_deck(content, Path(file))
        except ContentError as error:
            errors.append(error)
            continue
        row = {"file": file, "kind": "deck", "id": slug(deck.name), "name": deck.name}
        rows.append(row | {"text": " ".join(lines := list(_read_back(content, deck)))})
        if not as_json:
            print(f"Legal: {deck.name}.")
            show_lines(lines, indent=2)
    if as_json:
        mistakes = [mistake.to_dict() for error in errors for mistake in error.mistakes]
        show_json({"valid": not errors, "mistakes": mistakes, "rows": rows})
    for refusal in () if as_json else errors:
        complain(str(refusal))
    if errors:
        raise Exit(2)
    return True


def _read_back(content: Content, deck: Deck) -> Iterator[str]:
    def name(id_: str) -> str:
        return content.cards[id_].name

    first, *others = map(name, deck.provinces)
    yield f"{name(deck.stronghold)}, with {name(deck.role) if deck.role else 'no role'}."
    yield f"Provinces: {first} (under the stronghold), {listing(others)}."
    for side, counts in (("Dynasty", deck.dynasty), ("Conflict", deck.conflict)):
        cards = ", ".join(f"{copies} {name(id_)}" for id_, copies in counts)
        yield f"{side} ({sum(copies for _, copies in counts)}): {cards}."
    clans, spent, pool = Bag(content.cards, copies_in(deck)).splash()
    yield f"Influence: {spent} of {pool}{''.join(f', on {clan.title()}' for clan in clans)}."
