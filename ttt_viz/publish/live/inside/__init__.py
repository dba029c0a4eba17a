"""The Python that runs in the browser. js/worker.js starts `kernel`."""
