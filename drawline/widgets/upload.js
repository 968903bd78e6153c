// The view of `Upload`: an upload button, the label menu, the arguments input and the report.
// The trait `settings` is [the path as code, the label, the other keyword arguments as code].

const CHUNK_BYTES = 4_000_000; // Jupyter drops the connection on any message over 10 MB

// Send `file` to Python in chunks.
async function sendFile(model, file) {
  const { name, size } = file;
  const byteCount = size > model.get("max_bytes") ? 0 : size; // Python needs only the size to refuse a file
  for (let start = 0; start === 0 || start < byteCount; start += CHUNK_BYTES) {
    const chunk = await file.slice(start, start + CHUNK_BYTES).arrayBuffer();
    model.send({ event: "upload", name, size, start, last: start + CHUNK_BYTES >= byteCount }, [chunk]);
  }
}

// Return the settings as the arguments of a call of `Upload`.
function formatSettings([pathCode, label, keywords]) {
  return [pathCode, label !== null && `label=${JSON.stringify(label)}`, keywords].filter(Boolean).join(", ");
}

function renderUpload({ model, el }) {
  const say = createTranslator(model.get("translations"));
  const root = createElement(el, "div", { class: "dtl dtl-controls mathjax_ignore" });
  const inputs = createElement(root, "div", { class: "dtl-settings" });
  const fileInput = createElement(inputs, "input", { type: "file", hidden: "" });
  createButton(inputs, `${say("Upload a table")}…`, say("Upload a table"), () => fileInput.click());
  function createInput(name, tag, attributes) {
    const label = createElement(inputs, "label");
    createElement(label, "span", { class: "dtl-name" }, name);
    return createElement(label, tag, { "aria-label": name, ...attributes });
  }
  const labelMenu = createInput(say("label"), "select");
  const keywordsInput = createInput(say("arguments"), "input", { type: "text", placeholder: "drop=['id']", spellcheck: false });
  requireKernel(model, inputs);
  const report = createElement(root, "pre");

  let isWaiting = false; // for Python's reply to an upload or to typed arguments
  function startWaiting() {
    isWaiting = true;
    showReport();
  }

  const isReportCurrent = () => !isWaiting && isEqual(model.get("report").settings, model.get("settings"));
  function showReport() {
    const { settings, text, is_error: isError, columns, label } = model.get("report");
    report.textContent = isReportCurrent() || !(settings || isWaiting) ? text : say("Reading…");
    setAttributes(report, isError && isReportCurrent() ? { class: "dtl-report dtl-error", role: "alert" } : { class: "dtl-report", role: "status" });
    if (!isReportCurrent()) return;
    if (!isEqual([...labelMenu.options].map(({ value }) => value), columns)) labelMenu.replaceChildren(...columns.map((name) => new Option(name, name)));
    labelMenu.selectedIndex = columns.indexOf(label);
  }

  function showSettings() {
    if (!isEdited) keywordsInput.value = model.get("settings")[2];
    showReport();
  }

  // Python validates the arguments before they enter `settings`, so the cell never gets code that cannot run.
  let isEdited = false;
  function submitKeywords() {
    if (!isEdited) return;
    isEdited = false;
    startWaiting();
    model.send({ event: "keywords", text: keywordsInput.value.trim() });
  }

  fileInput.addEventListener("change", async () => {
    if (!fileInput.files.length) return;
    startWaiting();
    await sendFile(model, fileInput.files[0]);
    fileInput.value = ""; // so that the same file can be selected again
  });
  for (const input of [labelMenu, keywordsInput]) captureKeys(input);
  labelMenu.addEventListener("change", () => {
    model.set("settings", model.get("settings").with(1, labelMenu.value));
    model.save_changes();
  });
  keywordsInput.addEventListener("input", () => (isEdited = true));
  keywordsInput.addEventListener("blur", submitKeywords);
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !(isEdited || isWaiting)) return;
    event.preventDefault();
    event.stopPropagation(); // Shift + Enter would run the cell before it has the new arguments
    submitKeywords();
  });
  model.on("change:settings", showSettings);
  model.on("change:report", () => {
    isWaiting = false;
    showReport();
  });
  model.bindToCell({ trait: "settings", callName: "Upload", format: formatSettings, parent: root });
  model.onSave(() => isReportCurrent() && { value: model.get("settings"), text: model.get("report").text });
  showSettings();
}
