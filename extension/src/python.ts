/** This tab's kernel, and the one way to ask it something. */

import { PathExt } from "@jupyterlab/coreutils";
import { type Kernel, KernelMessage, type Session } from "@jupyterlab/services";
import { UUID } from "@lumino/coreutils";
import { Signal } from "@lumino/signaling";

import { type Pupil, Refusal } from "./answers";
import { type Download, download } from "./files";

const NAME = "torpedo-edu";
const INTERRUPT_PATIENCE = 2500; // milliseconds

/** The list of sessions may name these for a while yet. */
const ended = new Set<string>();

interface Letter {
  answer?: unknown;
  refusal?: string;
  code?: string;
  pupil?: string;
  name?: string;
  download?: Download;
}

export class Python {
  /** The record has changed. It carries the pupil who is here. */
  readonly changed = new Signal<this, Pupil>(this);
  /** Goes with every question, so that a new process knows where it is. */
  greeting = {};
  /** Whether it has got through a question yet. */
  answered = false;
  private lent?: Kernel.IKernelConnection;

  private constructor(private readonly session: Session.ISessionConnection) {
    session.iopubMessage.connect((_, message) => {
      const { pupil, name = "", download: file } = letterIn(message) ?? {};
      if (file) download(file);
      if (pupil !== undefined) this.changed.emit({ key: pupil, name });
    });
  }

  /** Go on with the session at the path `before` if it still runs, else start one in `folder`. */
  static async start(sessions: Session.IManager, folder: string, before = ""): Promise<Python> {
    await sessions.ready;
    const running = [...sessions.running()].filter((each) => each.name === NAME && !ended.has(each.path));
    const model = running.find((each) => each.path === before);
    for (const each of running) {
      // A closed tab leaves its kernel in memory. One that is starting has not been connected yet.
      const left = each.kernel?.connections === 0 && each.kernel.execution_state !== "starting";
      if (left && each !== model) sessions.shutdown(each.id).catch(console.warn);
    }
    // Widgets talk through the notebook's connection, and only one connection may take them.
    const connection = { kernelConnectionOptions: { handleComms: false } };
    if (model) return new Python(sessions.connectTo({ model, ...connection }));
    const path = PathExt.join(folder, `${NAME}-${UUID.uuid4()}`);
    const wanted = { path, name: NAME, type: "notebook", kernel: { name: "python3" } };
    return new Python(await sessions.startNew(wanted, connection));
  }

  get path(): string {
    return this.session.path;
  }

  get gone(): boolean {
    return this.session.isDisposed || !this.session.kernel || this.session.kernel.status === "dead";
  }

  async ask<Answer>(question: string, values: object = {}): Promise<Answer> {
    const ascii = JSON.stringify([this.greeting, question, values]).replace(
      /[^ -~]/g,
      (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    // The notebook's folder goes last, so that no file in it can stand in for the kit.
    const code = `__import__("sys").path.sort(key="".__eq__)
__import__("importlib").import_module("torpedo_edu.widgets.home.questions").answer(${JSON.stringify(ascii)})`;
    for (;;) {
      const future = this.kernel.requestExecute({ code, silent: true, stop_on_error: false });
      let letter: Letter = {};
      future.onIOPub = (message) => void (letter = { ...letter, ...letterIn(message) });
      const { content } = await future.done;
      this.answered = true;
      if (content.status === "error") throw new Error(`${content.ename}: ${content.evalue}`);
      if (letter.refusal) throw Object.assign(new Refusal(letter.refusal), { code: letter.code });
      // Otherwise a failing cell has cancelled all that waited behind it.
      if (content.status === "ok") return letter.answer as Answer;
    }
  }

  /** Ask through a notebook's connection while it lasts, so that questions and cells keep their order. */
  borrow(connection: Kernel.IKernelConnection): void {
    this.lent = connection;
  }

  /** A restart that another connection asked for is not announced to this one. */
  reconnect(): void {
    this.session.kernel?.reconnect().catch(console.warn);
  }

  /** Wait a little for what is running, then stop it. */
  async settle(patience: number): Promise<void> {
    if (!(await answersWithin(this.kernel, patience))) await stop(this.kernel);
  }

  async end(): Promise<void> {
    Signal.clearData(this);
    ended.add(this.path);
    if (!this.gone) await this.session.shutdown();
  }

  private get kernel(): Kernel.IKernelConnection {
    if (this.lent?.isDisposed === false) return this.lent;
    if (!this.session.kernel) throw new Error("The kernel is gone");
    return this.session.kernel;
  }
}

const stopping = new WeakSet<Kernel.IKernelConnection>();

/** End whatever runs: gently if that will do, else by a restart. */
export async function stop(kernel: Kernel.IKernelConnection): Promise<void> {
  if (stopping.has(kernel)) return;
  stopping.add(kernel);
  try {
    await kernel.interrupt();
    if (!(await answersWithin(kernel, INTERRUPT_PATIENCE))) await kernel.restart();
  } finally {
    stopping.delete(kernel);
  }
}

/** Whether it gets to the end of all that it was given within this many milliseconds. */
function answersWithin(kernel: Kernel.IKernelConnection, patience: number): Promise<boolean> {
  const asked = kernel.requestExecute({ code: "", silent: true }).done;
  const waited = new Promise<boolean>((resolve) => setTimeout(resolve, patience, false));
  return Promise.race([asked.then(Boolean, () => true), waited]);
}

function letterIn(message: KernelMessage.IMessage): Letter | undefined {
  const ours = KernelMessage.isCommMsgMsg(message) && message.content.comm_id === NAME;
  return ours ? message.content.data : undefined;
}
