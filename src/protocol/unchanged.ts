/** On a success that found its work done already. */
export const unchangedHeader = 'Onrush-Unchanged';

const marked = new WeakSet<object>();

/** Gives a copy of an answer that is marked as having changed nothing. The mark is no part of the body. */
export function unchanged<Answer extends object>(answer: Answer): Answer {
  const copy = { ...answer };
  marked.add(copy);
  return copy;
}

export const unchangedIf = <Answer extends object>(condition: boolean, answer: Answer): Answer =>
  condition ? unchanged(answer) : answer;

export const isUnchanged = (answer: unknown): boolean => marked.has(answer as object);
