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
// The report that is open, its page, and which text each side shows.
let reading = null;

// A search goes through every preset and language.
function listedReports() {
  const [scores, wanted] = [scoresInView(), folded(chosen("search").trim())];
  const sign = (chosen("order") === "worst" ? 1 : -1) * (metricInView().better === "lower" ? -1 : 1);
  const found = wanted ? tables.reports.filter((report) => report.searched.includes(wanted)) : reportsInView();
  const scored = found.map((report) => ({ report, score: scores.get(report.method)?.get(report.at) }));
  if (chosen("order") === "id") return scored;
  return scored.sort((a, b) => (a.score == null) - (b.score == null) || sign * (a.score - b.score) || 0);
}

function showList() {
  const listed = listedReports();
  const buttons = listed.slice(0, MOST_LISTED).map(({ report, score }) => {
    const name = element("span", { title: report.report_id }, report.report_id);
    return toggle(report === reading?.report, () => openReport(report), name, element("span", {}, number(score)));
  });
  byId("reports").replaceChildren(...buttons);
  const more = listed.length > MOST_LISTED ? `The first ${MOST_LISTED} of ` : "";
  byId("listed").textContent = `${more}${count(listed.length, "report")}. Scores are the default summary's.`;
}

async function unpack(report) {
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  }
  const packed = byId(`page-${report.at}`);
  if (!packed) return { length: 1, summaries: [], references: [] };
  const bytes = Uint8Array.from(atob(packed.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function openReport(report) {
  if (report === reading?.report) return;
  const opened = (reading = { report, summaries: 0, references: 0 });
  showList();
  opened.page = await unpack(report);
  opened.page.summaries.sort((a, b) => METHODS.indexOf(a.name) - METHODS.indexOf(b.name));
  opened.summaries = Math.max(0, opened.page.summaries.findIndex((text) => text.name === report.method));
  if (opened === reading) showReport();
}

function show(side, at) {
  reading[side] = at;
  showReport();
}

const sentencesOf = (text) => text?.pieces.filter(Array.isArray) ?? [];
const nameOf = (side, at) => (side === "summaries" ? reading.page[side][at].name : `reference ${at + 1}`);
const colorOn = (side, text) => (side === "summaries" ? colorOf(text.name) : REFERENCE_COLOR);

function showReport() {
  const { report, page } = reading ?? {};
  if (!page) return;
  byId("report-title").textContent = [report.company ?? report.report_id, report.fiscal_year].filter(Boolean).join(", ");
  const facts = [report.report_id, report.language, report.split && `${report.split} split`];
  byId("report-facts").textContent = facts.filter(Boolean).join(" · ");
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
  byId("strips").replaceChildren(...strips, scale);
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
  const sentence = byId(`${side}-text`).children[nth];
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
  byId(`${side}-tabs`).replaceChildren(...tabs);

  const drawnOn = new Uint8Array(page.length);
  for (const [, start, end, strength] of sentencesOf(page[otherSide][reading[otherSide]])) {
    if (strength >= CLEAR_MATCH) drawnOn.fill(1, start, end);
  }
  const marks = [...(byId(`${side}-track-${reading[side]}`)?.children ?? [])].values();
  const content = document.createDocumentFragment();
  for (const piece of text?.pieces ?? [`This report has no ${side}.`]) {
    content.append(Array.isArray(piece) ? sentenceOf(piece, marks.next().value, drawnOn) : piece);
  }
  const pane = byId(`${side}-text`);
  pane.replaceChildren(content);
  if (pane.shows !== text) pane.scrollTop = 0;
  pane.shows = text;
}

function sentenceOf([sentence, start, end, strength], mark, drawnOn) {
  const isShared = strength >= CLEAR_MATCH && drawnOn[(start + end) >> 1];
  const made = element("span", { className: isShared ? "shared" : "" }, sentence);
  const point = (isOn) => () => [made, mark].forEach((each) => each.classList.toggle("pointed", isOn));
  return Object.assign(made, { onmouseenter: point(true), onmouseleave: point(false) });
}
