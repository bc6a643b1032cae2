"""A notebook that is open in the browser."""

import ast

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"


class NotebookPage:
    """Acts as its Playwright page (`.page`), and knows about cells, the kernel and canvases.

    Cells count from 0. A canvas is a CSS selector or a locator, of the canvas or of what holds
    it; a place on it is two fractions, of its width and of its height.
    """

    def __init__(self, page):
        self.page = page
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def __getattr__(self, name):
        return getattr(self.page, name)

    def wait_for_kernel(self):
        # A cell that is run any earlier is skipped, or opens a "Select Kernel" dialog.
        self.page.wait_for_function(
            f"{KERNEL}?.status === 'idle' && {KERNEL}.connectionStatus === 'connected'"
            f" && {PANEL}.sessionContext.isReady && !document.querySelector('#jupyterlab-splash')",
            polling=100,
        )

    def give_name(self, name):
        """Answer "Who is here?", and wait for what comes after it."""
        self.page.locator(".kit-front .kit-name").fill(name)
        self.page.keyboard.press("Enter")
        self.page.locator(".kit-asking").wait_for(state="detached")

    def enter(self, id):
        """Click a tile of the home screen, and wait for its lesson or page."""
        self.page.locator(f'.kit-open[data-id="{id}"]').click()
        self.page.locator(".kit-front").wait_for(state="detached")

    def command(self, name, **arguments):
        """Carry out one of JupyterLab's commands."""
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run_cell(self, index, source=None):
        """Run one cell to its end, with a new source if given. Returns its `output`."""
        if source is not None:
            self.set_source(index, source)
        self.page.evaluate(f"i => {{ ({PANEL}.content).activeCellIndex = i }}", index)
        self.page.evaluate(f"{PANEL}.content.deselectAll()")
        self.command("notebook:run-cell")
        return self.output(index)

    def set_source(self, index, source):
        script = f"([i, text]) => {PANEL}.content.model.cells.get(i).sharedModel.setSource(text)"
        self.page.evaluate(script, [index, source])

    def sources(self):
        cells = f"[...{PANEL}.content.model.cells]"
        return self.page.evaluate(f"{cells}.map(cell => cell.sharedModel.getSource())")

    def cell(self, index):
        return self.page.locator(".jp-NotebookPanel:visible .jp-Cell").nth(index)

    def output(self, index):
        """A locator of all that a cell shows."""
        return self.cell(index).locator(".jp-Cell-outputArea")

    def save(self):
        self.page.evaluate(f"{PANEL}.context.save()")

    def reload(self):
        """Save, reload the page, and wait for the same kernel."""
        self.save()
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def start_code(self, code):
        """Have the kernel run it, and do not wait."""
        script = f"code => {{ {KERNEL}.requestExecute({{code}}).done.catch(() => {{}}) }}"
        self.page.evaluate(script, code)

    def value(self, expression, after=""):
        """What the kernel makes of an expression, `after` some statements: a literal or a repr."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => (await {KERNEL}.requestExecute(
                {{code, silent: true, user_expressions: {{value}}}}).done).content""",
            [after, f"repr(({expression}))"],
        )
        result = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename')}: {result.get('evalue')}")
        text = ast.literal_eval(result["data"]["text/plain"])
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return text

    def canvas(self, canvas):
        holder = self.page.locator(canvas).first if isinstance(canvas, str) else canvas
        return holder.locator("xpath=descendant-or-self::canvas").first

    def pixel(self, canvas, x, y):
        """(red, green, blue, alpha), each from 0 to 255."""
        script = """(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(
            Math.floor(x * canvas.width), Math.floor(y * canvas.height), 1, 1).data]"""
        return tuple(self.canvas(canvas).evaluate(script, [x, y]))

    def wait_for_pixel(self, canvas, x, y, colour, tolerance=8):
        """Wait until the pixel has this colour: "#rrggbb" or (red, green, blue)."""
        wanted = list(bytes.fromhex(colour[1:]) if isinstance(colour, str) else colour)[:3]
        script = """([canvas, x, y, wanted, tolerance]) => {
            const seen = canvas.getContext('2d').getImageData(
                Math.floor(x * canvas.width), Math.floor(y * canvas.height), 1, 1).data
            return seen[3] && wanted.every((part, i) => Math.abs(part - seen[i]) <= tolerance)
        }"""
        element = self.canvas(canvas).element_handle()
        self.page.wait_for_function(script, arg=[element, x, y, wanted, tolerance], polling=50)

    def click_canvas(self, canvas, x, y, tap=False):
        element = self.canvas(canvas)
        box = element.bounding_box()
        position = {"x": x * box["width"], "y": y * box["height"]}
        (element.tap if tap else element.click)(position=position)
