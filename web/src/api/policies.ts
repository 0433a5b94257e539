// Generated from Renao's schema by `make generate`. It is both TypeScript and JavaScript.
import { relayStylePagination } from "@apollo/client/utilities";

export const possibleTypes = {
  Followable: ["Post", "User"],
  Likeable: ["Comment", "Post"],
  Node: ["Comment", "Conversation", "Message", "Notification", "Place", "Post", "RedPacket", "User", "Voucher", "VoucherOrder", "Wallet"],
};

export const typePolicies = {
  Comment: {
    fields: {
      replies: relayStylePagination(),
      likers: relayStylePagination(["order"]),
    },
  },
  Conversation: {
    fields: {
      messages: relayStylePagination(),
    },
  },
  Place: {
    fields: {
      reviews: relayStylePagination(),
      vouchers: relayStylePagination(),
    },
  },
  Post: {
    fields: {
      comments: relayStylePagination(),
      followers: relayStylePagination(),
      likers: relayStylePagination(["order"]),
    },
  },
  Query: {
    fields: {
      findUsers: relayStylePagination(["prefix"]),
      pinnedPosts: relayStylePagination(),
      featuredPosts: relayStylePagination(),
      moderationLog: relayStylePagination(),
      places: relayStylePagination(["category", "name"]),
      nearbyPlaces: relayStylePagination(["latitude", "longitude", "radiusMeters", "category"]),
      posts: relayStylePagination(["order"]),
      searchPosts: relayStylePagination(["query", "order"]),
      sensitiveWords: relayStylePagination(["allowed"]),
    },
  },
  RedPacket: {
    fields: {
      claims: relayStylePagination(),
    },
  },
  Relationship: { merge: true },
  TextFragment: { merge: true },
  Traffic: { merge: true },
  TrafficDay: { merge: true },
  User: {
    fields: {
      followers: relayStylePagination(),
      following: relayStylePagination(),
      commonFollowing: relayStylePagination(),
      posts: relayStylePagination(),
    },
  },
  Viewer: {
    fields: {
      blockedUsers: relayStylePagination(),
      bookmarks: relayStylePagination(),
      feed: relayStylePagination(),
      likedPosts: relayStylePagination(),
      conversations: relayStylePagination(),
      notifications: relayStylePagination(["kind"]),
      sessions: relayStylePagination(),
      voucherOrders: relayStylePagination(),
    },
  },
  Wallet: {
    fields: {
      entries: relayStylePagination(),
    },
  },
};
