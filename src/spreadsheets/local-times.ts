const mostRemembered = 10_000;

/** Turns an ISO time in UTC into `2027-06-18 20:00:00` in the zone, which a spreadsheet reads as a time. */
export function localTimesIn(timeZone: string): (timestamp: string | null | undefined) => string {
  const format = new Intl.DateTimeFormat('en', {
    timeZone,
    hourCycle: 'h23',
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
  });
  // `Intl` is slow, and neighbouring rows share their minutes.
  const minutes = new Map<string, string>();

  function localMinute(utcMinute: string): string {
    const parts = format.formatToParts(Date.parse(`${utcMinute}Z`));
    const { year, month, day, hour, minute } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
    const local = `${year}-${month}-${day} ${hour}:${minute}`;
    if (minutes.size === mostRemembered) minutes.clear();
    minutes.set(utcMinute, local);
    return local;
  }

  return (timestamp) => {
    if (!timestamp) return '';
    const utcMinute = timestamp.slice(0, 16);
    return (minutes.get(utcMinute) ?? localMinute(utcMinute)) + timestamp.slice(16, 19);
  };
}
