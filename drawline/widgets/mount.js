// The entry point of a view in a notebook.

// Call the view's `render` function with an adapter for the model that holds its state. Returns a cleanup function.
async function mountView({ model: loader, el }) {
  const state = await loader.widget_manager.get_model(loader.get("state_model_id"));
  const cleanups = [];
  const notebook = openNotebook(state, cleanups);
  const sendMessage = (content, buffers) => notebook.hasComm() && state.send(content, {}, buffers);
  let pendingChanges = {};
  const model = {
    get: (name) => state.get(name),
    set(name, value) {
      if (isEqual(state.get(name), value)) return;
      pendingChanges[name] = value;
      state.set(name, value);
    },
    on(event, listener) {
      state.on(event, listener);
      cleanups.push(() => state.off(event, listener));
    },
    // `state.save_changes` waits until the kernel is idle, so a queued check could run before the change arrives.
    save_changes() {
      if (Object.keys(pendingChanges).length) sendMessage({ event: "set", changes: pendingChanges });
      pendingChanges = {};
    },
    send: sendMessage,
    // The model of an exported page, which has no kernel, lacks the following methods.
    isConnected: notebook.isConnected,
    onConnectionChange: notebook.onConnectionChange,
    bindToCell: (binding) => cleanups.push(bindToCell(model, notebook, binding)),
    onSave: (makePoster) => notebook.onSave(() => storePoster(model, notebook, makePoster)),
  };
  cleanups.push(render({ model, el }));
  return () => cleanups.forEach((cleanup) => cleanup?.());
}

export default { render: mountView };
