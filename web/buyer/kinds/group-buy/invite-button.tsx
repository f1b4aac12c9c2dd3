import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../../shared/language.js';
import { Dialog, OkButton } from '../../dialog.js';
import { linkTo } from '../../link-params.js';

/** A chat app's browser may offer neither sharing nor the clipboard, so the link is also there to be copied by hand. */
export function InviteButton({ teamId, small }: { teamId: string; small?: boolean }): JSX.Element {
  const [link, setLink] = useState<'copied' | 'shown'>();
  const url = linkTo(teamId);
  const close = (): void => setLink(undefined);
  async function share(): Promise<void> {
    try {
      if (navigator.share) return await navigator.share({ title: document.title, url });
      await navigator.clipboard.writeText(url);
      setLink('copied');
    } catch (error) {
      if ((error as Error).name !== 'AbortError') setLink('shown');
    }
  }
  return (
    <>
      <button type="button" class={small ? 'button small' : 'button'} onClick={share}>
        {t('Invite friends', '邀请好友')}
      </button>
      {link && (
        <Dialog
          heading={link === 'copied' ? t('Link copied', '链接已复制') : t('Copy this link', '请长按复制链接')}
          onClose={close}
        >
          <p class="note id">{url}</p>
          <p>{t('Send it to your friends, so that they can join.', '发给好友，一起来拼团吧。')}</p>
          <OkButton onClick={close} />
        </Dialog>
      )}
    </>
  );
}
