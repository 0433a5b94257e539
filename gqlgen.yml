schema:
  - graph/*.graphqls

exec:
  layout: follow-schema
  dir: graph
  package: graph
  filename_template: "{name}.generated.go"

model:
  filename: graph/models.generated.go
  package: graph

# There is no resolver section: resolvers/ is written by hand, and the compiler checks it.

omit_getters: true
omit_complexity: true
omit_root_models: true
omit_resolver_fields: true
omit_enum_json_marshalers: true
omit_gqlgen_version_in_file_notice: true
skip_mod_tidy: true
skip_validation: true

# Only fields with arguments get a resolver, and with it a goroutine. All others are filled in when
# their object is built. Key is the object's number in the database.
models:
  ID:
    model: github.com/99designs/gqlgen/graphql.ID
  String:
    model: github.com/renao-social/renao/graph/scalar.String
  Int:
    model: github.com/renao-social/renao/graph/scalar.Int
  Float:
    model: github.com/renao-social/renao/graph/scalar.Float
  Amount:
    model: github.com/renao-social/renao/graph/scalar.Amount
  Date:
    model: github.com/renao-social/renao/graph/scalar.Date
  DateTime:
    model: github.com/renao-social/renao/graph/scalar.DateTime

  Viewer:
    extraFields:
      Key: { type: int64 }
      UnreadByKind: { type: "[]int64", description: "In the order of notification.Kinds." }
    fields:
      likedPosts: { resolver: true }
      bookmarks: { resolver: true }
      feed: { resolver: true }
      blockedUsers: { resolver: true }
      sessions: { resolver: true }
      voucherOrders: { resolver: true }
      checkInDays: { resolver: true }
      conversations: { resolver: true }
      notifications: { resolver: true }
      unreadNotificationCount: { resolver: true }
  User:
    extraFields: &key
      Key: { type: int64 }
    fields:
      posts: { resolver: true }
      followers: { resolver: true }
      following: { resolver: true }
      commonFollowing: { resolver: true }
  Post:
    extraFields: *key
    fields:
      likers: { resolver: true }
      followers: { resolver: true }
      comments: { resolver: true }
  Comment:
    extraFields: *key
    fields:
      likers: { resolver: true }
      replies: { resolver: true }
  Conversation:
    extraFields: *key
    fields:
      messages: { resolver: true }
  Wallet:
    extraFields: *key
    fields:
      entries: { resolver: true }
  RedPacket:
    extraFields: *key
    fields:
      claims: { resolver: true }
  Place:
    extraFields: *key
    fields:
      reviews: { resolver: true }
      vouchers: { resolver: true }

  # Here null and left out mean different things.
  UpdateProfileInput:
    fields:
      avatarUrl: { omittable: true }
      avatarImageId: { omittable: true }
  UpdatePostInput:
    fields:
      title: { omittable: true }
