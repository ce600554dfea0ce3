// The controls, which every part of the page follows.

// The commonest first, where the leaderboard's reports count for most.
function commonest(reports, key) {
  const weights = new Map();
  for (const report of reports) {
    const weight = report.on_leaderboard ? tables.reports.length : 1;
    weights.set(report[key], (weights.get(report[key]) ?? 0) + weight);
  }
  return [...weights].sort((a, b) => b[1] - a[1]).map(([value]) => [value]);
}

function showAll() {
  offer("preset", commonest(tables.reports, "preset"));
  offer("language", commonest(tables.reports.filter((report) => report.preset === chosen("preset")), "language"));
  const reports = reportsInView();
  const here = new Set(reports.map((report) => report.at));
  const scored = new Set(tables.scores.filter((row) => row.reports.some((at) => here.has(at))).map((row) => row.metric));
  const metrics = tables.metrics.filter((row) => scored.has(row.metric)).map((row) => [row.metric]);
  offer("metric", metrics, chosen("preset") === "report" && chosen("language") === "en" ? "fns_rouge2" : "rouge2", "rouge2", "lead_bias");
  const tested = reports.filter((report) => report.on_leaderboard).length;
  const splits = [["test", count(tested, "test report")], ["all", `all ${count(reports.length, "report")}`]];
  offer("split", splits.slice(tested ? 0 : 1));
  const [worst, best] = isRanking() ? ["Worst", "Best"] : ["Lowest", "Highest"];
  offer("order", [["worst", `${worst} first`], ["best", `${best} first`], ["name", "By company"]]);
  byId("search").value = wanted("search") ?? "";

  showLeaderboard();
  showComparisons();
  showDistributions();
  showHistory();
  showExplorer();
}

const written = TIME.format(results.written);
const methodCount = distinct(tables.scores.map((row) => row.method)).length;
document.title = `${results.home} · pragsum`;
byId("home").textContent = results.home;
byId("totals").textContent = `${count(tables.reports.length, "report")} and ${count(methodCount, "method")}. Written by pragsum on ${written}.`;
for (const id of ["preset", "language", "metric", "split", "order"]) {
  // Another preset or language has other reports. Otherwise the open one stays open.
  const report = () => (["preset", "language"].includes(id) ? null : reading?.report.report_id);
  byId(id).onchange = () => {
    choose({ [id]: chosen(id), report: report() });
    showAll();
  };
}
byId("search").oninput = () => {
  choose({ search: chosen("search"), report: reading?.report.report_id }, { isStep: false });
  showList();
};
window.onpopstate = matchMedia("(prefers-color-scheme: dark)").onchange = showAll;
showAll();
