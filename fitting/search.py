"""What the games' fits share: a bot's weights as a point, and CMA-ES over some of them."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Weights = Mapping[str, Mapping[str, float]]
Name = tuple[str, str]
POPULATION = 24


@dataclass(frozen=True)
class WeightSpace:
    """The origin is the first guesses.

    `signed` weights move by the unit given there, and the others by factors, of which the
    `delicate` ones take only the given share.
    """

    guesses: Weights
    signed: Mapping[Name, float]
    delicate: Mapping[Name, float] = field(default_factory=dict)

    @property
    def names(self) -> list[Name]:
        return [(table, key) for table in self.guesses for key in self.guesses[table]]

    def weights_at(self, point: Vector) -> Weights:
        weights: dict[str, dict[str, float]] = {table: {} for table in self.guesses}
        for (table, key), x in zip(self.names, point.tolist(), strict=True):
            guess, unit = self.guesses[table][key], self.signed.get((table, key))
            share = self.delicate.get((table, key), 1)
            value = guess + unit * x if unit else guess * np.exp(x * share)
            weights[table][key] = float(f"{value:.3g}")
        return weights

    def point_of(self, weights: Weights) -> Vector:
        def coordinate(table: str, key: str) -> float:
            guess, unit = self.guesses[table][key], self.signed.get((table, key))
            value, share = weights[table].get(key, guess), self.delicate.get((table, key), 1)
            return (value - guess) / unit if unit else float(np.log(value / guess)) / share

        return np.array([coordinate(*name) for name in self.names])

    def write(self, point: Vector, file: Path, package: str) -> None:
        lines = [f"# Written by the scripts in {package}. The novice's file explains each weight."]
        for table, entries in self.weights_at(point).items():
            lines += ["", f"[{table}]", *(f"{key} = {value}" for key, value in entries.items())]
        file.write_text("\n".join(lines) + "\n", "utf-8")


class Search:
    """CMA-ES with a diagonal covariance. Weights that are not fitted stay at their guesses."""

    def __init__(
        self,
        space: WeightSpace,
        start: Vector,
        is_fitted: NDArray[np.bool_],
        step: float,
        seed: int,
    ) -> None:
        import cma

        idle = compress(space.names, ~is_fitted)
        print("Left at their guesses:", *map(".".join, idle), file=sys.stderr)
        settings = {"popsize": POPULATION, "seed": seed, "CMA_diagonal": True, "verbose": -9}
        self._strategy = cma.CMAEvolutionStrategy(start[is_fitted], step, settings)
        self._is_fitted = is_fitted
        self._means: list[Vector] = []

    def _whole(self, fitted: Vector) -> Vector:
        point = np.zeros(len(self._is_fitted))
        point[self._is_fitted] = fitted
        return point

    @property
    def best(self) -> Vector:
        """The mean wanders with the luck of the games, which an average over time cancels."""
        means = self._means or [self._strategy.mean]
        return self._whole(np.mean(means[-1 - len(means) // 5 :], axis=0))

    def ask(self) -> list[Vector]:
        self._asked = self._strategy.ask()
        return list(map(self._whole, self._asked))

    def tell(self, strengths: Sequence[float], pull: float) -> None:
        """`pull` draws the weights towards their guesses."""
        losses = [pull * x @ x - each for x, each in zip(self._asked, strengths, strict=True)]
        self._strategy.tell(self._asked, losses)
        self._means.append(self._strategy.mean.copy())
        strength, step = np.mean(strengths), self._strategy.sigma
        print(f"{len(self._means)} strength {strength:.3f} step {step:.3f}", file=sys.stderr)
