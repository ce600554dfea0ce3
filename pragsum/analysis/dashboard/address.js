// What the reader has chosen lives in the address, so that Back, a reload and a link all agree.
// A choice that is not on offer, such as a metric that a language lacks, is kept for when it is.

const wanted = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

function choose(choices, { isStep = true } = {}) {
  const address = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(choices)) value ? address.set(name, value) : address.delete(name);
  history[isStep ? "pushState" : "replaceState"](null, "", `#${address}`);
}

// Each option is a value and its label.
function offer(id, options, ...preferred) {
  const values = options.map(([value]) => value);
  byId(id).replaceChildren(...options.map(([value, label]) => new Option(label ?? value, value)));
  byId(id).value = [wanted(id), ...preferred, values[0]].find((value) => values.includes(value));
}
