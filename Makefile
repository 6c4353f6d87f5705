PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

NUMBA_PINS := ^(llvmlite|numba|numpy)==

# Tests with these markers have targets of their own.
NOT_SEPARATE := not lowest and not other_browsers and not screens

.PHONY: run test test-screens test-postgres test-ops test-lowest test-newest test-browsers check bench crash-trial hosting-trial simulate

# make run ARGS="--host 0.0.0.0 --port 8080"
run: $(VENV)/run.installed
	@exec $(BIN)/basra serve $(ARGS)

test: $(VENV)/dev.installed
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder -m "not cluster and not slow and $(NOT_SEPARATE)" $(ARGS)

test-screens: $(VENV)/dev.installed
	$(BIN)/pytest -n 2 --dist loadfile tests/browser -m screens $(ARGS)

# These three start PostgreSQL, Redis and nginx of their own, so those must be installed.
test-postgres: $(VENV)/dev.installed
	$(BIN)/python -m tests.cluster $(BIN)/pytest -n 2 --dist loadfile \
		-m "not browser and not cluster and not slow and $(NOT_SEPARATE)" --ignore tests/engine --ignore tests/bots --ignore tests/analysis $(ARGS)

test-ops: $(VENV)/dev.installed
	$(BIN)/pytest -n 2 -m "(cluster or slow) and $(NOT_SEPARATE)" $(ARGS)

test-lowest: $(VENV)/dev.installed
	$(BIN)/pytest tests/cluster/test_lowest_versions.py -m lowest $(ARGS)

# make test-newest NEWEST=python3.15 installs as `make run` does, in a folder of its own, and plays there.
test-newest: $(VENV)/dev.installed
	@test -n "$(NEWEST)" || { echo "Name a Python, as in make test-newest NEWEST=python3.15"; exit 2; }
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	$(MAKE) PYTHON=$(NEWEST) VENV=$$folder $$folder/run.installed && \
	BASRA_TEST_PYTHON=$$folder/bin/python $(BIN)/pytest tests/cluster/test_lowest_versions.py -m lowest -k sqlite $(ARGS)

# Needs Firefox, geckodriver, WebKitWebDriver and Xvfb; .ci/run installs them.
test-browsers: $(VENV)/dev.installed
	xvfb-run -a $(BIN)/pytest tests/other_browsers -m other_browsers $(ARGS)

check: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djlint templates
	$(BIN)/djlint templates --extension jinja --profile jinja
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/basra makemigrations --check --dry-run --settings tests.settings --pythonpath .
	$(BIN)/basra translations

bench: $(VENV)/dev.installed
	$(BIN)/python -m tests.benchmarks $(ARGS)

crash-trial: $(VENV)/dev.installed
	$(BIN)/python -m tests.crash $(ARGS)

# As root, with debootstrap and systemd-container.
hosting-trial: $(VENV)/dev.installed
	$(BIN)/python -m tests.hosting $(ARGS)

simulate: $(VENV)/dev.installed
	$(BIN)/python -m tests.simulation $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Basra needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

# Where autobahn has no wheel, as on most Macs, AUTOBAHN_USE_NVX=0 builds it without a compiler.
# numba comes apart and may fail, since a marker cannot name every system that it has no wheel for, such as Alpine.
$(VENV)/%.installed: requirements/%.txt pyproject.toml | $(BIN)/pip
	@grep -vE '$(NUMBA_PINS)' $< > $(VENV)/$*.txt
	@grep -E '$(NUMBA_PINS)' $< > $(VENV)/numba.txt
	AUTOBAHN_USE_NVX=0 $(BIN)/pip install --quiet --disable-pip-version-check -r $(VENV)/$*.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --only-binary :all: -r $(VENV)/numba.txt \
		|| echo "Going on without numba."
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable .
	@touch $@
