// A grid of days. It takes one tab stop, the arrow keys move within it, and a click reports the day.

export default function ({ data, parentElement, setTriggerValue }) {
  const grid = parentElement.querySelector(".days") ?? parentElement.appendChild(document.createElement("div"));
  const focused = grid.contains(document.activeElement) ? document.activeElement.value : null;
  grid.className = `days ${data.style}`;
  grid.setAttribute("role", "group");
  grid.setAttribute("aria-label", data.label);
  grid.style.setProperty("--columns", data.columns);

  const cells = data.cells.map((cell) => {
    const element = document.createElement(cell.day ? "button" : "span");
    element.textContent = cell.text;
    element.className = cell.style ?? "";
    if (!cell.day) {
      element.setAttribute("aria-hidden", "true");
      return element;
    }
    Object.assign(element, { type: "button", value: cell.day, title: cell.label, tabIndex: -1 });
    element.setAttribute("aria-label", cell.label);
    return element;
  });
  grid.replaceChildren(...cells);

  const stop = cells.find((cell) => cell.value === focused) ?? cells.find((cell) => cell.value);
  if (stop) stop.tabIndex = 0;
  if (focused) stop?.focus({ preventScroll: true });

  grid.onclick = ({ target }) => target.value && setTriggerValue("day", target.value);
  grid.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -data.columns, ArrowDown: data.columns }[event.key];
    if (!step) return;
    event.preventDefault();
    let place = cells.indexOf(event.target) + step;
    while (cells[place] && !cells[place].value) place += step;
    if (!cells[place]) return;
    event.target.tabIndex = -1;
    cells[place].tabIndex = 0;
    cells[place].focus();
  };
}
