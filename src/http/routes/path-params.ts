import { z } from 'zod';
import { name, orderId } from '../../protocol/values.js';

/** Every id but an order's, whether Onrush or the shop chose it, has the form of a name. */
export const withId = z.object({ id: name });

export const withOrderId = z.object({ id: orderId });
