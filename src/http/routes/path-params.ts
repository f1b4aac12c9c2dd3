import { z } from 'zod';
import { name } from '../../protocol/values.js';

/** Every id, whether Onrush or the shop chose it, has the form of a name. */
export const withId = z.object({ id: name });
