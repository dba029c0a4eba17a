/** The worker: it starts Pyodide and Graphviz from the files that the page hands it, and passes messages to inside/kernel.py. */

const HOME = "https://python.invalid/"; // Pyodide wants an address. Nothing is ever asked of it.
const LIBRARY = "/ttt";

/** @param packed Gzipped, in base64. */
function unpack(packed: string) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")); // In WebKit, a Blob is unreadable here.
}

/** A page from a file may import only from a data: URL. The name keeps that URL out of every stack trace. */
async function load(files: Record<string, string>, name: string) {
  const source = await new Response(unpack(files[name])).text();
  return import(`data:text/javascript,${encodeURIComponent(`${source}\n//# sourceURL=${name}`)}`);
}

/** Start Python. The result is the function that hands it a message. */
async function boot(files: Record<string, string>) {
  globalThis.fetch = async (url) => {
    const name = String(url).replace(HOME, "");
    if (!Object.hasOwn(files, name)) throw new TypeError("this page has no network");
    return new Response(unpack(files[name]), { headers: { "Content-Type": "application/wasm" } });
  };
  const read = (name: string) => new Response(unpack(files[name]));
  const graphviz = load(files, "viz.js").then(({ instance }) => instance());
  const [{ loadPyodide }, core] = await Promise.all([load(files, "pyodide.mjs"), load(files, "pyodide.asm.mjs")]);
  const [python, viz, sources] = await Promise.all([
    loadPyodide({
      indexURL: HOME,
      packageBaseUrl: HOME,
      lockFileContents: read("pyodide-lock.json").json(),
      createPyodideModule: core.default,
      env: { PYTHONDONTWRITEBYTECODE: "1", TTT_VIZ_PROGRESS: "0" },
    }),
    graphviz,
    read("library.zip").arrayBuffer(),
  ]);
  python.FS.writeFile("/library.zip", new Uint8Array(sources));
  python.pyimport("zipfile").ZipFile("/library.zip").extractall(LIBRARY);
  const render = (source: string, engine: string, format: string): string =>
    viz.renderString(source, { engine, format });
  python.registerJsModule("graphviz_wasm", { render });
  python.pyimport("graphviz_wasm");
  python.pyimport("sys").path.append(LIBRARY);

  // With WebAssembly's promise integration, a search can pause for the messages that have come meanwhile.
  const canPause = "Suspending" in WebAssembly;
  const create = python.pyimport("ttt_viz.publish.live.inside.kernel").start;
  const later = () => new Promise((resolve) => setTimeout(resolve));
  const receive = create((text: string) => postMessage({ text }), canPause ? later : undefined);
  return (text: string) => (canPause ? receive.callPromising(text) : receive(text));
}

export function start() {
  let receive: (text: string) => unknown;
  addEventListener("message", async ({ data: { files, number, text } }) => {
    try {
      if (files) {
        receive = await boot(files);
        return postMessage({ ready: true });
      }
      postMessage({ heard: number });
      await receive(text);
      postMessage({ done: number });
    } catch (error) {
      const lines = String(error).split("\n"); // Of a traceback, only the line that names the error.
      postMessage({ crashed: (lines.findLast((line) => /^[\w.]+Error\b/.test(line)) ?? lines[0]).slice(0, 300) });
    }
  });
}
