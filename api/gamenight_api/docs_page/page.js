// Swagger UI, with a memory of the tokens and ids that replies have given.

const caller = document.getElementById("caller");
const MEMORY = `gamenight-docs ${location.pathname}`;
// `latest` has the real value for each path parameter's example, and `sessions` each code's id.
const memory = { latest: {}, sessions: {}, callers: {}, token: "", ...recalled() };
const { latest, sessions, callers } = memory;

const ui = SwaggerUIBundle({
  url: "api/v1/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  validatorUrl: null,
  requestInterceptor: withRealIds,
  responseInterceptor: remember,
  onComplete: () => memory.token && authorize(),
});

listCallers();
caller.addEventListener("change", () => {
  memory.token = caller.value;
  const { code, ...ids } = callers[caller.value]?.ids ?? {};
  Object.assign(latest, ids, code && { code, session_id: sessions[code] });
  keep();
  authorize();
});

function recalled() {
  try {
    return JSON.parse(sessionStorage.getItem(MEMORY));
  } catch {
    return null;
  }
}

function keep() {
  try {
    sessionStorage.setItem(MEMORY, JSON.stringify(memory));
  } catch {
    // With storage blocked, the page remembers until it is reloaded.
  }
}

function listCallers() {
  const known = Object.entries(callers).map(([token, { label }]) => new Option(label, token));
  caller.replaceChildren(caller.options[0], ...known);
  caller.value = memory.token;
}

function authorize() {
  if (caller.value) ui.preauthorizeApiKey("bearer", caller.value);
  else ui.authActions.logout(["bearer"]);
}

function withRealIds(request) {
  if (request.loadSpec) return request;
  const operations = Object.values(ui.specSelectors.specJson().get("paths").toJS());
  const parameters = operations.flatMap(Object.values).flatMap(({ parameters }) => parameters);
  for (const { name, example } of parameters.filter(({ name }) => latest[name])) {
    request.url = request.url.replace(`/${example}`, `/${latest[name]}`);
  }
  return request;
}

function remember(response) {
  if (!response.ok) return response;
  const body = response.body ?? {};
  const { id, code } = body.session ?? (body.status === "lobby" ? body : {});
  // A view through a watch id has no code, and its id would serve no write.
  if (code) Object.assign(latest, { code, session_id: (sessions[code] = id) });
  if (body.token) {
    callers[body.token] = holder(body, response.url);
    Object.assign(latest, callers[body.token].ids);
    listCallers();
  }
  keep();
  return response;
}

function holder({ session, player, night, deck }, url) {
  const owner = ({ name, id }) => `the owner of ${name} (…${id.slice(-4)})`;
  if (night) return { label: owner(night), ids: { night_id: night.id } };
  if (deck) return { label: owner(deck), ids: { deck_id: deck.id } };
  if (session) {
    const who = player ? `${player.name} (${player.id}) at` : "the host of";
    return { label: `${who} ${session.code}`, ids: { code: session.code } };
  }
  const [, id, seat] = url.match(/sessions\/([^/]+)\/players\/([^/]+)/);
  const code = Object.keys(sessions).find((known) => sessions[known] === id);
  return { label: `${seat}, reseated at ${code ?? id}`, ids: code ? { code } : {} };
}
