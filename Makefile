PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Each target installs only what it needs: the bot alone, or with its demo or test extra.
INSTALLED := $(VENV)/.installed

.PHONY: setup demo run test test-wheel bench screenshots

setup: $(INSTALLED)-test

demo: $(INSTALLED)-demo
	$(BIN)/riposte demo $(ARGS)

run: $(INSTALLED)-bot
	$(BIN)/riposte run $(ARGS)

test: $(INSTALLED)-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2 $(ARGS)

test-wheel: $(INSTALLED)-test
	$(BIN)/pytest tests/hosting/check_wheel.py

screenshots: $(INSTALLED)-test
	$(BIN)/python -m tests.demo.screenshots docs/images

bench: $(INSTALLED)-test
	$(BIN)/python -m benchmarks $(ARGS)

$(INSTALLED)-%: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "Riposte needs Python 3.11 to 3.14. Name one, as in: make PYTHON=python3.14")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".$(filter-out [bot],[$*])"
	touch $@
