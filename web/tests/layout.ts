/** Runs in the page. Returns what sticks out of the screen or of its box, and what lies over its neighbour. */
export function layoutFaults() {
  const focusRoom = 4; // which .clip leaves around its text
  const faults = [];
  const name = (element) => `<${element.localName} class="${element.className}">${element.textContent.slice(0, 40)}`;
  const inFlow = (element) => {
    const { position, display } = getComputedStyle(element);
    return (
      element.checkVisibility() &&
      !["absolute", "fixed"].includes(position) &&
      display !== "inline" &&
      !element.closest("svg, select, .unseen, .skip")
    );
  };
  if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("the page scrolls sideways");
  for (const element of [...document.querySelectorAll("#root *")].filter(inFlow)) {
    const box = element.getBoundingClientRect();
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the screen: ${name(element)}`);
    const holdsText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const spills = element.scrollWidth > element.clientWidth + focusRoom && !element.matches(".clip, textarea");
    if (spills && (holdsText || element.matches(".card, .row:not(.person)"))) faults.push(`too wide for its box: ${name(element)}`);
    const next = element.nextElementSibling;
    if (!next || !inFlow(next) || next.matches(".actions")) continue;
    const other = next.getBoundingClientRect();
    const overlap = (from, to) => Math.min(box[to], other[to]) - Math.max(box[from], other[from]) > 1;
    if (overlap("left", "right") && overlap("top", "bottom")) faults.push(`${name(element)} lies over ${name(next)}`);
  }
  return faults;
}
