"""Answers Jupyter's messages, one at a time, as ipykernel does where there are sockets."""

import asyncio
import builtins
import json
import logging
import platform
import sys
from base64 import b64encode
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

import comm
from comm.base_comm import BaseComm

from torpedo_edu.errors import RuleError
from torpedo_edu.jupyter import TASK_MAGIC
from torpedo_edu.jupyter.browser.shell import Stream, new_shell
from torpedo_edu.language import _

Message = dict[str, Any]
# Long enough for the messages that waited behind a cell to come in.
QUEUE_SECONDS = 0.05


class Kernel:
    """`send` takes a message as JSON, and its binary parts."""

    def __init__(self, send: Callable[[str, list[bytes]], object]) -> None:
        self._send, self._numbers = send, count()
        self._session = f"{datetime.now(UTC).timestamp()}"
        self._parent: Message = {"header": {}}
        self._inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._cancelled = 0
        self._streams = Stream("stdout", self.publish), Stream("stderr", self.publish)
        self.shell: Any = new_shell(self, {"task": TASK_MAGIC})
        sys.stdout, sys.stderr = self._streams
        vars(builtins)["input"] = _no_input
        vars(comm)["create_comm"] = type("Comm", (_Comm,), {"publish": self.publish})
        self._task = asyncio.ensure_future(self._serve())

    def receive(self, text: str, buffers: Sequence[bytes]) -> None:
        self._inbox.put_nowait(
            json.loads(text) | {"buffers": [memoryview(each) for each in buffers]}
        )

    def get_parent(self) -> Message:
        """The request that is being answered, or else the last."""
        return self._parent

    def publish(
        self, kind: str, content: Message, metadata: object = None, buffers: Sequence[Any] = ()
    ) -> None:
        for stream in self._streams if kind != "stream" else ():
            stream.flush()
        header = {"msg_id": f"{self._session}-{next(self._numbers)}", "msg_type": kind}
        header |= {"session": self._session, "username": "", "version": "5.3"}
        message = {
            "channel": "shell" if kind.endswith("_reply") else "iopub",
            "header": header | {"date": datetime.now(UTC).isoformat()},
            "parent_header": self._parent["header"],
            "metadata": metadata or {},
            "content": content,
        }
        self._send(json.dumps(message, default=_plain), list(map(bytes, buffers)))

    async def _serve(self) -> None:
        while True:
            # Stop may land anywhere, and this loop must outlive it.
            try:
                await self._answer(await self._inbox.get())
            except (Exception, KeyboardInterrupt):
                logging.getLogger(__name__).debug("A message failed", exc_info=True)

    async def _answer(self, request: Message) -> None:
        self._parent, kind = request, request["header"]["msg_type"]
        cancelled, self._cancelled = self._cancelled, max(0, self._cancelled - 1)
        reply: Message = {"status": "aborted"}
        try:
            self.publish("status", {"execution_state": "busy"})
            if kind in ("comm_open", "comm_msg", "comm_close"):
                getattr(comm.get_comm_manager(), kind)(None, None, request)
            elif kind != "execute_request":
                reply = {"status": "ok"} | self._look_up(kind, request["content"])
            elif not cancelled:
                reply = await self._execute(request["content"], request["metadata"].get("cellId"))
        finally:
            if kind.endswith("_request"):
                self.publish(kind.replace("_request", "_reply"), reply)
            self.publish("status", {"execution_state": "idle"})

    async def _execute(self, content: Message, cell_id: str | None) -> Message:
        shell, code, silent = self.shell, content["code"], content.get("silent", False)
        reply = {"execution_count": shell.execution_count}
        if not silent:
            self.publish("execute_input", reply | {"code": code})
        shell.error = None
        result = shell.run_cell(
            code, not silent and content.get("store_history", True), silent, cell_id=cell_id
        )
        payload = shell.payload_manager.read_payload()
        shell.payload_manager.clear_payload()
        if result.success:
            values = shell.user_expressions(content.get("user_expressions", {}))
            return {"status": "ok", "user_expressions": values, "payload": payload, **reply}
        if not silent and content.get("stop_on_error", True):
            await asyncio.sleep(QUEUE_SECONDS)
            self._cancelled = self._inbox.qsize()
        error = shell.error or {"ename": "Error", "evalue": "", "traceback": []}
        return {"status": "error", "payload": payload, **error, **reply}

    def _look_up(self, kind: str, content: Message) -> Message:
        if kind == "kernel_info_request":
            language = {"name": "python", "version": platform.python_version()}
            language |= {"mimetype": "text/x-python", "file_extension": ".py"}
            return {"protocol_version": "5.3", "language_info": language, "help_links": []}
        if kind == "comm_info_request":
            comms = comm.get_comm_manager().comms.items()
            wanted = [(id, each.target_name) for id, each in comms]
            target = content.get("target_name")
            return {"comms": {id: {"target_name": n} for id, n in wanted if target in (None, n)}}
        if kind == "complete_request":
            at = content["cursor_pos"]
            line = content["code"][:at].rpartition("\n")[2]
            typed, matches = self.shell.complete("", line, len(line))
            span = {"cursor_start": at - len(typed), "cursor_end": at}
            return {"matches": matches, "metadata": {}, **span}
        return {"found": False, "data": {}, "metadata": {}, "history": []}


class _Comm(BaseComm):
    publish: Callable[..., None]

    def publish_msg(
        self,
        msg_type: str,
        data: Any = None,
        metadata: Any = None,
        buffers: Any = None,
        **keys: Any,
    ) -> None:
        content = {"data": data or {}, "comm_id": self.comm_id, **keys}
        self.publish(msg_type, content, metadata, buffers or ())


def _no_input(_prompt: object = "") -> str:
    message = _("In a browser, input() works only in a task that has a console.")
    raise RuleError("no_input", message)


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return value.item() if hasattr(value, "item") else list(value)
