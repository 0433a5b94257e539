// Generated from Renao's schema by `make generate`. It is both TypeScript and JavaScript.
import { relayStylePagination } from "@apollo/client/utilities";

export const possibleTypes = {
  Followable: ["Post", "Tag", "User"],
  Likeable: ["Comment", "Post"],
  Node: ["Comment", "Conversation", "Message", "Notification", "Place", "Post", "RedPacket", "Report", "Tag", "User", "Voucher", "VoucherOrder", "Wallet"],
};

export const typePolicies = {
  Comment: {
    fields: {
      replies: relayStylePagination(),
      likers: relayStylePagination(["order"]),
    },
  },
  Complaint: { merge: true },
  Conversation: {
    fields: {
      messages: relayStylePagination(),
    },
  },
  LedgerTotals: { merge: true },
  Place: {
    fields: {
      reviews: relayStylePagination(),
      vouchers: relayStylePagination(["onSale"]),
    },
  },
  Post: {
    fields: {
      comments: relayStylePagination(["order"]),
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
      users: relayStylePagination(["role", "isSuspended"]),
      places: relayStylePagination(["category", "name"]),
      nearbyPlaces: relayStylePagination(["latitude", "longitude", "radiusMeters", "category"]),
      posts: relayStylePagination(["order"]),
      reports: relayStylePagination(["status"]),
      searchPosts: relayStylePagination(["query", "order"]),
      ledgerEntries: relayStylePagination(["from", "to", "kind"]),
    },
  },
  Reaction: {
    fields: {
      users: relayStylePagination(),
    },
  },
  RedPacket: {
    fields: {
      claims: relayStylePagination(),
    },
  },
  Relationship: { merge: true },
  Site: { merge: true },
  Tag: {
    fields: {
      posts: relayStylePagination(),
      followers: relayStylePagination(),
    },
  },
  TextFragment: { merge: true },
  TextPart: { merge: true },
  Traffic: { merge: true },
  TrafficDay: { merge: true },
  User: {
    fields: {
      comments: relayStylePagination(),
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
      followedPosts: relayStylePagination(),
      likedPosts: relayStylePagination(),
      conversations: relayStylePagination(),
      mutedUsers: relayStylePagination(),
      notifications: relayStylePagination(["kind"]),
      sessions: relayStylePagination(),
      followRequests: relayStylePagination(),
      voucherOrders: relayStylePagination(),
    },
  },
  Voucher: {
    fields: {
      orders: relayStylePagination(),
    },
  },
  Wallet: {
    fields: {
      entries: relayStylePagination(),
    },
  },
};
