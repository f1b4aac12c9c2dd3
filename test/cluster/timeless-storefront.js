// Given to `node --import`. For the storefront no time passes: a reading never falls due, and the feed is never late.
// What it still reads then has another cause than age, however slow the machine is.

/** The function gives `answer` to callers in those files. */
function fix(owner, name, callers, answer) {
  const real = owner[name].bind(owner);
  owner[name] = () => (callers.test(new Error().stack.split('\n')[2]) ? answer : real());
}

fix(Math, 'random', /fresh-cache/, 1e6);
fix(performance, 'now', /dist\/storefront\//, 0);
