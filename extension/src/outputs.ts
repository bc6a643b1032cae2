/** Keeps screens alive on a slow computer. */

import { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const LOOKS = 6;
const PAUSE = 2500; // milliseconds

/** An output looks for its widget for two seconds. On a slow computer it gives up too soon. */
export async function lookAgainForWidgets(panel: NotebookPanel): Promise<void> {
  await panel.context.ready;
  const saved = panel.content.widgets
    .filter((cell) => cell instanceof CodeCell)
    .filter((cell) => cell.model.outputs.toJSON().some(({ data }) => WIDGET in Object(data)));
  await panel.sessionContext.ready;
  for (let look = 0; look < LOOKS && saved.length; look++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    for (const { outputArea, model } of saved.filter((cell) => !cell.isDisposed)) {
      outputArea.widgets.forEach(({ node }, at) => {
        const givenUp = node.querySelector(".jp-OutputArea-output.jupyter-widgets")?.childElementCount === 0;
        if (givenUp) model.outputs.get(at).setData({ data: { ...model.outputs.get(at).data } });
      });
    }
  }
}

const ANYWIDGET_PATIENCE = 2000; // milliseconds
const OUR_PATIENCE = 300_000;

/**
 * anywidget gives a widget two seconds to load, and after that drops all its updates for good: on a
 * slow computer, a card has no words and no buttons. It has no setting, so its timer is lengthened.
 */
export function waitLongerForWidgets(wanted: () => boolean): void {
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (time) => timeout(time === ANYWIDGET_PATIENCE && wanted() ? OUR_PATIENCE : time);
}

interface Manager {
  _models?: Record<string, Promise<{ close(commClosed: boolean): Promise<void> }>>;
}

/**
 * A widget that was never closed keeps its whole notebook in the page's memory, and Python's word
 * to close comes too late for a notebook that is going. ipywidgets has no public way to do this.
 */
export function closeWidgets({ content: { rendermime } }: NotebookPanel): void {
  if (!rendermime.getFactory(WIDGET)) return;
  const renderer = rendermime.createRenderer(WIDGET) as { _manager?: { promise?: Promise<Manager> } };
  void renderer._manager?.promise?.then(({ _models = {} }) => {
    for (const model of Object.values(_models)) model.then((each) => each.close(true)).catch(() => {});
  });
}
