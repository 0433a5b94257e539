# scripts/tools installs what is missing, partly into .tools/bin.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

# Each parallel test holds its own connections, so their number is bounded whatever the machine.
# `make lint` runs all of vet, and a part of it here would read every dependency again.
GO_TEST := go test -count=1 -parallel=4 -vet=off -timeout=25m

# Checks build without debug data, and without inlining where go-redis's types make it costly, which halves the time.
QUICK := -gcflags=all=-dwarf=false '-toolexec=env GOGC=400' \
	$(foreach packages,github.com/renao-social/... github.com/redis/... github.com/aws/... github.com/twmb/...,'-gcflags=$(packages)=-dwarf=false -l')
test test-slow test-web lint generate baseline: export GOFLAGS := $(shell go env GOFLAGS) $(QUICK)

# Hashing passwords under the race detector would take a third of the time. Only packages without locks or atomics may be
# listed: the linker may pick their copy of a generic function for all, and the detector then reports races that are none.
UNWATCHED := $(foreach packages,crypto/internal/fips140/sha256 crypto/internal/fips140/hmac crypto/pbkdf2 golang.org/x/crypto/argon2 \
	golang.org/x/crypto/blake2b,'-gcflags=$(packages)=-dwarf=false -race=false')

.PHONY: test test-slow test-web test-all lint generate check-generated baseline bench chaos fuzz dist

test: ## The Go tests, against real PostgreSQL and Redis, with the race detector.
	scripts/tools postgres redis
	$(GO_TEST) -race $(UNWATCHED) ./...

test-slow: ## Real processes, outside clients and servers, and a browser.
	scripts/tools postgres redis node chromium mailpit seaweedfs opensearch
	$(GO_TEST) -tags=slow -p=1 ./internal/test/e2e/... ./storage/derived/search ./bench
	TEST_ON_REDIS_CLUSTER=1 $(GO_TEST) ./resolvers

test-web: web/node_modules ## The app in Chromium, and the client guide.
	scripts/tools postgres redis chromium
	go build -o .tools/renao .
	cd web && RENAO=../.tools/renao npm test

test-all: test test-slow test-web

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
	for package in ./internal/publicid ./graph/scalar ./storage/workflow/importer ./internal/lib/imaging ./storage/derived/search; do \
		for target in $$(go test $$package -list '^Fuzz' | grep '^Fuzz'); do \
			go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime 10s || exit 1; \
		done; \
	done

dist: ## Archives for Linux and macOS, in dist/.
	scripts/dist
