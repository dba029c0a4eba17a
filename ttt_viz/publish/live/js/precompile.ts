/** Under Node, when a page is built: start Pyodide, and have inside/precompile.py write its bytecode into a folder. */

/** @param settings The URL of pyodide.mjs, and the folder of the sources. */
export async function start({ pyodide, folder }: { pyodide: string; folder: string }) {
  const { loadPyodide } = await import(pyodide);
  const python = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
  python.mountNodeFS("/ttt", folder);
  python.pyimport("sys").path.append("/ttt");
  python.pyimport("ttt_viz.publish.live.inside.precompile").write("/ttt/bytecode.zip");
}
