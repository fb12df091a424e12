// The query editor. It goes through /sparql, like any other client.

import { button, counted, figure, get, h, link, request, shared } from "./dom.js";

const MAX_ROWS = 1000;
const kept = { name: "largest-classes", term: null, sparql: null };

function cell(value, prefixes) {
  if (value?.type !== "uri") return value?.type === "bnode" ? `_:${value.value}` : String(value?.value ?? "");
  const prefix = Object.keys(prefixes).find((name) => value.value.startsWith(prefixes[name]));
  if (prefix === undefined) return `<${value.value}>`;
  const local = value.value.slice(prefixes[prefix].length);
  const isEntity = prefix === "" && !/^(sentence|rule|class)-/.test(local);
  return link(isEntity && local, `${prefix}:${local}`);
}

async function results(sparql, prefixes) {
  const headers = { "Content-Type": "application/sparql-query", Accept: "application/sparql-results+json, text/turtle" };
  const response = await request("sparql", { method: "POST", headers, body: sparql });
  if (!response.headers.get("Content-Type").includes("json")) return [h("pre", (await response.text()).slice(0, 200000))];
  const answer = await response.json();
  if ("boolean" in answer) return [h("p.lead", answer.boolean ? "Yes." : "No.")];
  const [columns, rows] = [answer.head.vars, answer.results.bindings];
  const row = (values) => h("tr", columns.map((column) => h("td", cell(values[column], prefixes))));
  const cut = rows.length > MAX_ROWS ? `, of which the first ${figure(MAX_ROWS)} are shown` : "";
  return [
    h("p.about", counted(rows.length, "row") + cut),
    h(".table", h("table", h("tr", columns.map((column) => h("th", column))), rows.slice(0, MAX_ROWS).map(row))),
  ];
}

export async function sparql() {
  kept.term ??= shared.overview.largest[0]?.label ?? "";
  const { queries, prefixes } = await get("queries");
  const editor = h("textarea", { spellcheck: false, rows: 13, "aria-label": "SPARQL query" });
  const term = h("input", { "aria-label": "The term that the query asks about", placeholder: "A term" });
  const output = h(".output");
  const tabs = queries.map(({ name }) => button(name, () => choose(name).then(run), "chip"));
  let runs = 0;

  function show() {
    [editor.value, term.value] = [kept.sparql, kept.term];
    term.hidden = !queries.find(({ name }) => name === kept.name)?.takesTerm;
    tabs.forEach((tab) => tab.setAttribute("aria-current", tab.textContent === kept.name));
  }

  async function choose(name) {
    const filled = await get("queries", { term: kept.term });
    Object.assign(kept, { name, sparql: filled.queries.find((query) => query.name === name).sparql });
    show();
  }

  async function run() {
    const turn = ++runs;
    output.replaceChildren(h("p.about", "Running…"));
    const shown = await results(editor.value, prefixes).catch((error) => [h("p.problem", error.message)]);
    if (turn === runs) output.replaceChildren(...shown);
  }

  editor.addEventListener("input", () => (kept.sparql = editor.value));
  editor.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run());
  term.addEventListener("change", () => ((kept.term = term.value), choose(kept.name).then(run)));
  if (kept.sparql === null) await choose(kept.name);
  show();
  return {
    title: "SPARQL",
    body: [
      h("h1", "SPARQL"),
      h("p.lead", "The prefixes are declared already. Other programs can query ", h("code", `${location.origin}/sparql`), "."),
      h(".chips.tabs", tabs),
      editor,
      h(".tools", button(["Run", h("kbd", "Ctrl ↵")], run, "primary"), term),
      output,
    ],
  };
}
