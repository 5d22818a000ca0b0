// Shows a bar while the next page, or a file, is slow to come.

const notice = document.querySelector("#waiting");
const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));

addEventListener("beforeunload", async () => {
  await pause(1);
  try {
    for (let work; (work = await (await fetch("/jobs/awaited.json")).json()); await pause(0.25)) {
      const bar = Object.assign(document.createElement("progress"), { ariaLabel: "Progress" });
      const isCounted = work.done < work.count;
      if (isCounted) Object.assign(bar, { max: work.count, value: work.done });
      notice.replaceChildren(isCounted ? `${work.step}: ${work.done} of ${work.count}` : "At work", bar);
    }
  } catch {
    // The page has come, or the workbench has stopped.
  }
  notice.replaceChildren();
});
