"""The Python that runs in the browser. js/worker.ts starts `kernel`."""
