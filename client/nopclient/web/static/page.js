// The page's link to the door: it sends intents, and shows the regions of HTML that come back.
// Every rule, default and sentence is the door's.

// With this file's edition, or a browser would keep the old ones for a day after an upgrade.
const [{ announceTurn, restartClocks, showClocks, unlockSound, welcome }, { morph }] = await Promise.all(
  ["effects", "morph"].map((name) => import(`./${name}.js${new URL(import.meta.url).search}`)),
);

const REFUSED = 4000;
const ANSWER_MS = 3000;
const PROBE_MS = 10000;
const LONGEST_RETRY_MS = 2000;

const root = document.documentElement;
const app = document.getElementById("app");
const offline = document.getElementById("offline");
const prefersLight = matchMedia("(prefers-color-scheme: light)");
const regions = new Map();

let socket, answerTimer, retryTimer, settleTimer;
let retryMs = 100;
let facts = {};
let resendDue = false;
let settled = true;
let goingBack = false;
let lastOutsideDialog = "";
let lostDraft = "";
let unanswered;

// The connection

function connect() {
  drop();
  const path = location.pathname.endsWith("/screen") ? "screen-ws" : "ws";
  const url = new URL(path + location.search, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = fetchMissingPictures;
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = (event) => (event.code === REFUSED ? drop() : lose());
  resendDue = true;
  awaitAnswer();
}

function drop() {
  clearTimeout(retryTimer);
  clearTimeout(answerTimer);
  answerTimer = null;
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }
}

function lose() {
  drop();
  // A line of chat that went into a dead connection is given back.
  if (unanswered) unanswered.input.value ||= unanswered.text;
  unanswered = null;
  // A server that was stopped has said so, which is more to the point than that it is gone.
  offline.hidden = retryMs < 400 || !!app.querySelector("#banner[data-planned]");
  retryTimer = setTimeout(connect, retryMs);
  retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
}

// A phone that was locked often has a dead connection, and no event to say so.
function awaitAnswer() {
  answerTimer ??= setTimeout(lose, ANSWER_MS + retryMs);
}

function send(intent) {
  if (socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(intent));
    awaitAnswer();
    return true;
  }
  return false;
}

function receive(message) {
  clearTimeout(answerTimer);
  answerTimer = unanswered = null;
  if (message.refused) {
    offline.textContent = message.refused;
    offline.hidden = false;
    return;
  }
  offline.hidden = true;
  retryMs = 100;
  const changed = Object.entries(message.regions);
  for (const [name, html] of changed) regions.set(name, html);
  if (changed.some(([, html]) => html.includes("data-left="))) restartClocks();
  if (changed.length) draw();
  resendMove();
}

// A move names its decision, so sending it again after a lost connection never doubles it.

function rememberMove(intent) {
  try {
    if (intent[0] === "play") sessionStorage.move = JSON.stringify(intent);
    else sessionStorage.removeItem("move");
  } catch {
    // Storage may be switched off. The player then sees that it is still their turn.
  }
}

function resendMove() {
  const offered = JSON.parse(document.getElementById("go")?.dataset.do ?? "[]");
  if (!resendDue || !offered.length) return;
  resendDue = false;
  try {
    const move = JSON.parse(sessionStorage.move ?? "[]");
    if (move[1] === facts.turn) send(move);
  } catch {
    // As above.
  }
}

// Drawing

