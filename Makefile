# Each target first sets up .venv, if it is missing or older than pyproject.toml.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-indexer test-others lint server benchmarks

demo: .venv/installed
	$(BIN)/minutebook index examples
	$(BIN)/minutebook ui

# In two halves, side by side.
test: .venv/installed-dev
	$(MAKE) -j2 test-indexer test-others

test-indexer: .venv/installed-dev
	$(BIN)/pytest -q tests/indexer

test-others: lint
	$(BIN)/pytest -q --ignore tests/indexer

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

server: .venv/installed
	$(BIN)/python scripts/server.py

benchmarks: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

# uv installs in a fifth of pip's time.
$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

# WordNet is compiled at installation, from these files too.
SOURCES := pyproject.toml hatch_build.py annotate/data/subjects.toml annotate/data/given-names.txt \
	$(wildcard annotate/data/subject-examples/*)
# As pip does, it compiles the bytecode: a user who may not write it would wait a second at every start.
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python .venv --reinstall-package minutebook --editable
COMPILE := $(BIN)/python -m compileall -q annotate indexer mappings minutebook ui

.venv/installed: $(SOURCES) | $(BIN)/uv
	$(INSTALL) '.[opensearch]'
	$(COMPILE)
	touch $@

.venv/installed-dev: $(SOURCES) | $(BIN)/uv
	$(INSTALL) '.[dev]'
	$(COMPILE)
	touch $@ .venv/installed
