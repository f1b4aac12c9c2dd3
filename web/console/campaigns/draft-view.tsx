import type { JSX } from 'preact';
import type { Campaign } from '../../../src/client/browser.js';
import { locale, t } from '../../shared/language.js';
import { serverUrl } from '../../shared/server-url.js';
import { kindOf } from '../kinds/kinds.js';
import { Card } from '../ui/layout.js';
import { Plan } from './publish.js';

export const previewOf = (id: string): string => `${serverUrl}buy/${id}#preview&lang=${locale()}`;

export function DraftView({ campaign }: { campaign: Campaign }): JSX.Element {
  const { LiveCard } = kindOf(campaign.kind);
  return (
    <>
      <div class="with-preview">
        <Card
          title={t('This is a draft', '这是草稿')}
          about={t('Buyers cannot see it. Look it over, and then press Publish.', '买家还看不到。请核对后点击“发布”。')}
        >
          <Plan campaign={campaign} />
        </Card>
        <iframe key={locale()} title={t('Preview of the buyer’s page', '买家页面预览')} src={previewOf(campaign.id)} />
      </div>
      <LiveCard campaign={campaign} />
    </>
  );
}
