"use strict";
// The results, and small parts of the page. Users' text only ever enters it as a text node.

const byId = (id) => document.getElementById(id);
const results = JSON.parse(byId("results").textContent);
const tables = Object.fromEntries(
  Object.entries(results.tables).map(([name, { columns, rows }]) => [
    name,
    rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))),
  ]),
);
const distinct = (values) => [...new Set(values)];
const chosen = (id) => byId(id).value;
const inView = (row) => row.preset === chosen("preset") && row.language === chosen("language");
const ofMetric = (rows) => rows.filter((row) => inView(row) && row.metric === chosen("metric"));
const metricInView = () => tables.metrics.find((row) => row.metric === chosen("metric")) ?? {};
const isRanking = () => ["higher", "lower"].includes(metricInView().better);

// Okabe and Ito's colors come first, as color-blind readers can tell them apart.
const COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#7b5cc4", "#8c6d31", "#a3a800"];
const REFERENCE_COLOR = "#76828f";
const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`);
// The default methods first, then the most used, so that one on trial changes no other's color.
const mostScored = tables.scores.toSorted((a, b) => b.reports.length - a.reports.length);
const METHODS = distinct([tables.reports, mostScored, tables.leaderboard, tables.history].flat().map((row) => row.method));
const colorOf = (method) => COLORS[METHODS.indexOf(method) % COLORS.length] ?? REFERENCE_COLOR;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function colored(made, color) {
  made.style.setProperty("--color", color);
  return made;
}

// The button that had the focus is made anew, and the one in its place takes the focus over.
function refill(id, children) {
  const buttons = () => [...byId(id).querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  byId(id).replaceChildren(...children);
  buttons()[focused]?.focus({ preventScroll: true });
}

function toggle(isOn, onclick, ...children) {
  return element("button", { type: "button", ariaPressed: String(isOn), onclick }, ...children);
}

const methodLabel = (name) => colored(element("span", { className: "method" }, name), colorOf(name));
const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const count = (amount, noun) => `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;

function number(value) {
  if (value == null) return "–";
  const digits = Math.abs(value) >= 100 ? 0 : Math.abs(value) >= 10 ? 1 : 3;
  return value.toFixed(digits);
}

const interval = (row) => (row.low == null ? "–" : `${number(row.low)} to ${number(row.high)}`);

// Each column is its title, a function from a row to its cell, and "words" unless it is a number.
function tableOf(rows, columns) {
  const cells = (tag, content) =>
    columns.map((column) => element(tag, { className: column[2] ?? "" }, ...[content(column)].flat()));
  const body = rows.map((row) => element("tr", {}, ...cells("td", (column) => column[1](row))));
  const head = element("tr", {}, ...cells("th", (column) => column[0]));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

// By method: each report's score on the chosen metric, by the report's index.
function scoresInView() {
  const rows = tables.scores.filter((row) => row.metric === chosen("metric"));
  return new Map(rows.map((row) => [row.method, new Map(row.reports.map((at, k) => [at, row.values[k]]))]));
}
