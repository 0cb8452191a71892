PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
REAL_CLIENTS ?= .venv/clients
LLAMA := build/llama
NPM_INSTALL := npm install --prefix $(REAL_CLIENTS) --ignore-scripts --save-exact --no-audit --no-fund
# Many containers forbid bytecode. Each process that a test starts would then compile sayso anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -q
DRIVE := REAL_CLIENTS=$(REAL_CLIENTS) $(PYTEST) -m real_client tests/real_clients

.PHONY: demo video bench mutations test test-slow test-clients test-all-clients test-model lint format readme rules confidence schema surface stored pins

demo: .venv/.sayso
	@$(BIN)/sayso check examples/retry.jsonl

test: .venv/.test
	$(PYTEST) -n auto

test-slow: .venv/.test
	$(PYTEST) -n auto -m slow

# These need Linux, Node 20, unshare and ip. The clients run without a network.
test-clients: .venv/.test $(REAL_CLIENTS)/.claude-codex
	$(DRIVE) -k 'not gemini-cli and not opencode'

test-all-clients: .venv/.test $(REAL_CLIENTS)/.claude-codex $(REAL_CLIENTS)/.gemini-opencode
	$(DRIVE)

$(REAL_CLIENTS)/.claude-codex: Makefile
	$(NPM_INSTALL) @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
	@touch $@

$(REAL_CLIENTS)/.gemini-opencode: Makefile
	$(NPM_INSTALL) @google/gemini-cli@0.72.0 opencode-ai@1.19.5
	@touch $@

# This needs Linux, bubblewrap, micromamba and 2 GB of disk. It downloads llama.cpp and a model.
test-model: .venv/.test $(LLAMA)/server/bin/llama-server $(LLAMA)/model.gguf
	$(BIN)/python -m pytest -q -s -m real_model tests/real_model

$(LLAMA)/server/bin/llama-server:
	micromamba create -y -q -p $(abspath $(LLAMA))/server -c conda-forge 'llama.cpp=9222=cpu*'

$(LLAMA)/model.gguf: tests/real_model/convert.py
	$(PYTHON) -m venv $(LLAMA)/tools
	$(LLAMA)/tools/bin/python -m pip install --quiet --disable-pip-version-check \
		gguf==0.19.0 huggingface-hub==2.8.0 safetensors==0.8.0
	$(LLAMA)/tools/bin/python $< $@

bench: .venv/.test
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.audit

# LOGS names session logs, or a folder of the accuracy benchmark's cases.
mutations: .venv/.sayso
	$(BIN)/python -m benchmarks.mutations $(or $(LOGS),../shared/bench/cases)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

readme: .venv/.sayso
	$(BIN)/python examples/update_readme.py

# Needs chromium and ffmpeg. It writes build/demo/ and docs/images/.
video: .venv/.test
	$(BIN)/python docs/record_demo.py

rules: .venv/.sayso
	$(BIN)/python docs/update_rules.py

# docs/confidence.md says what SCORES and FIRST_SIGHT are.
confidence: .venv/.sayso
	$(BIN)/python -m benchmarks.confidence $(SCORES) $(if $(FIRST_SIGHT),--first-sight $(FIRST_SIGHT))

schema: .venv/.sayso
	$(BIN)/python -c 'from sayso.reports.json import schema; print(schema(), end="")' \
		> docs/report.schema.json

surface: .venv/.test
	PIN_SURFACE=1 $(BIN)/python -m pytest -q tests/compatibility/test_surface.py

# Once for each release that changes a stored format. Needs Linux, bubblewrap and PostgreSQL.
stored: .venv/.test
	bwrap --dev-bind / / --tmpfs /srv $(BIN)/python -m pytest -q tests/compatibility/make_stored.py

# Needs uv. The pins hold for every system and every supported Python.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml -o constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "sayso needs Python 3.11 or newer, and '$(PYTHON)' is $$($(PYTHON) -V 2>/dev/null || echo missing)." >&2; \
		echo "Name another one: make $(or $(MAKECMDGOALS),demo) PYTHON=python3.12" >&2; exit 1; }
	@echo "Creating .venv" >&2
	@$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.sayso: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing sayso into .venv" >&2
	@$(INSTALL) -e .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing sayso and its $* tools into .venv" >&2
	@$(INSTALL) -e '.[$*]'
	@touch $@ .venv/.sayso
