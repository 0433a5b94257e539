# scripts/tools installs what is missing, partly into .tools/bin.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

# Each parallel test holds its own connections, so their number is bounded whatever the machine.
# `make lint` runs all of vet, and a part of it here would read every dependency again.
GO_TEST := go test -count=1 -parallel=4 -vet=off -timeout=25m

# The packages that have tests without the tag `slow`. Naming no others keeps the drivers for S3 and Kafka out of
# the race build. The longest comes first, so that the others run beside it.
QUICK_PACKAGES = ./resolvers $(shell go list -e -f '{{if or .TestGoFiles .XTestGoFiles}}{{.ImportPath}}{{end}}' ./...)

# The packages that have tests with that tag. Some time their answers or fill every core, and so run alone.
SLOW_PACKAGES = $(sort $(dir $(shell grep -rl --include='*_test.go' --exclude-dir='.?*' --exclude-dir=node_modules \
	'^//go:build slow' .)))
ALONE := ./internal/test/e2e/faults/ ./internal/test/e2e/scale/ ./bench/

# Checks build without debug data, and without inlining where it is costly, which halves the time.
NOT_INLINED := github.com/renao-social/... github.com/redis/... github.com/twmb/...
QUICK := -gcflags=all=-dwarf=false '-toolexec=env GOGC=400' \
	$(foreach packages,$(NOT_INLINED),'-gcflags=$(packages)=-dwarf=false -l')
test: export GOFLAGS := $(shell go env GOFLAGS) $(QUICK)

# The test of `make dist` builds with -trimpath. With the same flag, these share its compiled packages.
test-slow test-cluster test-web lint generate baseline: export GOFLAGS := $(shell go env GOFLAGS) $(QUICK) -trimpath

# Hashing is many times slower under the race detector. Only packages without locks or atomics may be listed: the
# linker may pick their copy of a generic function for all, and the detector then reports races that are none.
HASHING := crypto/internal/fips140/sha256 crypto/internal/fips140/hmac crypto/pbkdf2 \
	golang.org/x/crypto/argon2 golang.org/x/crypto/blake2b golang.org/x/crypto/blowfish
UNWATCHED := $(foreach packages,$(HASHING),'-gcflags=$(packages)=-dwarf=false -race=false')

.PHONY: test test-slow test-cluster test-web test-all lint generate check-generated baseline bench chaos fuzz dist

test: ## The Go tests, against real PostgreSQL and Redis, with the race detector.
	scripts/tools postgres redis
	GORACE="atexit_sleep_ms=0 $$GORACE" $(GO_TEST) -race $(UNWATCHED) $(QUICK_PACKAGES)

test-slow: export TEST_BINARY := $(CURDIR)/.tools/renao
test-slow: ## Real processes, outside clients and servers, and a browser.
	scripts/tools postgres redis node chromium mailpit seaweedfs opensearch
	go build -o "$$TEST_BINARY" .
	$(GO_TEST) -tags=slow -p=2 $(filter-out $(ALONE),$(SLOW_PACKAGES))
	$(GO_TEST) -tags=slow -p=1 $(ALONE)

test-cluster: ## The API's tests again, on a Redis Cluster.
	scripts/tools postgres redis
	TEST_ON_REDIS_CLUSTER=1 $(GO_TEST) ./resolvers

test-web: web/node_modules ## The app in Chromium, and the client guide.
	scripts/tools postgres redis chromium hanfont
	go build -o .tools/renao .
	cd web && RENAO=../.tools/renao npm test

test-all: test test-slow test-cluster test-web

web/node_modules: web/package-lock.json
	scripts/tools node
	cd web && npm ci --ignore-scripts --no-audit --no-fund && touch node_modules

lint: web/node_modules
	scripts/tools lint
	go vet -tags=slow ./...
	GOGC=400 golangci-lint run
	cd web && npm run lint

generate: web/node_modules ## After a change to graph/*.graphqls, gqlgen.yml or web/src.
	go run ./graph/gen
	go run . schema > graph/schema.graphql
	cd web && npm run build

GENERATED = find graph web/dist web/src/api/policies.ts -type f | sort | xargs cksum

check-generated:
	go mod tidy -diff
	@before=$$($(GENERATED)); $(MAKE) --no-print-directory generate && \
	if [ "$$before" != "$$($(GENERATED))" ]; then \
		echo "The generated code was out of date. Commit what 'make generate' has just written."; exit 1; fi

baseline: ## Records additions to the schema, migrations and settings as released. It refuses a break.
	go test ./internal/test/compat -run Baseline -extend

bench: ## The benchmark, with the tools that it needs. ARGS=--help lists its flags.
	scripts/tools postgres redis node
	go run ./bench $(ARGS)

chaos: ## 200 rounds of faults under load. SEED=n repeats a run.
	scripts/tools postgres redis
	go test -count=1 -tags=slow -timeout=90m -v ./internal/test/e2e/faults -run TestChaos -rounds=200 $(if $(SEED),-seed=$(SEED))

fuzz: ## Each parser for ten seconds. `make test` runs only their seeds.
	for package in ./internal/publicid ./graph/scalar ./storage/workflow/importer ./internal/lib/imaging ./internal/lib/markup ./storage/derived/search; do \
		for target in $$(go test $$package -list '^Fuzz' | grep '^Fuzz'); do \
			go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime 10s || exit 1; \
		done; \
	done

dist: ## Archives for Linux and macOS, in dist/.
	scripts/dist
