# Needs only Python 3.11 or newer. Everything else is installed into .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install -qq --disable-pip-version-check --no-deps
LOCK := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--generate-hashes --no-annotate --custom-compile-command "make lock"
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' pyproject.toml)
SERVE_FLAGS = $(if $(filter-out 0,$(LAN)),--lan) $(if $(PORT),--port $(PORT))
# With no bytecode kept, each of pytest's processes would compile every test and plugin anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q --dist loadfile --no-loadscope-reorder
# The tests that need no Redis and no browser.
PURE := tests/games tests/nights tests/decks tests/webhooks

.PHONY: run demo check lint scripts compatibility rules covered-rules test
.PHONY: image-test bench openapi openapi-release lock

# Serve everything. LAN=1 lets phones join, and PORT=8080 takes another port.
run: .venv/runtime
	@exec $(BIN)/gamenight serve $(SERVE_FLAGS)

# The same, with bots playing both games.
demo: .venv/runtime
	@exec $(BIN)/gamenight demo $(SERVE_FLAGS)

# Lint, types, imports and the pure tests, side by side. Needs no Redis and no browser.
check: .venv/dev
	@$(MAKE) --no-print-directory -j 3 lint scripts rules

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

# One after the other, since either may install the npm tools.
scripts: .venv/dev
	$(BIN)/python -m tests.javascript
	@$(MAKE) --no-print-directory compatibility

# Whether each page's oldest browsers have all that its scripts and styles use.
compatibility: .venv/dev
	$(BIN)/python -m tests.javascript.compatibility

rules: .venv/dev
	$(PYTEST) $(PURE) -n 2

# Tracing makes them much slower, so only `make test` holds them to the floor of coverage.
covered-rules: .venv/dev
	$(PYTEST) $(PURE) -n 2 --cov

# All of `make check`, with coverage, and then every other test.
test: .venv/dev
	@$(MAKE) --no-print-directory -j 3 lint scripts covered-rules
	$(BIN)/python -m tests.harness.programs
	$(PYTEST) $(PURE:%=--ignore %) -n auto --durations 10

# Build the Dockerfile and play through its three roles. Needs a Docker engine, or root on Debian.
image-test: .venv/dev
	$(BIN)/python -m tests.image

bench: .venv/dev
	$(BIN)/python -m bench

openapi: .venv/runtime
	$(BIN)/gamenight openapi > .venv/openapi.json
	mv .venv/openapi.json openapi/openapi.json

# At a release: later documents must stay compatible with this one. `set -C` overwrites nothing.
openapi-release: openapi
	set -C; cat openapi/openapi.json > openapi/released-$(VERSION).json

# Pin what pyproject.toml asks for. UPGRADE=1 also moves the pins that could stay.
lock: | $(BIN)/uv
	$(LOCK) $(if $(UPGRADE),--upgrade) --group dev -o requirements-dev.lock
	$(LOCK) --constraints requirements-dev.lock -o requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Python 3.11 or newer is needed. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

$(BIN)/uv:
	$(MAKE) .venv/dev

.venv/runtime: requirements.lock pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This is done once."
	@$(INSTALL) --require-hashes -r requirements.lock
	@$(INSTALL) -e .
	@touch $@

.venv/dev: requirements-dev.lock .venv/runtime
	@echo "Installing the development tools into .venv."
	@$(INSTALL) --require-hashes -r requirements-dev.lock
	@touch $@
