// The discovered classes, and the relations with their type constraints.

import { address, button, chip, counted, empty, figure, folded, get, h, link, score, section, shared } from "./dom.js";
import { statementRow } from "./statement.js";

function classCard({ labels, members }) {
  const name = ({ id, label, score: value }) =>
    h("li", link(id, label), h("progress", { value, max: Math.max(1, labels[0].score) }), h("small", value.toFixed(2)));
  return h(".card",
    labels.length ? h("ol.labels", labels.slice(0, 4).map(name)) : empty("No label was found."),
    folded(".chips", members, chip, 10));
}

export async function classes() {
  const [cards, footer] = [h(".cards"), h("div")];
  async function extend(q, from) {
    const found = await get("classes", { q, from });
    if (q !== filter.value) return;
    cards[from ? "append" : "replaceChildren"](...found.classes.map(classCard));
    footer.replaceChildren(
      found.left ? button(`${figure(found.left)} more`, () => extend(q, found.next), "more") : "",
      cards.children.length ? "" : empty(q ? "No class has such a member or label." : "The corpus is too small to show any."));
  }
  const placeholder = "Filter by member or label";
  const filter = h("input", { placeholder, "aria-label": placeholder, oninput: () => extend(filter.value, 0) });
  await extend("", 0);
  return {
    title: "Discovered classes",
    body: [
      h(".heading", h("h1", "Discovered classes"), filter),
      h("p.lead", "Terms that the documents use alike, and the names that fit them best."),
      cards,
      footer,
    ],
  };
}

export async function relations(name) {
  const found = await get("relations", { name, least: shared.least });
  if (!found.name) return { title: "Relations", body: [h("h1", "Relations"), empty("This ontology has no relations.")] };
  const tab = (relation) =>
    h("a.chip", { href: address("relations", relation.name), "aria-current": relation.name === found.name },
      relation.label, h("small", figure(relation.facts)));
  const rule = ({ id, words, confidence }) => h(".line", score(confidence), link(id, words));
  const pair = ({ ends, precision, support }) =>
    h(".line", score(precision, "Precision"),
      h("span.claim", link(ends[0].id, ends[0].label), " ", h("i", found.label), " ", link(ends[1].id, ends[1].label)),
      h("small", counted(support, "fact")));
  const list = (title, note, items, draw) => items.length > 0 && section(title, note, folded(".list", items, draw, 6));
  return {
    title: found.label,
    trail: [],
    body: [
      h("h1", "Relations"),
      h(".chips.tabs", found.relations.map(tab)),
      list("What it can hold between", "only", found.only, rule),
      list("What always holds", "some", found.some, rule),
      found.only.length + found.some.length === 0 && empty("The facts are too few or too varied to constrain it."),
      list("Typical argument types", "", found.pairs, pair),
      list("Best supported facts", "", found.facts, (fact) => statementRow(fact, fact === found.facts[0])),
    ],
  };
}
