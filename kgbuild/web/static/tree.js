// The class tree, loaded a page of kinds at a time. What the user has opened stays open.

import { $, button, figure, get, h, link, shared, toast } from "./dom.js";

const opened = new Set();
let [trail, drawn] = [[], 0];

/** `path` holds the ids from a top class down to the term that is shown. */
export async function showTree(path) {
  trail = path;
  path.forEach((id) => opened.add(id));
  const turn = ++drawn;
  const list = await branch([]);
  if (turn !== drawn) return;
  $("#tree").replaceChildren(list);
  const [current, frame] = [$("#tree [aria-current]"), $("#tree").getBoundingClientRect()];
  const top = current?.getBoundingClientRect().top;
  if (top < frame.top || top > frame.bottom - 40) $("#tree").scrollTop += top - frame.top - frame.height / 3;
}

async function branch(above) {
  const [list, listed] = [h("ul"), new Set()];
  const onTrail = above.every((id, depth) => id === trail[depth]);
  const pin = (onTrail && trail[above.length]) || "";

  async function extend(from) {
    const { terms, next, left } = await get("tree", { id: above.at(-1) ?? "", least: shared.least, from, pin });
    const fresh = terms.filter((term) => !listed.has(term.id) && listed.add(term.id));
    list.append(...(await Promise.all(fresh.map((term) => item(term, above, term.id === pin)))));
    const more = h("li", button(`${figure(left)} more`, () => (more.remove(), extend(next)), "more"));
    if (left) list.append(more);
  }

  await extend(0);
  return list;
}

async function item(term, above, onTrail) {
  const name = link(term.id, term.label);
  name.title = term.label;
  name.classList.toggle("individual", term.individual);
  if (onTrail && term.id === trail.at(-1)) name.setAttribute("aria-current", "page");

  async function setOpen(open) {
    toggle.setAttribute("aria-expanded", open);
    opened[open ? "add" : "delete"](term.id);
    const kinds = open && (await branch([...above, term.id]));
    row.querySelector("ul")?.remove();
    if (kinds && opened.has(term.id)) row.append(kinds);
  }

  const flip = () => setOpen(toggle.ariaExpanded !== "true").catch((error) => toast(error.message));
  const toggle = h("button.toggle", { "aria-label": `Kinds of ${term.label}`, "aria-expanded": false, onclick: flip });
  const row = h("li", h(".row", term.size ? toggle : h("span.leaf"), name, term.size && h("small", figure(term.size))));
  const belongsElsewhere = trail.includes(term.id) && !onTrail;
  if (term.size && opened.has(term.id) && !belongsElsewhere && !above.includes(term.id)) await setOpen(true);
  return row;
}
