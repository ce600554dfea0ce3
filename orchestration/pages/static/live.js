// Keeps the parts marked data-live as the server has them: after a filter, and as reports land.

const POLL_MS = 4000;
const filters = document.getElementById("filters");
// Each part as the server last sent it, since the reader may have opened or closed things in it.
const sent = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
let latest = 0;

async function refresh() {
  const turn = ++latest;
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (turn !== latest) return;
  for (const [id, before] of sent) {
    const fresh = page.getElementById(id);
    if (!fresh || fresh.innerHTML === before) continue;
    sent.set(id, fresh.innerHTML);
    replace(document.getElementById(id), fresh);
  }
}

function replace(part, fresh) {
  const focused = part.contains(document.activeElement) && document.activeElement;
  for (const details of part.querySelectorAll("details")) fresh.querySelector(`#${details.id}`)?.toggleAttribute("open", details.open);
  part.replaceChildren(...fresh.childNodes);
  const isSame = (link) => (focused.id ? link.id === focused.id : link.href === focused.href);
  if (focused) [...part.querySelectorAll("a")].find(isSame)?.focus({ preventScroll: true });
}

function go(address, how) {
  history[how](null, "", address);
  refresh();
}

function filter(event) {
  event.preventDefault();
  const query = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  go(query.size ? `?${query}` : location.pathname, event.target.matches("select") ? "pushState" : "replaceState");
}

function fillFilters() {
  const query = new URLSearchParams(location.search);
  for (const field of filters.elements) field.value = query.get(field.name) ?? "";
  refresh();
}

if (filters) {
  filters.oninput = filters.onsubmit = filter;
  window.addEventListener("popstate", fillFilters);
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-refines]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.href, "pushState");
  });
}
if (sent.size) setInterval(() => document.hidden || refresh(), POLL_MS);