function whole(name) {
  return regions.get(name).replace(/<!--#([\w-]+)-->/g, (_comment, inner) => whole(inner));
}

function draw() {
  const next = document.createElement("template");
  next.innerHTML = whole("app");
  const focused = document.activeElement;
  const following = [...app.querySelectorAll("[data-follow]")].filter(
    (list) => list.scrollHeight - list.scrollTop - list.clientHeight < 40,
  );
  const [draft, lifted] = [document.getElementById("say-text"), liftedCard()];
  const added = morph(app, next.content);
  keepDraft(draft);
  takeFacts(document.getElementById("facts"));
  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  for (const list of following) list.scrollTop = list.scrollHeight;
  for (const node of added) welcome(node);
  if (!hasFocus() && (focused !== document.body || added.length)) refocus(focused);
  if (liftedCard() !== lifted) liftedCard()?.scrollIntoView({ block: "nearest", inline: "nearest" });
  showSettling();
  showClocks();
}

// A browser never asks again for a picture that it failed to get.
function fetchMissingPictures() {
  for (const picture of document.images) {
    if (picture.complete && !picture.naturalWidth) picture.setAttribute("src", picture.getAttribute("src"));
  }
}

function liftedCard() {
  return app.querySelector('.hand [aria-pressed="true"]');
}

// While a new door lets the guest in again, the page has no chat.
function keepDraft(before) {
  const input = document.getElementById("say-text");
  if (before && !input) lostDraft = before.value;
  if (input && !before) input.value = lostDraft;
}

function takeFacts(element) {
  const before = facts;
  facts = { ...element.dataset };
  document.title = facts.title;
  root.lang = element.lang;
  Object.assign(root.dataset, { screen: facts.screen, motion: facts.motion });
  applyTheme();
  if (facts.screen !== before.screen) settle();
  if (facts.bell && facts.call && facts.call !== before.call) announceTurn();
  if (facts.turn && facts.turn !== before.turn) {
    settle();
    if (facts.bell && !before.turn) announceTurn();
  }
  followInHistory();
}

// Whatever lies over the screen has one entry in the history, so that Back closes it.
function followInHistory() {
  // Going back takes a moment, and a second step would leave the page.
  if (goingBack) return;
  // A table's link has done its work, and a reload must not follow it again.
  if (facts.in && location.search) history.replaceState(history.state, "", location.pathname);
  if (facts.layer && !history.state?.layer) history.pushState({ layer: true }, "");
  goingBack = Boolean(!facts.layer && history.state?.layer);
  if (goingBack) history.back();
}

function applyTheme() {
  root.dataset.theme = facts.theme || (prefersLight.matches ? "light" : "dark");
}

function hasFocus() {
  return document.activeElement !== document.body && document.activeElement.getClientRects().length > 0;
}

function refocus(lost) {
  const named = (id) => document.getElementById(id);
  const places = [
    app.contains(lost) ? lost : named(lost.id),
    ...["dialog [autofocus]", "dialog h2", "[autofocus]"].map((place) => app.querySelector(place)),
    ...[lastOutsideDialog, "go"].map(named),
    app.querySelector("h1"),
  ];
  for (const place of places) if (!hasFocus()) place?.focus({ preventScroll: true });
}

// The main button takes no tap that was meant for what it said a moment ago. Nor does Rematch,
// which comes up in its place.

function settle() {
  settled = false;
  clearTimeout(settleTimer);
  settleTimer = setTimeout(endSettling, 1000 * facts.tap);
  showSettling();
}

function endSettling() {
  settled = true;
  showSettling();
}

function showSettling() {
  document.querySelector("#go[data-do], #act-again")?.setAttribute("aria-disabled", !settled);
}

// Input

function intentOf(element, ...more) {
  return [...JSON.parse(element.dataset.do), ...more];
}

// A page on plain HTTP has no navigator.clipboard. If this fails too, the text stays selected.
function copyText(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

app.addEventListener("click", (event) => {
  unlockSound();
  if (event.target.matches("button.copy")) copyText(event.target);
  if (event.target.matches("dialog")) send(["back"]);
  const button = event.target.closest("button[data-do]");
  if (!button || button.getAttribute("aria-disabled") === "true") return;
  const intent = intentOf(button);
  // Opening the menu or the chat is no change of mind.
  if (!button.closest("header, aside, dialog")) rememberMove(intent);
  send(intent);
  if (button.id === "go") settle();
  else endSettling();
});

app.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const inputs = [...form.querySelectorAll("input")];
  const typed = inputs.map((input) => input.value.toWellFormed?.() ?? input.value);
  if (send(intentOf(form, ...typed)) && "clear" in form.dataset) {
    unanswered = { input: inputs[0], text: typed[0] };
    form.reset();
  }
});

app.addEventListener("change", ({ target }) => {
  if (target.dataset.do) send(intentOf(target, target.selectedIndex ?? target.valueAsNumber));
});

app.addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) lastOutsideDialog = target.id;
});

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape" && !event.isComposing) {
    event.preventDefault();
    if (!event.repeat) send(["back"]);
  }
});

// Android's Back closes a dialog by itself.
app.addEventListener("close", ({ target }) => target.isConnected && send(["back"]), true);
addEventListener("popstate", () => {
  const pressed = !goingBack && facts.layer && !history.state?.layer;
  goingBack = false;
  if (pressed) send(["back"]);
  else followInHistory();
});
addEventListener("pagehide", drop);
addEventListener("pageshow", (event) => event.persisted && connect());
for (const name of ["online", "offline", "resume", "visibilitychange"]) addEventListener(name, () => send([]), true);
prefersLight.addEventListener("change", applyTheme);
setInterval(() => send([]), PROBE_MS);
setInterval(showClocks, 250);

applyTheme();
connect();
