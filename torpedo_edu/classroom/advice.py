"""What to check when no pupil gets through to the class server."""

import sys
from pathlib import Path

from torpedo_edu.language import _


def things_to_check(url: str) -> list[tuple[str, str]]:
    """Each is a sentence, and the command that goes with it, if any."""
    address, port = url.removeprefix("http://"), url.rpartition(":")[2]
    typed = _("Pupils type the whole address in the browser's address bar: http://{address}")
    firewall = _(
        "This computer's firewall may be blocking them, without a word if you have no "
        "administrator's rights. Ask an administrator to run this once:"
    )
    apart = _(
        "All must be on the same network. Guest Wi-Fi often keeps devices apart (“client "
        "isolation”): ask for that to be turned off, or use a router or a phone's hotspot."
    )
    return [(typed.format(address=address), ""), (firewall, firewall_rule(port)), (apart, "")]


def firewall_rule(port: str, platform: str = sys.platform) -> str:
    # A virtual environment's Python only hands over to this one, which is what listens.
    python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
    if platform == "win32":
        # A refused prompt leaves a blocking rule for the program, which outranks any other.
        rule = "netsh advfirewall firewall"
        return (
            f'{rule} delete rule name=all dir=in program="{python}"\n'
            f'{rule} add rule name="torpedo-edu" dir=in action=allow protocol=TCP localport={port}'
        )
    if platform == "darwin":
        tool = "sudo /usr/libexec/ApplicationFirewall/socketfilterfw"
        return f'{tool} --add "{python}"\n{tool} --unblockapp "{python}"'
    if Path("/usr/bin/firewall-cmd").exists():
        return f"sudo firewall-cmd --permanent --add-port={port}/tcp && sudo firewall-cmd --reload"
    return f"sudo ufw allow {port}/tcp"
