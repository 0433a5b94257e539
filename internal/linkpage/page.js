const acts = new Map([
  ["activate", { mutation: "activateEmail", input: "ActivateEmailInput", done: "Your address is confirmed." }],
  ["reset", { mutation: "resetPassword", input: "ResetPasswordInput", fields: "token", done: "Your password is set. Sign in with it." }],
]);
const status = document.querySelector("[role=status]");
const [name, token] = location.hash.slice(1).split("=");
const act = acts.get(name);

/** @type {(query: string, input?: object, bearer?: string) => Promise<any>} */
async function call(query, input, bearer = "") {
  const headers = { "Content-Type": "application/json", Authorization: bearer };
  const { data, errors } = await (await fetch("graphql", { method: "POST", headers, body: JSON.stringify({ query, variables: { input } }) })).json();
  const [refusal] = errors ?? data.payload.userErrors;
  if (refusal) throw new Error(refusal.message);
  return data.payload;
}

/** @param {SubmitEvent} event */
async function submit(event) {
  event.preventDefault();
  const form = event.target;
  event.submitter.disabled = true;
  try {
    const query = `mutation ($input: ${act.input}!) { payload: ${act.mutation}(input: $input) { ${act.fields ?? ""} userErrors { message } } }`;
    const payload = await call(query, { ...Object.fromEntries(new FormData(form)), token });
    form.hidden = true;
    status.textContent = act.done;
    // This page has no use for the session that a reset starts.
    if (payload.token) call("mutation { payload: logout { userErrors { message } } }", {}, `Bearer ${payload.token}`);
  } catch (error) {
    status.textContent = error.message;
    event.submitter.disabled = false;
  }
}

addEventListener("hashchange", () => location.reload());
if (act && token) {
  document.forms[name].hidden = false;
  document.forms[name].addEventListener("submit", submit);
} else {
  status.textContent = "This link is incomplete. Copy all of it from the mail.";
}
