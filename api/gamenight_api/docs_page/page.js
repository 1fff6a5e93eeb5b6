// Swagger UI, with a memory of the tokens and ids that replies have given.

const caller = document.getElementById("caller");
// The latest real value for each path parameter's example.
const latest = {};

const ui = SwaggerUIBundle({
  url: "api/v1/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  tryItOutEnabled: true,
  displayOperationId: true,
  validatorUrl: null,
  requestInterceptor: withRealIds,
  responseInterceptor: remember,
});

caller.addEventListener("change", authorize);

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
  const { token, session, player, night, deck, id, status } = response.body ?? {};
  if (!response.ok) return response;
  if (session) Object.assign(latest, { session_id: session.id, code: session.code });
  if (status === "lobby") latest.session_id = id;
  if (!token) return response;
  if (night) latest.night_id = night.id;
  if (deck) latest.deck_id = deck.id;
  const owned = night ?? deck;
  let holder = "the reseated player";
  if (player) holder = `${player.name} (${player.id})`;
  else if (session) holder = `the host of ${session.code}`;
  else if (owned) holder = `the owner of ${owned.name}`;
  caller.add(new Option(holder, token));
  return response;
}
