// A grid of days. It takes one tab stop, the arrow keys move within it, and a click reports the day.

export default function ({ data, parentElement, setTriggerValue }) {
  const grid = parentElement.querySelector(".days") ?? parentElement.appendChild(document.createElement("div"));
  grid.className = `days ${data.style}`;
  grid.setAttribute("role", "group");
  grid.setAttribute("aria-label", data.label);
  grid.style.setProperty("--columns", data.columns);

  // Cells are changed in place. A press on one that was replaced before its release would be lost.
  const cells = data.cells.map((cell, place) => {
    const [old, tag] = [grid.children[place], cell.day ? "button" : "span"];
    const element = old?.localName === tag ? old : document.createElement(tag);
    if (!old) grid.append(element);
    else if (old !== element) old.replaceWith(element);
    (element.firstChild ?? element.appendChild(new Text())).data = cell.text;
    element.className = cell.style ?? "";
    if (cell.day) Object.assign(element, { value: cell.day, title: cell.label, ariaLabel: cell.label, tabIndex: -1 });
    else element.ariaHidden = "true";
    return element;
  });
  while (grid.children.length > cells.length) grid.lastChild.remove();

  const stop = cells.find((cell) => cell === document.activeElement) ?? cells.find((cell) => cell.value);
  if (stop) stop.tabIndex = 0;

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
