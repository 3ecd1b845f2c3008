# Go and make are enough for serve, build and test. The tests say what they skip for want of another tool.

PORT ?= 8080
GOLANGCI_LINT ?= golangci-lint
WASM = GOOS=js GOARCH=wasm

.PHONY: serve build test test-core test-wasm test-browser lint bench

serve:
	go run ./cmd/build -serve -port $(PORT)

build:
	go run ./cmd/build

test: test-core test-wasm test-browser

test-core:
	go test ./core/... ./cmd/...

# A small environment, because Go's wasm has room for only 8 kB of it.
test-wasm:
	@if command -v node >/dev/null || [ -n "$$CI" ]; then \
		set -x; $(WASM) go test -exec "env -i CI=$$CI $$(command -v node) --stack-size=8192 $$(go env GOROOT)/lib/wasm/wasm_exec_node.js" ./core/...; \
	else \
		echo "SKIP: core's tests under js/wasm need Node.js"; \
	fi

test-browser:
	go test -count=1 -timeout 20m -v ./app/e2e

lint: node_modules
	go vet ./...
	$(WASM) go vet ./app/... ./core/...
	$(GOLANGCI_LINT) run ./...
	$(WASM) $(GOLANGCI_LINT) run ./app/... ./core/...
	npm run --silent lint

bench: node_modules
	go run ./app/bench

node_modules: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
