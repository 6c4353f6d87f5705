// Runs the modules that a page names, from the bundle that basra_site/web/bundles/scripts.py makes around this file.

function runModules(modules) {
  const script = document.currentScript;
  const exportsOf = new Map();

  function load(name) {
    if (!exportsOf.has(name)) modules[name](load, (exported) => exportsOf.set(name, exported));
    return exportsOf.get(name);
  }

  // The console's way to a running module, which `import()` would only copy.
  script.load = load;
  for (const name of script.dataset.run.split(" ")) {
    try {
      load(name);
    } catch (error) {
      // As with separate scripts, one that fails is reported and the rest still run.
      setTimeout(() => {
        throw error;
      });
    }
  }
}
