// The panel that shows a report's page beside the view. The address always says what it shows.

// The parameters that belong to the panel, and not to the view.
const PLACE = ["source", "page", "quote", "figure", "statement", "line", "at", "ocr"];
// In pixels a point. Smaller print than this can't be read, so such a page opens zoomed.
const LEGIBLE = 0.7;
const split = document.querySelector(".split");
const panel = document.getElementById("source");
const narrow = matchMedia("(max-width: 900px)");
const citations = () => [...document.querySelectorAll("main a.cite")];
const invitation = Object.assign(document.createElement("p"), {
  className: "invitation",
  textContent: "Click a sentence or a figure to see it on the report’s own page.",
});
let request = null;
let chosenZoom = null;
let opener = null;

function placeIn(address) {
  const query = new URL(address, location).searchParams;
  return new URLSearchParams(PLACE.filter((name) => query.has(name)).map((name) => [name, query.get(name)]));
}

function go(place, how = "pushState") {
  const address = new URL(location);
  PLACE.forEach((name) => address.searchParams.delete(name));
  place.forEach((value, name) => address.searchParams.set(name, value));
  if (address.href !== location.href) history[how](null, "", address);
  return show();
}

async function fetchPanel(place, signal) {
  const answer = await fetch(`${split.dataset.source}?${place}`, { signal });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!answer.ok) throw new Error((page.getElementById("message") ?? page.body).textContent);
  return [...page.body.childNodes];
}

async function load(place) {
  const { signal } = (request = new AbortController());
  panel.ariaBusy = "true";
  const content = await fetchPanel(place, signal).catch((error) => failure(error));
  if (signal.aborted) return;
  const focused = panel.contains(document.activeElement) && document.activeElement.id;
  panel.replaceChildren(...content);
  panel.ariaBusy = "false";
  arrange(place);
  if (focused) (document.getElementById(focused) ?? panel.querySelector(".paper"))?.focus();
}

function failure(error) {
  const cause = error instanceof TypeError ? "The server does not answer. Is pragsum serve running?" : error.message;
  const close = Object.assign(document.createElement("button"), { id: "close", textContent: "Close" });
  return [Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: cause }), close];
}

async function show() {
  request?.abort();
  const place = placeIn(location);
  markCurrent(place);
  if (place.has("source")) return load(place);
  panel.replaceChildren(invitation);
  if (panel.dataset.opening && !narrow.matches) await load(placeIn(panel.dataset.opening));
}

function markCurrent(place) {
  split.classList.toggle("open", place.has("source"));
  // On a narrow screen the panel covers the rest, which the keyboard must then not reach.
  for (const covered of document.querySelectorAll("main, .site")) covered.inert = narrow.matches && place.has("source");
  const leading = citations().filter((link) => String(placeIn(link.href)) === String(place));
  opener = leading.includes(opener) ? opener : (leading[0] ?? opener);
  for (const link of citations()) link.ariaCurrent = link === opener && leading.length ? "true" : null;
}

function arrange(place) {
  const sheet = panel.querySelector(".sheet");
  const points = sheet?.style.getPropertyValue("--points");
  const isSmall = sheet && panel.querySelector("mark") && !narrow.matches && panel.clientWidth / points < LEGIBLE;
  zoom(chosenZoom ?? Boolean(isSmall));
  if (!split.classList.contains("open")) {
    panel.querySelector("#close")?.remove();
    panel.querySelector(".paper")?.before(invitation);
  } else if (narrow.matches) panel.querySelector("#close")?.focus();
  if (panel.querySelector("#ocr")) load(new URLSearchParams([...place, ["ocr", "1"]]));
}

function zoom(isOn) {
  panel.classList.toggle("zoomed", isOn);
  panel.querySelector("#zoom")?.setAttribute("aria-pressed", isOn);
  panel.querySelector("mark")?.scrollIntoView({ block: "center", inline: "center" });
}

function open(link, how) {
  opener = link;
  link.focus();
  go(placeIn(link.href), how);
}

async function close() {
  await go(new URLSearchParams());
  opener?.focus();
}

function onClick(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { target } = event;
  const citation = target.closest("a.cite") ?? target.closest(".line, .figures tr")?.querySelector("a.cite");
  const step = target.closest("a[data-step]");
  if (citation) open(citation);
  else if (step) go(placeIn(step.href));
  else if (target.closest("#close")) close();
  else if (target.closest("#zoom, .sheet")) zoom((chosenZoom = !panel.classList.contains("zoomed")));
  else return;
  event.preventDefault();
}

function turnToPage(event) {
  event.preventDefault();
  go(new URLSearchParams(new FormData(event.target)));
}

function onKey(event) {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && split.classList.contains("open")) close();
  const direction = { j: 1, k: -1 }[event.key];
  if (!direction) return;
  const links = citations();
  const at = links.indexOf(opener);
  const next = links[at < 0 ? 0 : at + direction];
  if (next) open(next, at < 0 ? "pushState" : "replaceState");
}

if (split) {
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onKey);
  panel.addEventListener("submit", turnToPage);
  window.addEventListener("popstate", show);
  narrow.onchange = () => markCurrent(placeIn(location));
  if (split.classList.contains("open")) {
    markCurrent(placeIn(location));
    document.querySelector("main [aria-current].cite")?.scrollIntoView({ block: "nearest" });
    arrange(placeIn(location));
  } else show();
}
