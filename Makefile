PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
# Python compiles the modules that are used. pip would take a minute over all the rest.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt
COMPILER := filelock numba platformdirs
RULE_TESTS := $(wildcard tests/*/test_examples.py) tests/l5r/test_rules.py \
	$(patsubst %,tests/scenarios/test_%.py,moving rounds scoring sites turns)

# Without bytecode, each of the tests' child processes would parse the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test kernels quick lint wheel notebook benchmark report

demo: $(INSTALLED)
	$(BIN)/sim combat --enemy orc --hand rage,determination,swiftness,march,stamina

# pip uses one core, so the kernels compile meanwhile.
test: $(INSTALLED)-compiler
	$(MAKE) --no-print-directory -j 2 $(INSTALLED)-test kernels
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

kernels: $(INSTALLED)-compiler
	$(BIN)/python -m tests.kernels

quick: $(INSTALLED)-test
	NUMBA_DISABLE_JIT=1 $(BIN)/pytest -q -n auto --maxprocesses 4 -m 'not many_games' $(RULE_TESTS)

lint: $(INSTALLED)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

wheel: $(INSTALLED)-test
	$(BIN)/python -m tests.wheel

notebook: $(INSTALLED)-notebook
	$(BIN)/jupyter-lab notebooks

benchmark: $(INSTALLED)-benchmark
	$(BIN)/python benchmarks/solves.py
	$(BIN)/python benchmarks/commands.py
	$(BIN)/python benchmarks/assault.py
	$(BIN)/python benchmarks/scenarios.py
	$(BIN)/python benchmarks/duels.py
	$(BIN)/python benchmarks/games.py
	$(BIN)/python benchmarks/runs.py
	$(BIN)/python benchmarks/lab.py
	$(BIN)/python benchmarks/l5r.py

report: $(INSTALLED)
	$(BIN)/python analyses/enemy_difficulty.py
	$(BIN)/python analyses/nemesis_difficulty.py --figure docs/nemeses.svg
	$(BIN)/python analyses/card_strength.py
	$(BIN)/python analyses/clan_matchups.py
	$(BIN)/python analyses/scenario_difficulty.py
	$(BIN)/python analyses/findings.py

# Each target installs only the extra that it needs.
$(INSTALLED)-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[$*]'
	touch $@

$(INSTALLED)-compiler: constraints.txt | $(BIN)/pip
	$(INSTALL) $(COMPILER)
	touch $@

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
