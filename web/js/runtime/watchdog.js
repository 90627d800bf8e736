// Python looks at its "interrupt buffer" many times a second, and a 2 there means Ctrl+C.
// Ours holds a 2 when Python has gone on for too long without giving the page a turn.

const PATIENCE = 6000; // ms
const AGAIN = 250; // ms to report it, before another try in case the program ignored the first

/** @returns {any} */
export function watchdog() {
  let deadline = 0;
  return {
    get 0() {
      if (!deadline) {
        deadline = performance.now() + PATIENCE;
        setTimeout(() => {
          deadline = 0;
        });
      }
      if (performance.now() < deadline) return 0;
      deadline = performance.now() + AGAIN;
      return 2;
    },
    set 0(_) {},
  };
}
