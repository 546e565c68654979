// The page's state, and what changes it: the server, the address bar and the keyboard.

import { detailView, notice } from "./detail.js";
import { patch } from "./dom.js";
import { follow } from "./feed.js";
import { rankingCount, rankingRows } from "./ranking.js";
import { address, fullMoment, parseAddress, title } from "./formatting.js";

const PAGE_ROWS = 50;
const MAX_ROWS = 1000;
const AIMING_MS = 1500;

const $ = (id) => document.getElementById(id);
const state = {
  hashtag: null,
  revision: null,
  detail: null,
  rows: [],
  clock: null,
  limit: PAGE_ROWS,
  pointedAt: -Infinity,
  settling: null,
};

const askRanking = follow(
  () => `api/hashtags?${new URLSearchParams({ q: $("search").value, limit: state.limit })}`,
  showRanking,
  showStatus,
);
const askDetail = follow(
  () => state.hashtag !== null && `api/summary?${new URLSearchParams({ hashtag: state.hashtag, revision: state.revision ?? "" })}`,
  showDetail,
);

function showStatus(reached) {
  const text = !reached ? "Reconnecting" : state.live === false ? "Waiting for Kafka" : "Live";
  if ($("status").textContent !== text) $("status").textContent = text;
  $("status").className = text === "Live" ? "live" : "lost";
}

function showRanking(ranking) {
  Object.assign(state, { rows: ranking.hashtags, clock: ranking.clock, live: ranking.live });
  showStatus(true);
  $("count").textContent = rankingCount(ranking);
  $("clock").textContent = ranking.clock ? fullMoment(ranking.clock) : "";
  $("more").hidden = state.rows.length >= Math.min(ranking.matches, MAX_ROWS);
  if (state.hashtag === null && state.rows.length) {
    state.hashtag = state.rows[0].hashtag;
    askDetail();
  } else if (state.hashtag === null) {
    patch($("detail"), [notice("Waiting for the first summary", "A hashtag appears here once it has enough posts.")]);
  }
  drawRows();
}

function drawRows() {
  let rows = state.rows;
  clearTimeout(state.settling);
  if (performance.now() - state.pointedAt < AIMING_MS) {
    // Rows are not reordered under a moving pointer, or a click would land on another hashtag.
    const places = new Map(Array.from($("ranking").children, (row, index) => [row.dataset.key, index]));
    const place = (row) => places.get(row.hashtag) ?? MAX_ROWS;
    rows = [...rows].sort((a, b) => place(a) - place(b));
    state.settling = setTimeout(drawRows, AIMING_MS);
  }
  patch($("ranking"), rankingRows(rows, state.hashtag, state.clock));
}

function showDetail(detail) {
  const before = state.detail?.summary.hashtag;
  state.detail = detail;
  if (detail) state.hashtag = detail.summary.hashtag;
  patch($("detail"), [
    detail ? detailView(detail, state.revision) : notice(`No summary of #${state.hashtag} yet`, "It will appear here when there is one."),
  ]);
  document.title = detail ? `${title(detail.summary)} · trlda` : "trlda";
  if (detail?.summary.hashtag !== before) drawRows();
}

function navigate() {
  const { hashtag, revision } = parseAddress(location.hash);
  const list = $("ranking");
  document.body.classList.toggle("reading", hashtag !== null);
  Object.assign(state, { hashtag: hashtag ?? state.hashtag, revision });
  $("detail").scrollTo(0, 0);
  drawRows();
  // A phone shows one pane at a time, and the focus must not stay in the hidden one.
  if (!list.offsetParent) $("detail").focus();
  else if (!$("detail").offsetParent) list.querySelector("[aria-current]")?.focus();
  askDetail();
}

function stepHashtag(by) {
  const links = Array.from($("ranking").querySelectorAll("a"));
  const focused = links.indexOf(document.activeElement);
  const from = focused >= 0 ? focused : links.findIndex((link) => link.hasAttribute("aria-current"));
  const link = links[Math.max(0, from + by)];
  link?.focus();
  link?.click();
}

function stepRevision(by) {
  if (!state.detail) return;
  const { summary, revisions } = state.detail;
  const index = revisions.findIndex(({ revision }) => revision === summary.revision) + by;
  if (revisions[index]) location.hash = address(summary.hashtag, index > 0 && revisions[index].revision);
}

function search() {
  Object.assign(state, { limit: PAGE_ROWS, pointedAt: -Infinity });
  $("ranking").parentElement.scrollTo(0, 0);
  return askRanking();
}

async function openFirstMatch() {
  await search();
  const link = $("ranking").querySelector("a");
  link?.focus();
  link?.click();
}

function actionFor({ key, target }) {
  if (target === $("search")) {
    const leave = () => (target.value ? ((target.value = ""), search()) : target.blur());
    return { Enter: openFirstMatch, ArrowDown: openFirstMatch, Escape: leave }[key];
  }
  const arrows = $("ranking").contains(target) ? { ArrowDown: "j", ArrowUp: "k" } : {};
  return {
    "/": () => $("search").select(),
    j: () => stepHashtag(1),
    k: () => stepHashtag(-1),
    "[": () => stepRevision(1),
    "]": () => stepRevision(-1),
  }[arrows[key] ?? key];
}

addEventListener("keydown", (event) => {
  // While an input method is composing Chinese, leave Enter and the arrows to it.
  const action = !(event.ctrlKey || event.metaKey || event.altKey || event.isComposing) && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("hashchange", navigate);
$("search").addEventListener("input", search);
$("ranking").addEventListener("pointermove", () => (state.pointedAt = performance.now()));
$("more").addEventListener("click", () => {
  state.limit = Math.min(2 * state.limit, MAX_ROWS);
  askRanking();
});
$("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.theme = dataset.theme = dark ? "light" : "dark";
});

navigate();
askRanking();
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
