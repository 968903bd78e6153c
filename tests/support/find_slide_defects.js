// Returns a message for each layout or rendering defect of the current slide. decks.py evaluates this in the page.
({ minFontSize, minImageScale }) => {
  const slide = Reveal.getCurrentSlide();
  const defects = [];
  const isVisible = (node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest("mjx-assistive-mml");
  const isOutOfBounds = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight - 30;
  for (const node of [...slide.querySelectorAll("*")].filter(isVisible)) {
    if (node.matches("[data-mml-node=merror], [data-mml-node=mtext][fill=red]")) defects.push("invalid TeX");
    if (node.parentElement.closest("svg")) continue;
    const box = node.getBoundingClientRect();
    const label = `<${node.localName}> ${node.textContent.slice(0, 30)}`;
    if (isOutOfBounds(box) && !node.parentElement.matches(".dtl-stage")) defects.push(`out of bounds: ${label}`);
    const clipsOverflow = getComputedStyle(node).overflow !== "visible" && !node.matches("input, svg, img, .dtl-stage");
    if (clipsOverflow && (node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1)) {
      defects.push(`clipped: ${label}`);
    }
    if (node.matches("img")) {
      const scene = node.closest(".dtl-figure")?.widget.model.get("scene");
      const notebookWidth = scene ? scene.size[0] * 96 / 72 : Math.min(node.dataset.width || node.naturalWidth, 1176);
      if (!node.naturalWidth) defects.push("broken image");
      if (box.width < minImageScale * notebookWidth) defects.push(`small image: ${box.width}px wide`);
    }
    for (const textNode of [...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE && child.data.trim())) {
      const range = document.createRange();
      range.selectNode(textNode);
      if (isOutOfBounds(range.getBoundingClientRect())) defects.push(`out of bounds: ${label}`);
      const fontSize = parseFloat(getComputedStyle(node).fontSize) * slide.getBoundingClientRect().width / 1280;
      if (fontSize < minFontSize && !node.matches("sub, sup")) defects.push(`small font: ${fontSize}px in ${label}`);
      const isProse = !node.closest("pre, code, .output, .dtl, figcaption");
      if (isProse && /\$|\\[a-zA-Z([]/.test(textNode.data)) defects.push(`raw TeX: ${textNode.data}`);
      if (isProse && /\*\*|\]\(/.test(textNode.data)) defects.push(`raw Markdown: ${textNode.data}`);
    }
  }
  if (!slide.innerText.trim() && !slide.querySelector("img, svg")) defects.push("empty");
  return defects.map((defect) => `slide ${Reveal.getIndices().h + 1}: ${defect}`);
}
