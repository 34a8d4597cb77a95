PYTHON ?= python3
CASES ?= 20000
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
# On ARM these two are optional. Where they have no wheel, the bot says that it cannot review C++ and Java.
GRAMMARS := $(INSTALL) --only-binary :all: tree-sitter-cpp tree-sitter-java || true

.PHONY: run demo test fuzz lint bench

run: .venv/installed
	@exec $(BIN)/hanoi-bot

demo: .venv/installed-demo
	@exec $(BIN)/python -m bot.demo

# The tests start hundreds of processes. Without cached bytecode, each would compile the project again.
# Many tests mostly wait, so three at a time keep two cores busy.
test: .venv/installed-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist worksteal

fuzz: .venv/installed-dev
	HANOI_FUZZ_CASES=$(CASES) $(BIN)/pytest -n auto tests/test_fuzz.py tests/solver/notation/test_whole_input.py

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ONLY)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[postgres]'
	@$(GRAMMARS)
	@touch $@

.venv/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[postgres,$*]'
	@$(GRAMMARS)
	@touch $@
