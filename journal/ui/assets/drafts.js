// Carries each keystroke in a draft box to the server, by way of localStorage so that it outlives the tab.
// A copy stays in the browser only until the server has confirmed it.

const PREFIX = "hindsight-draft:";
const BOX = /st-key-draft_([^_\s]+)_([^_\s]+)_([^_\s]+)/;
const PAUSE = 400;
const RETRY = 1500;
const KEEPALIVE_LIMIT = 60000; // bytes; browsers refuse larger requests that outlive the page

function start() {
  const courier = { journal: null, onRecovered: null, flush };
  const unsent = new Map(); // also serves where localStorage is full or forbidden
  let keystroke = 0;
  let timer = null;
  let late = false; // something reaches the server after the page may have been drawn without it

  function stored(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }

  function schedule(delay) {
    timer ??= setTimeout(flush, delay);
  }

  async function send(key, body) {
    const response = await fetch(`/drafts/${key.split(":")[1]}`, {
      method: "PUT",
      body,
      keepalive: new Blob([body]).size < KEEPALIVE_LIMIT,
    }).catch(() => null);
    if (!response?.ok) return false;
    if (unsent.get(key) === body) unsent.delete(key);
    stored((storage) => storage.getItem(key) === body && storage.removeItem(key));
    return true;
  }

  // Resolves to whether the server now has everything.
  async function flush() {
    clearTimeout(timer);
    timer = null;
    const arrived = (await Promise.all([...unsent].map(([key, body]) => send(key, body)))).every(Boolean);
    if (!arrived) {
      late = true;
      schedule(RETRY);
    } else if (late) {
      late = false;
      courier.onRecovered?.();
    }
    return arrived;
  }

  courier.collect = (journal) => {
    if (courier.journal === journal) return;
    courier.journal = journal;
    for (const key of stored(Object.keys) ?? []) {
      if (key.startsWith(`${PREFIX}${journal}:`) && !unsent.has(key)) {
        unsent.set(key, localStorage.getItem(key));
        late = true;
      }
    }
    flush();
  };

  document.addEventListener("input", ({ target }) => {
    const found = BOX.exec(target.closest?.("[class*='st-key-draft_']")?.className ?? "");
    if (!found) return;
    const [, journal, topic, box] = found;
    const key = `${PREFIX}${journal}:${box}`;
    const text = target.value.toWellFormed?.() ?? target.value;
    const body = JSON.stringify({ box, topic, keystroke: ++keystroke, text });
    unsent.set(key, body);
    stored((storage) => storage.setItem(key, body));
    schedule(PAUSE);
  });
  document.addEventListener("focusout", () => unsent.size && flush());
  document.addEventListener("visibilitychange", flush);
  addEventListener("pagehide", flush);
  return courier;
}

export default function ({ data, setTriggerValue }) {
  const courier = (window.hindsightDrafts ??= start());
  courier.onRecovered = () => setTriggerValue("recovered", true);
  courier.collect(data);
}
