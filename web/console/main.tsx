import '../shared/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/event.css';
import './styles/report.css';
import './styles/support.css';
import './styles/table.css';
import './styles/touch.css';
import { QueryClientProvider } from '@tanstack/preact-query';
import { type JSX, render } from 'preact';
import { chooseLanguage } from '../shared/language.js';
import { useRedraw } from '../shared/use-redraw.js';
import { AcceptLink } from './access/accept-link.js';
import { LoggedIn, LoggedOutFrame } from './access/log-in.js';
import { reads } from './api.js';
import { KindTable } from './kinds/kind-table.js';
import { kindOf } from './kinds/kinds.js';
import { Shell } from './shell.js';
import { guardLeaving } from './ui/leaving.js';

function Console(): JSX.Element {
  // The language and the time zone are not state of any component, so a change to either draws everything again.
  const redraw = useRedraw();
  return (
    <QueryClientProvider client={reads}>
      {location.pathname.endsWith('/link') ? (
        <LoggedOutFrame redraw={redraw}>
          <AcceptLink />
        </LoggedOutFrame>
      ) : (
        <LoggedIn redraw={redraw}>
          {(operator) => (
            <KindTable.Provider value={kindOf}>
              <Shell key={operator.id} operator={operator} redraw={redraw} />
            </KindTable.Provider>
          )}
        </LoggedIn>
      )}
    </QueryClientProvider>
  );
}

chooseLanguage();
guardLeaving();
render(<Console />, document.getElementById('page') as HTMLElement);
