// Numbers, times and addresses as the page writes them. Times are in the reader's zone.

const formatter = (options) => {
  const format = new Intl.DateTimeFormat("en-GB", options);
  return (time) => format.format(new Date(time));
};
const DAY = { day: "numeric", month: "short" };
const TIME = { hour: "2-digit", minute: "2-digit" };

export const timeOfDay = formatter(TIME);
export const moment = formatter({ ...DAY, ...TIME });
export const fullMoment = formatter({ ...DAY, ...TIME, year: "numeric", timeZoneName: "short" });
export const utcDay = formatter({ ...DAY, timeZone: "UTC" });

export const number = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const title = ({ hashtag, spelling }) => (hashtag ? `#${spelling || hashtag}` : "All posts");

export function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code);
  } catch {
    return code;
  }
}

export function phrase(words) {
  const unspaced = words.every((word) => /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/.test(word));
  return words.join(unspaced ? "" : " ");
}

/** A hashtag's address is the hashtag itself: `#flood`, or `#flood/7` for one revision. */
export const address = (hashtag, revision) => `#${encodeURIComponent(hashtag)}${revision ? `/${revision}` : ""}`;

export function parseAddress(fragment) {
  const [, name, revision] = fragment.match(/^#?(.*?)(?:\/(\d{1,15}))?$/s);
  try {
    return { hashtag: decodeURIComponent(name) || null, revision };
  } catch {
    return { hashtag: name, revision };
  }
}
