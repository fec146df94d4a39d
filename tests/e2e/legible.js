/**
 * Runs in the page. Lists the text that is too small, split in mid-word, cut off or under other text.
 * A name that would fill most of the screen's width has to break somewhere, and may.
 */
export function illegibleText(smallest) {
  const [faults, lines] = [new Set(), []];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const rectsOf = (node, from, to) => {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((rect) => rect.width > 0.5);
  };
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode());) {
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest("textarea, option, svg")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    const boxes = ancestors(parent).map((element) => ({ element, style: getComputedStyle(element) }));
    if (boxes.some(({ style }) => style.clipPath !== "none")) continue;
    const where = boxes.find(({ element }) => element.className)?.element.className;
    const report = (fault, text = node.data) => faults.add(`${fault} in .${where}: ${text.trim().slice(0, 40)}`);

    if (parseFloat(boxes[0].style.fontSize) < smallest) report("small");
    for (const token of node.data.matchAll(/[^\s-]+/g)) {
      const pieces = rectsOf(node, token.index, token.index + token[0].length);
      if (pieces.length < 2 || pieces.reduce((sum, piece) => sum + piece.width, 0) > innerWidth * 0.6) continue;
      for (const word of token[0].matchAll(/\p{L}+/gu)) {
        const from = token.index + word.index;
        if (rectsOf(node, from, from + word[0].length).length > 1) report("split", token[0]);
      }
    }

    const scroller = boxes.find(
      ({ style }) => /auto|scroll/.test(style.overflow) && !style.overflow.includes("hidden"),
    );
    const clips = ({ style }) => /hidden|clip/.test(style.overflow) || style.contain.includes("paint");
    const isFrame = (box) => clips(box) || box.element.matches("button, .card, .stage, .verdict, .plate");
    const frames = boxes.slice(0, scroller ? boxes.indexOf(scroller) : undefined).filter(isFrame);
    const layer = boxes.find(
      ({ element, style }) =>
        element === scroller?.element || element.matches(".terms") || /sticky|fixed/.test(style.position),
    );
    for (const rect of rectsOf(node, node.data.search(/\S/), node.data.trimEnd().length)) {
      const isOutside = ({ left, right, top, bottom }) =>
        rect.left < left - 1 || rect.right > right + 1 || rect.top < top - 4 || rect.bottom > bottom + 4;
      const screen = { left: -scrollX, right: innerWidth - scrollX, top: -Infinity, bottom: Infinity };
      if ((!scroller && isOutside(screen)) || frames.some(({ element }) => isOutside(element.getBoundingClientRect())))
        report("cut");
      lines.push({ rect, node, layer: layer?.element, report });
    }
  }
  lines.sort((one, other) => one.rect.top - other.rect.top);
  lines.forEach((one, index) => {
    for (let at = index + 1; at < lines.length && lines[at].rect.top < one.rect.bottom - one.rect.height * 0.4; at++) {
      const other = lines[at];
      const shared = Math.min(one.rect.right, other.rect.right) - Math.max(one.rect.left, other.rect.left);
      if (shared > 1 && one.node !== other.node && one.layer === other.layer)
        one.report(`under “${other.node.data.slice(0, 20)}”`);
    }
  });
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
