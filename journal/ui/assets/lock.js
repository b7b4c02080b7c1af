// Keeps a tab in step with the lock. It tells the server when the tab is used, and clears the tab once it is locked out.

const PULSE = 2000;
const PATIENCE = 1500; // for the server's answer, before the tab clears itself regardless
const LINKS = { manifest: "/app.webmanifest", "apple-touch-icon": "/icon-180.png" };

const post = (path) =>
  fetch(path, { method: "POST", keepalive: true, signal: AbortSignal.timeout(4 * PULSE) }).catch(() => null);
const briefly = (promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);

function start(era) {
  const otherTabs = new BroadcastChannel("hindsight-lock");
  const guard = { idle: null, erased };
  let lastUsed = Date.now();
  let reported = 0;
  let deadline = 0; // the server's, which use in any tab moves
  let leaving = false;

  // Text that cannot be sent now stays encrypted in the browser, and is sent after the next unlock.
  async function leave(lastWord, address = location.pathname + location.search) {
    if (leaving) return;
    leaving = true;
    document.body.style.display = "none";
    await briefly(window.hindsightDrafts?.flush());
    await briefly(lastWord?.());
    document.body.replaceChildren();
    location.replace(address);
  }

  function erased(latest) {
    if (latest <= era) return;
    window.hindsightDrafts?.forget();
    leave(null, "/");
  }

  async function pulse() {
    if (leaving || (document.hidden && guard.idle === null)) return;
    const used = lastUsed;
    const response = await post(used > reported ? "/lock/pulse?used" : "/lock/pulse");
    if (response?.ok) {
      const answer = await response.json();
      reported = used;
      deadline = Date.now() + 1000 * answer.left;
      erased(answer.era);
    } else if (response?.status === 403 || isOverdue()) {
      leave();
    }
  }

  function isOverdue() {
    return guard.idle > 0 && Date.now() > Math.max(deadline, lastUsed + 1000 * guard.idle);
  }

  function lockNow({ target }) {
    if (!target.closest?.("[class*='st-key-lock-now'] button")) return;
    leave(async () => {
      await briefly(post("/lock/now"));
      otherTabs.postMessage("locked");
    });
  }

  for (const kind of ["pointerdown", "keydown", "input", "wheel"]) {
    addEventListener(kind, () => isOverdue() || (lastUsed = Date.now()), { capture: true, passive: true });
  }
  addEventListener("click", lockNow, { capture: true });
  addEventListener("pageshow", pulse);
  document.addEventListener("visibilitychange", pulse);
  otherTabs.onmessage = () => leave();
  setInterval(pulse, PULSE);
  for (const [rel, href] of Object.entries(LINKS)) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  return guard;
}

// `idle` is in seconds: 0 for never, and null if there is no passphrase.
export default function ({ data: { idle, era } }) {
  const guard = (window.hindsightLock ??= start(era));
  guard.idle = idle;
  guard.erased(era);
}
