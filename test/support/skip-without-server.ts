import { beforeEach, inject } from 'vitest';

const installCommand = inject('installCommand');

if (installCommand) beforeEach(({ skip }) => skip(`To enable it, run: ${installCommand}`));
