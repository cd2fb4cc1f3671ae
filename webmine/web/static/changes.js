// Telling the user what happened, and taking it back.

import { call } from "./api.js";
import { button, fill, h, sentence } from "./dom.js";

// The server's tickets outlive a reload, in the tab's own storage.
const undoable = JSON.parse(sessionStorage.getItem("undoable")) ?? [];
const keep = () => sessionStorage.setItem("undoable", JSON.stringify(
  undoable.filter((change) => typeof change.reverse === "string").slice(-500)));
let fading;
let last = Promise.resolve();

export function tell(message, actions = [], failed = false) {
  const toast = document.getElementById("toast");
  const hide = () => fill(toast);
  fill(toast, h(failed ? ".toast.failed" : ".toast", null,
    h("span", null, message),
    actions.map(([label, act]) => button(label, () => { hide(); act(); })),
    button("×", hide, "", { "aria-label": "Dismiss" })));
  clearTimeout(fading);
  if (!failed) fading = setTimeout(hide, 10_000);
}

export function complain(error) {
  if (error.name !== "AbortError") tell(sentence(error.message), [], true);
}

document.addEventListener("notices", ({ detail }) => tell(detail, [], true));

// Changes run one after another, so quick keys act in the order that they were pressed.
export const inTurn = (job) => (last = last.then(job).catch(complain));

// `reverse` is the server's ticket, or a function. `after` redraws whatever showed the change.
export function done(message, reverse, after, actions = []) {
  undoable.push({ message, reverse, after });
  keep();
  tell(message, [...actions, ["Undo", undo]]);
}

export const undo = () => inTurn(async () => {
  const change = undoable.pop();
  keep();
  if (!change) return tell("Nothing to undo");
  await (typeof change.reverse === "string" ? call("POST", "undo", { undo: change.reverse }) : change.reverse());
  await change.after?.();
  document.dispatchEvent(new Event("undone"));
  tell(`Undone: ${change.message}`, undoable.length ? [["Undo more", undo]] : []);
});
