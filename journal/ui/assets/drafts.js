// Carries each keystroke in a draft box to the server, by way of localStorage so that it outlives the tab.
// A copy stays in the browser only until the server has confirmed it. With a passphrase that copy is encrypted,
// under a key that a tab is given only while the journal is unlocked, and holds only in memory.

const PREFIX = "hindsight-draft:";
const BOX = /st-key-draft_([^_\s]+)_([^_\s]+)_([^_\s]+)/;
const PAUSE = 400;
const RETRY = 1500;
const KEEPALIVE_LIMIT = 60000; // bytes; browsers refuse larger requests that outlive the page

const isPlain = (copy) => copy.startsWith("{");

function cipherKey(hex) {
  const bytes = Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));
  return crypto.subtle.importKey("raw", bytes, "AES-GCM", false, ["encrypt", "decrypt"]);
}

async function seal(body, hex) {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(hex), new TextEncoder().encode(body));
  return btoa(Array.from([...iv, ...new Uint8Array(sealed)], (byte) => String.fromCharCode(byte)).join(""));
}

// Resolves to null if none of the keys fits.
function unseal(copy, keys) {
  const attempt = async (hex) => {
    const bytes = Uint8Array.from(atob(copy), (character) => character.charCodeAt(0));
    const cipher = { name: "AES-GCM", iv: bytes.slice(0, 12) };
    return new TextDecoder().decode(await crypto.subtle.decrypt(cipher, await cipherKey(hex), bytes.slice(12)));
  };
  return Promise.any(keys.map(attempt)).catch(() => null);
}

function start() {
  const courier = { journal: null, onRecovered: null, flush, forget };
  const copies = new Map(); // what this tab last put in localStorage, or found there
  let sealingKey = null;
  let copying = null;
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

  async function keepCopy(key, body) {
    const copy = sealingKey ? await seal(body, sealingKey) : body;
    if (unsent.get(key) !== body) return;
    copies.set(key, copy);
    stored((storage) => storage.setItem(key, copy));
  }

  function dropCopy(key) {
    stored((storage) => storage.getItem(key) === copies.get(key) && storage.removeItem(key));
    copies.delete(key);
    unsent.delete(key);
  }

  function leftovers() {
    return (stored(Object.keys) ?? []).filter((key) => key.startsWith(`${PREFIX}${courier.journal}:`));
  }

  // For when the journal has been erased.
  function forget() {
    unsent.clear();
    for (const key of leftovers()) localStorage.removeItem(key);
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
    if (unsent.get(key) === body) dropCopy(key);
    return true;
  }

  // Resolves to whether the server now has everything.
  async function flush() {
    clearTimeout(timer);
    timer = null;
    const arrived = (await Promise.all([...unsent].map(([key, body]) => send(key, body)))).every(Boolean);
    await copying;
    if (!arrived) {
      late = true;
      schedule(RETRY);
    } else if (late) {
      late = false;
      courier.onRecovered?.();
    }
    return arrived;
  }

  courier.collect = async ({ journal, keys, encrypted }) => {
    sealingKey = encrypted ? keys[0] : null;
    if (courier.journal === journal) return;
    courier.journal = journal;
    for (const key of leftovers()) {
      const copy = localStorage.getItem(key);
      const body = copy && (isPlain(copy) ? copy : await unseal(copy, keys));
      if (body && !unsent.has(key)) {
        unsent.set(key, body);
        copies.set(key, copy);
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
    copying = keepCopy(key, body);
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
