// Fits the content of each slide to the page. This runs in the browser, because it needs the size of rendered text.

// Lengths are in pixels.
const [PAGE_WIDTH, PAGE_HEIGHT, TEXT_WIDTH] = [1280, 720, 1176];
const FOOTER_HEIGHT = 40; // for the slide number and the navigation arrows
const MIN_COLUMN_WIDTH = 330; // of the text beside a figure
const FONT_SIZES = [36, 34, 32, 30, 28, 26, 24];
const MIN_FONT_SIZE = FONT_SIZES.at(-1);
// A figure's scale is in pixels per point. In the notebook it is 4/3.
const FIGURE_SCALES = Array.from({ length: 38 }, (_, i) => 2.3 - 0.05 * i);
const MIN_READABLE_SCALE = 1.2;

// Apply a layout to `section`, and return whether its content fits the page.
function tryLayout(section, fontSize, scale, isSideBySide) {
  const figure = section.querySelector(".dtl-figure");
  section.classList.toggle("side-by-side", isSideBySide);
  section.style.setProperty("--font-size", `${fontSize}px`);
  section.style.setProperty("--scale", scale);
  const figureWidth = scale * figure?.style.getPropertyValue("--natural-width");
  if (figureWidth > (isSideBySide ? PAGE_WIDTH - MIN_COLUMN_WIDTH - 80 : PAGE_WIDTH - 60)) return false;
  if (isSideBySide) section.style.setProperty("--figure-width", `${figureWidth}px`);
  const pageBox = section.getBoundingClientRect();
  const fitsVertically = (node) => {
    const box = node.getBoundingClientRect();
    return box.bottom <= pageBox.bottom - FOOTER_HEIGHT && (box.top >= pageBox.top + 10 || !box.height);
  };
  const nodes = [...section.children, ...queryAll(".dtl-picture", section)];
  return nodes.every(fitsVertically) && section.scrollWidth <= section.clientWidth;
}

// Fill `section` with `blocks`. Maximise the figure scale, with the text below or beside it, and then the font size.
// Returns false if no layout fits at `minScale` or above.
function fitBlocks(section, blocks, minScale = MIN_READABLE_SCALE) {
  section.replaceChildren(...blocks.map(({ node }) => node));
  const hasText = blocks.length > 1 || section.querySelector(".dtl-settings label, .dtl-toolbar:not([hidden])");
  const sideBySideOptions = hasText && queryAll(".dtl-figure", section).length === 1 ? [false, true] : [false];
  const scales = section.querySelector("img") ? FIGURE_SCALES.filter((scale) => scale >= minScale - 0.01) : [1];
  return scales.some((scale) =>
    sideBySideOptions.some((isSideBySide) =>
      tryLayout(section, MIN_FONT_SIZE, scale, isSideBySide)
      && FONT_SIZES.some((fontSize) => tryLayout(section, fontSize, scale, isSideBySide))));
}

// Append a slide to `container`. Blocks that do not fit at a readable size continue on new slides with the same heading.
function appendSlide({ blocks, notes }, container) {
  const section = container.appendChild(document.createElement("section"));
  const heading = isHeading(blocks[0]?.node) ? blocks[0] : null;
  let blockCount = blocks.length;
  while (!fitBlocks(section, blocks.slice(0, blockCount)) && blockCount > (heading ? 2 : 1)) blockCount--;
  if (blockCount > 2 && blockCount < blocks.length && isHeading(blocks[blockCount - 1].node)) blockCount--;
  const [fittedBlocks, overflowBlocks] = [blocks.slice(0, blockCount), blocks.slice(blockCount)];
  // A single tall figure may shrink below the readable scale. Any other oversized block scrolls.
  if (!fitBlocks(section, fittedBlocks, 0)) section.className = "scrollable";
  for (const { node, fragmentIndex } of fittedBlocks) {
    if (fragmentIndex <= fittedBlocks[0].fragmentIndex) continue;
    node.classList.add("fragment");
    node.dataset.fragmentIndex = fragmentIndex;
  }
  section.append(wrapNodes("aside", "notes", notes.map((note) => note.cloneNode(true))));
  if (!overflowBlocks.length) return;
  appendSlide({ blocks: prependHeading(heading, overflowBlocks), notes }, container);
  section.nextElementSibling.classList.add("continued");
}

// Split a `table` wider than TEXT_WIDTH into several, each with the first column and as many others as fit.
function splitWideTable(table) {
  if (table.querySelector("[colspan], [rowspan]") || !table.rows.length) return;
  const output = table.closest(".output") ?? table;
  table.style.fontSize = `${0.85 * MIN_FONT_SIZE}px`;
  table.style.width = "max-content";
  const [firstWidth, ...otherWidths] = [...table.rows[0].cells].map((cell) => cell.offsetWidth);
  table.style.fontSize = table.style.width = "";
  let totalWidth = firstWidth;
  const columnCount = Math.max(1, otherWidths.filter((width) => (totalWidth += width) < TEXT_WIDTH).length);
  if (columnCount >= otherWidths.length) return;
  const nextOutput = output.cloneNode(true);
  const nextTable = nextOutput.querySelector("table") ?? nextOutput;
  for (const row of table.rows) for (const cell of [...row.cells].slice(1 + columnCount)) cell.remove();
  for (const row of nextTable.rows) for (const cell of [...row.cells].slice(1, 1 + columnCount)) cell.remove();
  output.after(nextOutput);
  splitWideTable(nextTable);
}

// Overlay the longest titles and captions of `figure` during layout, so that no step or setting overflows the slide.
// Returns callbacks that restore each text and keep the measured height.
function reserveTextHeight(figure) {
  return Object.entries(figure.widget.longestTexts).flatMap(([kind, texts]) => {
    const node = figure.querySelector(`.dtl-${kind}`);
    const originalText = node?.textContent;
    if (!originalText) return [];
    node.replaceChildren(wrapNodes("span", "text-stack", texts.map((text) => wrapNodes("span", "", [text]))));
    return () => {
      node.style.minHeight = `${node.offsetHeight}px`;
      node.textContent = originalText;
    };
  });
}
