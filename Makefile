PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
RUN := PYTHONPATH=py:. $(BIN)/python
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: serve build test lint bench wheel setup lock

serve: build
	$(RUN) -m chancery.publish serve --site dist $(ARGS)

build: .venv/.build node_modules/.package-lock.json
	$(RUN) -m chancery.publish.assemble dist

test: lint build setup
	$(BIN)/pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: build setup
	$(RUN) -m tests.bench $(ONLY)

wheel: .venv/.build
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir build/wheel .

setup: .venv/.dev node_modules/.package-lock.json
	.ci/install-chromium
	@# Without micromamba, the tests that need these are skipped, and say so.
	-[ -d .tools ] || micromamba create --quiet --yes --prefix "$(CURDIR)/.tools" --channel conda-forge geckodriver ntfy

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.build: requirements.lock | $(BIN)/python
	$(INSTALL) --constraint requirements.lock htpy segno
	touch $@

.venv/.dev: requirements.lock | .venv/.build
	$(INSTALL) --requirement requirements.lock
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
