import { inject } from 'vitest';
import { skipUntilRun } from './skip-without-package.js';

skipUntilRun(inject('installCommand'));
