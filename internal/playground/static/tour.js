// What one step of the tour hands to the next: the token and the newest post's id.
// It lasts as long as the browser tab, so no token is left behind on a shared computer.
import { createStore } from "./store.js";
import { post } from "./transport.js";

const key = "renao:tour";

export const tour = createStore(
  { token: null, username: null, postId: null, filled: {}, ...JSON.parse(sessionStorage.getItem(key)), hint: null },
  (state) => sessionStorage.setItem(key, JSON.stringify(state)),
);

export const forgetToken = (hint = null) => tour.set({ token: null, username: null, hint });

export const hasAuthorization = (headers) => Object.keys(headers ?? {}).some((name) => /^authorization$/i.test(name));

export function withToken(headers) {
  const { token } = tour.get();
  return token && !hasAuthorization(headers) ? { ...headers, Authorization: `Bearer ${token}` } : headers;
}

export const isUnauthenticated = (result) => result.errors?.some((error) => error.extensions?.code === "UNAUTHENTICATED");

// A token that the server no longer knows would fail even the operations that need none.
export async function dropStaleToken() {
  const { token } = tour.get();
  if (!token) return;
  const result = await post({ query: "{ viewer { id } }" }, withToken()).catch(() => ({}));
  if (isUnauthenticated(result) && tour.get().token === token) {
    forgetToken("The server no longer knows your token, so it was dropped. Run Register or Login again.");
  }
}

// Takes note of what a mutation's root field returned.
export function learn(field, payload, headers) {
  const refusal = payload.userErrors?.[0]?.code;
  if ((field === "register" || field === "login") && payload.token) {
    tour.set({ token: payload.token, username: payload.user?.username });
  } else if (field === "register" && refusal === "TAKEN") {
    tour.set({ hint: "That name is taken. Change it under Variables, or use the Login tab if it is yours." });
  } else if (field === "logout" && !hasAuthorization(headers)) {
    forgetToken();
  } else if (field === "createPost" && payload.post?.id) {
    tour.set({ postId: payload.post.id });
  } else if ((field === "like" || field === "unlike") && refusal === "NOT_FOUND") {
    tour.set({ hint: "That id names no post. Run CreatePost to get one." });
  }
}
