// Building elements and talking to the server. Strings become text nodes only, so no document can add markup.

export const $ = (selector) => document.querySelector(selector);

export const shared = { least: 0, overview: null, redraw: () => {} };

/** h("a.chip", { href }, "text", otherElement, [more]) */
export function h(spec, ...contents) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const content of contents.flat(Infinity)) {
    if (content?.constructor === Object) {
      for (const [name, value] of Object.entries(content)) {
        if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
        else element.setAttribute(name, value);
      }
    } else if (content) element.append(content);
  }
  return element;
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server does not answer. Start `kgbuild serve` again.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const get = async (view, parameters = {}) =>
  (await request(`api/${view}?${new URLSearchParams(parameters)}`)).json();

export async function post(change, fields) {
  const headers = { "Content-Type": "application/json" };
  return (await request(`api/${change}`, { method: "POST", headers, body: JSON.stringify(fields) })).json();
}

export const address = (page, argument) => `#/${page}/${encodeURIComponent(argument)}`;
export const figure = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
export const link = (id, label) => (id ? h("a", { href: address("term", id) }, label) : h("span", label));
export const marked = (pieces) => pieces.map((piece, number) => (number % 2 ? h("mark", piece) : piece));
export const button = (label, onclick, style = "") => h(`button.${style}`, { type: "button", onclick }, label);
export const verb = (relation, object) => (relation === "is a" && /^(?!uni|eu|us)[aeiou]/i.test(object) ? "is an" : relation);
export const empty = (text) => h("p.empty", text);

export function chip({ id, label, individual }) {
  const element = link(id, label);
  element.className = individual ? "chip individual" : "chip";
  return element;
}

export function score(value, title = "Confidence") {
  const level = value >= 0.9 ? "high" : value >= 0.8 ? "fair" : "low";
  return h(`span.score.${level}`, { title }, value.toFixed(2));
}

export function quotation({ pieces, source }) {
  return h("blockquote", h("p", marked(pieces)), h("cite", { title: source }, source.replace(/#char=.*/, "")));
}

export const section = (title, note, ...contents) =>
  h("section", h("h2", title, note && h("small", note)), contents);

/** The first few items, and a button for the rest. */
export function folded(style, items, draw, first) {
  const list = h(style, items.slice(0, first).map(draw));
  const unfold = () => more.replaceWith(...items.slice(first).map(draw));
  const more = button(`Show ${figure(items.length - first)} more`, unfold, "more");
  if (items.length > first) list.append(more);
  return list;
}

let toastTimer;
export function toast(message, action) {
  $("#toast").replaceChildren(h("span", message), action ?? "");
  $("#toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), 6000);
}
