// Runs the modules that a page names, from the bundle that basra_site/web/bundles/scripts.py makes around this file.

function runModules(modules) {
  const script = document.currentScript;
  const exportsOf = new Map();
  // A large folder comes in a script of its own, before this one.
  for (const other of document.scripts) Object.assign(modules, other.modules);

  function load(name) {
    if (!exportsOf.has(name)) modules[name](load, (exported) => exportsOf.set(name, exported));
    return exportsOf.get(name);
  }

  // The console's way to a running module, which `import()` would only copy.
  script.load = load;
  for (const name of script.dataset.run.split(" ").filter(Boolean)) {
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
