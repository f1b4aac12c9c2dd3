export interface LinkParams {
  campaignId: string;
  token: string | undefined;
  /** The team that a friend's link names. */
  teamId: string | undefined;
  language: string | null;
  /** An operator is looking, and nothing can be bought. */
  isPreview: boolean;
}

const tokenKey = 'onrush.token';

const isPreview = new URLSearchParams(location.hash.slice(1)).has('preview');

let shownAddress: string | undefined;

/** What the address is once the token is out of it, and so what is safe to share. */
export function linkTo(teamId: string | undefined): string {
  const fragment = teamId ? `#${new URLSearchParams({ team: teamId })}` : '';
  return location.origin + location.pathname + fragment;
}

/** For browsers, such as WeChat's, whose own menu shares the address. */
export function showInAddress(teamId: string | undefined): void {
  if (isPreview) return;
  // A new link has been opened in this tab, and must still be there when the page loads again.
  if (shownAddress !== undefined && shownAddress !== location.href) return;
  history.replaceState(null, '', linkTo(teamId));
  shownAddress = location.href;
}

/** What the link gives replaces what this tab was given before. */
function keep(key: string, given: string | null): string | undefined {
  if (given) sessionStorage.setItem(key, given);
  return sessionStorage.getItem(key) ?? undefined;
}

export function readLinkParams(): LinkParams {
  const fragment = new URLSearchParams(location.hash.slice(1));
  showInAddress(undefined);
  const campaignId = location.pathname.split('/').pop() as string;
  if (isPreview) return { campaignId, token: undefined, teamId: undefined, language: fragment.get('lang'), isPreview };
  // A friend who goes to the shop to log in may be sent back without the team.
  const teamId = keep(`onrush.team.${campaignId}`, fragment.get('team'));
  showInAddress(teamId);
  const language = keep('onrush.asked-language', fragment.get('lang')) ?? null;
  return { campaignId, token: keep(tokenKey, fragment.get('token')), teamId, language, isPreview };
}

/** They prove nothing. Undefined if the token is not a JWT. */
function claimsOf(token: string): { sub?: unknown; identities?: Record<string, unknown> } | undefined {
  try {
    const [, claims] = /^e[wy][\w-]+\.([\w-]+)\.[\w-]+$/.exec(token) as string[];
    return JSON.parse(atob((claims as string).replaceAll('-', '+').replaceAll('_', '/')));
  } catch {
    return undefined;
  }
}

export const identitiesIn = (token = ''): string[] => Object.keys(claimsOf(token)?.identities ?? {});

/** Tells one buyer's tokens from another's. */
export function subjectOf(token: string): string | undefined {
  const claims = claimsOf(token);
  return claims ? String(claims.sub) : undefined;
}
