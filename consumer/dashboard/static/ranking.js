// The list of hashtags.

import { sparkline } from "./charts.js";
import { leadLine } from "./detail.js";
import { h } from "./dom.js";
import { address, counted, number, title } from "./formatting.js";

export function rankingRows(rows, chosen, clock) {
  return rows.map((row) => {
    const rising = row.score >= 1;
    return h("li", { "data-key": row.hashtag, class: rising && "rising" },
      h("a", { href: address(row.hashtag), "aria-current": row.hashtag === chosen && "page" },
        h("span", { class: "name", lang: row.language }, h("bdi", {}, title(row))),
        leadLine(row.lead, row.disputed, row.language),
        row.volume && sparkline(row.volume, clock),
        h("span", { class: "score", title: "Trend score" }, rising ? `▲ ${number(row.score)}` : "–"),
        h("span", { class: "size", title: "Posts in the window" }, number(row.posts))));
  });
}

export function rankingCount({ total, matches }) {
  return matches === total ? counted(total, "hashtag") : `${number(matches)} of ${counted(total, "hashtag")}`;
}
