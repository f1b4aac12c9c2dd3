import { randomUUID } from 'node:crypto';
import { requiredVariable } from './serve.js';
import { connectSql, type Execute, type Sql } from './sql.js';

export interface Order {
  id: string;
  campaignId: string;
  buyerId: string;
  createdAtMs: number;
}

export async function createTables(): Promise<Sql> {
  const sql = connectSql(requiredVariable('RIVAL_DATABASE_URL'));
  await sql.execute('CREATE TABLE campaigns (id varchar(64) PRIMARY KEY, stock integer NOT NULL CHECK (stock >= 0))');
  await sql.execute(`CREATE TABLE orders (
    id varchar(36) PRIMARY KEY,
    campaign_id varchar(64) NOT NULL,
    buyer_id varchar(128) NOT NULL,
    created_at bigint NOT NULL,
    UNIQUE (campaign_id, buyer_id)
  )`);
  return sql;
}

/** The id starts with the time, so that inserts go to the end of the primary key. */
export function newOrder(campaignId: string, buyerId: string): Order {
  const createdAtMs = Date.now();
  return { id: `${createdAtMs.toString(36)}${randomUUID().slice(-17)}`, campaignId, buyerId, createdAtMs };
}

export const insertCampaign = (execute: Execute, id: string, stock: number) =>
  execute('INSERT INTO campaigns (id, stock) VALUES (?, ?)', [id, stock]);

export const insertOrder = (execute: Execute, { id, campaignId, buyerId, createdAtMs }: Order) =>
  execute('INSERT INTO orders (id, campaign_id, buyer_id, created_at) VALUES (?, ?, ?, ?)', [
    id,
    campaignId,
    buyerId,
    createdAtMs,
  ]);
