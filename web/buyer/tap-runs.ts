/** A thumb that taps on hits whatever comes up under it. Taps at one spot, with no pause between them, are one run. */
const pauseMs = 1000;
const spotPixels = 24;

let last: PointerEvent | undefined;
let runStartedAt = 0;

addEventListener(
  'pointerdown',
  (tap) => {
    const goesOn =
      last &&
      tap.timeStamp - last.timeStamp < pauseMs &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < spotPixels;
    if (!goesOn) runStartedAt = tap.timeStamp;
    last = tap;
  },
  { capture: true },
);

/** Whether the click was aimed at what was on the screen before `shownAt`. A click by a key has no `detail`. */
export const isStray = ({ detail }: MouseEvent, shownAt: number): boolean => detail > 0 && runStartedAt < shownAt;
