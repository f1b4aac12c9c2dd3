import type { JSX } from 'preact';
import { Card } from './layout.js';
import { type Column, Table } from './table.js';

/** Left out where there are no rows. */
export const tableCard = <Row,>(title: string, rows: Row[], columns: (Column<Row> | false)[]): JSX.Element | false =>
  rows.length > 0 && (
    <Card title={title}>
      <Table rows={rows} columns={columns} empty="" />
    </Card>
  );
