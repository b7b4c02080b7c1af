// Runs an action in the page, and resolves to the milliseconds until the frame after its result is there.
window.stopwatch = (action, isDone) =>
  new Promise((resolve, reject) => {
    const began = performance.now();
    const look = () => {
      if (isDone()) requestAnimationFrame(() => resolve(performance.now() - began));
      else if (performance.now() - began > 60000) reject(new Error(`Still waiting for ${isDone}`));
      else setTimeout(look, 2);
    };
    action();
    look();
  });

window.one = (selector, text = "") => [...document.querySelectorAll(selector)].find((e) => e.textContent.includes(text));

window.hasMarks = () =>
  [...document.querySelectorAll('[data-testid="stVegaLiteChart"]')].every((chart) => chart.querySelector(".role-mark"));

// The script has ended, nothing stale is left, and every chart has its marks.
window.isDrawn = () =>
  one('[data-test-script-state="notRunning"]') && !one('[data-stale="true"], [data-testid="stSkeleton"], .learning, .updating') && hasMarks();

window.isFilled = (tab) =>
  document.getElementById(tab.getAttribute("aria-controls"))?.querySelector('[data-testid="stElementContainer"]');

// Makes a test for "what the selector matches has changed from what it is now".
window.changed = (selector, read = (element) => element.innerHTML) => {
  const now = () => [...document.querySelectorAll(selector)].map(read).join();
  const before = now();
  return () => now() && now() !== before;
};
