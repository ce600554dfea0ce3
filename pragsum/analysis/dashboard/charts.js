// The leaderboard, the comparisons, the distributions and the history.

const ALPHA = 0.05;
const LONGEST_LABEL = 28;
// Plotly reads a few HTML tags in any text.
const plain = (text) => text.replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark]);
const lines = (...texts) => texts.map(plain).join("<br>");

// Variants of one method differ at the end of their names.
function label(name) {
  const half = LONGEST_LABEL / 2;
  return plain(name.length > LONGEST_LABEL ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name);
}

function draw(id, traces, { xaxis, yaxis, ...layout }) {
  byId(id).hidden = !traces.length;
  if (!traces.length) return;
  const axis = { gridcolor: themeColor("line"), zeroline: false, automargin: true, fixedrange: true };
  Plotly.react(
    id,
    traces,
    {
      font: { family: "system-ui, sans-serif", size: 12, color: themeColor("ink") },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      margin: { l: 10, r: 14, t: 12, b: 26 },
      showlegend: false,
      hovermode: "closest",
      xaxis: { ...axis, ...xaxis },
      yaxis: { ...axis, ...yaxis },
      ...layout,
    },
    { displayModeBar: false, responsive: true },
  );
  byId(id).style.height = `${layout.height}px`;
}

const rowPerMethod = (methods) => ({
  tickvals: methods.map((_, at) => at),
  ticktext: methods.map(label),
  ticklabelstandoff: 8,
  range: [methods.length - 0.5, -0.5],
  showgrid: false,
});

const errorBars = (rows, color) => ({
  array: rows.map((row) => (row.high ?? row.value) - row.value),
  arrayminus: rows.map((row) => row.value - (row.low ?? row.value)),
  color,
  thickness: 2,
  width: 4,
});

const ownMean = (row) => element("small", {}, `${number(row.own_value)} on its own`);

function whichRougeToQuote() {
  if (!chosen("metric").endsWith("rouge2")) return "";
  return chosen("preset") === "report" && chosen("language") === "en"
    ? "Of the two ROUGE-2s, quote fns_rouge2 here: it follows the shared task on English annual reports."
    : "Of the two ROUGE-2s, quote rouge2 here: fns_rouge2 has the rules for English annual reports.";
}

function leaderboardInView() {
  const rows = ofMetric(tables.leaderboard);
  return isRanking() ? rows : rows.sort((a, b) => METHODS.indexOf(a.method) - METHODS.indexOf(b.method));
}

function showLeaderboard() {
  const rows = leaderboardInView();
  const ranked = rows.filter((row) => row.value != null);
  const { better, description = "" } = metricInView();
  const direction = { higher: "Higher is better.", lower: "Lower is better." }[better] ?? "It describes, and ranks nothing.";
  byId("about").textContent = description && `${description} ${direction}`;
  byId("to-quote").textContent = whichRougeToQuote();
  byId("no-leaderboard").hidden = rows.length > 0;
  byId("no-leaderboard").textContent =
    results.empty_because ?? "No test report of this preset and language has references and a score on this metric.";
  const traces = ranked.map((row, at) => ({
    x: [row.value],
    y: [at],
    mode: "markers",
    marker: { color: colorOf(row.method), size: 11 },
    error_x: errorBars([row], colorOf(row.method)),
    hoverinfo: "text",
    text: [lines(row.method, `${number(row.value)} (${interval(row)})`)],
  }));
  draw("leaderboard-chart", traces, { height: 40 + 28 * ranked.length, yaxis: rowPerMethod(ranked.map((row) => row.method)) });
  const table = tableOf(rows, [
    ["Method", (row) => [methodLabel(row.method), element("small", {}, row.note ?? "")], "words"],
    ["Mean", (row) => (row.value == null && row.own_reports ? ownMean(row) : number(row.value))],
    ["95% interval", interval],
    ["Reports", (row) => row.reports],
    ["Failed", (row) => row.failed],
  ]);
  byId("leaderboard").replaceChildren(rows.length ? table : "");
}

function verdict(row, pairs) {
  const isReal = row.p_holm < ALPHA;
  // So few reports have too few ways to fall for any result to be rare.
  const isTooFew = (2 * pairs) / 2 ** row.reports >= ALPHA;
  const text = isReal ? "real" : isTooFew ? "too few reports" : "may be chance";
  return element("span", { className: `verdict ${isReal ? "real" : ""}` }, text);
}

function showComparisons() {
  const order = ofMetric(tables.leaderboard).map((row) => row.method);
  const by = (side, a, b) => order.indexOf(a[side]) - order.indexOf(b[side]);
  const rows = ofMetric(tables.comparisons).sort((a, b) => by("method_a", a, b) || by("method_b", a, b));
  const pair = (row) => [methodLabel(row.method_a), methodLabel(row.method_b), verdict(row, rows.length)];
  const table = tableOf(rows, [
    ["Ahead, and behind", pair, "words"],
    ["Difference", (row) => [number(row.difference), element("small", {}, interval(row))]],
    ["Wins", (row) => `${row.wins} of ${row.reports}`],
    ["p", (row) => (row.p_holm < 0.001 ? "< 0.001" : row.p_holm.toFixed(3))],
  ]);
  const why = rows.length ? "This metric ranks nothing, so no method is ahead." : "No two methods share a test report here.";
  byId("comparisons").replaceChildren(rows.length && isRanking() ? table : element("p", { className: "notice" }, why));
}

