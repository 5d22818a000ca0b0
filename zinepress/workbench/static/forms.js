// Keeps what is typed in a form until the workbench has saved it, through a reload or a restart.
//
// Typing that is to be merged into a file is kept with its `_base`, by which the workbench finds
// its part after a move or a rename. Any other is kept by its address.
//
// A form that is put back is drawn afresh by the workbench, so other scripts listen on the
// document, and hear "form-shown" from the new form.

const prefix = `zinepress ${document.documentElement.dataset.desk} `;
const FRESH_FIELDS = ["_token", "_form"];

const storageKey = (form) => prefix + form.elements._keep.value;
const keptFields = (key) => JSON.parse(localStorage.getItem(key));
const baseOf = (key) => keptFields(key).find(([name]) => name === "_base")?.[1];
const isKept = (form) => Boolean(form?.elements._keep);

function keep(form) {
  const passwords = [...form.querySelectorAll("[type=password]")].map((field) => field.name);
  const left = [...FRESH_FIELDS, ...passwords];
  const fields = [...new FormData(form)].filter(
    ([name, value]) => typeof value === "string" && !left.includes(name),
  );
  try {
    localStorage.setItem(storageKey(form), JSON.stringify(fields));
  } catch {
    // The browser has no room, so it must ask before the page is left.
    addEventListener("beforeunload", (event) => event.preventDefault(), { once: true });
  }
}

function toShow(key, form) {
  return [...keptFields(key), ...FRESH_FIELDS.map((name) => [name, form.elements[name].value]), ["_show", "kept"]];
}

async function putBack(form, key) {
  const body = new URLSearchParams(toShow(key, form));
  form.inert = true;
  const answer = await fetch(form.getAttribute("action") ?? "", { method: "POST", body });
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const drawn = [...page.forms].find((one) => isKept(one) && storageKey(one) === key);
  form.inert = false;
  if (!drawn) return;
  form.replaceWith(drawn);
  drawn.before(notice("This is what you typed earlier. It has not been saved. ", key));
  drawn.dispatchEvent(new Event("form-shown", { bubbles: true }));
}

function button(words, action) {
  const made = Object.assign(document.createElement("button"), { className: "quiet", textContent: words });
  made.addEventListener("click", action);
  return made;
}

function notice(words, key, ...more) {
  const made = Object.assign(document.createElement("p"), { className: "notice kept", role: "status" });
  const discard = button("Throw it away", () => {
    localStorage.removeItem(key);
    location.reload();
  });
  made.append(words, ...more, " ", discard);
  return made;
}

function openAstray(key, address, anyForm) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: address });
  for (const [name, value] of toShow(key, anyForm)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.submit();
}

// Puts back the typing that belongs to this page, and offers any whose part is gone.
async function placeKept(forms) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && baseOf(key));
  if (!keys.length || !forms.length) return;
  const own = forms.find((form) => form.elements._base);
  const body = new URLSearchParams(keys.map((key) => ["kept", baseOf(key)]));
  body.append("_token", forms[0].elements._token.value);
  if (own) body.append("_base", own.elements._base.value);
  if (own) own.inert = true;
  const answer = await fetch("/kept", { method: "POST", body }).finally(() => own && (own.inert = false));
  const places = answer.ok ? await answer.json() : [];
  for (const [n, { astray, file, address }] of places.entries()) {
    if (!astray) continue;
    const words = `You left some typing unsaved in a part of ${file} that is no longer there. `;
    const open = button("Show it", () => openAstray(keys[n], address, forms[0]));
    document.querySelector("h1").parentElement.after(notice(words, keys[n], open));
  }
  const here = keys.find((_, n) => places[n]?.here);
  if (here) await putBack(own, here);
}

for (const saved of document.querySelectorAll("meta[name=saved]")) {
  localStorage.removeItem(prefix + saved.content);
}
// A reload must not send the form again.
history.replaceState(history.state, "");

document.addEventListener("input", ({ target }) => isKept(target.form) && keep(target.form));
for (const form of [...document.forms].filter(isKept)) {
  if ("shownAgain" in form.dataset) keep(form);
  else if (!form.elements._base && keptFields(storageKey(form))) putBack(form, storageKey(form));
}
if (!document.querySelector("form[data-shown-again]")) {
  placeKept([...document.forms].filter((form) => form.elements._token));
}

// The field that a problem's link asks for, or else the first error, may be far down a long form.
function showSought(name) {
  const fields = [...document.querySelectorAll(".whole :is(input, textarea, select):not([type=hidden])")];
  const within = fields.filter((one) => `${one.name}.`.startsWith(`${name}.`));
  const field = within.find((one) => one.matches("[aria-invalid=true], :checked") || one.value.includes("???")) ?? within[0];
  const isWhole = !name?.includes(".");
  const target = isWhole ? document.querySelector(`.whole .problems ${name ? "li" : ".error"}`) : field;
  const notes = isWhole ? null : document.getElementById(`${name}-notes`)?.querySelector(".problems");
  if (target) bringIntoView(notes ?? target, target);
}

function bringIntoView(element, field) {
  for (let fold = field?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  field?.focus({ preventScroll: true });
  element.scrollIntoView({ block: "center" });
}

// What was never saved has no line to link to, so a refusal leads to its like beside a field.
const marked = [...document.querySelectorAll(".drawn .problems li")];
for (const refused of document.querySelectorAll("[role=alert] .problems li:not(:has(a.place))")) {
  const at = marked.findIndex((one) => one.textContent === refused.textContent);
  if (at < 0) continue;
  const [beside] = marked.splice(at, 1);
  const holder = beside.closest("tr")?.previousElementSibling ?? beside.closest(".field, fieldset, .drawn");
  const go = button("Go to it", () => bringIntoView(beside, holder.querySelector("input:not([type=hidden]), textarea, select")));
  go.classList.add("small");
  refused.append(" ", go);
}
if (!document.querySelector("[autofocus]")) showSought(document.querySelector("[data-sought]")?.dataset.sought);

// A button with data-copy="id" copies the text of that element.
document.addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const source = document.getElementById(target.dataset.copy);
  await navigator.clipboard.writeText(source.value ?? source.textContent);
  target.textContent = "Copied";
});
