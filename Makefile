PYTHON ?= python3
BIN := .venv/bin

.PHONY: play web test lint hardware pcb pictures rig windows test-windows clean

play: .venv/has-core
	$(BIN)/oracle play $(ARGS)

# Needs npm, the first time.
web: .venv/has-core
	@mkdir -p dist
	$(BIN)/oracle web -o dist/oracle.html $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/has-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

hardware: .venv/has-all
	$(BIN)/python -m hardware.source

# Needs KiCad 9. Redraws the controller board, runs KiCad's ERC and DRC, and exports it.
pcb: .venv/has-all
	$(BIN)/python -m hardware.source.pcb

# Needs micromamba.
windows: .venv/has-windows
	$(BIN)/python -m tools.windows.build

# Needs Wine too. Builds the zip, then tests it.
test-windows: .venv/has-windows
	$(BIN)/python -m tools.windows.wine $(ARGS)

pictures: .venv/has-test
	$(BIN)/python -m tools.pictures
	$(BIN)/python benchmarks/report.py picture
	$(BIN)/python -m tools.lab_pictures
	$(BIN)/python -m tools.web_picture

# Needs Node 20, and CIRCUITPYTHON_UF2 naming a file from circuitpython.org.
rig: .venv/has-rig
	$(BIN)/pytest -n auto tests/rig $(ARGS)

clean:
	rm -rf .venv

EXTRAS_test := [test]
EXTRAS_windows := [test,windows]
EXTRAS_all := [test,lint,train,complexity,hardware]

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable ".$(EXTRAS_$*)"
	@touch $@ .venv/has-core $(if $(filter all,$*),.venv/has-test)

.venv/has-rig: .venv/has-test tests/rig/package.json
	cd tests/rig && npm install --no-package-lock
	$(BIN)/pip install --quiet --no-deps --constraint constraints.txt rp2040py
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed. Try: make PYTHON=python3.12" * (sys.version_info < (3, 11)) or 0)'
	$(PYTHON) -m venv .venv
