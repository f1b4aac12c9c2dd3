import '../shared/base.css';
import './page.css';
import { render } from 'preact';
import { chooseLanguage } from '../shared/language.js';
import { Page } from './page.js';
import { beginVisit } from './visit.js';

const visit = beginVisit();
chooseLanguage(visit.language);
// A link that differs only in its fragment does not load the page anew.
addEventListener('hashchange', () => location.reload());
render(<Page visit={visit} />, document.getElementById('page') as HTMLElement);
