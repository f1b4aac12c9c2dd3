// Checks the token and answers a constant: what HTTP alone costs.
import { serve } from './serve.js';

const order = { id: 'constant' };

await serve({ createCampaign: async () => {}, claim: () => order });
