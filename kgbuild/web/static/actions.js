// The reviews that a person can make. Each action resolves to a review, or to undefined if it was cancelled.

import { button, get, post, shared, toast } from "./dom.js";
import { ask, termChoice } from "./picker.js";

async function otherTerms(text, label) {
  const { terms } = text ? await get("complete", { q: text }) : { terms: [] };
  return terms.filter((term) => term.label !== label);
}

export const judge = (action, { subject, relation, object }) => ({ action, subject, relation, object });

export async function chooseParent(subject, replaces) {
  const object = await ask(`“${subject}” is a kind of…`, {
    placeholder: replaces ? `A class, instead of ${replaces}` : "A class",
    async choices(text) {
      const classes = (await otherTerms(text, subject)).filter((term) => !term.individual);
      const isNew = text && !classes.some((term) => term.label.toLowerCase() === text.toLowerCase());
      const found = classes.map((term) => termChoice(term, term.label));
      return isNew ? [...found, { label: text, note: "as a new class", value: text }] : found;
    },
  });
  return object && { action: "move", subject, relation: "is a", object, replaces };
}

export async function rename(subject) {
  const choices = async (text) => (text && text !== subject ? [{ label: `Rename to “${text}”`, value: text }] : []);
  const object = await ask(`Rename “${subject}”`, { placeholder: "The new label", text: subject, choices });
  return object && { action: "rename", subject, object };
}

export async function merge(subject) {
  const choices = async (text) => (await otherTerms(text, subject)).map((term) => termChoice(term, term.label));
  const object = await ask(`Merge “${subject}” into…`, { placeholder: "The term that stays", choices });
  return object && { action: "merge", subject, object };
}

export async function chooseSense(subject) {
  const choices = async (label) => [
    ...(await get("senses", { label })).senses.map(({ synset, words }) => ({ label: words, note: synset, value: synset })),
    { label: "None of WordNet’s senses", value: "none" },
  ];
  const object = await ask(`Which sense has “${subject}”?`, { placeholder: "A word in WordNet", text: subject, choices });
  return object && { action: "sense", subject, object };
}

export const remove = (subject) => ({ action: "remove", subject });

/** Saves what an action gives, and tells whether it did. */
export async function save(action) {
  try {
    const review = await action;
    if (!review) return false;
    const saved = await post("record", review);
    toast(`Saved. ${saved.words}`, button("Undo", () => undo(saved.review).then(shared.redraw)));
    return true;
  } catch (error) {
    toast(error.message);
    return false;
  }
}

export const undo = (review) =>
  post("undo", review).then(({ words }) => toast(`Undone. ${words}`), (error) => toast(error.message));

export const saving = (action) => async () => (await save(action())) && shared.redraw();