function showDistributions() {
  const order = distinct([...leaderboardInView().map((row) => row.method), ...METHODS]);
  const scores = scoresInView();
  const reports = reportsInView().filter((report) => chosen("split") === "all" || report.on_leaderboard);
  const series = order
    .map((method) => ({ method, scored: reports.filter((report) => scores.get(method)?.has(report.at)) }))
    .filter(({ scored }) => scored.length);
  const traces = series.map(({ method, scored }, at) => {
    const color = colorOf(method);
    const x = scored.map((report) => scores.get(method).get(report.at));
    const isCrowded = scored.length > 100;
    return {
      type: "box",
      orientation: "h",
      x,
      y0: at,
      width: 0.7,
      boxpoints: "all",
      pointpos: 0,
      jitter: 0.8,
      marker: { color, size: isCrowded ? 3 : 6, opacity: isCrowded ? 0.35 : 0.8 },
      line: { color: isCrowded ? themeColor("ink") : color, width: 1.2 },
      fillcolor: `${color}18`,
      hoveron: "points",
      hoverinfo: "text",
      text: scored.map((report, k) => lines(titleOf(report), `${method}: ${number(x[k])}`)),
      customdata: scored.map((report) => [report.at, method]),
    };
  });
  const isFirst = !byId("distributions").on;
  const yaxis = rowPerMethod(series.map(({ method }) => method));
  draw("distributions", traces, { height: Math.max(220, 40 + 44 * series.length), yaxis });
  byId("no-distributions").hidden = traces.length > 0;
  if (isFirst && traces.length) {
    byId("distributions").on("plotly_click", ({ points: [point] }) => {
      const [at, method] = point.customdata;
      openReport(tables.reports[at], method);
      byId("explorer").scrollIntoView();
    });
  }
}

function showHistory() {
  const rows = ofMetric(tables.history);
  const snapshots = [...new Map(rows.map((row) => [row.snapshot_id, row])).values()];
  const places = new Map(snapshots.map((row, at) => [row.snapshot_id, at]));
  const methods = distinct(rows.map((row) => row.method));
  const when = (row) => TIME.format(row.taken_at);
  const isCrowded = snapshots.length > 12;
  const traces = methods.map((method, nth) => {
    const own = rows.filter((row) => row.method === method);
    const aside = isCrowded ? 0 : (nth - (methods.length - 1) / 2) * Math.min(0.05, 0.4 / methods.length);
    return {
      name: label(method),
      x: own.map((row) => places.get(row.snapshot_id) + aside),
      y: own.map((row) => row.value),
      mode: "lines+markers",
      marker: { color: colorOf(method), size: isCrowded ? 4 : 8 },
      error_y: { ...errorBars(own, `${colorOf(method)}55`), width: 0 },
      hoverinfo: "text",
      text: own.map((row) =>
        lines(
          `${method}: ${number(row.value)} (${interval(row)})`,
          `${when(row)}, on ${count(row.reports, "report")}`,
          `ranker ${row.ranker}`,
          `embedder ${row.embedder}`,
        ),
      ),
    };
  });
  const changes = snapshots.slice(1).flatMap((now, at) => {
    const what = [["ranker", "new ranker"], ["embedder", "new embedder"], ["report_set", "other reports"]];
    const text = what.filter(([key]) => now[key] !== snapshots[at][key]).map(([, words]) => words).join("<br>");
    const isOfModel = text.startsWith("new");
    if (!isOfModel && (isCrowded || !text)) return [];
    const line = { color: "#9aa6b2", dash: "dot", width: 1 };
    const named = { text: isCrowded ? "" : text, textposition: "end", textangle: 0, yanchor: "top", xanchor: "left", font: { size: 10, color: themeColor("soft") } };
    return [{ type: "line", x0: at + 0.5, x1: at + 0.5, yref: "paper", y0: 0, y1: 1, line, label: named }];
  });
  const ticked = snapshots.filter((_, at) => at % Math.ceil(snapshots.length / 4) === 0);
  draw("history", traces, {
    height: 220 + 20 * Math.floor(methods.length / 4),
    showlegend: true,
    legend: { orientation: "h", y: 1, yanchor: "bottom" },
    shapes: changes,
    xaxis: {
      tickvals: ticked.map((row) => places.get(row.snapshot_id)),
      ticktext: ticked.map(when),
      range: [-0.5, snapshots.length - 0.5],
      showgrid: false,
    },
  });
  byId("no-history").hidden = traces.length > 0;
}
