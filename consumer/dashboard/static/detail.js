// One hashtag: its summary, volume, key phrases, background and history.

import { volumeChart } from "./charts.js";
import { h, outLink } from "./dom.js";
import { address, counted, fullMoment, languageName, moment, number, phrase, timeOfDay, title } from "./formatting.js";

const PHRASES = 14;
const LANGUAGE_SHARE = 0.05;

const back = () => h("a", { class: "back", href: "#" }, "‹ All hashtags");
const section = (name, heading, ...children) =>
  h("section", { class: name, "data-key": name }, h("h2", {}, heading), ...children);
const time = (at) => h("time", { datetime: at, title: fullMoment(at) }, moment(at));

export function notice(heading, text) {
  return h("div", { class: "notice" }, back(), h("h1", {}, heading), h("p", { class: "quiet" }, text));
}

export function detailView({ summary, score, revisions }, wanted) {
  const { hashtag, revision, trend, language } = summary;
  const earlier = revision !== revisions[0].revision;
  const signed = summary.window.authors > 0;
  const latest = () => h("a", { href: address(hashtag) }, "Follow the latest");
  const banner = Number(wanted) === revision
    ? `Revision ${revision} of ${revisions[0].revision}. `
    : `Revision ${wanted} is not kept, so this is the latest. `;
  return h("article", { "data-key": hashtag },
    h("header", {},
      back(),
      h("h1", { lang: language }, h("bdi", {}, title(summary))),
      facts(summary),
      wanted && h("p", { class: "banner" }, banner, latest())),
    h("div", { class: "story" },
      summary.headline && headline(summary.headline, language),
      section("summary", "Summary", sentences(summary)),
      summary.context?.text && background(summary.context)),
    h("aside", {},
      trend && section("volume", "Volume",
        figures(trend, earlier ? trend.score : score, signed),
        [trend.volume, trend.daily].map((series) => series && volumeChart(series, signed))),
      summary.key_bigrams.length > 0 && section("key-phrases", "Key phrases", phrases(summary)),
      section("history", "Revisions", history(summary, revisions))));
}

function facts({ window, language, languages, revision, generated_at: made }) {
  const named = Object.keys(languages)
    .filter((code) => code !== "und" && languages[code] >= LANGUAGE_SHARE * window.posts)
    .map(languageName)
    .join(", ");
  const used = languages[language] ?? 0;
  const few = Object.keys(languages).length > 0 && 2 * used < window.posts;
  return h("p", { class: "facts" },
    h("span", {}, h("b", {}, number(window.posts)), window.posts === 1 ? " post" : " posts"),
    window.authors > 0 && h("span", {}, h("b", {}, number(window.authors)), window.authors === 1 ? " author" : " authors"),
    named && h("span", {}, named),
    few && h("span", {}, h("b", {}, number(used)), ` summarized (${languageName(language)})`),
    h("span", { title: fullMoment(made) }, `Revision ${revision}, made ${moment(made)}`));
}

function figures(trend, score, signed) {
  const figure = (value, label, kind) => h("div", { class: kind }, h("dt", {}, label), h("dd", {}, number(value)));
  return h("dl", { class: "figures" },
    figure(score >= 1 ? score : 0, "trend score", score >= 1 && "rising"),
    figure(trend.authors, `${signed ? "authors" : "posts"}, hour to ${timeOfDay(trend.as_of)}`),
    figure(trend.expected, "expected"));
}

function headline({ text, generated, post_ids: ids }, language) {
  const origin = generated ? `Generated from ${ids.length ? counted(ids.length, "post") : "several posts"}` : "Quoted from a post";
  return h("div", { class: "headline", "data-key": "headline" },
    h("p", { lang: language, dir: "auto" }, text),
    h("span", { class: "origin", title: ids.length > 0 && `Posts ${ids.join(", ")}` }, origin));
}

function sentences({ sentences, language, revision, window }) {
  if (!sentences.length) return h("p", { class: "quiet" }, "Nothing to quote.");
  return h("ol", { class: "sentences" }, sentences.map((sentence) => {
    const { disputed, replaces } = sentence;
    const fresh = sentence.new && revision > 1;
    return h("li", { "data-key": sentence.text, class: fresh && "new" },
      h("p", { lang: language, dir: "auto" }, sentence.text),
      h("div", { class: "credit" },
        fresh && h("span", { class: "badge" }, "New"),
        support(sentence, window.authors > 0),
        byline(sentence),
        sentence.created_at && time(sentence.created_at),
        outLink(sentence.url, "Open post ↗")),
      disputed && rival("disputed", `disputed by ${number(disputed.authors)}:`, disputed, language),
      replaces && rival("replaces", "replaces:", replaces, language));
  }));
}

function support({ support, copies }, signed) {
  // A record of release 0.1.0 counts only the posts with the same wording.
  if (!support) return copies > 1 && h("span", { class: "support" }, counted(copies, "post"));
  const { posts, authors, first_at: first } = support;
  return h("span", { class: "support" },
    posts > 1 && signed && `${counted(authors, "author")}, `,
    counted(posts, "post"),
    posts > 1 && first && [" since ", time(first)]);
}

function byline({ author, repost_of: original, support }) {
  if (!author) return original && h("span", {}, "repost");
  // A record of release 0.1.0 has no support, and names the reposter.
  return h("span", {}, original && (support ? "repost of " : "reposted by "), h("bdi", {}, author));
}

function rival(kind, label, { text }, language) {
  return h("div", { class: `rival ${kind}` }, h("span", {}, label), " ", h("bdi", { lang: language }, text));
}

function phrases({ key_bigrams: bigrams, language }) {
  return h("ul", { class: "phrases", lang: language }, bigrams.slice(0, PHRASES).map(({ words, weight }, index) =>
    h("li", { class: index < 5 && "strong", title: `Weight ${weight.toFixed(2)}`, dir: "auto" }, phrase(words))));
}

function background({ text, language, pages, licence, translated_from: original, note }) {
  const links = pages.flatMap((page) => [outLink(page.url, page.title) ?? page.title, ", "]);
  return section("background", "Background",
    h("p", { lang: language, dir: "auto" }, text),
    h("p", { class: "origin" },
      original && h("b", {}, `Machine-translated from ${languageName(original)}. `),
      "Condensed from Wikipedia: ", links, `under ${licence}. `, note));
}

/** A line shown away from its summary, which must still say that it is disputed. */
export function leadLine(text, disputed, language) {
  return h("span", { class: "lead", lang: language },
    disputed && h("span", { class: "badge", lang: "en" }, "Disputed: "),
    h("bdi", {}, text));
}

function history({ hashtag, revision: shown, language }, revisions) {
  return h("ol", { class: "revisions" }, revisions.map(({ revision, at, posts, new_sentences: fresh, lead, disputed }, index) =>
    h("li", { "data-key": revision },
      h("a", { href: address(hashtag, index > 0 && revision), "aria-current": revision === shown && "true" },
        h("b", {}, String(revision)),
        h("span", { class: "quiet" }, `${moment(at)} · ${counted(posts, "post")} · ${fresh || "nothing"} new`),
        lead && leadLine(lead, disputed, language)))));
}
