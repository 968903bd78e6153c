// One control: a labelled slider or menu over a list of choices.

// Create the control in `parent`. `onSelect(index)` is called on input. Returns a function that displays an index.
function createControl(parent, { name, labels, slider: isSlider }, onSelect) {
  const control = createElement(parent, "span", { class: "dtl-control" });
  const label = createElement(control, "label");
  createElement(label, "span", { class: "dtl-name" }, name);
  const input = isSlider ? createElement(label, "input", { type: "range", max: labels.length - 1 }) : createElement(label, "select");
  const readout = createElement(control, "span", { class: "dtl-readout", "aria-hidden": true });
  if (!isSlider) labels.forEach((text, value) => createElement(input, "option", { value }, text));
  readout.style.minWidth = `${Math.max(...labels.map((text) => text.length))}ch`;
  input.addEventListener("input", () => onSelect(+input.value));
  captureKeys(input);

  // A number typed into the readout selects that choice. Any other text is replaced when the edit ends.
  const showLabel = () => (readout.textContent = labels[input.value]);
  if (isSlider) {
    setAttributes(readout, { contenteditable: "plaintext-only", inputmode: "decimal", tabindex: -1 });
    captureKeys(readout);
    readout.addEventListener("focus", () => getSelection().selectAllChildren(readout));
    readout.addEventListener("input", () => {
      const index = labels.findIndex((text) => readout.textContent.trim() && +text === +readout.textContent);
      readout.classList.toggle("dtl-invalid", index < 0);
      if (index >= 0) onSelect(index);
    });
    readout.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      input.focus();
    });
    readout.addEventListener("blur", () => {
      readout.classList.remove("dtl-invalid");
      showLabel();
    });
  }
  return (index) => {
    input.value = index;
    if (document.activeElement !== readout) showLabel();
    if (isSlider) setAttributes(input, { "aria-valuetext": labels[index] });
  };
}
