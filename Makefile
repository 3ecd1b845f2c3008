# Go and make are enough for serve, build and test. The tests say what they skip for want of another tool.
# make lint also needs golangci-lint and npm, and make bench needs Chromium and npm.

PORT ?= 8080
GOLANGCI_LINT ?= golangci-lint
WASM = GOOS=js GOARCH=wasm

.PHONY: serve build test test-core test-wasm test-browser lint lint-native lint-wasm lint-scripts bench

serve:
	go run ./cmd/build -serve -port $(PORT)

build:
	go run ./cmd/build

test: test-core test-wasm test-browser

# Only with -v does go test say what it skips. Of the rest that -v adds, only a failure is worth reading.
test-core:
	@if out=$$(go test -v ./core/... ./cmd/...); then \
		printf '%s\n' "$$out" | grep '^ok'; printf '%s\n' "$$out" | grep -B1 -e '--- SKIP' || true; \
	else \
		printf '%s\n' "$$out" | grep -Ev '^ *(=== |--- PASS|PASS$$)'; exit 1; \
	fi

# A small environment, because Go's wasm has room for only 8 kB of it.
test-wasm:
	@if command -v node >/dev/null || [ -n "$$CI" ]; then \
		set -x; $(WASM) go test -exec "env -i CI=$$CI $$(command -v node) --stack-size=8192 $$(go env GOROOT)/lib/wasm/wasm_exec_node.js" ./core/...; \
	else \
		echo "SKIP: core's tests under js/wasm need Node.js"; \
	fi

test-browser:
	go test -count=1 -timeout 20m -v ./app/e2e

lint: lint-native lint-wasm lint-scripts

lint-native:
	go vet ./...
	$(GOLANGCI_LINT) run ./...

lint-wasm:
	$(WASM) go vet ./app/... ./core/...
	$(WASM) $(GOLANGCI_LINT) run ./app/... ./core/...

lint-scripts: node_modules
	npm run --silent lint

bench: node_modules
	go run ./app/bench
	go test -run NONE -bench Solve ./core/study

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
