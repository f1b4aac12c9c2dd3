import { Refusal } from '../../protocol/problems.js';
import { reportLimits, salesReport, salesReportQuery } from '../../protocol/reports.js';
import { exportSales } from '../../reports/export-sales.js';
import { readSales } from '../../reports/read-sales.js';
import type { Api, Services } from '../services.js';
import { answerFile, csv, fileNameOf } from './exports.js';
import { routesUnder } from './route.js';

export function reportRoutes(api: Api, { ledger }: Services): void {
  const route = routesUnder(api, 'Reports');

  route('GET', '/v1/reports/sales', {
    operationId: 'getSalesReport',
    summary: 'Sum up sales by day, campaign or SKU',
    description:
      'Each currency has its own rows. Rows are sorted by day, campaign id or SKU, and then by currency. A day ' +
      'on which nothing happened has no row. Red packets, rehearsals, drafts and deleted campaigns are left ' +
      'out. Erasing a buyer changes no figure.\n\n' +
      `A report has at most ${reportLimits.rows} rows. For more, the answer is 400 \`invalid_request\`, so ask ` +
      'for a shorter range.',
    querystring: salesReportQuery,
    response: { 200: salesReport },
    handle: ({ query }) => readSales(ledger.database, query),
  });

  route('GET', '/v1/exports/sales', {
    operationId: 'exportSalesReport',
    summary: 'Export the sales report as CSV',
    config: { logged: true },
    querystring: salesReportQuery,
    response: { 200: csv },
    async handle({ query }, reply) {
      const report = await readSales(ledger.database, query);
      if (report instanceof Refusal) return report;
      const name = fileNameOf('sales-by', { ...query, from: Date.parse(report.from), to: Date.parse(report.to) - 1 });
      return answerFile(reply, name, exportSales(query, report.data));
    },
  });
}
