# scripts/tools installs what is missing, partly into .tools/bin.
export PATH := $(CURDIR)/.tools/bin:$(PATH)

# Each parallel test holds its own connections, so their number is bounded whatever the machine.
GO_TEST := go test -count=1 -parallel=4

.PHONY: test test-slow test-all lint generate

test: ## The Go tests, against real PostgreSQL and Redis, with the race detector.
	scripts/tools postgres redis
	$(GO_TEST) -race ./...

test-slow: ## Real processes, outside clients and a browser.
	scripts/tools postgres redis node chromium
	$(GO_TEST) -tags=slow -p=1 -timeout=25m ./internal/slow/...

test-all: test test-slow

lint:
	scripts/tools lint
	go vet -tags=slow ./...
	golangci-lint run

generate: ## After a change to graph/*.graphqls or gqlgen.yml.
	go tool gqlgen generate
	go run . schema > graph/schema.graphql
