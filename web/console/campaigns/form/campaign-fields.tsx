import type { JSX } from 'preact';
import { type KindName, kindOf } from '../../kinds/kinds.js';
import { Preview } from './preview.js';
import { Basics, When, Who } from './sections.js';

export function CampaignFields({ kind, isNew }: { kind: KindName; isNew: boolean }): JSX.Element {
  const { form } = kindOf(kind);
  return (
    <div class="with-aside">
      <div class="stack">
        <Basics isNew={isNew} />
        <When isNew={isNew} />
        <form.Sections isNew={isNew} />
        <Who restrictions={form.restrictions} />
        {form.FinerPoints && <form.FinerPoints />}
      </div>
      <div class="aside">
        <Preview form={form} />
      </div>
    </div>
  );
}
