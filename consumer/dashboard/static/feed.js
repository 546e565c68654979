// Polls a JSON address once a second, so reconnecting and catching up need no special case.

const EVERY_MS = 1000;
const PATIENCE_MS = 10000;

/**
 * Poll `url()` and call `changed(body)` with each new answer, null for "not found", and `reached(ok)` after
 * each try. Returns a function that asks again at once; an answer to an older question is then dropped.
 */
export function follow(url, changed, reached = () => {}) {
  let turn = 0;
  let timer;
  let seen = {};

  async function ask() {
    const mine = ++turn;
    const target = url();
    clearTimeout(timer);
    let answer;
    try {
      if (target) answer = await request(target, target === seen.target && seen.etag);
    } catch {
      answer = { failed: true };
    }
    if (mine !== turn) return;
    timer = setTimeout(ask, EVERY_MS);
    if (answer) reached(!answer.failed);
    if (answer?.body !== undefined) {
      seen = { target, etag: answer.etag };
      changed(answer.body);
    }
  }

  document.addEventListener("visibilitychange", ask);
  return ask;
}

async function request(target, etag) {
  const response = await fetch(target, {
    headers: etag ? { "If-None-Match": etag } : {},
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (response.status === 304) return {};
  if (response.status === 404) return { body: null };
  if (!response.ok) return { failed: true };
  return { body: await response.json(), etag: response.headers.get("ETag") };
}
