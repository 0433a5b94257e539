// The two ways to reach the server.
const endpoint = new URL("/graphql", location.href).href;

export async function post(request, extraHeaders) {
  const headers = new Headers(extraHeaders);
  if (!headers.has("Content-Type")) headers.set("Content-Type", "application/json");
  const response = await fetch(endpoint, { method: "POST", headers, body: JSON.stringify(request) });
  return response.json();
}

// Runs one operation over graphql-transport-ws, and returns a function that ends it.
// GraphiQL's own client would meet a stale token with half a minute of silent retries.
export function subscribe(request, headers, { next, end }) {
  const socket = new WebSocket(endpoint.replace(/^http/, "ws"), "graphql-transport-ws");
  const send = (message) => socket.send(JSON.stringify(message));
  const finish = (errors) => {
    socket.onmessage = socket.onclose = null;
    socket.close(1000);
    end(errors);
  };
  socket.onopen = () => send({ type: "connection_init", payload: headers });
  socket.onclose = ({ code, reason }) => finish([{ message: `The socket closed with code ${code}. ${reason}`.trim() }]);
  socket.onmessage = ({ data }) => {
    const { type, payload } = JSON.parse(data);
    if (type === "connection_ack") send({ type: "subscribe", id: "1", payload: request });
    if (type === "ping") send({ type: "pong" });
    if (type === "next") next(payload);
    if (type === "error") finish(payload);
    if (type === "complete") finish();
  };
  return () => finish();
}
