// The list of reports, and one report's summaries beside its references.

const MOST_LISTED = 100;
// A sentence with less than this percentage of its words in one place has no clear source.
const CLEAR_MATCH = 50;
const SIDES = ["summaries", "references"];
const reportsInView = () => tables.reports.filter(inView);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ς", "σ");
tables.reports.forEach((report, at) => {
  Object.assign(report, { at, searched: folded(`${report.report_id} ${report.company ?? ""}`) });
});
const titleOf = (report) => [report.company ?? report.report_id, report.fiscal_year].filter(Boolean).join(", ");
const reportsById = new Map(tables.reports.map((report) => [report.report_id, report]));
// The report that is open, its page, and which text each side shows.
let reading = null;

// A search goes through every preset and language.
function listedReports() {
  const [scores, typed] = [scoresInView(), folded(chosen("search").trim())];
  const found = typed ? tables.reports.filter((report) => report.searched.includes(typed)) : reportsInView();
  const scored = found.map((report) => ({ report, score: scores.get(report.method)?.get(report.at) }));
  if (chosen("order") === "name") return scored.sort((a, b) => titleOf(a.report).localeCompare(titleOf(b.report)));
  const sign = (chosen("order") === "worst" ? 1 : -1) * (metricInView().better === "lower" ? -1 : 1);
  return scored.sort((a, b) => (a.score == null) - (b.score == null) || sign * (a.score - b.score) || 0);
}

function showList() {
  const listed = listedReports();
  const buttons = listed.slice(0, MOST_LISTED).map(({ report, score }) => {
    const name = element("span", { title: report.report_id }, titleOf(report));
    const badge = report.warnings ? element("span", { className: "badge" }, count(report.warnings, "warning")) : "";
    return toggle(report === reading?.report, () => openReport(report), name, badge, element("span", {}, number(score)));
  });
  refill("reports", buttons);
  const more = listed.length > MOST_LISTED ? `The first ${MOST_LISTED} of ` : "";
  byId("listed").textContent = `${more}${count(listed.length, "report")}. Scores are the default summary's.`;
}

async function packedPage(report) {
  if (results.pages_url) {
    const answer = await fetch(results.pages_url + encodeURIComponent(report.report_id));
    return answer.ok ? answer.blob() : null;
  }
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const text = byId(`page-${report.at}`)?.textContent;
  return text && new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
}

async function unpack(report) {
  const packed = await packedPage(report);
  if (!packed) return { length: 1, summaries: [], references: [], figures: [], warnings: [] };
  const page = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).json();
  page.summaries.sort((a, b) => METHODS.indexOf(a.name) - METHODS.indexOf(b.name));
  return page;
}

function openReport(report, method) {
  choose({ report: report.report_id, method });
  showExplorer();
}

async function showExplorer() {
  const report = reportsById.get(wanted("report")) ?? listedReports()[0]?.report;
  if (report !== reading?.report) reading = report && { report, references: 0, unpacked: unpack(report) };
  showList();
  const opened = reading;
  if (!opened) return;
  opened.page = await opened.unpacked;
  const method = wanted("method") ?? report.method;
  opened.summaries = Math.max(0, opened.page.summaries.findIndex((text) => text.name === method));
  if (opened !== reading) return;
  showFindings();
  showReport();
}

function show(side, at) {
  reading[side] = at;
  const method = reading.page.summaries[reading.summaries]?.name;
  choose({ report: reading.report.report_id, method }, { isStep: false });
  showReport();
}

function showFindings() {
  const { report, page } = reading;
  const link = () => element("a", { href: results.reports_url + encodeURIComponent(report.report_id) }, titleOf(report));
  byId("report-title").replaceChildren(results.reports_url ? link() : titleOf(report));
  const facts = [report.report_id, report.language, report.split && `${report.split} split`];
  byId("report-facts").textContent = facts.filter(Boolean).join(" · ");
  const warnings = page.warnings.map(([title, quotation]) => element("details", {}, element("summary", {}, title), quotation));
  const [header, ...rows] = page.figures;
  const columns = header?.map((title, at) => [title, (row) => row[at], at % (header.length - 1) ? "" : "words"]);
  byId("findings").replaceChildren(...warnings, header ? element("div", { className: "scrolls" }, tableOf(rows, columns)) : "");
}

