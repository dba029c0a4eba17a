"""Run a notebook's cells in a kernel."""

import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import zmq
from jupyter_client.kernelspec import find_kernel_specs
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from .notebook import Notebook, language, setting

POLL_SECONDS = 0.1


class Client(NotebookClient):
    """nbclient's client, mended so that it cannot sleep through the kernel's reply.

    For an Output widget, nbclient answers the kernel's messages on the socket where it is waiting for the cell's reply.
    ZeroMQ signals an arrival only once, and that sending can use the signal up, unseen by the event loop.
    """

    def process_message(self, msg: dict[str, Any], cell: Notebook, cell_index: int) -> Any:
        output = super().process_message(msg, cell, cell_index)
        assert self.kc is not None
        self.kc.shell_channel.socket.get(zmq.EVENTS)  # Asking makes pyzmq wake whoever waits for a message.
        return output


def execute(notebook: Notebook, path: Path, *, allow_errors: bool = False, timeout: int = 600) -> None:
    """Run every cell in the folder of `path`, and keep the outputs and the widgets' state in `notebook`.

    A cell that raises ends the run, unless `allow_errors`. So does one that takes over `timeout` seconds.
    """
    kernel = setting(notebook.metadata, "kernelspec", "name") or "python3"
    if kernel not in find_kernel_specs():  # A notebook from another machine names that machine's kernel.
        if language(notebook) != "python":
            raise ValueError(f"{path} needs the kernel {kernel!r}. Install it, or leave out --execute.")
        kernel = "python3"
    started: list[int] = []  # The numbers of the cells that have begun to run.
    client = Client(
        notebook,
        kernel_name=kernel,
        timeout=timeout,
        allow_errors=allow_errors,
        resources={"metadata": {"path": str(path.resolve().parent)}},
        on_cell_start=lambda cell, cell_index: started.append(cell_index + 1),
    )
    client.log.disabled = True  # It would say at length what the messages below say.
    try:
        _run_until_interrupted(client)
    except CellExecutionError as error:
        problem = f"raised {error.ename}: {error.evalue.rstrip('.')}. Mend it, or pass --allow-errors."
    except CellTimeoutError:
        problem = f"ran for more than {timeout} s. Pass a larger --timeout."
    except RuntimeError as error:
        if not (started and isinstance(error, DeadKernelError)):
            raise ValueError(f"the kernel {kernel!r} could not run {path} ({error}). Try it in Jupyter.") from None
        problem = "stopped the kernel. Try it in Jupyter."
    else:
        return
    finally:
        client.log.disabled = False
    raise ValueError(f"cell {started[-1]} of {path} {problem}")


def _run_until_interrupted(client: Any) -> None:
    """Run the cells in another thread, and kill the kernel at Ctrl-C.

    In the main thread, nbclient would take Ctrl-C for itself, and close the sockets that it is still reading.
    """
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(_run, client)
        try:
            while not wait([job], POLL_SECONDS).done:  # On Windows, only a wait with a limit can be interrupted.
                pass
        finally:
            while not wait([job], POLL_SECONDS).done:
                provisioner = getattr(client.km, "provisioner", None)  # The kernel may be starting or stopping.
                if process := getattr(provisioner, "process", None):
                    process.kill()
    job.result()


def _run(client: Any) -> None:
    """Run the cells, and shut the kernel down however that ends."""
    finished = False
    try:
        # What the cells print is in their outputs. The kernel's own streams hold only its log.
        client.execute(cleanup_kc=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        finished = True
    finally:
        if client.kc is not None:
            client.kc.stop_channels()
        if client.km is not None and client.km.has_kernel:
            run_sync(client.km.shutdown_kernel)(now=not finished)
