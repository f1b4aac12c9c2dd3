export const counted = (count: number): string => count.toLocaleString('en');

/**
 * Shows the latest status on standard error once the work has taken a second. A terminal gets one line that
 * changes, and a log gets a line every five seconds.
 */
export async function withProgress<Result>(
  status: string,
  work: (setStatus: (status: string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const wipe = '\r\x1b[K';
  let seconds = 0;
  const timer = setInterval(() => {
    const line = `${status} (${++seconds} s)`;
    if (stderr.isTTY) stderr.write(wipe + line);
    else if (seconds % 5 === 1) stderr.write(`${line}\n`);
  }, 1000);
  try {
    return await work((latest) => {
      status = latest;
    });
  } finally {
    clearInterval(timer);
    if (stderr.isTTY && seconds > 0) stderr.write(wipe);
  }
}
