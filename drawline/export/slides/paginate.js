// Groups the notebook's cells into slides.
// A slide is { blocks, notes }. A block is { node, fragmentIndex }, and blocks appear in order of fragmentIndex.

const queryAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const isHeading = (node) => node?.matches("h1, h2, h3");
const isFigureBlock = ({ node }) => node.matches("figure");
const startsWithLabel = (node, label) => node.matches("p") && node.firstChild?.textContent.trim() === label;
const isPrediction = (node) => startsWithLabel(node, staticWidgets.say("Predict."));
const isTask = (node) => startsWithLabel(node, staticWidgets.say("Try it."));

// Return a new `tag` element that contains `children`.
function wrapNodes(tag, className, children) {
  const wrapper = Object.assign(document.createElement(tag), { className });
  wrapper.append(...children);
  return wrapper;
}

// Wrap `node` in an answer box, and open each <details> in it.
function expandAnswer(node) {
  const answer = wrapNodes("div", "answer", [node]);
  for (const details of queryAll("details", answer)) details.open = true;
  return answer;
}

// Remove `cells` from the document, and return their content as slides.
// A "fragment" cell or an answer (<details>) starts a new fragment, which takes one key press to show.
function groupIntoSlides(cells) {
  const slides = [];
  let fragmentIndex = 0;
  for (const cell of cells) {
    const { slideType } = cell.dataset;
    if (!slides.length || (slideType === "slide" && slides.at(-1).blocks.length)) slides.push({ blocks: [], notes: [] });
    if (slideType === "notes") slides.at(-1).notes.push(cell);
    if (slideType === "fragment") fragmentIndex++;
    for (let node of slideType === "notes" ? [] : [...cell.childNodes]) {
      if (node.nodeType === Node.TEXT_NODE && node.data.trim()) node = wrapNodes("p", "", [node]);
      if (node.nodeType !== Node.ELEMENT_NODE) continue;
      if (cell.matches(".prose") && (node.matches("details") || node.querySelector("details"))) {
        node = expandAnswer(node);
        fragmentIndex++;
      }
      slides.at(-1).blocks.push({ node, fragmentIndex });
    }
    cell.remove();
  }
  return slides.filter(({ blocks }) => blocks.length);
}

// Move each "Predict." and "Try it." paragraph, with its speaker notes, to the slide of the figure that follows it.
// Returns the slides that still have content.
function movePromptsToFigures(slides) {
  const isCodeOnly = ({ blocks }) => blocks.every(({ node }) => node.matches(".highlight"));
  slides.forEach((slide, i) => {
    const previous = slides.slice(0, i).findLast((candidate) => !isCodeOnly(candidate));
    if (!previous || !isFigureBlock(slide.blocks[0])) return;
    const { node: figure, fragmentIndex } = slide.blocks[0];
    const trailingBlocks = previous.blocks.slice(previous.blocks.findLastIndex(isFigureBlock) + 1);
    const prompts = trailingBlocks.filter(({ node }) => isPrediction(node) || isTask(node));
    slide.blocks.unshift(...prompts.map(({ node }) => ({ node: node.cloneNode(true), fragmentIndex })));
    // A static figure shows the answer immediately, so a prediction also stays on the previous slide.
    const isStatic = !figure.querySelector(".dtl-handle, .dtl-stepper:not(.dtl-static)");
    previous.blocks = previous.blocks.filter((block) => !prompts.includes(block) || (isPrediction(block.node) && isStatic));

    // If the previous slide has a figure, its notes describe that figure. Only those with a task are copied.
    const notes = previous.notes.filter((note) => !previous.blocks.some(isFigureBlock) || queryAll("p", note).some(isTask));
    slide.notes.unshift(...notes.map((note) => wrapNodes("div", "", note.cloneNode(true).childNodes)));
    for (const task of notes.flatMap((note) => queryAll("p", note)).filter(isTask)) task.remove();
    if (previous.blocks.every(({ node }) => isHeading(node))) slide.blocks.unshift(...previous.blocks.splice(0));
  });
  return slides.filter(({ blocks }) => blocks.length);
}

// Return `blocks` preceded by a copy of `heading`, unless they already start with a heading.
function prependHeading(heading, blocks) {
  if (!heading || isHeading(blocks[0].node)) return blocks;
  return [{ node: heading.node.cloneNode(true), fragmentIndex: blocks[0].fragmentIndex }, ...blocks];
}
