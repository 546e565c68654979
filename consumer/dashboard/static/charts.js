import { h } from "./dom.js";
import { counted, moment, number, utcDay } from "./formatting.js";

const DAY_SECONDS = 86400;

/** The time since the last summary is left blank, to show that a hashtag has gone quiet. */
export function sparkline({ start, bucket_seconds: seconds, posts }, clock) {
  const elapsed = Math.floor((Date.parse(clock) - Date.parse(start)) / 1000 / seconds);
  const most = Math.max(1, ...posts);
  const step = 100 / Math.max(1, posts.length - 1, Math.min(elapsed - 1, 2 * posts.length));
  const line = posts.map((count, index) => `${(index * step).toFixed(1)},${(29 - (27 * count) / most).toFixed(1)}`);
  return h("svg", { class: "spark", viewBox: "0 0 100 30", preserveAspectRatio: "none", "aria-hidden": "true" },
    h("path", { class: "area", d: `M0,30L${line.join("L")}V30Z` }),
    h("path", { class: "line", d: `M${line.join("L")}` }));
}

export function volumeChart({ start, bucket_seconds: seconds, posts, authors }, signed) {
  const most = Math.max(1, ...posts);
  const when = (index) => (seconds < DAY_SECONDS ? moment : utcDay)(Date.parse(start) + index * seconds * 1000);
  const step = { 60: "minute", 3600: "hour", [DAY_SECONDS]: "day (UTC)" }[seconds] ?? `${seconds / 60} minutes`;
  const bar = (kind, count) => h("path", { class: kind, d: `M0,100h1v-${((100 * count) / most).toFixed(1)}h-1Z` });
  const column = (count, index) =>
    h("div", { title: `${when(index)}: ${counted(count, "post")}${signed ? `, ${counted(authors[index], "author")}` : ""}` },
      h("svg", { viewBox: "0 0 1 100", preserveAspectRatio: "none" }, bar("posts", count), signed && bar("authors", authors[index])));
  const peak = `Peak of ${counted(most, "post")} at ${when(posts.indexOf(Math.max(...posts)))}`;
  return h("figure", { class: "chart" },
    h("figcaption", {},
      h("span", {}, `Peak ${number(most)} per ${step}`),
      h("span", {}, h("i", { class: "posts" }), "posts", signed && [h("i", { class: "authors" }), "authors"])),
    h("div", { class: "bars", role: "img", "aria-label": peak }, posts.map(column)),
    h("div", { class: "axis" }, h("span", {}, when(0)), posts.length > 1 && h("span", {}, when(posts.length - 1))));
}
