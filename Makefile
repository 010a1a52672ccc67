# Needs only make and some Python 3. uv supplies the one in .python-version if the machine lacks it.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
SCRIPTS := Scripts
else
PYTHON ?= python3
SCRIPTS := bin
endif
BIN := .venv/$(SCRIPTS)
UV := .tools/$(SCRIPTS)/uv
INSTALL := $(UV) pip install --quiet --python .venv --compile-bytecode --editable
DONE = $(BIN)/python -c "open('$@', 'w').close()"

.PHONY: demo test lint docs bench wheel env summary-heads spoken-words

demo: .venv/installed
	$(BIN)/translatish corpora/samples/lecture.mp4 --out-dir out
	@$(BIN)/python -X utf8 -c "print(open('out/lecture.hi.srt').read(), end='')"

test: .venv/installed-dev
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

docs: .venv/installed
	$(BIN)/python docs/make_commands.py

# make bench DATA=../shared ARGS="--only translate"
DATA ?= ../shared
bench: .venv/installed-bench
	$(BIN)/python -m bench --data $(DATA) $(ARGS)

wheel: .venv/pyvenv.cfg
	$(UV) build --quiet --clear

env: .venv/installed

include corpora/experiments/experiments.mk corpora/en_hi/en-hi.mk corpora/translit/translit.mk

summary-heads: | $(TRAINING)
	$(BIN)/python -m corpora.summary "$(DATA)/summary" out/summary-heads

spoken-words: .venv/installed
	$(BIN)/python -m bench --data "$(DATA)" --only spoken_words

.tools/installed:
	$(PYTHON) -m venv .tools
	.tools/$(SCRIPTS)/python -m pip install --quiet uv
	$(PYTHON) -c "open('$@', 'w').close()"

.venv/pyvenv.cfg: .python-version | .tools/installed
	$(UV) venv --quiet --clear .venv

.venv/installed: setup.cfg .venv/pyvenv.cfg
	$(INSTALL) .
	$(BIN)/python -m compileall -q translatish
	@$(DONE)

.venv/installed-%: .venv/installed
	$(INSTALL) ".[$*]"
	@$(DONE)
