version: "2"

run:
  build-tags: [slow]

linters:
  default: standard
  enable: [depguard, errorlint, nolintlint, unconvert]
  settings:
    depguard:
      # Imports only go down; docs/architecture.md draws it. Each folder has one rule, so a new package needs none.
      rules:
        resolvers:
          files: ["**/resolvers/*.go", "**/dataloaders/*.go", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in a store }
            - { pkg: github.com/redis/go-redis, desc: Redis commands belong in a store }
            - { pkg: github.com/renao-social/renao/internal/httpapi, desc: the API imports the resolvers' parts }
        drivers:
          files: [$all, "!**/internal/cli/*.go", "!$test"]
          deny:
            - { pkg: github.com/renao-social/renao/internal/blob/s3, desc: only the command line opens a driver }
            - { pkg: github.com/renao-social/renao/internal/deliver/kafka, desc: only the command line opens a driver }
        workflow:
          files: ["**/storage/workflow/**", "!$test"]
          list-mode: lax
          deny: &project
            - { pkg: github.com/renao-social/renao, desc: not below this folder }
            - { pkg: github.com/99designs/gqlgen, desc: stores know nothing of GraphQL }
          allow:
            - github.com/renao-social/renao/storage/workflow
            - github.com/renao-social/renao/storage/derived
            - github.com/renao-social/renao/storage/commerce
            - github.com/renao-social/renao/storage/content
            - github.com/renao-social/renao/storage/social
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
        derived:
          files: ["**/storage/derived/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/derived
            - github.com/renao-social/renao/storage/commerce
            - github.com/renao-social/renao/storage/content
            - github.com/renao-social/renao/storage/social
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
        commerce:
          files: ["**/storage/commerce/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/commerce
            - github.com/renao-social/renao/storage/content
            - github.com/renao-social/renao/storage/social
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
        content:
          files: ["**/storage/content/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/content
            - github.com/renao-social/renao/storage/social
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
            - github.com/renao-social/renao/internal/blob$
        social:
          files: ["**/storage/social/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/social
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
        identity:
          files: ["**/storage/identity/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/identity
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
        core:
          files: ["**/storage/core/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/storage/core
            - github.com/renao-social/renao/internal/lib
            - github.com/renao-social/renao/migrations
        lib:
          files: ["**/internal/lib/**", "!$test"]
          list-mode: lax
          deny: *project
          allow:
            - github.com/renao-social/renao/internal/lib

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/renao-social/renao]
