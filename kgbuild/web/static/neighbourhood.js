// A term among its parents (above), its kinds (below) and its facts (at the sides).
// The browser lays out the labels, and the curves are drawn to wherever they landed.

import { chip, h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

export function neighbourhood(term, width) {
  const across = width < 520 ? 3 : width < 820 ? 5 : 6;
  const beside = width < 520 ? 2 : 4;
  const centre = h("span.chip.centre", term.label);
  const ties = [];

  function side(name, statements, end, limit) {
    const nodes = statements.slice(0, limit).map((statement) => {
      const element = chip({ id: statement[`${end}_id`], label: statement[end] });
      element.classList.toggle("doubtful", statement.doubtful);
      element.title = `${statement.subject} ${statement.relation} ${statement.object} (${statement.confidence})`;
      ties.push({ element, name, statement });
      return h(".node", statement.relation !== "is a" && h("small", statement.relation), element);
    });
    return h(`.${name}`, nodes);
  }

  const own = [...term.parents, ...term.facts, ...term.doubts].filter((one) => one.subject_id === term.id);
  const lines = document.createElementNS(SVG, "svg");
  const picture = h(".neighbourhood", { role: "group", "aria-label": `The neighbourhood of ${term.label}` }, lines,
    side("above", own.filter((one) => one.relation === "is a"), "object", across - 1),
    side("before", term.facts.filter((one) => one.object_id === term.id), "subject", beside),
    centre,
    side("after", own.filter((one) => one.relation !== "is a"), "object", beside),
    side("below", term.kinds, "subject", across));
  new ResizeObserver(() => lines.replaceChildren(...ties.map((tie) => curve(tie, centre, picture)))).observe(picture);
  return ties.length > 0 && picture;
}

function curve({ element, name, statement }, centre, picture) {
  const origin = picture.getBoundingClientRect();
  const anchor = (node, where) => {
    const box = node.getBoundingClientRect();
    const x = { before: box.left, after: box.right }[where] ?? box.left + box.width / 2;
    const y = { above: box.top, below: box.bottom }[where] ?? box.top + box.height / 2;
    return [x - origin.left, y - origin.top];
  };
  const opposite = { above: "below", below: "above", before: "after", after: "before" }[name];
  const [[x1, y1], [x2, y2]] = [anchor(centre, name), anchor(element, opposite)];
  const [x, y] = [(x1 + x2) / 2, (y1 + y2) / 2];
  const isA = statement.relation === "is a";
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", `M${x1} ${y1} C${isA ? [x1, y, x2, y] : [x, y1, x, y2]} ${x2} ${y2}`);
  path.setAttribute("class", `${isA ? "is-a" : "fact"} ${statement.doubtful ? "doubtful" : ""}`);
  path.setAttribute("stroke-width", 0.8 + 1.6 * statement.confidence ** 6);
  return path;
}