const sentencesOf = (text) => text?.pieces.filter(Array.isArray) ?? [];
const nameOf = (side, at) => (side === "summaries" ? reading.page[side][at].name : `reference ${at + 1}`);
const colorOn = (side, text) => (side === "summaries" ? colorOf(text.name) : REFERENCE_COLOR);

function showReport() {
  const { report, page } = reading;
  const scores = scoresInView();
  const strips = SIDES.flatMap((side) =>
    page[side].map((text, at) => {
      const name = toggle(reading[side] === at, () => show(side, at), nameOf(side, at));
      const score = side === "summaries" ? number(scores.get(text.name)?.get(report.at)) : "";
      name.title = text.name;
      return element("div", { className: "strip" }, name, track(side, at), element("span", {}, score));
    }),
  );
  const axis = element("div", { className: "axis" }, ...["start", "middle", "end"].map((word) => element("span", {}, word)));
  const scale = element("div", { className: "strip hint" }, element("span", {}, "place in the report"), axis, element("span", {}, "score"));
  refill("strips", [...strips, scale]);
  SIDES.forEach(showPane);
}

function track(side, at) {
  const text = reading.page[side][at];
  const made = colored(element("div", { className: "track", id: `${side}-track-${at}` }), colorOn(side, text));
  const percent = (words) => `${(100 * words) / reading.page.length}%`;
  sentencesOf(text).forEach(([sentence, start, end, strength], nth) => {
    const mark = element("i", { title: sentence.slice(0, 300), onclick: () => reveal(side, at, nth) });
    const opacity = strength < CLEAR_MATCH ? 0.15 : strength / 100;
    Object.assign(mark.style, { left: percent(start), width: `calc(${percent(end - start)} + 1px)`, opacity });
    made.append(mark);
  });
  return made;
}

function reveal(side, at, nth) {
  show(side, at);
  const sentence = byId(`${side}-text`).querySelectorAll("span")[nth];
  sentence.classList.add("pointed");
  byId(`${side}-text`).scrollTop = sentence.offsetTop - 40;
}

function showPane(side, nth) {
  const { page } = reading;
  const [text, otherSide] = [page[side][reading[side]], SIDES[1 - nth]];
  const tabs = page[side].map((each, at) => {
    const tab = toggle(reading[side] === at, () => show(side, at), nameOf(side, at));
    tab.title = `${each.name}: ${count(each.words, "word")}`;
    return colored(tab, colorOn(side, each));
  });
  refill(`${side}-tabs`, tabs);

  const drawnOn = new Uint8Array(page.length);
  for (const [, start, end, strength] of sentencesOf(page[otherSide][reading[otherSide]])) {
    if (strength >= CLEAR_MATCH) drawnOn.fill(1, start, end);
  }
  const marks = [...(byId(`${side}-track-${reading[side]}`)?.children ?? [])].values();
  const content = document.createDocumentFragment();
  for (const piece of text?.pieces ?? [`This report has no ${side}.`]) {
    if (Array.isArray(piece)) content.append(sentenceOf(piece, marks.next().value, drawnOn, text.headings));
    else content.append(piece.place == null ? piece : element("small", { className: "place" }, piece.place));
  }
  const pane = byId(`${side}-text`);
  pane.replaceChildren(content);
  if (pane.shows !== text) pane.scrollTop = 0;
  pane.shows = text;
}

function sentenceOf([sentence, start, end, strength], mark, drawnOn, headings) {
  const isShared = strength >= CLEAR_MATCH && drawnOn[(start + end) >> 1];
  const made = element("span", { className: isShared ? "shared" : "" }, sentence);
  made.classList.toggle("heading", headings.includes(sentence));
  const point = (isOn) => () => [made, mark].forEach((each) => each.classList.toggle("pointed", isOn));
  return Object.assign(made, { onmouseenter: point(true), onmouseleave: point(false) });
}
