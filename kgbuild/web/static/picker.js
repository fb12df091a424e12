// A text box with a list of choices under it, driven by the keyboard or the mouse.

import { button, h, toast } from "./dom.js";

export const termChoice = (term, value) => ({ label: term.label, note: term.parent, value });

/** `choices(text)` resolves to [{ label, note, value }]. */
export function picker({ placeholder, choices, onpick, text = "" }) {
  let [shown, active, pending] = [[], 0, null];
  const list = h("ul.choices", { role: "listbox" });
  const input = h("input", { placeholder, "aria-label": placeholder, autocomplete: "off", spellcheck: false });
  input.value = text;

  function draw() {
    const row = (choice, number) =>
      h("li", { role: "option", "aria-selected": number === active, onmousedown: () => onpick(choice.value) },
        h("span", choice.label), choice.note && h("small", choice.note));
    list.replaceChildren(...shown.map(row));
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  function update() {
    const own = choices(input.value.trim()).then(
      (found) => own === pending && (([shown, active] = [found, 0]), draw()),
      (error) => toast(error.message),
    );
    pending = own;
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("keydown", async (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || !(step || event.key === "Enter")) return;
    event.preventDefault();
    await pending;
    if (!shown.length) return;
    if (!step) return onpick(shown[active].value);
    active = (active + step + shown.length) % shown.length;
    draw();
  });
  return h(".picker", input, list);
}

/** Resolves to the chosen value, or to undefined if the dialog is dismissed. */
export function ask(title, options) {
  return new Promise((resolve) => {
    const finish = (value) => (dialog.remove(), resolve(value));
    const dialog = h("dialog", { onclose: () => finish(), "aria-label": title },
      h("h2", title), picker({ ...options, onpick: finish }), button("Cancel", () => finish()));
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input").select();
  });
}
