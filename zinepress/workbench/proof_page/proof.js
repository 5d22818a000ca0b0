"use strict";

const VIEWS = ["paper", "booklet", "web"];
const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
let shownTag = null;
let shownWebTag = null;
// Where the web edition is to be scrolled to, while it loads.
let webPlace = null;
let shownProof = null;
let chosenView = "paper";
let hadErrors = false;
// In the workbench, the problems stand beside their sections and each save loads this page afresh.
const isFramed = window !== top;
const placeKey = `proof ${location.pathname}`;
let lastPlace = isFramed ? JSON.parse(sessionStorage.getItem(placeKey)) : null;
// The workbench's page says which section is in hand: a form by its path, an issue by its anchor.
const inHand = isFramed && (new URLSearchParams(top.location.search).get("at") ?? top.location.hash);
let soughtPart = Number(/^(?:\["sections", ?|#section-|#entry-)(\d+)/.exec(inHand)?.[1]);
let formAddress = null;

// An image keeps its old picture until the new one has come, so nothing jumps. Pages out of
// sight are renewed only as they come near.
const loadNearby = (entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) target.src = target.dataset.src;
  }
};
const observer = (id) => new IntersectionObserver(loadNearby, { root: byId(id), rootMargin: "50% 0px" });
const nearby = { paper: observer("paper"), booklet: observer("booklet") };

function showPages(id, folder, pages, tag) {
  const view = byId(id);
  nearby[id].disconnect();
  while (view.children.length > pages) view.lastChild.remove();
  while (view.children.length < pages) view.append(new Image());
  [...view.children].forEach((image, index) => {
    image.alt = `Page ${index + 1}`;
    image.dataset.src = `${folder}/${index + 1}.png?${tag}`;
    nearby[id].observe(image);
  });
}

function areasOf(id) {
  const areas = (id === "paper" ? shownProof : shownProof?.paper_copy)?.areas ?? [];
  return areas.map(([part, page, left, top, right, bottom]) => {
    const sheet = byId(id).children[page - 1].getBoundingClientRect();
    const [x, y] = [sheet.x + left * sheet.width, sheet.y + top * sheet.height];
    return { part, box: new DOMRect(x, y, (right - left) * sheet.width, (bottom - top) * sheet.height) };
  });
}

// A section that is on show already stays where he had it, for he may be deep in a long one.
function seek() {
  for (const id of ["paper", "booklet"]) {
    const view = byId(id).getBoundingClientRect();
    const boxes = areasOf(id).filter(({ part }) => part === soughtPart).map(({ box }) => box);
    const isShown = boxes.some((box) => box.bottom > view.top + 48 && box.top < view.top + view.height / 2);
    if (boxes.length && !isShown) byId(id).scrollTop += boxes[0].top - view.top - 24;
  }
}

function formAt({ currentTarget, clientX: x, clientY: y }) {
  const area = areasOf(currentTarget.id).find(({ box }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
  if (!area || !formAddress) return null;
  const form = new URL(formAddress, location);
  form.searchParams.set("at", JSON.stringify(["sections", area.part]));
  form.searchParams.set("back", `${form.searchParams.get("back")}#section-${area.part}`);
  return form;
}

function showBooklet({ booklet: { form, pages, blanks }, tag }) {
  const view = byId("booklet");
  for (const unprinted of view.querySelectorAll("div")) unprinted.remove();
  showPages("booklet", "booklet", pages, tag);
  view.append(...Array.from({ length: blanks }, () => make("div", "Blank")));
  if (form === "self-mailer") view.append(make("div", "Address page"));
}

function copyFacts({ form, pages, blanks, sheets, enclosed_sheets: enclosed, postage }) {
  const parts = [
    counted(pages, "page"),
    form === "self-mailer" && "the address page",
    blanks && counted(blanks, "blank"),
    counted(sheets, "sheet") + (enclosed ? ` with ${enclosed} enclosed` : ""),
  ];
  const name = form === "flat" ? "At full size" : "Booklet";
  return [`${name}: ${parts.filter(Boolean).join(", ")}`, postage].filter(Boolean).join(" · ");
}

// A stamp stands only beside the pages and sheets of the copy that it was worked out for.
function showFacts() {
  const copy = shownProof?.paper_copy;
  let facts = shownProof?.pages ? `At full size: ${counted(shownProof.pages, "page")}` : "";
  if (chosenView === "booklet") facts = copy ? copyFacts(copy.booklet) : "The booklet is not set yet.";
  else if (copy?.mailed.form === "flat") facts = copyFacts(copy.mailed);
  else if (copy) facts += `. ${copyFacts(copy.mailed)}`;
  byId("facts").textContent = facts;
  byId("hint").textContent = copy?.hint ?? "";
  byId("hint").hidden = !copy?.hint;
}

// A link opens a tab of its own, so that the frame always holds the proof.
function keepLinksOut(page) {
  for (const link of page.querySelectorAll("a[href]:not([href^='#'])")) {
    Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  }
}

function showWeb(tag) {
  const frame = byId("web");
  // A frame that has strayed to another site has no document that we may read.
  webPlace ??= frame.contentDocument?.defaultView.scrollY || lastPlace?.web || 0;
  frame.onload = () => {
    const place = webPlace;
    webPlace = null;
    if (!frame.contentDocument) return;
    keepLinksOut(frame.contentDocument);
    frame.contentWindow.scrollTo(0, place);
  };
  frame.contentWindow.location.replace(new URL(`web/index.html?${tag}`, location));
}

function showProblems({ problems, stale }) {
  const box = byId("problems");
  const errors = problems.filter((problem) => problem.severity === "error").length;
  const said = [[errors, "error"], [problems.length - errors, "warning"]].filter(([n]) => n);
  box.hidden = !problems.length;
  const hasErrors = errors > 0;
  if (hasErrors !== hadErrors || stale !== document.body.classList.contains("stale")) {
    box.open = hasErrors && !(isFramed && top.document.querySelector(".problems .error"));
  }
  hadErrors = hasErrors;
  document.body.classList.toggle("stale", stale);
  box.querySelector("summary").textContent =
    said.map((pair) => counted(...pair)).join(" and ") +
    (stale && shownTag ? ". Behind is the last good proof." : "");
  box.querySelector("ol").replaceChildren(
    ...problems.map(({ file, line, place, address, severity, text, message }) => {
      const item = make("li", "");
      const where = file ? `${file}, line ${line}` : place;
      const head = make(address ? "a" : "b", where ? `${where}: ${severity}` : severity);
      if (address) {
        const back = encodeURIComponent(top.location.pathname + top.location.search);
        Object.assign(head, { href: address.startsWith("/mend/") ? `${address}&back=${back}` : address, target: "_top" });
      }
      item.append(head);
      if (text) item.append(make("code", text));
      item.append(make("span", message));
      return item;
    }),
  );
}

function show(state) {
  const { proof } = state;
  shownProof = proof;
  formAddress = state.form;
  if (proof) {
    document.title = `${proof.name}: proof`;
    byId("name").textContent = proof.name;
    if (proof.tag !== shownTag) {
      shownTag = proof.tag;
      showPages("paper", "pages", proof.pages, proof.tag);
    }
    if (proof.web_tag !== shownWebTag) {
      shownWebTag = proof.web_tag;
      showWeb(proof.web_tag);
    }
    if (proof.paper_copy) showBooklet(proof.paper_copy);
    byId("booklet").classList.toggle("outdated", !proof.paper_copy);
    if (!proof.pages) choose("web");
  } else if (state.stale) {
    byId("name").textContent = "No proof yet";
  }
  showFacts();
  showProblems(state);
  if (proof && lastPlace) {
    for (const id of ["paper", "booklet"]) byId(id).scrollTop = lastPlace[id];
    lastPlace = null;
  }
  seek();
}

function choose(chosen) {
  chosenView = chosen;
  showFacts();
  for (const edition of VIEWS) {
    byId(edition).classList.toggle("behind", edition !== chosen);
    byId(`show-${edition}`).setAttribute("aria-pressed", edition === chosen);
  }
}

function keepPlace() {
  const [paper, booklet] = [byId("paper").scrollTop, byId("booklet").scrollTop];
  const web = byId("web").contentDocument?.defaultView?.scrollY;
  sessionStorage.setItem(placeKey, JSON.stringify({ view: chosenView, paper, booklet, web }));
}

async function follow() {
  for (let query = ""; ; ) {
    let state;
    try {
      state = await (await fetch(`state.json${query}`)).json();
    } catch {
      query = "";
      byId("facts").textContent = "zinepress has stopped, so this proof may be old.";
      await new Promise((resume) => setTimeout(resume, 2000));
      continue;
    }
    document.body.classList.toggle("setting", Boolean(state.setting && state.proof));
    if (query === `?after=${state.version}`) continue;
    query = `?after=${state.version}`;
    try {
      show(state);
    } catch (fault) {
      byId("facts").textContent = "The latest proof could not be shown. Reload this page.";
      reportError(fault);
    }
  }
}

for (const view of VIEWS) byId(`show-${view}`).onclick = () => choose(view);
for (const view of ["paper", "booklet"].map(byId)) {
  view.onclick = (event) => formAt(event) && top.location.assign(formAt(event));
  view.onmousemove = (event) => {
    view.title = formAt(event) ? "Edit this section" : "";
    view.style.cursor = view.title && "pointer";
  };
  // A page's true height is known only once it has come. When he scrolls, the place is his.
  view.addEventListener("load", seek, true);
  for (const type of ["wheel", "pointerdown", "keydown"]) view.addEventListener(type, () => (soughtPart = NaN), { passive: true });
}
if (lastPlace) choose(lastPlace.view);
if (isFramed) top.addEventListener("pagehide", keepPlace);
follow();
