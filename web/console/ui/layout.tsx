import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '../../shared/language.js';
import type { States } from '../words/states.js';

interface Titled {
  title: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

function Head({ about, actions, children }: Omit<Titled, 'title'>): JSX.Element {
  return (
    <div class="head">
      <div>
        {children}
        {about && <p class="faint">{about}</p>}
      </div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function Page({ title, children, ...head }: Titled): JSX.Element {
  useEffect(() => {
    document.title = `${title} · Onrush`;
  }, [title]);
  return (
    <>
      <Head {...head}>
        <h1>{title}</h1>
      </Head>
      {children}
    </>
  );
}

export function Card({ title, children, ...head }: Partial<Titled>): JSX.Element {
  return (
    <section class="card">
      {(title || head.actions) && <Head {...head}>{title && <h2>{title}</h2>}</Head>}
      {children}
    </section>
  );
}

export function Badge<State extends string>({ of, state }: { of: States<State>; state: State }): JSX.Element {
  const [english, chinese, tone] = of[state];
  return <span class={`badge ${tone}`}>{t(english, chinese)}</span>;
}

/** Leaves out the facts that have no value. */
export function Facts({ of }: { of: [name: string, value: ComponentChildren][] }): JSX.Element {
  return (
    <dl class="facts">
      {of
        .filter(([, value]) => value || value === 0)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Figure(props: {
  name: string;
  value: ComponentChildren;
  note?: string;
  href?: string;
  alarm?: boolean;
}): JSX.Element {
  const Box = props.href ? 'a' : 'div';
  return (
    <Box class={`card figure${props.alarm ? ' alarm' : ''}`} href={props.href}>
      <span class="faint">{props.name}</span>
      <strong>{props.value}</strong>
      {props.note && <small class="faint">{props.note}</small>}
    </Box>
  );
}

/** Text to be copied whole, such as a secret that is shown once. */
export function Copyable({ name, text }: { name: string; text: string }): JSX.Element {
  return (
    <label class="field">
      <span>{name}</span>
      <input class="code" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
    </label>
  );
}
