/** The browser edition: its Python as a kernel of JupyterLite's, and its first screen. */

import type { JupyterFrontEnd, JupyterLab } from "@jupyterlab/application";
import type { KernelMessage } from "@jupyterlab/services";
import type { Token } from "@lumino/coreutils";
import { Signal } from "@lumino/signaling";

import type { Home } from "./answers";

type Message = KernelMessage.IMessage;

/** site/static/page.js makes these two. */
interface Worker {
  onMessage: (json: string, buffers: Uint8Array[]) => void;
  onDeath: () => void;
  post(json: string, buffers: Uint8Array[]): void;
  interrupt(): void;
  end(): void;
}

interface Site {
  kit: string;
  language: string;
  languages: string[];
  onFirstScreen(): void;
  recall(name: string): object | null;
  launch(): Worker;
}

/** Nothing in the installed kit. */
export const SITE = (window as { torpedoEduSite?: Site }).torpedoEduSite;

interface Options {
  id: string;
  name: string;
  location: string;
  sendMessage(message: Message): void;
}

const kernels = new Map<string, Kernel>();

class Kernel {
  readonly ready = Promise.resolve();
  readonly disposed = new Signal<this, void>(this);
  readonly id: string;
  readonly name: string;
  readonly location: string;
  isDisposed = false;
  private last?: Message;

  constructor(
    private readonly options: Options,
    readonly worker: Worker,
    onDeath: () => void,
  ) {
    ({ id: this.id, name: this.name, location: this.location } = options);
    worker.onMessage = (json, buffers) => this.send({ ...(JSON.parse(json) as Message), buffers });
    worker.onDeath = onDeath;
    kernels.set(this.id, this);
  }

  /** Python keeps the queue. JupyterLite's would drop, unanswered, all that waits behind an error. */
  handleMessage({ buffers = [], ...message }: Message): void {
    this.last = message;
    const bytes = buffers.map((each) =>
      ArrayBuffer.isView(each) ? new Uint8Array(each.buffer, each.byteOffset, each.byteLength) : new Uint8Array(each),
    );
    this.worker.post(JSON.stringify(message), bytes);
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    this.worker.end();
    kernels.delete(this.id);
    this.disposed.emit();
  }

  /** JupyterLite finds the receiver by the header's session, which to JupyterLab is the kernel's own. */
  private send(message: Message): void {
    const { header, parent_header: parent } = message;
    const session = "session" in parent ? parent.session : (this.last?.header.session ?? "");
    this.options.sendMessage({ ...message, header: Object.assign({ ...header, session }, { toJSON: () => header }) });
  }
}

/** Offer this Python to JupyterLite. */
export async function offerKernel(app: JupyterFrontEnd, site: Site, onDeath: () => void): Promise<void> {
  const service = <Service>(name: string) => {
    const tokens = (app as JupyterLab).info.availablePlugins.map(({ provides }) => provides);
    const token = tokens.find((each) => each?.name === `@jupyterlite/services:${name}`);
    return app.resolveRequiredService(token as Token<Service>);
  };
  const client = await service<{ interrupt(id: string): void }>("IKernelClient");
  client.interrupt = (id) => kernels.get(id)?.worker.interrupt();
  (await service<{ register(kernel: object): void }>("IKernelSpecs")).register({
    spec: { name: "python3", display_name: "Python 3", language: "python", argv: [], resources: {} },
    create: (options: Options) => new Kernel(options, site.launch(), onDeath),
  });
}

/** What Python will answer about nobody's home screen: as at build time, with the names of last time. */
export async function expectedHome(site: Site, language = site.language): Promise<Home> {
  const built = (await (await fetch(`${site.kit}/home-${language}.json`)).json()) as Home;
  setTimeout(site.onFirstScreen);
  const last = site.recall("home") as Partial<Home> | null;
  const suggestions = (last?.language === language && last.suggestions) || built.suggestions;
  return ofThisSite(site, { ...built, pupils: last?.pupils ?? [], suggestions });
}

/** It offers only the languages that the site was built in. */
export function ofThisSite(site: Site, home: Home): Home {
  const { language, pupils, suggestions } = home;
  site.language = document.documentElement.lang = language;
  try {
    localStorage.setItem("torpedo-edu/language", JSON.stringify(language));
    localStorage.setItem("torpedo-edu/home", JSON.stringify({ language, pupils, suggestions }));
  } catch {
    // The page has said already that this browser cannot store.
  }
  return { ...home, languages: Object.fromEntries(site.languages.map((code) => [code, home.languages[code]])) };
}
