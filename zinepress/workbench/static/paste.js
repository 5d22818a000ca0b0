// A paste from Word or a web page, as prose. The workbench converts it, as it does a whole file.

import { putApart, replace } from "./prose.js";

async function converted(area, html, rtf) {
  const body = new FormData();
  body.append("_token", area.form.elements._token.value);
  body.append("html", new Blob([html]));
  body.append("rtf", new Blob([rtf]));
  body.append("beside", area.value);
  try {
    return await (await fetch("/pastes/", { method: "POST", body })).json();
  } catch {
    return { refusal: "The workbench may have stopped." };
  }
}

document.addEventListener("paste", async (event) => {
  const area = event.target;
  const [html, rtf, plain] = ["html", "rtf", "plain"].map((type) => event.clipboardData.getData(`text/${type}`));
  if (!area.matches?.(".prose-field textarea")) return;
  const field = area.closest(".field");
  if (event.clipboardData.files.length && !plain.trim()) {
    event.preventDefault();
    const chooser = field.querySelector("[type=file]");
    chooser.files = event.clipboardData.files;
    chooser.dispatchEvent(new Event("change", { bubbles: true }));
    return;
  }
  if (!html) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = area;
  const status = field.querySelector(".upload [role=status]");
  status.textContent = "Pasting…";
  const { prose, leftOut = [], refusal } = await converted(area, html, rtf);
  // If he has typed meanwhile, none of that is replaced.
  const [start, end] = area.value === value ? [selectionStart, selectionEnd] : [area.selectionEnd, area.selectionEnd];
  if (!prose) replace(area, start, end, leftOut.length ? "" : plain);
  else if (/\n|^(#+|[->]|\d+\.) /.test(prose)) putApart(area, start, end, prose);
  else replace(area, start, end, plain.match(/^ ?/)[0] + prose + plain.match(/ ?$/)[0]);
  if (refusal) status.textContent = `Only the plain words were pasted. ${refusal}`;
  else status.textContent = leftOut.length ? `Left out of the paste: ${leftOut.join("; ")}.` : "or drop one here.";
  status.classList.toggle("refused", Boolean(refusal || leftOut.length));
});
