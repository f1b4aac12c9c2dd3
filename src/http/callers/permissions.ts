import type { FastifyRequest, RouteOptions } from 'fastify';
import { type OperatorRole, operatorRoles, type Scope, scopes } from '../../protocol/access.js';

/**
 * Who may call a route. A route that says nothing is the shop's alone.
 * - `shop`: a key or an operator, with what the route `needs`.
 * - `buyer`: a buyer, or the shop.
 * - `anyone`: no credentials are needed, but those given are checked, and may show more.
 * - `operator`: any operator, about their own session.
 * - `open`: credentials are not looked at.
 */
export type Access = 'shop' | 'buyer' | 'anyone' | 'operator' | 'open';

export type Need = 'metrics' | 'read' | 'stock' | 'orders' | 'edit' | 'admin';

declare module 'fastify' {
  interface FastifyContextConfig {
    access?: Access;
    /** By default `read` for a GET, `orders` for another call that buyers may make, and else `admin`. */
    needs?: Need;
  }
}

export interface Rule {
  access: Access;
  /** A key needs one of these. */
  scopes: readonly Scope[];
  roles: readonly OperatorRole[];
  /** The method is not a safe one. */
  changes: boolean;
}

const allowed: Record<Need, Pick<Rule, 'scopes' | 'roles'>> = {
  metrics: { scopes: ['metrics', 'admin'], roles: ['owner'] },
  read: { scopes: scopes.filter((scope) => scope !== 'metrics' && scope !== 'stock'), roles: operatorRoles },
  stock: { scopes: ['stock', 'admin'], roles: ['editor', 'owner'] },
  orders: { scopes: ['orders', 'admin'], roles: ['editor', 'owner'] },
  edit: { scopes: ['admin'], roles: ['editor', 'owner'] },
  admin: { scopes: ['admin'], roles: ['owner'] },
};

export function ruleOf({ method, config }: Pick<RouteOptions, 'method' | 'config'>): Rule {
  const changes = method !== 'GET' && method !== 'HEAD';
  const { access = 'shop', needs = changes ? (access === 'buyer' ? 'orders' : 'admin') : 'read' } = config ?? {};
  return { access, changes, ...(access === 'operator' ? { scopes: [], roles: operatorRoles } : allowed[needs]) };
}

export function describeRule({ access, scopes, roles }: Rule): string {
  if (access === 'operator') return "This call needs an operator's session.";
  const ofShop = `a key with the scope ${scopes.join(' or ')}, or an operator who is ${roles.join(' or ')}`;
  if (access === 'shop') return `This call needs ${ofShop}.`;
  if (access === 'buyer') return `This call needs a buyer token, or ${ofShop}.`;
  return `This call needs no credentials.${access === 'anyone' ? ` If sent, they must be a buyer token, or ${ofShop}.` : ''}`;
}

export const mayRead = ({ scopes }: FastifyRequest): boolean =>
  scopes?.some((scope) => allowed.read.scopes.includes(scope)) ?? true;
