PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal
PACKAGES := pragsum assets resources orchestration

.PHONY: install demo test lint style types dev bench docs pictures starter topics constraints

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 14) or sys.exit("pragsum needs Python 3.11 to 3.13. Name one, as in: make install PYTHON=python3.13")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-compile --constraint constraints.txt --editable ".[dev]"
	@# On all cores, which pip would not use. Some libraries ship files that don't compile.
	@$(BIN)/python -m compileall -qq -j 0 -x '/tests?/' .venv/lib $(PACKAGES) >/dev/null 2>&1 || true
	touch $@

demo: install
	$(BIN)/pragsum demo

test: install
	$(PYTEST)

lint: style types

style: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache

types: install
	$(BIN)/mypy

# Dagster's UI and daemon, with the home's Postgres as their storage.
dev: install
	$(BIN)/pragsum serve

# Times every feature beside its peer. DATA is the folder that docs/benchmarks.md describes.
DATA ?= ../shared/data
bench: install
	$(BIN)/python -m benchmarks.targets "$(DATA)"

# Rewrites the pages of settings and tables.
docs: install
	$(BIN)/python -m docs.write_reference

# Retakes the manual's pictures of the demo. It needs Chromium.
pictures: install
	$(BIN)/python -m docs.take_pictures

# Rebuilds pragsum/starter. FNS is a folder with the shared task's training/ and validation/.
starter: install
	$(BIN)/python -m orchestration.starter "$(FNS)"

# Trains the brief's model anew on its labels. Run it after `make starter`, whose embedder it uses.
topics: install
	$(BIN)/python -m pragsum.topics.training "$(DATA)"

# Pins what is installed now.
constraints:
	$(BIN)/python -m pip list --format=freeze --exclude pragsum --exclude pip \
		| sed 's/+.*//' > constraints.txt
