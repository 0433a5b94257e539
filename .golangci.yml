version: "2"

run:
  build-tags: [slow]

linters:
  default: standard
  enable: [depguard, errorlint, nolintlint, unconvert]
  settings:
    depguard:
      # Imports run one way; docs/architecture.md draws it.
      rules:
        resolvers:
          files: ["**/resolvers/*.go", "**/dataloaders/*.go", "!$test"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in a store }
            - { pkg: github.com/redis/go-redis, desc: Redis commands belong in a store }
            - { pkg: github.com/renao-social/renao/internal/api, desc: the API imports the resolvers' parts }
        storage:
          files: ["**/storage/**", "!$test"]
          deny:
            - { pkg: github.com/99designs/gqlgen, desc: stores know nothing of GraphQL }
            - { pkg: github.com/renao-social/renao/graph, desc: stores know nothing of GraphQL }
            - { pkg: github.com/renao-social/renao/internal, desc: the wiring imports the stores }
        # Each tier of features may import only the tiers after it.
        top:
          files: ["**/storage/{account,feed,notification,search,hot,traffic,importer}/*.go", "!$test"]
          deny:
            - &account { pkg: github.com/renao-social/renao/storage/account, desc: not a lower tier }
            - &feed { pkg: github.com/renao-social/renao/storage/feed, desc: not a lower tier }
            - &notification { pkg: github.com/renao-social/renao/storage/notification, desc: not a lower tier }
        comment-message:
          files: ["**/storage/{comment,message}/*.go", "!$test"]
          deny:
            - *account
            - *feed
            - *notification
            - &comment { pkg: github.com/renao-social/renao/storage/comment, desc: not a lower tier }
            - &message { pkg: github.com/renao-social/renao/storage/message, desc: not a lower tier }
        post-redpacket:
          files: ["**/storage/{post,redpacket,voucher}/*.go", "!$test"]
          deny: [*account, *feed, *notification, *comment, *message,
            &post { pkg: github.com/renao-social/renao/storage/post, desc: not a lower tier },
            &redpacket { pkg: github.com/renao-social/renao/storage/redpacket, desc: not a lower tier }]
        like-wallet-words:
          files: ["**/storage/{like,wallet,words,roster,moderation,image,place,checkin,rush,access}/*.go", "!$test"]
          deny: [*account, *feed, *notification, *comment, *message, *post, *redpacket,
            &like { pkg: github.com/renao-social/renao/storage/like, desc: not a lower tier },
            &wallet { pkg: github.com/renao-social/renao/storage/wallet, desc: not a lower tier },
            &words { pkg: github.com/renao-social/renao/storage/words, desc: not a lower tier }]
        follow:
          files: ["**/storage/{follow,block,user,session,captcha,once,courier,picture}/*.go", "!$test"]
          deny: [*account, *feed, *notification, *comment, *message, *post, *redpacket, *like, *wallet, *words,
            { pkg: github.com/renao-social/renao/storage/image, desc: not a lower tier },
            { pkg: github.com/renao-social/renao/storage/access, desc: not a lower tier },
            { pkg: github.com/renao-social/renao/storage/follow, desc: not a lower tier }]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/renao-social/renao]
