// The interface to JupyterLab, for one view: the cells that display it, the kernel connection and the save signal.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

// Return that interface for the widget model `state`. Each subscription adds a function to `cleanups`.
function openNotebook(state, cleanups) {
  const hostContext = state.widget_manager.context;
  const listCells = () => [...(hostContext?.model?.cells ?? [])];
  // Other hosts have no context, or a placeholder with an empty notebook and an incomplete kernel (VS Code).
  const context = listCells().some((cell) => cell.outputs?.length) ? hostContext : undefined;
  const session = context?.sessionContext;

  function connectSignal(signal, listener) {
    signal?.connect(listener);
    cleanups.push(() => signal?.disconnect(listener));
  }

  // Return { cell, index, output } for each output that displays this widget.
  function findOutputs() {
    return listCells().flatMap((cell) =>
      Array.from({ length: cell.outputs?.length ?? 0 }, (_, index) => ({ cell: cell.sharedModel, index, output: cell.outputs.get(index) }))
        .filter(({ output }) => output.data[WIDGET_VIEW]?.model_id === state.model_id));
  }

  const hasComm = () => !session || !!session.session?.kernel?.hasComm(state.model_id);
  return {
    findOutputs,
    hasComm,
    isConnected: () => !session || (hasComm() && session.session.kernel.connectionStatus === "connected"),
    onConnectionChange(listener) {
      for (const name of ["statusChanged", "kernelChanged", "connectionStatusChanged"]) connectSignal(session?.[name], listener);
    },
    onSourceChange: (cell, listener) => connectSignal(cell.changed, (_, change) => change.sourceChange && listener()),
    // The signal comes before JupyterLab serializes the notebook, so a synchronous listener can still change it.
    onSave: (listener) => connectSignal(context?.saveState, (_, phase) => phase === "started" && listener()),
  };
}
