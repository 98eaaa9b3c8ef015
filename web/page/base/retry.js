/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Runs a task until it gives true: again when the connection is back, and otherwise less and less often.
 * @param {() => Promise<boolean>} task One that rejects has failed.
 */
export async function untilDone(task) {
  for (let wait = 2000; !(await task().catch(() => false)); wait = Math.min(2 * wait, 60_000)) {
    const waiting = new AbortController();
    await new Promise((resume) => {
      setTimeout(resume, wait);
      for (const event of ["online", "reachable"]) addEventListener(event, resume, { signal: waiting.signal });
    });
    waiting.abort();
  }
}
