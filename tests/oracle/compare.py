"""Sets the solver's answer to a fight beside the brute force's, and referees its play."""

import sim
from tests.oracle.referee import IllegalPlayError, referee
from tests.oracle.search import BruteForce, TooLargeError
from tests.oracle.state import MEASURES

WORK_LIMIT = 8000
TOLERANCE = 1e-7


def as_call(setup):
    return f"sim.combat({', '.join(f'{key}={value!r}' for key, value in setup.items())})"


def in_short(measures):
    if measures is None:
        return "the reserve cannot be paid"
    return " ".join(f"{name}={float(value):.6g}" for name, value in measures.items() if value)


def solver_answer(setup):
    """The solver's result and measures. Both are None if it finds the reserve unpayable."""
    try:
        result = sim.combat(**setup, advice=False)
    except sim.InputError as error:
        if "reserve" in setup and "reserve" in str(error):
            return None, None
        raise
    measures = {name: getattr(result.expected, name) for name in MEASURES}
    return result, measures | {"p_clean": result.p_clean}


def referee_result(setup, result):
    (row,) = result.rows
    in_solver_order = {"enemy": list(row.enemies), "units": list(result.units)}
    for key, names in in_solver_order.items():
        parts = [sorted(sorted(n.split(":")) for n in ns) for ns in (names, setup.get(key, ()))]
        if parts[0] != parts[1]:
            raise IllegalPlayError(f"the result lists {names}")
    referee(setup | in_solver_order, row.plays[0].play)


def objections(setup, result, found, expected):
    if found is None or expected is None:
        return [] if found is expected else ["they differ on the reserve"]
    headlines = {
        "p_win": expected["win"],
        "expected_wounds": expected["wounds"],
        "expected_fame": expected["enemy_fame"] + expected["card_fame"],
    }
    found = found | {name: getattr(result, name) for name in headlines}
    differing = [k for k, v in (expected | headlines).items() if abs(found[k] - v) > TOLERANCE]
    raised = [f"they differ on {', '.join(differing)}"] if differing else []
    if not result.exact:
        raised.append("the result is not exact")
    try:
        referee_result(setup, result)
    except IllegalPlayError as error:
        raised.append(f"referee: {error}")
    return raised


def disagreement(setup, work_limit=WORK_LIMIT):
    """A report of what is wrong, or None. Raises TooLargeError if the fight is beyond the limit."""
    brute_force = BruteForce(setup, work_limit)
    expected = brute_force.solve()
    try:
        result, found = solver_answer(setup)
    except Exception as error:
        return f"{as_call(setup)}\n  the solver raised {error!r}"
    raised = objections(setup, result, found, expected)
    if not raised:
        return None
    lines = [*raised, f"solver: {in_short(found)}", f"oracle: {in_short(expected)}"]
    if expected:
        lines += list(brute_force.best_line(indent="  "))[:20]
    return "\n  ".join([as_call(setup), *lines])


def simpler_fights(setup):
    for key, value in setup.items():
        if key not in ("enemy", "hand", "source") and (key, "seen" in setup) != ("expansion", True):
            yield {other: kept for other, kept in setup.items() if other != key}
        if isinstance(value, list) and key != "seen":
            for i, item in enumerate(value):
                if key != "enemy" or len(value) > 1:
                    yield setup | {key: value[:i] + value[i + 1 :]}
                if ":" in item:
                    yield setup | {key: [*value[:i], item.rpartition(":")[0], *value[i + 1 :]]}


def shrunk(setup, report, work_limit=WORK_LIMIT):
    """The report of the simplest fight found that still goes wrong."""
    for simpler in simpler_fights(setup):
        try:
            smaller = disagreement(simpler, work_limit)
        except TooLargeError:
            continue
        if smaller and ("solver raised" in smaller) == ("solver raised" in report):
            return shrunk(simpler, smaller, work_limit)
    return report
