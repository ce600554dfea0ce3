PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint dev starter constraints

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/pragsum demo

test: install
	$(BIN)/python -m pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# `dagster dev` on workspace.yaml, with the home's Postgres as its storage.
dev: install
	$(BIN)/pragsum serve

# Rebuilds pragsum/starter. FNS is a folder with the shared task's training/ and validation/.
starter: install
	$(BIN)/python -m orchestration.starter "$(FNS)"

# Pins what is installed now.
constraints:
	$(BIN)/python -m pip list --format=freeze --exclude pragsum --exclude pip \
		| sed 's/+.*//' > constraints.txt
