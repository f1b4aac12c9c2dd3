import type { z } from 'zod';
import { invalidFields, type Refusal } from './problems.js';

const mostFields = 20;

export function describeIssues(issues: z.core.$ZodIssue[]): Refusal {
  const errors = issues.slice(0, mostFields).flatMap((issue) => {
    if (issue.code !== 'unrecognized_keys') return { path: issue.path.join('.'), message: issue.message };
    const unknown = issue.keys.slice(0, mostFields);
    return unknown.map((key) => ({
      path: [...issue.path, key.slice(0, 128)].join('.'),
      message: 'is not a known field',
    }));
  });
  return invalidFields(errors.slice(0, mostFields));
}
