import { useServers } from './deployment.js';
import { describeSales } from './sales.js';
import { describeWorkers } from './workers.js';

const servers = useServers('redis');

describeSales(servers);
describeWorkers(servers);
