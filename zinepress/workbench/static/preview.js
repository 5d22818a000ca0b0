// Shows the section that is being typed, in the issue's own type and at its width on paper.

const PROSE = ".prose-field textarea, .prose-file textarea";
const PIXELS_PER_MM = 96 / 25.4;
const EDGE = 20;
const box = document.getElementById("preview");
const [note, holder, frame] = ["p", "div", "iframe"].map((tag) => box.querySelector(tag));
const proof = box.nextElementSibling;
let isAsking = false;
let isBehind = false;
let textWidth = 0;

// The frame has the paper's own width, and is only scaled, so that lines break as they will there.
function fit() {
  const width = textWidth + 2 * EDGE;
  const scale = Math.min(holder.clientWidth / width, 1.25);
  Object.assign(frame.style, { width: `${holder.clientWidth / scale}px`, height: `${100 / scale}%`, scale });
}

function setStyles(page, sent) {
  const styles = (one) => [...one.head.querySelectorAll("style")];
  const css = (one) => styles(one).map((style) => style.textContent).join();
  if (css(page) === css(sent)) return;
  for (const style of styles(page)) style.remove();
  page.head.append(...styles(sent));
}

// A screen has no pages, so their margins are read from the theme.
function widthWithin(page, pageWidth) {
  const rules = [...page.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const pages = rules.filter((rule) => rule.type === CSSRule.PAGE_RULE && !rule.selectorText);
  const margin = (side) => pages.findLast((rule) => rule.style[side])?.style[side] ?? "0px";
  return `calc(${pageWidth}mm - ${margin("marginLeft")} - ${margin("marginRight")})`;
}

// The renderer marks where each part begins. All before the first is the masthead.
function keepOnly(holding, part, now = null) {
  for (const node of [...holding.childNodes]) {
    const mark = node.nodeType === Node.COMMENT_NODE && /^ part (\w+) $/.exec(node.data);
    if (mark) now = mark[1];
    else if (node.innerHTML?.includes("<!-- part ")) now = keepOnly(node, part, now);
    else if (now !== part) node.remove();
  }
  return now;
}

function show({ html, part, page_width: pageWidth }) {
  const page = frame.contentDocument;
  const sent = new DOMParser().parseFromString(html, "text/html");
  const passages = (one) => [...one.querySelectorAll("p, li, h2, h3, h4, h5, pre, tr, figure")];
  const [before, place] = [new Set(passages(page).map((one) => one.textContent)), page.defaultView.scrollY];
  keepOnly(sent.body, part?.toString() ?? null);
  setStyles(page, sent);
  page.body = sent.body;
  Object.assign(page.body.style, { width: widthWithin(page, pageWidth), margin: `${EDGE}px` });
  page.documentElement.style.scrollbarWidth = "thin";
  // One long column can be followed, where two could not.
  for (const band of page.querySelectorAll(".issue > .columns")) {
    Object.assign(band.style, { width: `calc(50% - ${getComputedStyle(band).columnGap} / 2)`, columns: "auto" });
  }
  for (const link of [...page.links]) link.removeAttribute("href");
  textWidth = page.body.getBoundingClientRect().width || pageWidth * PIXELS_PER_MM;
  fit();
  const changed = before.size && passages(page).findLast((one) => !before.has(one.textContent));
  const { innerHeight } = page.defaultView;
  page.defaultView.scrollTo(0, place);
  const foot = changed ? changed.getBoundingClientRect().bottom : innerHeight / 2;
  if (foot < EDGE || foot > innerHeight) page.defaultView.scrollBy(0, foot - (innerHeight * 2) / 3);
}

async function asked() {
  const fields = [...new FormData(document.querySelector("[name=_base]").form)];
  const body = new URLSearchParams(fields.filter(([, value]) => typeof value === "string"));
  const isBooklet = proof?.contentDocument.querySelector("#show-booklet[aria-pressed=true]");
  try {
    return await (await fetch(`/preview/${isBooklet ? "?booklet" : ""}`, { method: "POST", body })).json();
  } catch {
    return { note: "This could not be shown. The workbench may have stopped." };
  }
}

// One question at a time, and then one more if he has typed meanwhile.
async function renew() {
  isBehind = true;
  if (isAsking) return;
  for (isAsking = true; isBehind; ) {
    isBehind = false;
    const [answer] = await Promise.all([asked(), framed]);
    box.hidden = false;
    box.classList.toggle("outdated", !answer.html);
    note.textContent = answer.note || "As it will print, once it is saved";
    if (answer.html) show(answer);
  }
  isAsking = false;
}

const framed = new Promise((resume) => (document.readyState === "complete" ? resume() : addEventListener("load", resume)));
document.addEventListener("focusin", ({ target }) => box.hidden && target.matches(PROSE) && renew());
document.addEventListener("input", ({ target }) => (!box.hidden || target.matches(PROSE)) && renew());
// With no proof beneath it, it need not wait for him.
if (!proof) renew();
// The proof's facts change when he chooses the booklet, and when its pages have been set.
framed.then(() => {
  const facts = proof?.contentDocument.getElementById("facts");
  if (facts) new MutationObserver(() => box.hidden || renew()).observe(facts, { childList: true });
});
new ResizeObserver(fit).observe(holder);
