/** The pupil view. It holds no rule, no judging and no lesson text: it asks the kit's Python. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig } from "@jupyterlab/coreutils";
import { IDocumentManager } from "@jupyterlab/docmanager";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Widget } from "@lumino/widgets";

import { button, icon } from "./dom";
import { Frame, ROLE, startingWords } from "./frame";
import { lookAgainForWidgets, waitLongerForWidgets } from "./outputs";
import { offerKernel, SITE } from "./site";

const plugin: JupyterFrontEndPlugin<void> = {
  id: "torpedo-edu-view:plugin",
  description: "The home screen of torpedo-edu, and its lessons one step at a time.",
  autoStart: true,
  requires: [IDocumentManager],
  async activate(app, documents: IDocumentManager) {
    const frame = new Frame(app, documents);
    waitLongerForWidgets(() => Boolean(ROLE) || document.body.classList.contains("kit-framed"));
    if (SITE) await offerKernel(app, SITE, () => frame.revive());
    const linked = PageConfig.getOption("treePath");
    const begun = frame.reloaded || Boolean(ROLE && !linked);
    if (begun) frame.begin();
    let restored = false;
    void app.restored.then(() => (restored = true));

    documents.registry.addWidgetExtension("Notebook", {
      createNew(panel: NotebookPanel, context) {
        if (frame.opening) return;
        if (ROLE) void lookAgainForWidgets(panel);
        // JupyterLab reopens what was open last time, perhaps for somebody else.
        const unasked = !restored && (begun || Boolean(ROLE && context.path !== linked));
        void context.ready.then(() => {
          if (panel.isDisposed || !looksBuilt(panel)) return;
          if (!unasked) frame.adopt(context.path);
          panel.dispose();
        });
      },
    });

    if (!ROLE || SITE) return;
    const node = button("kit-way-home", () => frame.goHome(), icon("home"), startingWords().home);
    app.shell.add(Object.assign(new Widget({ node }), { id: "kit-way-home" }), "top", { rank: 1000 });
  },
};

/** Only a first look, which spares other notebooks a kernel's time. Python decides. */
function looksBuilt({ context }: NotebookPanel): boolean {
  const texts = [...context.model.cells]
    .filter((cell) => /^cell-\d+$/.test(cell.id))
    .map((cell) => cell.sharedModel.getSource());
  if (texts.some((text) => text.includes("solved=True"))) return false;
  return texts.some((text) => ROLE || text.includes("torpedo_edu") || text.includes("pictures/welcome-"));
}

export default plugin;
